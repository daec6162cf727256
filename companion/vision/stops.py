"""Notices arms that come to rest over a zone of the table, times their landing, and follows their stay.

Each resting arm is painted into the scene, so that the next one is found alone even if it lands on top.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.vision.arms import Arm, Scene
from companion.vision.backdrop import Backdrop, Levels, Sight
from companion.vision.frame import Pixels
from companion.vision.overhead import MM_PER_PX
from companion.vision.tangles import MIN_ANCHOR_PX, find_arms

_HISTORY_S, _HISTORY_FRAMES = 1.5, 120  # a landing is noticed well within this
_BUSY_WINDOW_PX, _BUSY_SHARE = 7, 0.15  # more moved pixels than noise or a soft shadow gives
_SETTLING_S = 0.4  # for this long after a place falls still, an arm is looked for there
_HAND_AND_WRIST_PX = 300 / MM_PER_PX
_MIN_EDGE = 4.0  # levels to a pixel: above noise, so that a shift can be measured on it
_MIN_EDGE_PIXELS = 10
_STEEP_SHARE = 0.45
_RESTING_PX = 0.45  # 1.5 mm: a hand that is down trembles by less
_MOVING_PX = 0.7
_HOLDING_PX = 0.5
_VACATED_SHARE = 0.25
_SAME_ARM_DEGREES, _SAME_ARM_PX = (
    11,
    50 / MM_PER_PX,
)  # neighbours who reach for one tile differ by 20° or more
_SAME_PLACE_PX = 25 / MM_PER_PX
_MIN_OVERLAP_PX = 60  # two fingers' worth


class _Edges:
    """The edges that an arm brought into one view. How far they are off in another view tells its movement."""

    def __init__(self, arm: Arm, brightness: Levels, scene: Levels) -> None:
        ys, xs = np.nonzero(arm.mask[1:-1, 1:-1])
        ys, xs = ys + 1, xs + 1

        def slopes(plane: Levels) -> np.ndarray:
            return np.asarray(
                (plane[ys, xs + 1] - plane[ys, xs - 1] + 1j * (plane[ys + 1, xs] - plane[ys - 1, xs])) / 2
            )

        slope = slopes(brightness)
        own = (np.abs(slope) > _MIN_EDGE) & (np.abs(slope - slopes(scene)) > 0.7 * np.abs(slope))
        behind_tip = -arm.places(xs, ys).real
        own &= behind_tip > (arm.shared_px or -np.inf)
        near_hand = behind_tip < _HAND_AND_WRIST_PX
        facing_ahead = np.abs((slope / arm.heading).real) > 0.6 * np.abs(slope)
        groups = [own & near_hand & facing_ahead, own & near_hand & ~facing_ahead, own & ~near_hand]
        groups = [_steepest(group, np.abs(slope)) for group in groups]
        own = np.logical_or.reduce(groups)
        self._at = ys[own], xs[own]
        self._levels, self._steepness = brightness[self._at], np.abs(slope[own])
        self._groups = [group[own] for group in groups[:2]]
        self.measurable = all(group.sum() >= _MIN_EDGE_PIXELS for group in self._groups)

    def shift(self, brightness: Levels) -> float:
        """In pixels, along the arm or across it. Beyond a pixel or so it only says "far"."""
        offsets = self._offsets(brightness)
        return max(float(np.percentile(offsets[group], 60)) for group in self._groups)

    def hold(self, brightness: Levels) -> bool:
        """Whether the arm is where it was, though other arms may hide much of it."""
        return float(np.mean(self._offsets(brightness) < _HOLDING_PX)) > 0.5

    def _offsets(self, brightness: Levels) -> Levels:
        return np.asarray(np.abs(brightness[self._at] - self._levels) / self._steepness)


@dataclass(eq=False)
class Stay:
    """An arm at rest. The times mean what they do in a game's record of a stop."""

    arm: Arm
    landed_at: float
    moving_at: float
    still_at: float
    on_top: bool
    levels: Levels = field(repr=False)
    edges: _Edges = field(repr=False)
    left_by: float | None = None


class StopWatcher:
    def __init__(self, backdrop: Backdrop, zone: Pixels, shown: Pixels) -> None:
        self._backdrop, self.zone, self._shown = backdrop, zone, shown
        self.history: deque[tuple[float, Levels]] = deque(maxlen=_HISTORY_FRAMES)
        """The time and brightness of the last views."""
        self.resting: list[Stay] = []
        self.still_for = np.zeros(zone.shape, np.float32)
        """For how long each pixel's neighbourhood has been still, in seconds."""
        self._covered_for = np.zeros(zone.shape, np.float32)
        self._covered_before = np.zeros_like(zone)

    def see(self, sight: Sight) -> list[Stay]:
        """The stays that begin with this view. Each is kept up to date until its arm leaves."""
        step = sight.time - self.history[-1][0] if self.history else 0.0
        self.history.append((sight.time, sight.levels[0].copy()))
        while sight.time - self.history[0][0] > _HISTORY_S:
            self.history.popleft()
        busy = cv2.blur(sight.moved, (_BUSY_WINDOW_PX, _BUSY_WINDOW_PX)) > 255 * _BUSY_SHARE
        self.still_for += step
        self.still_for[busy] = 0
        self._covered_for += step
        self._covered_for *= sight.covered > 0

        for stay in self.resting:
            self._follow(stay, sight)
        self.resting = [stay for stay in self.resting if stay.left_by is None]
        covered, self._covered_before = sight.covered & self._covered_before, sight.covered
        settling = _mask(~busy & (self.still_for < _SETTLING_S + step)) & covered & self.zone
        return (
            self._look_for_arms(sight, covered, settling)
            if cv2.countNonZero(settling) >= MIN_ANCHOR_PX
            else []
        )

    def _follow(self, stay: Stay, sight: Sight) -> None:
        if stay.edges.hold(sight.levels[0]):
            stay.still_at = sight.time
            return
        ys, xs = np.nonzero(stay.arm.mask)
        hand = stay.arm.places(xs, ys).real > -_HAND_AND_WRIST_PX
        if np.mean(sight.covered[ys[hand], xs[hand]] == 0) > _VACATED_SHARE:
            stay.left_by = sight.time

    def _look_for_arms(self, sight: Sight, covered: Pixels, settling: Pixels) -> list[Stay]:
        """`covered` is so in this view and the one before, where any arm that still comes has come less far."""
        scene, known, fresh = self._backdrop.levels, np.zeros_like(covered), covered
        if self.resting:
            scene = scene.copy()
            for stay in self.resting:
                np.copyto(scene, stay.levels, where=cv2.dilate(stay.arm.mask, np.ones((3, 3), np.uint8)) > 0)
                known |= stay.arm.mask
            if (
                cv2.countNonZero(settling & (~known | _mask(np.abs(sight.levels[0] - scene[0]) > 10)))
                < MIN_ANCHOR_PX
            ):
                return []
            fresh = self._backdrop.compare(sight.levels, scene)[0] & covered
        age = np.where(fresh & ~known, self._covered_for, np.float32(-1))
        cluttered = self._backdrop.cluttered & ~known
        age[cluttered > 0] = _HISTORY_S
        hidden = (covered | cluttered) & ~fresh
        arms = find_arms(
            Scene(fresh, sight.shaded, hidden, self._shown, self._backdrop.printed, age), settling
        )
        begun = [stay for arm in arms if (stay := self._stay_of(arm, sight, scene[0], known))]
        self.resting += begun
        return begun

    def _stay_of(self, arm: Arm, sight: Sight, scene: Levels, known: Pixels) -> Stay | None:
        """A new stay, unless the arm still moves or has one."""
        edges = _Edges(arm, sight.levels[0], scene)
        if not edges.measurable or edges.shift(self.history[-2][1]) > _RESTING_PX:
            return None
        for stay in self.resting:
            if _same_arm(stay.arm, arm):
                if stay.still_at == sight.time:
                    return None
                if abs(arm.point - stay.arm.point) < _SAME_PLACE_PX:  # it only shifted its weight
                    stay.levels, stay.edges, stay.still_at = (
                        sight.levels,
                        _Edges(arm, sight.levels[0], self._backdrop.levels[0]),
                        sight.time,
                    )
                    return None
                stay.left_by = sight.time
        self.resting = [stay for stay in self.resting if stay.left_by is None]
        landed_at, moving_at = _landing(((time, edges.shift(seen)) for time, seen in reversed(self.history)))
        ys, xs = np.nonzero(arm.mask & cv2.erode(known, np.ones((5, 5), np.uint8)))
        on_top = np.count_nonzero(arm.places(xs, ys).real > -_HAND_AND_WRIST_PX / 2) > _MIN_OVERLAP_PX
        return Stay(arm, landed_at, moving_at, sight.time, bool(on_top), sight.levels, edges)


def _steepest(group: np.ndarray, steepness: np.ndarray) -> np.ndarray:
    """The edges that outline something. The rest, above all on dark skin and cloth, are mostly noise."""
    if group.sum() < 2 * _MIN_EDGE_PIXELS:
        return group
    return np.asarray(group & (steepness >= np.sort(steepness[group])[-_MIN_EDGE_PIXELS] * _STEEP_SHARE))


def _landing(shifts: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """From shifts that run back in time: the first view at rest, and the last that was surely not."""
    landed_at, resting = 0.0, True
    for time, shift in shifts:
        resting = resting and shift <= _RESTING_PX
        if resting:
            landed_at = time
        elif shift > _MOVING_PX:
            return landed_at, time
    return landed_at, landed_at - _HISTORY_S


def _same_arm(first: Arm, second: Arm) -> bool:
    aside = ((second.tip - first.tip) / first.heading).imag
    return (
        abs(np.angle(second.heading / first.heading, deg=True)) < _SAME_ARM_DEGREES
        and abs(aside) < _SAME_ARM_PX
    )


def _mask(flags: np.ndarray) -> Pixels:
    return flags.view(np.uint8) * np.uint8(255)
