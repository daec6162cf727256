"""Measures whether an arm that was found in one view lay in the same place in another."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from companion.vision import masks
from companion.vision.arms import Arm
from companion.vision.frame import Pixels
from companion.vision.levels import Levels
from companion.vision.overhead import MM_PER_PX

Glimpse = tuple[float, Levels, Pixels]
"""A view's time, its brightness, and what was covered in it."""

_HAND_AND_WRIST_PX = 260 / MM_PER_PX
_MIN_EDGE = 4.0  # levels to a pixel: above noise, so that a shift can be measured on it
_MIN_EDGE_PIXELS = 10
_STEEP_SHARE = 0.45  # of the steepest edges; the rest, above all on dark skin and cloth, are mostly noise
_RESTING_PX = 0.45  # 1.5 mm: a hand that is down trembles by less
_MOVING_PX = (0.6, 0.95)  # for a fair part of its edges, and for those that face the way it came
_MAX_SHADE = 15.0  # levels that another hand's shadow may add to all of this one's edges, or take
_LEFT_SHARE = 0.25  # of a hand's place that is bare again once it has left
_STIRRING_SHARE = 0.04  # of a hand's pixels; a shift of one pixel changes several times as many
_OVERFLOWN_SHARE = 0.005  # with less of it bare, another arm may be passing over the hand


class Imprint:
    """The edges that an arm brought into a view, and the place that its hand took."""

    def __init__(self, arm: Arm, glimpse: Glimpse, scenery: Levels, others: Sequence[Arm] = ()) -> None:
        """`others` are the arms that may have edges of their own among this one's."""
        _, brightness, covered = glimpse
        height, width = arm.mask.shape
        ys, xs = masks.pixels_in(masks.grown(arm.mask, 1))
        ys, xs = ys.clip(1, height - 2), xs.clip(1, width - 2)
        pixels, behind = ys * width + xs, -arm.places(xs, ys).real
        near_hand = behind < _HAND_AND_WRIST_PX
        self._hand = pixels[near_hand & (arm.mask & covered).ravel()[pixels].astype(bool)]

        slope = _slopes(brightness, pixels)
        steepness = np.abs(slope)
        own = (steepness > _MIN_EDGE) & (np.abs(slope - _slopes(scenery, pixels)) > 0.7 * steepness)
        for other in others:
            own &= masks.grown(other.mask, 2).ravel()[pixels] == 0
        # A bare arm that slides along itself shows it only on the edges that face ahead.
        ahead = np.abs((slope / arm.heading).real) > 0.6 * steepness
        groups = [
            _steepest(own & part, steepness) for part in (near_hand & ahead, near_hand & ~ahead, ~near_hand)
        ]
        own = np.logical_or.reduce(groups)
        self._edges, self._steepness = pixels[own], steepness[own]
        self._levels = brightness.ravel()[self._edges]
        self._groups = [np.flatnonzero(group[own]) for group in groups[:2]]

    @property
    def measurable(self) -> bool:
        return all(len(group) >= _MIN_EDGE_PIXELS for group in self._groups)

    def rests_in(self, glimpse: Glimpse) -> bool:
        return self.measurable and self._shifts(glimpse)[0] <= _RESTING_PX

    def holds_in(self, glimpse: Glimpse) -> bool:
        """Whether the arm is where it was, though other arms may hide much of it."""
        in_place = self._offsets(glimpse) < _RESTING_PX
        ahead = in_place[self._groups[0]]
        slid = np.count_nonzero(ahead) < _LEFT_SHARE * len(ahead) and self.has_left(glimpse[2])
        return 2 * int(np.count_nonzero(in_place)) > len(in_place) and not slid

    def undisturbed(self, covered: Pixels, moved: Pixels) -> bool:
        """Whether the hand's place is still covered and quiet, as when it creeps too slowly to be seen moving."""
        stirring = np.count_nonzero(moved.ravel()[self._hand]) / max(len(self._hand), 1)
        return bool(stirring < _STIRRING_SHARE and self._bare_share(covered) < _LEFT_SHARE)

    def has_left(self, covered: Pixels) -> bool:
        return self._bare_share(covered) > _LEFT_SHARE

    def landing(self, backwards: Iterable[Glimpse]) -> tuple[float, float]:
        """The first of some views, latest first, in which the hand rests, and the last in which it surely moves."""
        landed_at = time = 0.0
        for glimpse in backwards:
            (time, _, covered), shifts = glimpse, self._shifts(glimpse)
            if shifts[0] <= _RESTING_PX:
                landed_at = time
            elif (shifts > _MOVING_PX).all() and self._bare_share(covered) > _OVERFLOWN_SHARE:
                break
        return landed_at, time

    def _shifts(self, glimpse: Glimpse) -> Levels:
        """In pixels, of all but two fifths of the edges and of all but one. Beyond a pixel they only say "far"."""
        offsets = self._offsets(glimpse)
        ranked = [
            np.sort(offsets[group])[[len(group) * 3 // 5, len(group) * 4 // 5]] for group in self._groups
        ]
        return np.asarray(np.max(ranked, axis=0))

    def _offsets(self, glimpse: Glimpse) -> Levels:
        _, brightness, covered = glimpse
        change = brightness.ravel()[self._edges] - self._levels
        if len(change) and not self.has_left(covered):
            change -= np.clip(np.sort(change)[len(change) // 2], -_MAX_SHADE, _MAX_SHADE)
        return np.asarray(np.abs(change) / self._steepness)

    def _bare_share(self, covered: Pixels) -> float:
        return 1 - np.count_nonzero(covered.ravel()[self._hand]) / max(len(self._hand), 1)


def _slopes(plane: Levels, pixels: NDArray[np.intp]) -> NDArray[np.complex128]:
    flat, width = plane.ravel(), plane.shape[1]
    return np.asarray(
        (flat[pixels + 1] - flat[pixels - 1] + 1j * (flat[pixels + width] - flat[pixels - width])) / 2
    )


def _steepest(group: NDArray[np.bool_], steepness: NDArray[np.float64]) -> NDArray[np.bool_]:
    if np.count_nonzero(group) < 2 * _MIN_EDGE_PIXELS:
        return group
    return np.asarray(group & (steepness >= np.sort(steepness[group])[-_MIN_EDGE_PIXELS] * _STEEP_SHARE))
