"""Finds the arm that passes through a point of the overhead view: a long strip from the view's edge to a hand.

Places and directions are complex numbers, in pixels of the view.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.frame import Pixels
from companion.vision.overhead import MM_PER_PX


def _px(mm: float) -> int:
    return round(mm / MM_PER_PX)


_RAY_TURNS = np.exp(1j * np.radians(np.arange(0, 360, 3)))
_RAY_STEP = 3
_RAY_STEPS = np.arange(0, _px(1100), _RAY_STEP)
_STRIP_REACH = _px(1200)
_HALF_STRIP = _px(110)  # a spread hand that is turned at the wrist stays inside
_HALF_ARM = _px(45)
_ARM_WIDTHS = (_px(30), _px(165))  # from a child's wrist to a loose sleeve
_MIN_LENGTH = _px(95)  # fingers that reach in from the picture's edge
_LONG_ENOUGH = _px(300)  # longer than any game piece, so an arm even if it fades before the edge
_EDGE_NEAR = _px(45)
_HAND_LENGTH = _px(190)
_FINGERS_MIDDLE = _px(42)  # behind the tip of a flat hand
_FINGERTIP = _px(12)
_POINTING_WIDTH = _px(36)  # one finger and its blur; two fingers are wider
_MAX_ELBOW_DEGREES = 80


@dataclass(frozen=True)
class Scene:
    """Masks of the view."""

    solid: Pixels
    """What may be the arm."""
    shaded: Pixels
    hidden: Pixels
    """Other things, under which the arm may go on."""
    shown: Pixels
    age: NDArray[np.float32]
    """For how long each pixel has been covered, in seconds."""


@dataclass(frozen=True)
class Arm:
    tip: complex
    heading: complex
    """From the elbow to the tip, of length one."""
    point: complex
    """The middle of a flat hand's fingers, or the tip of a pointing one."""
    hidden_px: float
    """How much further the hand may reach, out of sight."""
    root: complex
    """Where the arm is last seen towards the body."""
    root_heading: complex
    mask: Pixels

    def places(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.complex128]:
        """Pixels as the way ahead of the tip (real), and to its side."""
        return np.asarray((xs + 1j * ys - self.tip) / self.heading)


class ArmFinder:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        # For an arm, against one, or neither.
        votes = np.full(scene.solid.shape, -1, np.float32)
        votes[scene.shaded > 0] = -0.2
        votes[(scene.hidden | ~scene.shown) > 0] = 0
        votes[scene.solid > 0] = 1
        self._votes = cv2.blur(votes, (_px(38), _px(38)))
        self._planes = cv2.merge([scene.solid, scene.hidden & ~scene.solid, ~scene.shown])

    def through(self, anchor: complex) -> Arm | None:
        heading, _ = self._best_ray(anchor, _RAY_TURNS)
        for _ in range(2):
            anchor, heading = self._centred(anchor, heading)
        back, ahead = self._extent(anchor, heading)
        ends = (anchor + back * heading, anchor + ahead * heading)
        if ahead - back < _MIN_LENGTH:
            return None
        routes = [self._way_out(ends[0], -heading), self._way_out(ends[1], heading)]
        if routes == [None, None] and ahead - back < _LONG_ENOUGH:
            return None
        if (routes[0] is None) != (routes[1] is None):
            body = int(routes[0] is None)
        else:
            body = int(self._seniority(ends[1], -heading) > self._seniority(ends[0], heading))
        heading = -heading if body else heading
        root, root_heading = routes[body] or (ends[body], heading)
        return self._with_hand(ends[1 - body], heading, ends[body], root, root_heading)

    def _best_ray(self, start: complex, turns: NDArray[np.complex128]) -> tuple[complex, int]:
        """The direction in which an arm runs furthest from a point, and how far."""
        places = (
            (start + turns[:, None] * _RAY_STEPS)
            .astype(np.complex64)
            .view(np.float32)
            .reshape(len(turns), -1, 2)
        )
        sums = cv2.remap(self._votes, places, np.empty(0), cv2.INTER_NEAREST).cumsum(1)
        best = sums.max(1)
        equals = np.flatnonzero(best >= best.max() - 0.03 * abs(best.max()))
        equals = equals[np.abs(np.angle(turns[equals] / turns[best.argmax()])) < 0.5]
        ray = int(np.abs(turns - turns[equals].mean()).argmin())
        return complex(turns[ray]), int(sums[ray].argmax()) * _RAY_STEP

    def _strip(self, origin: complex, heading: complex, first: int, last: int) -> NDArray[np.bool_]:
        """Solid, hidden and unshown (3, rows, columns), with a row for each pixel along a line."""
        corner = origin + heading * (first - 1j * _HALF_STRIP)
        warp = np.array(
            [[-heading.imag, heading.real, corner.real], [heading.real, heading.imag, corner.imag]]
        )
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        strip = cv2.warpAffine(
            self._planes, warp, (2 * _HALF_STRIP + 1, last - first), flags=flags, borderValue=(0, 0, 255)
        )
        return np.moveaxis(strip, 2, 0) > 0

    def _extent(self, origin: complex, heading: complex) -> tuple[int, int]:
        """How far the arm runs each way. It may pass under other things, and fade for a stretch."""
        strip = self._strip(origin, heading, -_STRIP_REACH, _STRIP_REACH + 1)
        solid, hidden, _ = strip[:, :, _HALF_STRIP - _HALF_ARM : _HALF_STRIP + _HALF_ARM + 1].sum(2)
        votes = np.minimum(solid / _HALF_ARM, 1.4) - np.where(hidden + solid > _HALF_ARM, 0.15, 0.5)
        return -int(votes[_STRIP_REACH::-1].cumsum().argmax()), int(votes[_STRIP_REACH:].cumsum().argmax())

    def _centred(self, origin: complex, heading: complex) -> tuple[complex, complex]:
        """The line through the middles of the cross-sections that show both edges of the arm."""
        back, ahead = self._extent(origin, heading)
        solid, hidden, unshown = self._strip(origin, heading, back, ahead + 1)
        filled = cv2.morphologyEx(solid.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 7), np.uint8)) > 0
        filled[:, [0, -1]] = False
        left = _HALF_STRIP - filled[:, _HALF_STRIP::-1].argmin(1)
        right = _HALF_STRIP + filled[:, _HALF_STRIP:].argmin(1)
        blocked = cv2.dilate((hidden | unshown).astype(np.uint8), np.ones((1, 3), np.uint8))
        rows = np.arange(len(solid))
        clean = (right - left > _ARM_WIDTHS[0]) & (right - left < _ARM_WIDTHS[1])
        rows = rows[clean & (blocked[rows, left] == 0) & (blocked[rows, right] == 0)]
        if len(rows) < _MIN_LENGTH // 2:
            return origin, heading
        middles = np.stack([rows + back, (left + right)[rows] / 2 - _HALF_STRIP], 1).astype(np.float32)
        along, aside, x, y = cv2.fitLine(middles, cv2.DIST_L1, 0, 0.1, 0.01).ravel().tolist()
        slope = aside / along if abs(along) > 0.8 and np.ptp(rows) > _MIN_LENGTH else 0.0
        return origin + 1j * heading * (y - slope * x), heading * complex(np.exp(1j * np.arctan(slope)))

    def _way_out(self, end: complex, outward: complex) -> tuple[complex, complex] | None:
        """Where an end of the strip leaves the view, straight on or round an elbow, and the heading there."""
        if self._at_edge(end, outward):
            return end, -outward
        elbow = end - outward * _HALF_ARM
        turns = _RAY_TURNS[np.abs(np.angle(_RAY_TURNS / outward, deg=True)) < _MAX_ELBOW_DEGREES]
        onward, length = self._best_ray(elbow, turns)
        root = elbow + onward * length
        return (root, -onward) if length > _HAND_LENGTH and self._at_edge(root, onward) else None

    def _at_edge(self, end: complex, outward: complex) -> bool:
        return bool(self._strip(end, outward, 0, _EDGE_NEAR)[2, :, _HALF_STRIP].any())

    def _seniority(self, end: complex, inward: complex) -> float:
        """How much an end is like the body's: it is wide, and was covered first."""
        width = self._strip(end, inward, 0, _MIN_LENGTH)[0].sum(1).mean() / (2 * _HALF_ARM)
        height, across = self._scene.age.shape
        places = end + inward * np.arange(_FINGERTIP, _MIN_LENGTH)
        rows, columns = np.clip(places.imag, 0, height - 1), np.clip(places.real, 0, across - 1)
        age = np.median(self._scene.age[rows.astype(int), columns.astype(int)])
        return float(width + np.log(age + 0.05))

    def _with_hand(
        self, end: complex, heading: complex, elbow: complex, root: complex, root_heading: complex
    ) -> Arm:
        solid, hidden, unshown = self._strip(end, heading, -_HAND_LENGTH, _HAND_LENGTH)
        reach = _px(75)
        solid[:, : _HALF_STRIP - reach] = solid[:, _HALF_STRIP + reach :] = False
        _, parts = cv2.connectedComponents(cv2.dilate(solid.astype(np.uint8), np.ones((3, 3), np.uint8)))
        on_axis = parts[: _HAND_LENGTH + 1, _HALF_STRIP - _HALF_ARM : _HALF_STRIP + _HALF_ARM]
        solid &= np.isin(parts, np.unique(on_axis))
        solid[_HAND_LENGTH + _px(100) :] = False
        widths = solid.sum(1)
        last = int(np.flatnonzero(widths >= 2).max(initial=_FINGERS_MIDDLE * 2))
        pointing = np.median(widths[last - _px(45) : last - _px(10)]) < _POINTING_WIDTH
        behind = _FINGERTIP if pointing else _FINGERS_MIDDLE
        columns = np.nonzero(solid[last - 2 * behind : last + 1])[1]
        column = float(columns.mean()) if len(columns) else _HALF_STRIP
        tip = end + heading * (last - _HAND_LENGTH + 1j * (column - _HALF_STRIP))

        beyond = (hidden | unshown)[last + 2 :, max(0, round(column) - 4) : round(column) + 5].mean(1) > 0.5
        hidden_px = int(np.append(beyond[1:], False).argmin()) if beyond[:3].any() else 0

        mask = np.zeros_like(self._scene.solid)
        line = np.array([[place.real, place.imag] for place in (root, elbow, tip - heading * _HALF_ARM)])
        cv2.polylines(mask, [np.rint(line).astype(np.int32)], False, 255, _ARM_WIDTHS[1])
        return Arm(
            tip, heading, tip - heading * behind, hidden_px, root, root_heading, mask & self._scene.solid
        )
