"""Notices arms that come to rest over a zone of the table, times their landing, and follows their stay."""

from collections import deque
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.vision import masks
from companion.vision.arms import SAME_HEADING_DEGREES, Arm, degrees_between, find_arms
from companion.vision.backdrop import Backdrop, Sight
from companion.vision.frame import Pixels
from companion.vision.levels import Levels
from companion.vision.overhead import MM_PER_PX
from companion.vision.stillness import Glimpse, Imprint

_HISTORY_S, _HISTORY_FRAMES = 1.5, 120  # a landing is noticed well within this
_BUSY_WINDOW_PX, _BUSY_SHARE = 7, 0.15  # more moved pixels than noise or a soft shadow gives
_STILL_S = 0.05  # parts of an arm that is still slowing down seem to rest for less
_SETTLING_S = 0.4  # for this long after a place falls still, an arm is looked for there
_LOOK_EVERY_S = 0.06  # half of the shortest stop that matters
_MIN_SETTLED_RIM_PX = 20
_QUIET_VIEWS = 3  # after so many with no motion at all, there is nothing new to find
_MIN_NEWS_PX = 14  # a fingertip
_MIN_NEW_LEVEL = 10  # by which a hand differs from the resting one that it lands on
_SAME_ARM_PX = 50 / MM_PER_PX
_SAME_PLACE_PX = 25 / MM_PER_PX
_UNMOVED_PX = 8 / MM_PER_PX
_BETTER_SIGHT = 0.75  # of the spread with which a hand was placed before
_FINGERS_PX = 110 / MM_PER_PX
_MIN_OVERLAP_PX = 60  # two fingers' worth
_GHOST_SHARE = 0.8  # of an arm: the rest may lie in another's shadow, which moves


@dataclass(eq=False)
class Stay:
    """An arm at rest."""

    arm: Arm
    landed_at: float
    moving_at: float
    """The last time at which it had surely not landed."""
    still_at: float
    """The last time at which it was seen at rest."""
    on_top: bool
    """Its hand came down on another that was at rest."""
    brightness: Levels = field(repr=False)
    """Of the view in which it was found."""
    imprint: Imprint = field(repr=False)
    left_by: float | None = None


class StopWatcher:
    def __init__(self, backdrop: Backdrop, zone: Pixels, shown: Pixels) -> None:
        self._backdrop, self.zone, self._shown = backdrop, zone, shown
        self.history: deque[Glimpse] = deque(maxlen=_HISTORY_FRAMES)
        self.resting: list[Stay] = []
        self.still_for = np.full(zone.shape, _SETTLING_S, np.float32)
        """For how long each pixel's neighbourhood has been still, in seconds."""
        self.untimed: list[Arm] = []
        """Arms that the last view showed to be still, with edges too faint to say since when."""
        self._faint: list[tuple[float, complex]] = []
        self._looked_at = -np.inf

    def see(self, sight: Sight) -> list[Stay]:
        """The stays that begin with this view. Each is kept up to date until its arm leaves."""
        self.untimed = []
        before, brightness, covered_before = (
            self.history[-1] if self.history else (sight.time, None, sight.covered)
        )
        if brightness is None or not sight.repeats:
            brightness = sight.levels[0].copy()  # lets the colours go
        self.history.append((sight.time, brightness, sight.covered))
        while sight.time - self.history[0][0] > _HISTORY_S:
            self.history.popleft()
        step = sight.time - before
        self.still_for += step
        if not sight.repeats:
            self.still_for *= cv2.blur(sight.moved, (_BUSY_WINDOW_PX, _BUSY_WINDOW_PX)) < 255 * _BUSY_SHARE

        for stay in self.resting:
            quiet = stay.still_at == before and stay.imprint.undisturbed(sight.covered, sight.moved)
            if quiet or stay.imprint.holds_in(self.history[-1]):
                stay.still_at = sight.time
            elif stay.imprint.has_left(sight.covered):
                stay.left_by = sight.time
        self.resting = [stay for stay in self.resting if stay.left_by is None]
        if (
            sight.repeats > _QUIET_VIEWS
            or len(self.history) < 2
            or sight.time - self._looked_at < _LOOK_EVERY_S
        ):
            return []
        # In the view before, any arm that is still on its way had come less far.
        covered = sight.covered & covered_before & self.zone
        if cv2.countNonZero(covered) < _MIN_SETTLED_RIM_PX:
            return []
        settling = masks.of((self.still_for > _STILL_S) & (self.still_for < _SETTLING_S + step)) & covered
        # The inside of a plain sleeve looks still while it moves, but its outline does not.
        rim = settling & ~masks.shrunk(sight.covered | covered_before, 1)
        return self._look_for_arms(sight, settling) if cv2.countNonZero(rim) >= _MIN_SETTLED_RIM_PX else []

    def _look_for_arms(self, sight: Sight, settling: Pixels) -> list[Stay]:
        table = self._backdrop.table.levels
        scenery, known = table[0].copy(), np.zeros_like(settling)
        for stay in self.resting:
            known |= stay.arm.mask
            cv2.copyTo(stay.brightness, masks.grown(stay.arm.mask, 1), scenery)
        news = ~masks.grown(known, 2) | masks.above(cv2.absdiff(sight.levels[0], scenery), _MIN_NEW_LEVEL)
        if cv2.countNonZero(masks.shrunk(settling & news, 1)) < _MIN_NEWS_PX:
            return []
        self._looked_at = sight.time
        arms = [
            arm for arm in find_arms(sight.levels, table, self._shown) if not self._is_resting(arm, sight)
        ]
        begun = []
        for arm in arms:
            if self._is_ghost(arm, known):
                continue
            imprint = Imprint(arm, self.history[-1], scenery, [other for other in arms if other is not arm])
            if not imprint.measurable:
                self._note_faint(arm, sight.time)
            elif imprint.rests_in(self.history[-2]) and (
                new := self._stay_of(arm, imprint, sight, known, news)
            ):
                begun.append(new)
        self.resting = [stay for stay in self.resting if stay.left_by is None] + begun
        return begun

    def _is_ghost(self, arm: Arm, known: Pixels) -> bool:
        """The place where an arm lay in the first view can pass for one that reaches under a resting hand."""
        own = self.still_for[(arm.mask & ~masks.grown(known, 2)) > 0]
        unmoved = np.count_nonzero(own > _HISTORY_S) > max(_GHOST_SHARE * len(own), _MIN_OVERLAP_PX)
        return bool(unmoved and cv2.countNonZero(arm.mask & known))

    def _note_faint(self, arm: Arm, time: float) -> None:
        self._faint = [(at, point) for at, point in self._faint if time - at < _SETTLING_S] + [
            (time, arm.point)
        ]
        if any(
            time - at > 2 * _LOOK_EVERY_S and abs(arm.point - point) < _UNMOVED_PX
            for at, point in self._faint
        ):
            self.untimed.append(arm)

    def _is_resting(self, arm: Arm, sight: Sight) -> bool:
        """Whether an arm has a stay already. That keeps the best sight of it."""
        for stay in self.resting:
            if stay.still_at == sight.time and _same_arm(stay.arm, arm):
                if arm.fingers.spread_px < _BETTER_SIGHT * stay.arm.fingers.spread_px:
                    stay.arm = arm
                return True
        return False

    def _stay_of(self, arm: Arm, imprint: Imprint, sight: Sight, known: Pixels, news: Pixels) -> Stay | None:
        """A new stay, unless the arm only shifted its weight."""
        brightness = self.history[-1][1]
        for stay in self.resting:
            if _same_arm(stay.arm, arm):
                if abs(arm.point - stay.arm.point) < _SAME_PLACE_PX:
                    stay.imprint = Imprint(arm, self.history[-1], self._backdrop.table.levels[0])
                    stay.brightness, stay.still_at = brightness, sight.time
                    return None
                stay.left_by, known = sight.time, known & ~stay.arm.mask
        # A hand that was there first, and was taken for part of the other, has changed nothing.
        ys, xs = masks.pixels_in(arm.mask & masks.shrunk(known, 2) & news)
        on_top = bool(np.count_nonzero(arm.places(xs, ys).real > -_FINGERS_PX) > _MIN_OVERLAP_PX)
        return Stay(arm, *imprint.landing(reversed(self.history)), sight.time, on_top, brightness, imprint)


def _same_arm(first: Arm, second: Arm) -> bool:
    aside = abs(((second.point - first.point) / first.heading).imag)
    return bool(
        aside < _SAME_ARM_PX and degrees_between(first.heading, second.heading) < SAME_HEADING_DEGREES
    )
