"""Notices arms that come to rest over a zone of the table, times their landing, and follows their stay.

Each resting arm is painted into the scenery, so that the next one is found alone even if it lands on top.
"""

from collections import deque
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from companion.vision import masks
from companion.vision.arms import Arm, Scene
from companion.vision.backdrop import Backdrop, Levels, Scenery, Sight
from companion.vision.frame import Pixels
from companion.vision.overhead import MM_PER_PX
from companion.vision.stillness import Glimpse, Imprint
from companion.vision.tangles import MIN_ANCHOR_PX, find_arms

_HISTORY_S, _HISTORY_FRAMES = 1.5, 120  # a landing is noticed well within this
_BUSY_WINDOW_PX, _BUSY_SHARE = 7, 0.15  # more moved pixels than noise or a soft shadow gives
_SETTLING_S = 0.4  # for this long after a place falls still, an arm is looked for there
_TANGLE_S = 0.15  # by then, an arm that landed together with another has been found too
_MIN_SETTLED_RIM_PX = 20
_MIN_NEW_LEVEL = 10  # by which a hand differs from the resting one that it lands on
_SAME_ARM_DEGREES = 11  # neighbours who reach for one tile differ by 20° or more
_SAME_ARM_PX = 50 / MM_PER_PX
_PIECE_DEGREES = 20  # and twice that for a short piece
_FOREARM_PX = 220 / MM_PER_PX  # from the fingertips
_SAME_PLACE_PX = 25 / MM_PER_PX
_MIN_REST_OF_ARM_PX = 300
_FINGERS_PX = 150 / MM_PER_PX
_ARM_PX = 400 / MM_PER_PX  # longer than a heap of dice
_RIM_PX = round(45 / MM_PER_PX)
_OUTSKIRTS_PX = round(200 / MM_PER_PX)
_MIN_OVERLAP_PX = 60  # two fingers' worth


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
    levels: Levels = field(repr=False)
    imprint: Imprint = field(repr=False)
    left_by: float | None = None


class StopWatcher:
    def __init__(self, backdrop: Backdrop, zone: Pixels, shown: Pixels) -> None:
        self._backdrop, self.zone, self._shown = backdrop, zone, shown
        self.history: deque[Glimpse] = deque(maxlen=_HISTORY_FRAMES)
        self._rim, self._outskirts = masks.rim(shown, _RIM_PX), masks.rim(shown, _OUTSKIRTS_PX)
        self.resting: list[Stay] = []
        self.still_for = np.full(zone.shape, _SETTLING_S, np.float32)
        """For how long each pixel's neighbourhood has been still, in seconds."""
        self._covered_for = np.zeros(zone.shape, np.float32)

    def see(self, sight: Sight) -> list[Stay]:
        """The stays that begin with this view. Each is kept up to date until its arm leaves."""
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
        cv2.add(self._covered_for, (step,), self._covered_for, sight.covered)
        if not sight.repeats:
            self.still_for *= cv2.blur(sight.moved, (_BUSY_WINDOW_PX, _BUSY_WINDOW_PX)) < 255 * _BUSY_SHARE
            self._covered_for *= sight.covered > 0

        for stay in self.resting:
            quiet = stay.still_at == before and stay.imprint.undisturbed(sight.covered, sight.moved)
            if quiet or stay.imprint.holds_in(brightness):
                stay.still_at = sight.time
            elif stay.imprint.has_left(sight.covered):
                stay.left_by = sight.time
        self.resting = [stay for stay in self.resting if stay.left_by is None]
        if sight.repeats > 1 or len(self.history) < 2:
            return []
        # In the view before, any arm that is still on its way had come less far.
        covered = sight.covered & covered_before
        settling = (
            masks.of((self.still_for > 0) & (self.still_for < _SETTLING_S + step)) & covered & self.zone
        )
        # The inside of a plain sleeve looks still while it moves, but its outline does not.
        rim = settling & ~masks.shrunk(sight.covered | covered_before, 1)
        return (
            self._look_for_arms(sight, covered, settling)
            if cv2.countNonZero(rim) >= _MIN_SETTLED_RIM_PX
            else []
        )

    def _look_for_arms(self, sight: Sight, covered: Pixels, settling: Pixels) -> list[Stay]:
        levels, known, fresh = self._backdrop.table.levels, np.zeros_like(covered), covered
        if self.resting:
            levels = levels.copy()
            for stay in self.resting:
                known |= stay.arm.mask
                painted = masks.grown(stay.arm.mask, 1)
                for plane, arm_plane in zip(levels, stay.levels, strict=True):
                    cv2.copyTo(arm_plane, painted, plane)
            news = ~masks.grown(known, 2) | masks.above(
                cv2.absdiff(sight.levels[0], levels[0]), _MIN_NEW_LEVEL
            )
            if cv2.countNonZero(masks.shrunk(settling & news, 1)) < MIN_ANCHOR_PX:
                return []
            fresh = self._backdrop.compare(sight.levels, Scenery(levels, masks.grown(known, 3)))[0] & covered
            # What has not moved since the last arm landed is that arm's shadow, or a part that was missed.
            since_landing = sight.time - max(stay.landed_at for stay in self.resting)
            if since_landing > _TANGLE_S:
                stale = masks.above(self.still_for, since_landing - _TANGLE_S / 2)
                fresh &= ~(stale & masks.grown(known, _RIM_PX))
        cluttered = masks.grown(self._backdrop.cluttered, 5) & ~known
        age = np.where(fresh & ~known, self._covered_for, np.float32(-1))
        age[self._backdrop.cluttered & self._outskirts & ~known > 0] = _HISTORY_S  # an arm that rested there
        scene = Scene(
            fresh, sight.shaded, (covered | cluttered) & ~fresh, self._shown, self._backdrop.printed, age
        )
        arms = _pieced_together(find_arms(scene, settling))
        begun = [new for arm in arms if (new := self._stay_of(arm, sight, levels[0], known))]
        self.resting = [stay for stay in self.resting if stay.left_by is None] + begun
        return begun

    def _stay_of(self, arm: Arm, sight: Sight, scenery: Levels, known: Pixels) -> Stay | None:
        """A new stay, unless the arm still moves or has one."""
        if abs(arm.tip - arm.root) < _ARM_PX and not cv2.countNonZero(
            arm.mask & (self._rim | self._backdrop.printed)
        ):
            return None  # dice beside a passing arm, or the place where they lay
        imprint = Imprint(arm, sight.levels[0], scenery)
        if not imprint.rests_in(self.history[-2][1]):
            return None
        for stay in self.resting:
            if _is_part_of(arm, stay.arm):
                stay.arm = replace(stay.arm, mask=stay.arm.mask | arm.mask)
                return None
            if _same_arm(stay.arm, arm) or _is_part_of(stay.arm, arm):
                if stay.still_at == sight.time:
                    beyond = ((arm.tip - stay.arm.tip) / stay.arm.heading).real
                    if beyond < _SAME_ARM_PX or cv2.countNonZero(arm.mask) < _MIN_REST_OF_ARM_PX:
                        return None
                    # What was taken for its tip was only where it faded into the table.
                    stay.still_at = stay.landed_at
                    arm = replace(arm, mask=arm.mask | stay.arm.mask)
                elif abs(arm.point - stay.arm.point) < _SAME_PLACE_PX:  # it only shifted its weight
                    stay.imprint = Imprint(arm, sight.levels[0], self._backdrop.table.levels[0])
                    stay.levels, stay.still_at = sight.levels, sight.time
                    return None
                stay.left_by = sight.time
        ys, xs = masks.pixels_in(arm.mask & masks.shrunk(known, 2))
        on_top = bool(np.count_nonzero(arm.places(xs, ys).real > -_FINGERS_PX) > _MIN_OVERLAP_PX)
        return Stay(arm, *imprint.landing(reversed(self.history)), sight.time, on_top, sight.levels, imprint)


def _degrees_between(first: Arm, second: Arm) -> float:
    return abs(float(np.angle(second.heading / first.heading, deg=True)))


def _same_arm(first: Arm, second: Arm) -> bool:
    aside = abs(((second.tip - first.tip) / first.heading).imag)
    return aside < _SAME_ARM_PX and _degrees_between(first, second) < _SAME_ARM_DEGREES


def _pieced_together(arms: list[Arm]) -> list[Arm]:
    whole = []
    for arm in (arm for arm in arms if not any(_is_part_of(arm, other) for other in arms)):
        mask = np.bitwise_or.reduce([arm.mask, *(piece.mask for piece in arms if _is_part_of(piece, arm))])
        whole.append(replace(arm, mask=mask))
    return whole


def _is_part_of(piece: Arm, arm: Arm) -> bool:
    """A sleeve of the table's colour shows only in pieces, whose own directions are rough."""
    place = (piece.point - arm.tip) / arm.heading
    along = _degrees_between(piece, arm) < _PIECE_DEGREES * (
        2 if abs(piece.tip - piece.root) < _FOREARM_PX else 1
    )
    end_to_end = (
        piece.hidden_px > 0
        and abs(piece.tip - arm.root) < _FOREARM_PX
        and abs(piece.root - arm.root) > _FOREARM_PX
    )
    return along and place.real < -_FOREARM_PX and (abs(place.imag) < _SAME_ARM_PX or end_to_end)
