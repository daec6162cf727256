"""Finds the arm that passes through a point of the overhead view: a long strip from the view's edge to a hand.

Places and directions are complex numbers, in pixels of the view.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import masks
from companion.vision.frame import Pixels
from companion.vision.overhead import MM_PER_PX


def _px(mm: float) -> int:
    return round(mm / MM_PER_PX)


_RAY_TURNS = np.exp(1j * np.radians(np.arange(0, 360, 3))).astype(np.complex64)
_RAY_STEP = 4
_RAY_STEPS = np.arange(0, _px(800), _RAY_STEP, dtype=np.float32)
_STRIP_REACH = _px(1200)
_HALF_STRIP = _px(110)  # a spread hand that is turned at the wrist stays inside
_HALF_ARM = _px(45)
_ACROSS_ARM = np.ones(2 * _HALF_ARM + 1, np.float32)
_KINDS = np.array([1, 2, 4], np.uint8)[:, None, None]  # the bits for solid, hidden and unshown
_ARM_WIDTHS = (_px(30), _px(165))  # from a child's wrist to a loose sleeve
_MIN_LENGTH = _px(95)  # fingers that reach in from the picture's edge
_LONG_ENOUGH = _px(300)  # longer than any game piece, so an arm even if it fades before the edge
_EDGE_NEAR = _px(45)
_HAND_LENGTH = _px(190)
_FINGERS_MIDDLE = _px(42)  # behind the tip of a flat hand
_FINGERTIP = _px(12)
_POINTING_WIDTH = _px(36)  # one finger and its blur; two fingers are wider
_MAX_ELBOW_DEGREES = 80
_MIN_HAND_AREA = _px(45) ** 2
_UPPER_ARM = _px(140)
_MAX_FADE = _px(60)  # votes against, as where a sleeve has the table's colour for a stretch
_TYPICAL_AGE_S = 0.15


@dataclass(frozen=True)
class Scene:
    """Masks of the view."""

    solid: Pixels
    """What may be the arm."""
    shaded: Pixels
    hidden: Pixels
    """Other things, under which the arm may go on."""
    shown: Pixels
    pieces: Pixels
    """What hands reach for."""
    age: NDArray[np.float32]
    """For how long each pixel has been covered, in seconds; negative where that says nothing."""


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
    reaches_edge: bool
    mask: Pixels
    shared_px: float = 0
    """How far back from the tip another hand's fingers are mixed with its own."""

    def places(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.complex128]:
        """Pixels as the way ahead of the tip (real), and to its side."""
        return np.asarray((xs + 1j * ys - self.tip) / self.heading)


@dataclass(frozen=True)
class _End:
    at: complex
    outward: complex
    root: complex
    """How far the strip can be followed, round an elbow too."""
    onward: complex
    gap: int
    """Bare table between `root` and the view's edge."""
    seniority: float
    """How much this end is like the body's."""


class ArmFinder:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        # 255 speaks for an arm, 0 against one, and 128 says nothing.
        votes = cv2.max(cv2.max(scene.solid, scene.shaded & 102), (scene.hidden | ~scene.shown) & 128)
        self._votes = cv2.blur(votes, (_px(38), _px(38)))
        self._kinds = scene.solid & 1 | scene.hidden & ~scene.solid & 2 | ~scene.shown & 4

    def through(self, anchor: complex) -> Arm | None:
        if arm := self._hand_from_edge():
            return arm
        heading, _ = self._best_ray(anchor, _RAY_TURNS)
        for _ in range(2):
            anchor, heading = self._centred(anchor, heading)
        back, ahead = self._extent(anchor, heading)
        if ahead - back < _MIN_LENGTH:
            return None
        ends = [self._end(anchor + back * heading, -heading), self._end(anchor + ahead * heading, heading)]
        hand, body = sorted(ends, key=lambda end: end.seniority)
        if body.gap > _EDGE_NEAR and ahead - back < _LONG_ENOUGH:
            return None
        return self._with_hand(hand.at, hand.outward, body)

    def _hand_from_edge(self) -> Arm | None:
        """A hand with no arm in view is about as wide as it is long, and points away from where it enters."""
        _, _, width, height = cv2.boundingRect(self._scene.solid)
        if max(width, height) > _HAND_LENGTH or cv2.countNonZero(self._scene.solid) < _MIN_HAND_AREA:
            return None
        ys, xs = masks.pixels_in(self._scene.solid)
        inside = cv2.distanceTransform(np.pad(self._scene.shown, 1), cv2.DIST_L2, 3)[ys + 1, xs + 1]
        if inside.min() > _EDGE_NEAR or np.ptp(inside) < _FINGERS_MIDDLE:
            return None
        places = xs + 1j * ys
        root, middle = complex(places[inside < inside.min() + 3].mean()), complex(places.mean())
        heading = (middle - root) / abs(middle - root)
        end = root + heading * float(((places - root) / heading).real.max())
        return self._with_hand(end, heading, _End(root, -heading, root, -heading, 0, 0))

    def _best_ray(self, start: complex, turns: NDArray[np.complex64]) -> tuple[complex, int]:
        """The direction in which an arm runs furthest from a point, and how far."""
        votes = _sampled(self._votes, start + turns[:, None] * _RAY_STEPS, 128)
        sums = _running_sums((votes - np.float32(128)) * (_RAY_STEP / 128))
        best = sums.max(1)
        equals = np.flatnonzero(best >= best.max() - 0.03 * abs(best.max()))
        equals = equals[np.abs(np.angle(turns[equals] / turns[best.argmax()])) < 0.5]
        ray = int(np.abs(turns - turns[equals].mean()).argmin())
        return complex(turns[ray]), round(float(best[ray]))

    def _strip(
        self, origin: complex, heading: complex, first: int, last: int, half: int = _HALF_STRIP
    ) -> NDArray[np.bool_]:
        """Solid, hidden and unshown (3, rows, columns), with a row for each pixel along a line."""
        corner = origin + heading * (first - 1j * half)
        warp = np.array(
            [[-heading.imag, heading.real, corner.real], [heading.real, heading.imag, corner.imag]]
        )
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        strip = cv2.warpAffine(self._kinds, warp, (2 * half + 1, last - first), flags=flags, borderValue=(4,))
        return np.asarray(np.asarray(strip, np.uint8) & _KINDS > 0)

    def _extent(self, origin: complex, heading: complex) -> tuple[int, int]:
        """How far the arm runs each way. It may pass under other things, and fade for a stretch."""
        solid, hidden = (
            self._strip(origin, heading, -_STRIP_REACH, _STRIP_REACH + 1, _HALF_ARM)[:2] @ _ACROSS_ARM
        )
        votes = np.minimum(solid / _HALF_ARM, 1.4) - np.where(hidden + solid > _HALF_ARM, 0.1, 0.5)
        back, ahead = _running_sums(np.stack([votes[_STRIP_REACH::-1], votes[_STRIP_REACH:]])).argmax(1)
        return -int(back), int(ahead)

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

    def _end(self, at: complex, outward: complex) -> _End:
        root, onward, gap = at, outward, self._gap_to_edge(at, outward)
        if gap > _EDGE_NEAR:
            elbow = at - outward * _HALF_ARM
            turns = _RAY_TURNS[np.abs(np.angle(_RAY_TURNS / outward, deg=True)) < _MAX_ELBOW_DEGREES]
            bent, length = self._best_ray(elbow, turns)
            if length > _UPPER_ARM and self._gap_to_edge(elbow + bent * length, bent) < _EDGE_NEAR:
                root, onward, gap = elbow + bent * length, bent, _EDGE_NEAR
        # The body's end is wide, was covered first, and reaches the view's edge.
        width = self._strip(at, -outward, 0, _MIN_LENGTH)[0].sum(1).mean() / (2 * _HALF_ARM)
        ages = self._ages(at - outward * _FINGERTIP, -outward, _MIN_LENGTH)
        age = float(np.median(ages[ages >= 0])) if (ages >= 0).any() else _TYPICAL_AGE_S
        seniority = (
            width + np.log(min(age, 1) + 0.03) / 2 - 2.5 * min(gap / _MIN_LENGTH, 1) - gap / _LONG_ENOUGH
        )
        beyond = self._strip(at, outward, 0, _FINGERTIP, _HALF_ARM)[1].mean()
        on_piece = _along(self._scene.pieces, at, -outward, _FINGERS_MIDDLE, 0).any()
        if on_piece and beyond > 0.3:  # it has run into another hand, whose arm is what reaches the edge
            seniority -= 2.5
        return _End(at, outward, root, onward, gap, float(seniority))

    def _gap_to_edge(self, end: complex, outward: complex) -> int:
        """How much bare table lies between an end and the view's edge, straight on."""
        solid, hidden, unshown = self._strip(end, outward, 0, _STRIP_REACH // 2, 0)
        shaded = _along(self._scene.shaded, end, outward, len(solid), 0).any(1)
        return int(np.count_nonzero(~(solid | hidden | unshown)[:, 0] & ~shaded))

    def _ages(self, start: complex, heading: complex, length: int) -> NDArray[np.float32]:
        """Along a line, in the middle of the arm; negative where it is not known."""
        return np.asarray(np.sort(_along(self._scene.age, start, heading, length, -1))[:, 2], np.float32)

    def _with_hand(self, end: complex, heading: complex, body: _End) -> Arm:
        solid, hidden, unshown = self._strip(end, heading, -_HAND_LENGTH, _HAND_LENGTH)
        reach = _px(75)
        solid[:, : _HALF_STRIP - reach] = solid[:, _HALF_STRIP + reach :] = False
        _, parts = cv2.connectedComponents(cv2.dilate(solid.astype(np.uint8), np.ones((3, 3), np.uint8)))
        on_axis = parts[: _HAND_LENGTH + 1, _HALF_STRIP - _HALF_ARM : _HALF_STRIP + _HALF_ARM]
        solid &= np.isin(parts, np.unique(on_axis))
        solid[_HAND_LENGTH + _px(100) :] = False
        widths = solid.sum(1)
        last = int(np.flatnonzero(widths >= 2).max(initial=_FINGERS_MIDDLE * 2))
        fingers = np.s_[last - _px(45) : last - _px(10), _HALF_STRIP - reach : _HALF_STRIP + reach]
        one_finger = np.median(solid[fingers].sum(1)) < _POINTING_WIDTH
        pointing = np.median((solid | hidden)[fingers].sum(1)) < _POINTING_WIDTH
        behind = _FINGERTIP if pointing else _FINGERS_MIDDLE
        columns = np.nonzero(solid[last - 2 * behind : last + 1])[1]
        column = float(columns.mean()) if len(columns) else _HALF_STRIP
        tip = end + heading * (last - _HAND_LENGTH + 1j * (column - _HALF_STRIP))

        beyond = (hidden | unshown)[last + 2 :, max(0, round(column) - 4) : round(column) + 5].mean(1) > 0.5
        hidden_px = int(np.append(beyond[1:], False).argmin()) if beyond[:3].any() else 0
        if one_finger and not pointing:  # the other fingers may be hidden, or curled
            hidden_px += _FINGERS_MIDDLE - _FINGERTIP
        return self._arm(tip, heading, tip - heading * behind, hidden_px, body)

    def _arm(self, tip: complex, heading: complex, point: complex, hidden_px: int, body: _End) -> Arm:
        mask = np.zeros_like(self._scene.solid)
        line = np.array(
            [
                [place.real, place.imag]
                for place in (
                    body.root + body.onward * _HAND_LENGTH,
                    body.root,
                    body.at,
                    tip - heading * _HALF_ARM,
                )
            ]
        )
        cv2.polylines(mask, [np.rint(line).astype(np.int32)], False, 255, _ARM_WIDTHS[1])
        mask &= self._scene.solid
        return Arm(tip, heading, point, hidden_px, body.root, -body.onward, body.gap <= _EDGE_NEAR, mask)


def _along(
    picture: cv2.typing.MatLike, start: complex, heading: complex, length: int, outside: int
) -> cv2.typing.MatLike:
    """Five samples across the middle of an arm, for each pixel along it."""
    return _sampled(
        picture, start + heading * (np.arange(length)[:, None] + 1j * np.arange(-8, 9, 4)), outside
    )


def _sampled(
    picture: cv2.typing.MatLike, places: NDArray[np.complexfloating], outside: int
) -> cv2.typing.MatLike:
    x, y = places.real.astype(np.float32), places.imag.astype(np.float32)
    return cv2.remap(picture, x, y, cv2.INTER_NEAREST, borderValue=(outside,))


def _running_sums(votes: cv2.typing.MatLike) -> NDArray[np.float32]:
    """Of each row, up to where a stretch of bare table ends the arm."""
    sums = np.cumsum(votes, axis=1, dtype=np.float32)
    ended = np.maximum.accumulate(np.maximum.accumulate(sums, 1) - sums > _MAX_FADE, 1)
    return np.where(ended, -np.inf, sums)
