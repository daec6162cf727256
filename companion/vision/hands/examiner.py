"""Finds the hands behind each moment, a little after it, in the kept views on both sides of it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from companion.vision.hands.arms import in_line_with, surroundings
from companion.vision.hands.cover import TOUCHED_SHARE, WHOLLY_SHARE, Cover, Flags, share
from companion.vision.hands.detection import DIGITS, UNDER_MM, Hand, find_hands, hand_along, pieces_under
from companion.vision.hands.imprints import skin_of
from companion.vision.hands.silhouettes import silhouettes, within_reach_of_arm
from companion.vision.hands.strands import HALF_MISFIT, PLAIN_MISFIT, RESTING_MM_S, Pursuit, Sighting
from companion.vision.hands.tracks import AWAY_MM, COAST_S, Track, beyond_mm
from companion.vision.hands.views import View
from companion.vision.hands.watch import HandWatch, Kept

WINDOW_S = 0.25  # to each side of a moment
_SERVED_MM, _SERVED_S = 110, 0.06  # one search serves the pieces and the views within these
_SEARCHES_A_SECOND, _SEARCHES_AT_ONCE = 6.0, 4.0  # of film, so that a slow laptop does the very same
_HEAD_SHARE = 0.3  # guessed: with more than this of all ways round a piece taken, it lies under no mere arm
_SAME_WAY = 0.3  # guessed, in radians
_SWEEP_S = 0.6  # what never comes to rest, or is never explained, is looked at this often
_TRUST_S = 0.4  # guessed: a moving hand is believed for this long without the network
_SMEAR_S = 0.025  # a dim room's shutter is open for twice this
_MARGIN_MM = 12  # measured on simulated hands: the joints, a blur and a shadow's edge are off by this


class Leftover(NamedTuple):
    """The share of each piece that is hidden by no followed hand or forearm."""

    cover: Cover
    hidden: np.ndarray
    settled: np.ndarray
    by_an_arm: Flags
    """It lies where the elbow or the upper arm of a followed hand may be."""
    unfound_arms: Flags
    """An arm ends on it, and no hand was made out at the end of that."""


class _Arm(NamedTuple):
    since: float
    until: float
    piece: int
    wrist: complex


class Examiner:
    """Call `see` after each view that the watch has kept."""

    def __init__(self, watch: HandWatch, since: float) -> None:
        """Moments before `since` are of no interest."""
        self.watch = watch
        self.strands: list[Track] = []
        self.examined_to = self._accounted_to = since
        self._pursuits: dict[Track, Pursuit] = {}
        self._searched: list[tuple[float, complex]] = []
        self._looked_at = np.full(len(watch.pieces), since)
        self._allowance = _SEARCHES_AT_ONCE
        self._unfound: list[_Arm] = []
        self._fresh = np.ones(len(watch.pieces), bool)
        """Whether each piece has shown bare since its last moment."""
        self._leftovers: dict[float, tuple[tuple[Sighting, ...], Leftover]] = {}
        """For each view, with the sightings that it was worked out from."""

    def see(self, lag_s: float = WINDOW_S) -> list[Leftover]:
        """Returns what is left unexplained in each view that will not be looked at again."""
        now = self.watch.kept[-1]
        # Hands that move go first, since they lie on top.
        for strand in sorted(self._pursuits, key=lambda strand: self._pursuits[strand].rests):
            self._follow(strand, now)
        for kept in self.watch.between(self.examined_to, now.time - lag_s):
            earned = (kept.time - self.examined_to) * _SEARCHES_A_SECOND
            self._allowance, self.examined_to = min(self._allowance + earned, _SEARCHES_AT_ONCE), kept.time
            self._examine(kept)
        done = self.watch.between(self._accounted_to, now.time - 2 * lag_s)
        self._accounted_to = done[-1].time if done else self._accounted_to
        leftovers = [self._leftover(kept)._replace(unfound_arms=self._unfound_arms(kept)) for kept in done]
        self._leftovers = {time: each for time, each in self._leftovers.items() if time > self._accounted_to}
        return leftovers

    def unsee(self, since: float) -> None:
        """The views after that time only repeated it, so no hand was seen to rest in them."""
        for strand in self.strands:
            strand.sightings = [seen for seen in strand.sightings if seen.time <= since] or strand.sightings[
                :1
            ]
        for strand in self._pursuits:
            strand.ended_at = max(since, strand.sightings[-1].time) + 1e-3
        self._pursuits.clear()
        self._looked_at[:] = -math.inf

    def _examine(self, kept: Kept) -> None:
        cover = kept.cover
        self._looked_at[cover.hidden < TOUCHED_SHARE] = kept.time - _SWEEP_S / 2
        if (overdue := kept.time - self._looked_at > _SWEEP_S).any():
            self._looked_at[overdue] = kept.time
            overdue &= self._leftover(kept).hidden > TOUCHED_SHARE
        self._fresh |= cover.hidden < TOUCHED_SHARE
        due = np.flatnonzero(cover.moments | overdue).tolist()
        self._searched = [each for each in self._searched if each[0] > kept.time - 2 * WINDOW_S]
        window = self.watch.between(kept.time - WINDOW_S, kept.time + WINDOW_S)
        # A hand ends on the pieces, and a head or a body goes on over their neighbours.
        for piece in sorted(due, key=lambda piece: cover.hidden[self._near(piece)].mean()):
            fresh, self._fresh[piece], self._looked_at[piece] = self._fresh[piece], False, kept.time
            if not self._is_claimed(kept, piece) and not self._may_end_on(kept, piece):
                continue
            self._search(kept, piece, 0, urgent=fresh)
            for attempt in (1, 2):
                if worst := self._least_explained(window, piece):
                    self._search(worst, piece, attempt, urgent=fresh and self._is_claimed(window[-1], piece))
            if self._is_claimed(kept, piece) or self._leftover(kept).settled[piece] > TOUCHED_SHARE:
                self._count_arms(kept, window[-1], piece, urgent=fresh)

    def _may_end_on(self, kept: Kept, piece: int) -> bool:
        """Something unexplained is on it, and is not the middle of a head."""
        hidden = self._leftover(kept).hidden
        return bool(hidden[piece] > TOUCHED_SHARE and hidden[self._near(piece)].min() < WHOLLY_SHARE * 2 / 3)

    def _is_claimed(self, kept: Kept, piece: int) -> bool:
        """The fingers of a followed hand are on it."""
        fingers = [hand.joints[DIGITS[1:, 1:]] for hand in self._hands_at(kept.time)]
        return bool(np.any(np.abs(np.subtract(fingers, self.watch.pieces[piece])) < UNDER_MM))

    def _least_explained(self, window: Sequence[Kept], piece: int) -> Kept | None:
        """Of the views that have not been searched. What is still counts most, since it is sharp."""
        covered = [kept for kept in window[::2] if kept.cover.hidden[piece] > TOUCHED_SHARE]
        fresh = [kept for kept in covered if not self._was_searched(kept, piece)]
        lefts = [self._leftover(kept) for kept in fresh]
        scores = [min(left.hidden[piece], 0.3) / 2 + min(left.settled[piece], 0.3) for left in lefts]
        scores = [score * (not left.by_an_arm[piece]) for score, left in zip(scores, lefts, strict=True)]
        return fresh[int(np.argmax(scores))] if max(scores, default=0) > TOUCHED_SHARE else None

    def _search(self, kept: Kept, piece: int, attempt: int, *, urgent: bool) -> None:
        spots = self.watch.pieces[self._near(piece) & (kept.cover.hidden > TOUCHED_SHARE)]
        if len(spots) and not self._was_searched(kept, piece) and self._affords(urgent=urgent):
            self._searched.append((kept.time, self.watch.pieces[piece]))
            for hand in find_hands(kept.view, spots, self._others_at(kept.time), attempt):
                self._start(kept, hand)

    def _count_arms(self, kept: Kept, later: Kept, piece: int, *, urgent: bool) -> None:
        """The palm network misses many hands in a pile, and the landmark network few that it is shown."""
        spot, claimed = self.watch.pieces[piece], self._is_claimed(kept, piece)
        before = self.watch.nearest(float(kept.cover.bare_at[piece]) - 2 * WINDOW_S).view
        now, then = (
            surroundings(each.view, before, spot, self._hands_at(each.time)) for each in (kept, later)
        )
        for way in now.ways[:2] if claimed or now.changed < _HEAD_SHARE else ():
            stays = any(abs(way - other) < _SAME_WAY for other in then.ways)
            if not self._affords(urgent=urgent and stays):
                continue
            # It is sharper later, unless it has been covered by then.
            for each in (kept, later)[: 1 + stays]:
                if hand := hand_along(each.view, spot, way, self._others_at(each.time)):
                    self._start(each, hand)
                    break
            else:
                if stays and len(then.ways) == 1 and then.changed < _HEAD_SHARE:
                    self._unfound.append(_Arm(kept.time, later.time, piece, spot + way * _SERVED_MM))

    def _unfound_arms(self, kept: Kept) -> Flags:
        """But for those whose hands have been found since."""
        flags = np.zeros(len(self.watch.pieces), bool)
        self._unfound = [arm for arm in self._unfound if arm.until >= kept.time]
        for arm in (arm for arm in self._unfound if arm.since <= kept.time):
            wrist, hands = np.array([arm.wrist]), self._hands_at(arm.until)
            flags[arm.piece] = not any(
                in_line_with(hand, wrist) | within_reach_of_arm(hand, wrist) for hand in hands
            )
        return flags

    def _affords(self, *, urgent: bool) -> bool:
        """A head that sways over the ring must not take all of the laptop's time."""
        affords = urgent or self._allowance >= 1
        self._allowance = max(self._allowance - affords, 0)
        return affords

    def _start(self, kept: Kept, hand: Hand) -> None:
        found = Sighting(kept.time, hand, 0j, 0, fitted=True)
        strand = Track([*self._way_back(kept.view, found), found], skin_of(kept.view, hand))
        before = strand.sightings[-2] if len(strand.sightings) > 1 else None
        velocity = before.travel / (before.time - found.time) if before else None
        strand.sightings[-1] = found = replace(found, velocity=velocity or 0j)
        self.strands.append(strand)
        self._pursuits[strand] = Pursuit(kept.view, found, velocity)
        for later in self.watch.between(kept.time, math.inf):
            if strand in self._pursuits:
                self._follow(strand, later)

    def _way_back(self, view: View, found: Sighting) -> list[Sighting]:
        """To where it waited, was lost, or is known already."""
        pursuit, way = Pursuit(view, found), list[Sighting]()
        for kept in reversed(self.watch.between(-math.inf, found.time)[:-1]):
            others, last = self._others_at(kept.time), pursuit.last
            seen = pursuit.step(kept.view, others)
            if seen and any(map(seen.hand.is_same, others)):
                break
            way += [seen] if seen else []
            waits = pursuit.rests and beyond_mm(last.hand.knuckles, self.watch.pieces) > AWAY_MM
            if waits or self._is_lost(pursuit, kept.time) or pursuit.last.time - kept.time > COAST_S:
                break
        return way[::-1]

    def _follow(self, strand: Track, kept: Kept) -> None:
        pursuit, pieces = self._pursuits[strand], self.watch.pieces
        if kept.time <= pursuit.stepped_at:
            return
        others = self._others_at(kept.time, strand)
        seen = pursuit.step(kept.view, others)
        if seen and not any(map(seen.hand.is_same, others)):
            strand.sightings.append(seen)
        hand = pursuit.last.hand
        if pursuit.rests and (under := pieces_under(hand, pieces)).any():
            # A hand that rests on a piece stays there, whatever hides it, until the piece shows again.
            nearest = np.abs(pieces[under] - hand.joints[DIGITS[1, -2]]).argmin()
            ended = (not seen or seen.misfit > HALF_MISFIT) and kept.cover.hidden[under][
                nearest
            ] < TOUCHED_SHARE
        else:
            away = beyond_mm(hand.knuckles, pieces) > AWAY_MM and not pieces_under(hand, pieces).any()
            ended = (
                away or kept.time - strand.sightings[-1].time > COAST_S or self._is_lost(pursuit, kept.time)
            )
        if ended:
            strand.ended_at = kept.time + 1e-3 * bool(seen)
            del self._pursuits[strand]

    @staticmethod
    def _is_lost(pursuit: Pursuit, time: float) -> bool:
        return (
            abs(time - pursuit.fitted_at) > _TRUST_S
            and pursuit.last.misfit > PLAIN_MISFIT
            and not pursuit.rests
        )

    def _leftover(self, kept: Kept) -> Leftover:
        sightings = tuple(filter(None, (strand.at(kept.time) for strand in self.strands)))
        if self._leftovers.get(kept.time, (None,))[0] != sightings:
            self._leftovers[kept.time] = sightings, self._left_by(sightings, kept.cover)
        return self._leftovers[kept.time][1]

    def _left_by(self, sightings: Sequence[Sighting], cover: Cover) -> Leftover:
        none = np.zeros(len(cover.hidden), bool)
        if cover.hidden.max() < TOUCHED_SHARE or not sightings:
            return Leftover(cover, cover.hidden, cover.settled, none, none)
        hands = [seen.hand for seen in sightings]
        smears = [
            seen.hand.moved(seen.velocity * seconds)
            for seen in sightings
            if abs(seen.velocity) > RESTING_MM_S
            for seconds in (-_SMEAR_S, _SMEAR_S)
        ]
        free = self.watch.covers.on_pieces(silhouettes(hands + smears, self.watch.overhead, _MARGIN_MM)) < 128
        by_an_arm = np.any([within_reach_of_arm(hand, self.watch.pieces) for hand in hands], 0)
        hidden, settled = share(cover.hidden_samples & free), share(cover.settled_samples & free)
        return Leftover(cover, hidden, settled, by_an_arm, none)

    def _hands_at(self, time: float) -> list[Hand]:
        """With those that lie hidden."""
        return [seen.hand for strand in self.strands if (seen := strand.at(time))]

    def _others_at(self, time: float, own: Track | None = None) -> list[Hand]:
        """Those whose place is known: they show in this view, or lie still."""
        sightings = (strand.at(time) for strand in self.strands if strand is not own)
        return [
            seen.hand
            for seen in sightings
            if seen and (seen.time == time or abs(seen.velocity) < RESTING_MM_S)
        ]

    def _was_searched(self, kept: Kept, piece: int) -> bool:
        place = self.watch.pieces[piece]
        return any(
            abs(at - kept.time) < _SERVED_S and abs(spot - place) < _SERVED_MM for at, spot in self._searched
        )

    def _near(self, piece: int) -> Flags:
        return np.asarray(np.abs(self.watch.pieces - self.watch.pieces[piece]) < _SERVED_MM)
