"""The photo finish: a round's landings in slow motion, close up, with the names and the times."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain

import cv2
import numpy as np
from PIL import Image

from companion.media.frame import Frame, Pixels
from companion.media.videos import VideoWriter
from companion.vision.imaging.annotating import BLUE, GREEN, GREY, INK, RED, WHITE, YELLOW, Annotator, Colour
from companion.vision.imaging.lettering import width_of, write
from .case import Case, Hand, Mark
from .close_up import CloseUp

SIDE_PX = 720
COLOURS = {Mark.WINS: GREEN, Mark.RIGHT: BLUE, Mark.WRONG: RED, Mark.UNSURE: WHITE}
_RIM_PX = 40  # names sit on this, so that they hide no finger
_NAME_PX = 150  # a longer name would reach from the rim to the fingers
_LINE_PX, _MARGIN_PX, _LETTERS_PX = 44, 20, 28
_BEFORE_S, _AFTER_S = 0.45, 0.25  # around each landing. What lies between two such spans is cut
_SLOWED = 5
_LANDING_HELD_S, _END_HELD_S = 0.6, 2.0
_TICK_S = 1 / 30  # frames start on this grid, which phones play smoothly
_ROUNDING_S = 0.002  # a stored clip's times are rounded


@dataclass
class _Scene:
    """The landings on one tile."""

    view: CloseUp
    hands: list[Hand]
    jpegs: list[tuple[float, Pixels]] = field(default_factory=list)
    """Its frames, packed, since scenes that overlap are shown one after the other."""


class PhotoFinish:
    """Give it the round's frames in order, then ask for its `mp4`. It needs a case with a hand.

    The race comes first, and then each other tile that was slapped.
    """

    def __init__(self, case: Case) -> None:
        self._case = case
        self._scenes = [
            _Scene(CloseUp.of(case, index), [hand for hand in case.hands if hand.index == index])
            for index in dict.fromkeys(hand.index for hand in (*case.racing, *case.hands))
        ]
        self.since = case.hands[0].stop.landed_at - _BEFORE_S
        self._until = case.hands[-1].stop.landed_at + _AFTER_S

    def see(self, frame: Frame) -> bool:
        """Whether it wants more."""
        for scene in self._scenes:
            if any(-_BEFORE_S <= frame.time - hand.stop.landed_at <= _AFTER_S for hand in scene.hands):
                cut = scene.view.cut(frame.pixels, SIDE_PX - 2 * _RIM_PX)
                scene.jpegs.append((frame.time, np.asarray(cv2.imencode(".jpg", cut)[1], np.uint8)))
        return frame.time < self._until

    def mp4(self) -> bytes | None:
        """None if no frame was near a landing."""
        if not any(scene.jpegs for scene in self._scenes):
            return None
        file, shown_at = BytesIO(), 0.0
        with VideoWriter(file, (SIDE_PX, SIDE_PX + self._band_px), crf=26) as writer:
            for picture, held_s in self._pictures():
                writer.write(Frame(picture, round(shown_at / _TICK_S) * _TICK_S))
                shown_at += held_s
        return file.getvalue()

    @property
    def _band_px(self) -> int:
        return _LINE_PX * (1 + bool(self._case.decided) + len(self._case.hands)) + _MARGIN_PX

    def _pictures(self) -> Iterator[tuple[Pixels, float]]:
        """Each with how long it is shown. The last is the race's, with the verdict."""
        scenes, down = [scene for scene in self._scenes if scene.jpegs], list[Hand]()
        for scene in scenes:
            following = [time for time, _ in scene.jpegs[1:]]
            for (time, jpeg), then in zip(scene.jpegs, [*following, np.inf], strict=True):
                landed = [h for h in scene.hands if h not in down and h.stop.landed_at <= time + _ROUNDING_S]
                down += landed
                clock = ("Photo finish", f"{time - self._case.round.rolled_at:.3f} s", WHITE)
                held_s = _LANDING_HELD_S if landed else _SLOWED * min(then - time, _AFTER_S / 2)
                yield self._picture(scene, jpeg, down, clock), held_s
        verdict = (self._case.decided or self._case.cameras_headline, "", YELLOW)
        last = self._picture(scenes[0], scenes[0].jpegs[-1][1], self._case.hands, verdict)
        yield from ((last, _END_HELD_S), (last, 0))

    def _picture(
        self, scene: _Scene, jpeg: Pixels, down: list[Hand], title: tuple[str, str, Colour]
    ) -> Pixels:
        page = np.full((SIDE_PX, SIDE_PX, 3), INK, np.uint8)
        page[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX] = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        marker, places = Annotator(page), scene.view.rim_places([hand.stop for hand in scene.hands])
        for hand, place in zip(scene.hands, places, strict=True):
            colour = COLOURS[hand.mark] if hand in down else GREY
            marker.label(_shortened(hand.name), np.multiply(place, SIDE_PX), colour)
        return np.vstack([marker.finished(_LETTERS_PX), self._band(down, title)])

    def _band(self, down: list[Hand], title: tuple[str, str, Colour]) -> Pixels:
        """The clock or the verdict, and a line for each hand."""
        case, lines = self._case, [title]
        if case.decided:
            lines.append((f"The players decided. The camera thought: {case.cameras_headline}", "", WHITE))
        for hand in case.hands:
            racing = hand.index == case.answer
            handicap_ms = case.handicaps_ms.get(hand.name, 0) if racing else 0
            after = f"{hand.stop.landed_at - case.round.rolled_at:.3f} s"
            note = {Mark.WRONG: "wrong tile", Mark.UNSURE: "not sure"}.get(hand.mark, after)
            notes = [note] * (hand in down) + [f"+ {handicap_ms} ms handicap"] * bool(handicap_ms)
            lines.append((hand.name, "  ".join(notes), COLOURS[hand.mark] if hand in down else GREY))
        band = Image.new("RGB", (SIDE_PX, self._band_px), INK)
        for row, (words, figure, colour) in enumerate(lines):
            room = (SIDE_PX - 3 * _MARGIN_PX) / width_of(words + figure, _LETTERS_PX)
            size, y = int(_LETTERS_PX * min(1, room)), _MARGIN_PX / 2 + _LINE_PX * (row + 0.5)
            write(band, words, (_MARGIN_PX, y), size, colour)
            write(band, figure, (SIDE_PX - _MARGIN_PX - width_of(figure, size), y), size, colour)
        return np.asarray(band)


def _shortened(name: str) -> str:
    """The band below has it in full."""
    shorter = (name[:length] + "…" for length in range(len(name) - 1, 0, -1))
    return next((text for text in chain([name], shorter) if width_of(text, _LETTERS_PX) <= _NAME_PX), name)
