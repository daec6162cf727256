"""Follows the dice from frame to frame, and says when a throw has come to rest."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.plane import Floats
from companion.media.frame import Pixels
from companion.vision.dice.cubes import die_of
from companion.vision.hands.watch import HandWatch
from companion.vision.imaging.arrivals import Arrivals
from companion.vision.imaging.levels import Levels
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import Face
from ..kit.format import DIE_MM
from ..reading.dice import CUBES_MM, cube_of, die_faces, find_dice_in, readable_cubes
from ..rules.chase import DICE

WHOLE_THROW_DICE = 3  # three dice in new places make a throw, since the fourth may be hidden
_SAME_PLACE_MM = 8  # two readings of a die that lies still differ by less than this
_NUDGE_MM = 45  # a die that moves less and keeps its face was pushed by a hand
_AT_REST_S = 0.1
_LOOK_AGAIN_S = (0.06, 0.2, 0.5)  # a die may still tip over, so it is read again after these delays
_WAIT_FOR_ALL_S = 1.0  # after this, dice that are still not seen are taken to be hidden or lost
_SEARCH_AGAIN_S = 0.4
# Dice that are all out of sight are mostly in a hand, and a late find is timed from the kept views.
_SEARCH_FOR_ALL_S = 1.0
_SEARCH_AGAIN_FOR_S = 8.0
_SEARCHED_MM2_S = (
    1_500_000  # a change of light looks like arrivals everywhere, which must not take all the time
)
_SEARCH_MARGIN_MM = 25
_TIPPING_MM = 2 * DIE_MM  # a die that rolls over one edge lies within this of where it lay
_IN_SIGHT_MM = 3 * DIE_MM  # a die at the edge of a searched box needs this much picture around it
_SAME_LOOKS = 0.85  # a die that lies still correlates with itself this well, even in shadow


@dataclass(frozen=True)
class Throw:
    dice: tuple[Face, ...]
    """Those that are known to lie there. Some may be lacking."""
    rested_at: float
    """If frames were lost as they came to rest, the earliest that it can have been."""
    earlier_seen_at: float
    """When the dice before these were last seen."""
    whole: bool
    """Whether the dice were thrown together, and not just one or two moved."""


class _Die:
    def __init__(self, face: Face, watch: HandWatch) -> None:
        self.face = face
        self.cube_mm = cube_of(face, watch.overhead.plane)
        self.place: Floats = watch.overhead.plane.to_table(face.at, self.cube_mm)
        self._pixels = np.flatnonzero(watch.overhead.mask_of([face.corners]))
        self.seen_at, self._looks = watch.view.time, self._sample(watch.view.brightness)
        self.rested_at = self.seen_at
        for earlier, _ in reversed(watch.kept):
            if not self.lies_in(earlier.brightness):
                break
            self.rested_at = earlier.time
        self.nudged = False
        self.look_again_from(self.seen_at)

    def look_again_from(self, time: float) -> None:
        self.looks_due = [time + delay for delay in _LOOK_AGAIN_S]

    def lies_in(self, brightness: Levels) -> bool:
        return float(self._looks @ self._sample(brightness)) > _SAME_LOOKS

    def _sample(self, brightness: Levels) -> Levels:
        levels = brightness.ravel()[self._pixels]
        levels = levels - levels.sum() / max(len(levels), 1)
        return np.asarray(levels / (np.linalg.norm(levels) + 1e-3))


class DiceWatcher:
    def __init__(
        self, watch: HandWatch, picture: Callable[[], Pixels], lying: Sequence[Face], area: Floats
    ) -> None:
        """`picture` gives the last frame, steadied. `lying` are no news, and dice count within the box `area`."""
        self._watch, self._picture, self._area = watch, picture, area
        self._arrivals = Arrivals(watch.overhead, watch.view.brightness, watch.view.time)
        self._dice = [_Die(face, watch) for face in lying]
        self._new: list[_Die] = []
        self._other_cubes_mm = itertools.cycle(CUBES_MM)
        self._arrived: list[list[float]] = []
        self._search_at = self._swept_at = self._earlier_seen_at = self._now = watch.view.time
        self._lacking_since: float | None = self._now if 0 < len(lying) < len(DICE) else None
        self._all_known = len(lying) >= len(DICE)
        self._last_gap = (-math.inf, -math.inf)

    @property
    def known(self) -> list[Face]:
        return [die.face for die in self._dice if die not in self._new]

    @property
    def cubes_mm(self) -> set[float]:
        """The sizes of the dice so far."""
        return {die.cube_mm for die in self._dice}

    @property
    def in_view(self) -> list[Face]:
        return [die.face for die in self._dice if die.seen_at == self._now]

    def see(self, tiles_in_view: Floats, unseen_since: float | None) -> Throw | None:
        before, self._now = self._now, self._watch.view.time
        if unseen_since is not None:
            self._last_gap = unseen_since, self._watch.view.time
        for die in self._dice:
            if die.lies_in(self._watch.view.brightness):
                die.seen_at = self._now
            elif die.seen_at == before:
                die.look_again_from(self._now)
        self._look_again(tiles_in_view)
        if self._dice and not self.in_view and self._lacking_since is None:
            # They are in a hand, and may land where they are not seen to arrive.
            self._lacking_since = self._now
        elif not self._new and len(self.in_view) >= (1 if self._all_known else len(DICE)):
            self._lacking_since = None
        if (box := self._where_to_search()) is not None:
            self._search_at = self._now + min(
                np.prod(box[1] - box[0]) / _SEARCHED_MM2_S + _AT_REST_S, _SEARCH_AGAIN_S
            )
            self._search(box, tiles_in_view, expected=bool(self.in_view) or box is not self._area)
        return self._throw() if self._new else None

    def _search(self, box: Floats, tiles_in_view: Floats, *, expected: bool) -> None:
        taken = np.reshape([*tiles_in_view, *(face.corners for face in self.in_view)], (-1, 4, 2))
        plane = self._watch.overhead.plane
        (left, top), (right, bottom) = box[0] - _IN_SIGHT_MM, box[1] + _IN_SIGHT_MM
        outline = np.stack(np.meshgrid(np.linspace(left, right, 3), np.linspace(top, bottom, 3)), -1)
        pyramid = Pyramid.around(self._picture(), plane.to_picture(outline.reshape(-1, 2), DIE_MM), 0)
        cubes_mm = self.cubes_mm or set(readable_cubes(plane, box.mean(0)))
        if not self.in_view and box is self._area:  # other dice may have taken their place
            cubes_mm.add(next(self._other_cubes_mm))
        for face in find_dice_in(pyramid, plane, box, taken, cubes_mm, expected=expected):
            if (die := _Die(face, self._watch)).rested_at < self._now:
                self._add(die)
            else:  # it may be rolling still
                self._arrived.append(die.place.tolist())

    def _look_again(self, tiles_in_view: Floats) -> None:
        """The overhead view is too coarse to show that a die has tipped onto a similar face."""
        if not any(die.looks_due and die.looks_due[0] <= self._now for die in self._dice):
            return
        due = [die for die in self._dice if die.looks_due and die.looks_due[0] <= self._now + _AT_REST_S / 2]
        for die in due:
            del die.looks_due[0]
        if not self.in_view:  # they are in a hand, and are searched for everywhere
            return
        quads = np.array([die.face.corners for die in due])
        faces = die_faces(Pyramid.around(self._picture(), quads.reshape(-1, 2), due[0].face.side_px), quads)
        for die in due:
            for face in faces:
                changed = face.name != die.face.name or die.seen_at < self._now
                if (
                    changed
                    and die_of(face) == die_of(die.face)
                    and math.dist(face.at, die.face.at) < face.side_px / 2
                ):
                    die.seen_at = min(die.seen_at, self._now - _AT_REST_S)
                    self._add(_Die(face, self._watch))
        for die in due:
            if die in self._dice and die.seen_at < self._now and not die.looks_due:
                # It is under an arm, or it has tipped over and was not seen to arrive.
                box = np.array([die.place - _TIPPING_MM, die.place + _TIPPING_MM])
                self._search(box, tiles_in_view, expected=False)

    def _where_to_search(self) -> Floats | None:
        view, plane, since = self._watch.view, self._watch.overhead.plane, self._lacking_since
        arrived = self._arrivals.see(view.brightness, view.time, wanted=len(self.in_view) < len(DICE))
        wait_s = _SEARCH_AGAIN_S if self.in_view else _SEARCH_FOR_ALL_S
        due_at = max(self._swept_at, (since or 0) + (0 if self.in_view else wait_s)) + wait_s
        if since is not None and due_at <= self._now < since + _SEARCH_AGAIN_FOR_S:
            self._swept_at = self._now
            return self._area  # a die that touches an arm is not seen to arrive
        if len(arrived):
            places = plane.to_table(plane.to_picture(arrived), DIE_MM)
            self._arrived += places[((places > self._area[0]) & (places < self._area[1])).all(1)].tolist()
        if not self._arrived or self._now < self._search_at:
            return None
        places, self._arrived = np.array(self._arrived), []
        return np.array([places.min(0) - _SEARCH_MARGIN_MM, places.max(0) + _SEARCH_MARGIN_MM])

    def _add(self, die: _Die) -> None:
        alike = [old for old in self._dice if die_of(old.face) == die_of(die.face)]
        elsewhere = alike and all(math.dist(old.place, die.place) > _SAME_PLACE_MM for old in alike)
        if elsewhere and die.lies_in(self._arrivals.familiar):  # a spare, which an arm has only passed over
            die.rested_at = -math.inf
            self._dice.append(die)
            return
        for old in [old for old in alike if old.seen_at < self._now]:
            way = np.linalg.norm(old.place - die.place) if old.face.name == die.face.name else np.inf
            self._dice.remove(old)
            if old in self._new:
                self._new.remove(old)
            elif way < _SAME_PLACE_MM:
                die.rested_at = old.rested_at
                self._dice.append(die)
                return
            else:
                die.nudged = bool(way < _NUDGE_MM)
                self._earlier_seen_at = max(self._earlier_seen_at, old.seen_at)
        self._dice.append(die)
        self._new.append(die)
        self._lacking_since = self._now

    def _throw(self) -> Throw | None:
        new = self._new
        rested_at = max(die.rested_at for die in new)
        thrown = {die_of(die.face) for die in new}
        # Of each kind, the one that came last is in play. A spare that lay there all along never stands in for it.
        others = [
            die
            for die in self._dice
            if die_of(die.face) not in thrown and die.seen_at == self._now
            if not any(
                die_of(each.face) == die_of(die.face) and each.rested_at > die.rested_at
                for each in self._dice
            )
        ]
        all_seen = thrown | {die_of(die.face) for die in others} == DICE.keys()
        if all_seen and all(die.seen_at == self._now for die in new) and self._now - rested_at >= _AT_REST_S:
            self._lacking_since, self._arrivals.familiar = None, self._watch.view.brightness
        elif self._now - max(die.rested_at for die in new) < _WAIT_FOR_ALL_S:
            return None
        self._new, self._all_known = [], self._lacking_since is None
        whole = len(thrown) >= WHOLE_THROW_DICE
        if not whole and all(die.nudged for die in new):
            return None
        lying = [die for die in new if die.seen_at - die.rested_at >= _AT_REST_S] + others
        began_at = min(
            (d.rested_at for d in self._dice if d.rested_at > self._earlier_seen_at), default=rested_at
        )
        if began_at <= self._last_gap[1] + _AT_REST_S:
            rested_at = min(rested_at, max(self._last_gap[0], self._earlier_seen_at))
        return Throw(tuple(die.face for die in lying), rested_at, self._earlier_seen_at, whole)
