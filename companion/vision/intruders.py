"""Notices fingers that come over the picture's edge onto a piece, and are never made out as an arm.

So little of such a hand shows that a second hand can hide it. But until then it is a patch of its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import masks
from companion.vision.arms import Arm
from companion.vision.backdrop import Sight
from companion.vision.frame import Pixels
from companion.vision.overhead import MM_PER_PX
from companion.vision.stillness import Glimpse
from companion.vision.stops import Stay

_EDGE_PX = 2
_REACH_PX = round(150 / MM_PER_PX)  # a hand that shows more of itself than this is found as an arm
_BEFORE_S = 0.5  # fingers that lay for longer before the second hand came are a mystery already
_PATIENCE_S = 0.45  # by then a passing hand has moved on, or has landed and been found
_MIN_ON_PIECE_PX = 12  # a fingertip
_MIN_EDGE_PX = 6  # a finger's width, in both rows of the edge
_STAYED_SHARE = 0.7
_HALF_FINGERS_PX, _HALF_SLEEVE_PX = 40 / MM_PER_PX, 95 / MM_PER_PX
_WIDENING = 0.45  # from the fingers to the thumb


@dataclass(frozen=True)
class Intruder:
    seen_at: float
    point: complex
    """The middle of its part on a piece, in the view."""
    xs: NDArray[np.intp]
    ys: NDArray[np.intp]
    """Where it crosses the edge."""

    def stays_in(self, covered: Pixels) -> bool:
        return bool(np.count_nonzero(covered[self.ys, self.xs]) > _STAYED_SHARE * len(self.xs))

    def is_part_of(self, arm: Arm) -> bool:
        place = arm.places(self.xs, self.ys).mean()
        half_width = min(_HALF_FINGERS_PX - _WIDENING * place.real, _HALF_SLEEVE_PX)
        in_forearm = -place.real > _REACH_PX and arm.mask[self.ys, self.xs].any()
        return bool(place.real < 0 and (abs(place.imag) < half_width or in_forearm))


class EdgeWatcher:
    def __init__(self, shown: Pixels) -> None:
        self._shown, self._edge = shown, shown & masks.rim(shown, _EDGE_PX)
        self._suspects: list[tuple[float, Intruder]] = []

    def suspect(self, stay: Stay, history: Sequence[Glimpse], printed: Pixels) -> None:
        """Looks at what was there before a hand landed near the edge."""
        x, y = round(stay.arm.point.real), round(stay.arm.point.imag)
        left, top = max(x - _REACH_PX, 0), max(y - _REACH_PX, 0)
        box = np.s_[top : y + _REACH_PX, left : x + _REACH_PX]
        if not self._edge[box].any():
            return
        inland = masks.rim(np.full_like(self._edge[box], 255), 1) & self._shown[box] & ~self._edge[box]
        for time, _, covered in history:
            if stay.landed_at - _BEFORE_S < time < stay.landed_at:
                for patch in _patches(covered[box], apart_from=inland):
                    (ys, xs), (rows, columns) = (
                        masks.pixels_in(patch & mask[box]) for mask in (self._edge, printed)
                    )
                    if len(xs) >= _MIN_EDGE_PX and len(rows) >= _MIN_ON_PIECE_PX:
                        point = complex(left + columns.mean(), top + rows.mean())
                        intruder = Intruder(time, point, xs + left, ys + top)
                        self._suspects.append((stay.landed_at + _PATIENCE_S, intruder))

    def see(self, sight: Sight, resting: Sequence[Stay]) -> list[Intruder]:
        """The suspects that have now stayed long enough, and that no arm accounts for."""
        left = [
            (due, suspect)
            for due, suspect in self._suspects
            if suspect.stays_in(sight.covered) and not any(suspect.is_part_of(stay.arm) for stay in resting)
        ]
        self._suspects = [(due, suspect) for due, suspect in left if due > sight.time]
        return [suspect for due, suspect in left if due <= sight.time]


def _patches(covered: Pixels, apart_from: Pixels) -> Iterator[Pixels]:
    count, numbers = cv2.connectedComponents(covered)
    for number in set(range(1, count)) - set(numbers[apart_from > 0].tolist()):
        yield masks.of(numbers == number)
