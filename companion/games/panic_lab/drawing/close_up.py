"""A tile and the hands on it, cut out of the camera's frames."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.media.frame import Pixels, Point
from companion.vision.imaging.annotating import INK
from ..rules.rounds import Stop
from .case import Case

_VIEW_TILES = 4.4  # the fingers are large, and the back of each hand still shows whose they are
_NAMES_APART = math.radians(38)  # names at the rim cover each other when they are closer


@dataclass(frozen=True)
class CloseUp:
    """A square round a tile, in the picture that a round's places are in. The tile is always in its middle."""

    centre: Point
    side: float
    width_px: int

    @classmethod
    def of(cls, case: Case, index: int) -> "CloseUp":
        tile = case.round.ring[index]
        diagonal = max(math.dist(tile.corners[n], tile.corners[n + 2]) for n in (0, 1))
        return cls(tile.at, _VIEW_TILES * diagonal / math.sqrt(2), case.width_px)

    def cut(self, pixels: Pixels, side_px: int) -> Pixels:
        shrunk = pixels.shape[1] / self.width_px
        zoom = side_px / (self.side * shrunk)
        x, y = (side_px / 2 - zoom * shrunk * each for each in self.centre)
        matrix = np.array([[zoom, 0, x], [0, zoom, y]])
        cut = cv2.warpAffine(pixels, matrix, (side_px, side_px), flags=cv2.INTER_CUBIC, borderValue=INK)
        return np.asarray(cut, np.uint8)

    def rim_places(self, stops: Sequence[Stop]) -> list[Point]:
        """Where each arm leaves the square, in shares of its side. A name there hides no finger."""
        turns: list[float] = []
        for stop in stops:
            x, y = stop.fingers[0][0] if stop.fingers else stop.path[0] if stop.path else stop.at
            turn = math.atan2(y - self.centre[1], x - self.centre[0])
            aside = (turn + side * step * _NAMES_APART / 4 for step in range(20) for side in (1, -1))
            free = (
                t for t in aside if all(abs(math.remainder(t - o, math.tau)) >= _NAMES_APART for o in turns)
            )
            turns.append(next(free, turn))
        ways = [(math.cos(turn), math.sin(turn)) for turn in turns]
        return [(0.5 + x / (reach := 2 * max(abs(x), abs(y))), 0.5 + y / reach) for x, y in ways]
