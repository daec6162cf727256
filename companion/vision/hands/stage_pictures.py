"""A picture of what each stage makes of a kept view, for finding out which one saw wrongly."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.media.frame import Pixels
from companion.media.pictures import save_picture
from companion.vision.hands.contacts import contacts_of
from companion.vision.hands.cover import TOUCHED_SHARE
from companion.vision.hands.detection import DIGITS, WRIST, Hand
from companion.vision.hands.examiner import WINDOW_S, Examiner
from companion.vision.hands.touch import chance_down
from companion.vision.hands.tracks import Track, joined
from companion.vision.hands.views import View, as_points
from companion.vision.hands.watch import Kept
from companion.vision.imaging.annotating import Colour

_EVERY_S = 0.2
_COLOURS: tuple[Colour, ...] = ((80, 255, 80), (0, 230, 255), (255, 90, 255), (255, 220, 0), (60, 140, 255))


def view_picture(examiner: Examiner, kept: Kept) -> Pixels:
    grey = np.exp(kept.view.brightness / 100).clip(0, 255).astype(np.uint8)
    return np.asarray(cv2.resize(grey, None, fx=3, fy=3), np.uint8)


def cover_picture(examiner: Examiner, kept: Kept) -> Pixels:
    """Each hidden piece with the percentage that is hidden: in green once that has settled."""
    picture, cover = kept.view.planes.as_bgr(), kept.cover
    for place, hidden, settled in zip(examiner.watch.pieces, cover.hidden, cover.settled, strict=True):
        if hidden > TOUCHED_SHARE:
            _write(picture, kept.view, f"{hidden:.0%}", place, _COLOURS[0 if settled > hidden / 2 else 1])
    return picture


def detection_picture(examiner: Examiner, kept: Kept) -> Pixels:
    """The hand of each strand, before they are joined."""
    return _with_ways(examiner.followed.strands, kept)


def tracks_picture(examiner: Examiner, kept: Kept) -> Pixels:
    return _with_ways(joined(examiner.followed.strands), kept)


def contacts_picture(examiner: Examiner, kept: Kept) -> Pixels:
    picture = kept.view.planes.as_bgr()
    for number, track in enumerate(joined(examiner.followed.strands)):
        for contact in contacts_of(track, examiner.watch.view.time):
            if contact.landed_at <= kept.time <= contact.still_at:
                colour = _COLOURS[number % len(_COLOURS)]
                _draw_hand(picture, kept.view, contact.hand, colour)
                words = f"{contact.landed_at:.2f} s, {chance_down(contact):.0%} down"
                _write(picture, kept.view, words, contact.hand.wrist, colour)
    return picture


STAGES: dict[str, Callable[[Examiner, Kept], Pixels]] = {
    "1-view": view_picture,
    "2-cover": cover_picture,
    "3-detection": detection_picture,
    "4-tracks": tracks_picture,
    "5-contacts": contacts_picture,
}


class StageAlbum:
    """Saves them all now and then, for as long as anything hides a piece."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._saved_at = folder, -np.inf

    def see(self, examiner: Examiner) -> None:
        kept = examiner.watch.nearest(examiner.examined_to - WINDOW_S)
        if kept.time - self._saved_at >= _EVERY_S and kept.cover.hidden.max() > TOUCHED_SHARE:
            self._saved_at = kept.time
            for stage, draw in STAGES.items():
                save_picture(self._folder / f"{kept.time:07.2f}-{stage}.jpg", draw(examiner, kept))


def _with_ways(tracks: list[Track], kept: Kept) -> Pixels:
    picture = kept.view.planes.as_bgr()
    for number, track in enumerate(tracks):
        if seen := track.at(kept.time):
            colour = _COLOURS[number % len(_COLOURS)]
            way = [each.hand.knuckles for each in track.sightings if each.time <= kept.time]
            cv2.polylines(picture, [_pixels(kept.view, way[-30:])], False, colour, 1, cv2.LINE_AA)
            _draw_hand(picture, kept.view, seen.hand, colour)
    return picture


def _draw_hand(picture: Pixels, view: View, hand: Hand, colour: Colour) -> None:
    digits = [_pixels(view, hand.joints[[WRIST, *digit]]) for digit in DIGITS]
    cv2.polylines(picture, digits, False, colour, 1, cv2.LINE_AA)
    for digit in digits:
        cv2.circle(picture, digit[-1].tolist(), 3, colour, -1, cv2.LINE_AA)


def _write(picture: Pixels, view: View, words: str, place: complex, colour: Colour) -> None:
    for ink, width in (((0, 0, 0), 4), (colour, 1)):
        cv2.putText(picture, words, _pixels(view, place).tolist(), cv2.FONT_HERSHEY_SIMPLEX, 0.5, ink, width)


def _pixels(view: View, places: ArrayLike) -> np.ndarray:
    return np.asarray(np.rint(as_points(view.pixels_at(places))), np.int32)
