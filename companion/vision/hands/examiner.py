"""Finds the hands behind each moment, a little after it, in the kept views on both sides of it.

It goes on looking for as long as anything round the piece is unexplained: cover on a piece, or an arm that reaches it.
"""

import math

import numpy as np

from companion.vision.hands.arms import Surroundings, surroundings
from companion.vision.hands.cover import TOUCHED_SHARE, Flags
from companion.vision.hands.detection import (
    DIGITS,
    REACH_MM,
    SEARCH_SIDES_MM,
    find_hands,
    hand_along,
    pieces_under,
)
from companion.vision.hands.followed import Followed
from companion.vision.hands.leftovers import Arm, Leftover, Leftovers
from companion.vision.hands.strands import Sighting
from companion.vision.hands.views import Places
from companion.vision.hands.watch import HandWatch, Kept

WINDOW_S = 0.25  # guessed: to each side of a moment
# Guessed, from a moment. A hand that another then covers shows best just before it, and a blurred one just after.
_SEARCHES_AT_S = (0.0, -0.07, -0.14, 0.14)
_RIVALS_AT_S = (-0.19, -0.26)  # guessed, from a landing
_SERVED_MM, _SERVED_S = 110, 0.05  # guessed: one search serves the pieces and the views within these
# A head that sways over the ring must not take all of the laptop's time. These are seconds of film, so that a slow
# laptop does the very same. What has just landed on a bare piece is always searched for.
_SEARCHES_A_SECOND = 3.0  # guessed
_SWEEP_S = 0.6  # guessed: what never comes to rest, or is never explained, is looked at this often
_HEAD_SHARE = 0.3  # guessed: with more than this of all ways round a piece taken, it lies under no mere arm
_SAME_WAY = 0.3  # guessed, in radians


class Examiner:
    """Call `see` after each view that the watch has kept."""

    def __init__(self, watch: HandWatch, since: float) -> None:
        """Moments before `since` are of no interest."""
        self.watch, self.followed = watch, Followed(watch)
        self.examined_to = self._accounted_to = since
        self._leftovers = Leftovers(self.followed)
        self._searched: list[tuple[float, complex]] = []
        self._looked_at = np.full(len(watch.pieces), since)
        self._fresh = np.ones(len(watch.pieces), bool)
        """Whether each piece has shown bare since its last moment."""
        self._allowance = _SEARCHES_A_SECOND
        self._landings: list[Sighting] = []

    def see(self, lag_s: float = WINDOW_S) -> list[Leftover]:
        """Returns what is left unexplained in each view that will not be looked at again."""
        now = self.watch.kept[-1]
        self.followed.see(now)
        for kept in self.watch.between(self.examined_to, now.time - lag_s):
            earned = (kept.time - self.examined_to) * _SEARCHES_A_SECOND
            self._allowance, self.examined_to = min(self._allowance + earned, _SEARCHES_A_SECOND), kept.time
            self._examine(kept)
        done = self.watch.between(self._accounted_to, now.time - 2 * lag_s)
        self._accounted_to = done[-1].time if done else self._accounted_to
        return [self._leftovers.finally_in(kept) for kept in done]

    def unsee(self, since: float) -> None:
        """The views after that time only repeated it, so no hand was seen to rest in them."""
        self.followed.unsee(since)
        self._looked_at[:] = -math.inf

    def _examine(self, kept: Kept) -> None:
        cover, bare = kept.cover, kept.cover.hidden < TOUCHED_SHARE
        self._fresh |= bare
        self._looked_at[bare] = kept.time - _SWEEP_S / 2
        due = np.flatnonzero(cover.moments | (kept.time - self._looked_at > _SWEEP_S)).tolist()
        self._searched = [each for each in self._searched if each[0] > kept.time - 2 * WINDOW_S]
        # A hand ends on the pieces, and a head or a body goes on over their neighbours.
        for piece in sorted(due, key=lambda piece: cover.hidden[self._near(piece)].mean()):
            fresh, self._fresh[piece], self._looked_at[piece] = self._fresh[piece], False, kept.time
            if self._leftovers.of(kept).hidden[piece] > TOUCHED_SHARE:
                self._look_into(kept, piece, urgent=bool(fresh), landing=False)
        # A hand that has just been found may have landed a few views ago.
        known, self._landings = (
            self._landings,
            self.followed.landings_between(kept.time - WINDOW_S, kept.time),
        )
        for seen in self._landings:
            if seen not in known and pieces_under(seen.hand, self.watch.pieces, reach=2).any():
                piece = int(np.abs(self.watch.pieces - seen.hand.joints[DIGITS[1:3, 2:]].mean()).argmin())
                for offset_s in _RIVALS_AT_S:
                    self._look_for_rivals(self.watch.nearest(seen.time + offset_s), piece)
                self._look_into(self.watch.nearest(seen.time), piece, urgent=True, landing=True)

    def _look_for_rivals(self, kept: Kept, piece: int) -> None:
        """Hands that will lie one on the other are still apart on their way to a piece."""
        if self._affords(kept, piece, urgent=True):
            self._search(kept, piece, self.watch.pieces[[piece]], SEARCH_SIDES_MM[0], math.inf)

    def _search(self, kept: Kept, piece: int, spots: Places, side: complex, reach_mm: float) -> None:
        self._searched.append((kept.time, self.watch.pieces[piece]))
        for hand in find_hands(kept.view, spots, self.followed.placed_at(kept.time), side, reach_mm):
            self.followed.start(kept, hand)

    def _look_into(self, moment: Kept, piece: int, *, urgent: bool, landing: bool) -> None:
        """At the `landing` of a followed hand, any other that is about may be its rival."""
        for attempt, offset_s in enumerate(_SEARCHES_AT_S):
            kept = self.watch.nearest(moment.time + offset_s)
            left = self._leftovers.of(kept)
            if landing:
                wanted = (
                    left.hidden[self._near(piece)].max() > TOUCHED_SHARE or self._around(kept, piece).ways
                )
            else:
                wanted = left.hidden[piece] > TOUCHED_SHARE and not (
                    attempt and left.by_an_arm[piece] and not urgent
                )
            if wanted and self._affords(kept, piece, urgent=urgent and (landing or not attempt)):
                spots = self.watch.pieces[self._near(piece) & (moment.cover.hidden > TOUCHED_SHARE)]
                spots = np.append(spots, self.watch.pieces[piece])
                self._search(kept, piece, spots, SEARCH_SIDES_MM[attempt], REACH_MM)
        left = self._leftovers.of(moment)
        shares = left.hidden if urgent else left.settled * ~left.by_an_arm
        if landing or shares[piece] > TOUCHED_SHARE:
            self._count_arms(moment, piece, landing=landing)

    def _count_arms(self, kept: Kept, piece: int, *, landing: bool) -> None:
        """The palm network misses dark or covered hands, and the landmark network few that it is shown."""
        later, spot = self.watch.nearest(kept.time + WINDOW_S), self.watch.pieces[piece]
        now, then = self._around(kept, piece), self._around(later, piece)
        staying = [way for way in then.ways if _has(now, way)]
        offsets_s = _SEARCHES_AT_S[1:] if landing else (_SEARCHES_AT_S[1], WINDOW_S)
        # By then another hand may lie on it from end to end.
        for way in (staying[:2] or now.arms[:1]) if landing or then.changed < _HEAD_SHARE else ():
            for each in (kept, *(self.watch.nearest(kept.time + offset_s) for offset_s in offsets_s)):
                if hand := hand_along(each.view, spot, way, self.followed.placed_at(each.time)):
                    self.followed.start(each, hand)
                    break
            else:
                if way in then.arms and then.changed < _HEAD_SHARE and (landing or len(then.ways) == 1):
                    since = self._came_at(kept, piece, way)
                    self._leftovers.unfound.append(Arm(since, later.time, piece, spot + way * _SERVED_MM))

    def _came_at(self, kept: Kept, piece: int, way: complex) -> float:
        """When an arm that shows in a view was first there."""
        for earlier in reversed(self.watch.between(kept.time - WINDOW_S, kept.time)):
            if not _has(self._around(earlier, piece), way):
                break
            kept = earlier
        return kept.time

    def _around(self, kept: Kept, piece: int) -> Surroundings:
        bare_at = float(kept.cover.bare_at[piece])
        befores = [self.watch.nearest(bare_at - windows * WINDOW_S).view for windows in (1.2, 3, 6)]
        return surroundings(kept.view, befores, self.watch.pieces[piece], self.followed.hands_at(kept.time))

    def _affords(self, kept: Kept, piece: int, *, urgent: bool) -> bool:
        place = self.watch.pieces[piece]
        if any(
            abs(at - kept.time) < _SERVED_S and abs(spot - place) < _SERVED_MM for at, spot in self._searched
        ):
            return False
        affords = urgent or self._allowance >= 1
        self._allowance -= affords and not urgent
        return affords

    def _near(self, piece: int) -> Flags:
        return np.asarray(np.abs(self.watch.pieces - self.watch.pieces[piece]) < _SERVED_MM)


def _has(around: Surroundings, way: complex) -> bool:
    return any(abs(way - other) < _SAME_WAY for other in around.ways)
