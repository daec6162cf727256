"""A picture of what each stage makes of the last frame, for finding out which one saw wrongly."""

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
from companion.vision.hands.views import View, as_points
from companion.vision.hands.watch import HandWatch
from companion.vision.imaging.annotating import Colour

_EVERY_S = 0.2
_COLOURS: tuple[Colour, ...] = ((80, 255, 80), (0, 230, 255), (255, 90, 255), (255, 220, 0), (60, 140, 255))


def view_picture(watch: HandWatch) -> Pixels:
    return np.asarray(cv2.resize(watch.overhead.from_above(watch.view.picture), None, fx=3, fy=3), np.uint8)


def cover_picture(watch: HandWatch) -> Pixels:
    """Each hidden piece with the percentage that is hidden: in green once that has settled."""
    picture, cover = watch.view.picture.copy(), watch.cover
    for place, hidden, settled in zip(watch.tracker.pieces, cover.hidden, cover.settled, strict=True):
        if hidden > TOUCHED_SHARE:
            _write(picture, watch.view, f"{hidden:.0%}", place, _COLOURS[0 if settled > hidden / 2 else 1])
    return picture


def detection_picture(watch: HandWatch) -> Pixels:
    """The last look, on the view that it was taken of: its spots, and the new hands that it found."""
    view, spots, hands = watch.tracker.last_look or (watch.view, np.empty(0, complex), [])
    picture = view.picture.copy()
    for spot in spots:
        cv2.circle(picture, _pixels(view, spot).tolist(), 20, _COLOURS[1], 2, cv2.LINE_AA)
    for hand in hands:
        _draw_hand(picture, view, hand, _COLOURS[0])
    return picture


def tracks_picture(watch: HandWatch) -> Pixels:
    picture = watch.view.picture.copy()
    for track in watch.tracker.live:
        colour = _COLOURS[track.number % len(_COLOURS)]
        way = _pixels(watch.view, [seen.hand.knuckles for seen in track.sightings[-30:]])
        cv2.polylines(picture, [way], False, colour, 1, cv2.LINE_AA)
        _draw_hand(picture, watch.view, track.hand, colour)
        _write(picture, watch.view, str(track.number), track.hand.wrist, colour)
    return picture


def contacts_picture(watch: HandWatch) -> Pixels:
    picture = watch.view.picture.copy()
    for track in watch.tracker.live:
        contacts = contacts_of(track, watch.view.time, watch.tracker.tracks)
        for contact in (each for each in contacts if each.left_by is None):
            colour = _COLOURS[track.number % len(_COLOURS)]
            _draw_hand(picture, watch.view, contact.hand, colour)
            words = f"{contact.landed_at:.2f} s, {contact.down:.0%} down"
            _write(picture, watch.view, words, contact.hand.wrist, colour)
    return picture


STAGES: dict[str, Callable[[HandWatch], Pixels]] = {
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

    def see(self, watch: HandWatch) -> None:
        time = watch.view.time
        if time - self._saved_at >= _EVERY_S and watch.cover.hidden.max() > TOUCHED_SHARE:
            self._saved_at = time
            for stage, draw in STAGES.items():
                save_picture(self._folder / f"{time:07.2f}-{stage}.jpg", draw(watch))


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
