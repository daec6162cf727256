"""Finds the hands behind each moment, a little after it, in the kept views on both sides of it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.vision.hands.arms import unknown_arms
from companion.vision.hands.cover import TOUCHED_SHARE, Cover, Flags, share
from companion.vision.hands.detection import DIGITS, Hand, find_hands, hand_along, pieces_under
from companion.vision.hands.imprints import skin_of
from companion.vision.hands.silhouettes import silhouettes, within_reach_of_arm
from companion.vision.hands.strands import Pursuit, Sighting
from companion.vision.hands.tracks import AWAY_MM, COAST_S, Track, beyond_mm
from companion.vision.hands.views import View
from companion.vision.hands.watch import HandWatch, Kept

WINDOW_S = 0.25  # to each side of a moment
_SERVED_MM, _SERVED_S = 110, 0.06  # one search serves the pieces and the views within these
_SEARCHES_A_SECOND, _SEARCHES_AT_ONCE = 8.0, 8.0  # of film, so that a slow laptop does the very same
_SWEEP_S = 0.6  # what never comes to rest, or is never explained, is looked at this often
_TRUST_S = 0.4  # guessed: a moving hand is believed for this long without the network
_MARGIN_MM = 12  # measured on simulated hands: the joints, a blur and a shadow's edge are off by this


class Leftover(NamedTuple):
    """The share of each piece that is hidden by no followed hand or forearm."""

    cover: Cover
    hidden: np.ndarray
    settled: np.ndarray
    by_an_arm: Flags
    """It lies where the elbow or the upper arm of a followed hand may be."""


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
        leftovers = [self._leftover(kept) for kept in done]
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
        cover, pieces = kept.cover, self.watch.pieces
        self._looked_at[cover.hidden < TOUCHED_SHARE] = kept.time - _SWEEP_S / 2
        if (overdue := kept.time - self._looked_at > _SWEEP_S).any():
            self._looked_at[overdue] = kept.time
            overdue &= self._leftover(kept).hidden > TOUCHED_SHARE
        due = np.flatnonzero(cover.moments | overdue).tolist()
        self._searched = [each for each in self._searched if each[0] > kept.time - 2 * WINDOW_S]
        # A hand ends on the pieces, and a head or a body goes on over their neighbours.
        for piece in sorted(due, key=lambda piece: cover.hidden[self._near(piece)].mean()):
            self._looked_at[piece] = kept.time
            window = self.watch.between(kept.time - WINDOW_S, kept.time + WINDOW_S)
            self._search(kept, piece, 0)
            for attempt in (1, 2):
                if (worst := self._least_explained(window, piece)) is None:
                    break
                self._search(worst, piece, attempt)
            if any(_fingers_on(hand, pieces[piece]) for hand in self._hands_at(kept.time)):
                self._count_arms(kept, piece)

    def _least_explained(self, window: Sequence[Kept], piece: int) -> Kept | None:
        """Of the views that have not been searched. What is still counts most, since it is sharp."""
        covered = [kept for kept in window[::2] if kept.cover.hidden[piece] > TOUCHED_SHARE]
        fresh = [kept for kept in covered if not self._was_searched(kept, piece)]
        lefts = [self._leftover(kept) for kept in fresh]
        scores = [min(left.hidden[piece], 0.3) / 2 + min(left.settled[piece], 0.3) for left in lefts]
        scores = [score * (not left.by_an_arm[piece]) for score, left in zip(scores, lefts, strict=True)]
        return fresh[int(np.argmax(scores))] if max(scores, default=0) > TOUCHED_SHARE else None

    def _search(self, kept: Kept, piece: int, attempt: int) -> None:
        # Further tries must leave enough for the first look at other moments.
        if self._was_searched(kept, piece) or self._allowance < (_SEARCHES_AT_ONCE / 2 if attempt else 1):
            return
        self._allowance -= 1
        self._searched.append((kept.time, self.watch.pieces[piece]))
        spots = self.watch.pieces[self._near(piece) & (kept.cover.hidden > TOUCHED_SHARE)]
        if len(spots):
            for hand in find_hands(kept.view, spots, self._hands_at(kept.time, shown=True), attempt):
                self._start(kept, hand)
        if attempt and self._leftover(kept).hidden[piece] > TOUCHED_SHARE:
            self._count_arms(kept, piece)

    def _count_arms(self, kept: Kept, piece: int) -> None:
        """The palm network misses many hands in a pile, and the landmark network few that it is shown."""
        spot, bare_at = self.watch.pieces[piece], float(kept.cover.bare_at[piece])
        before = self.watch.nearest(bare_at - 2 * WINDOW_S).view
        for way in unknown_arms(kept.view, before, spot, self._hands_at(kept.time))[:2]:
            if self._allowance >= 1:
                self._allowance -= 0.5
                if hand := hand_along(kept.view, spot, way, self._hands_at(kept.time, shown=True)):
                    self._start(kept, hand)

    def _start(self, kept: Kept, hand: Hand) -> None:
        found = Sighting(kept.time, hand, 0j, 0, fitted=True)
        strand = Track([*self._way_back(kept.view, found), found], skin_of(kept.view, hand))
        before = strand.sightings[-2] if len(strand.sightings) > 1 else None
        velocity = before.travel / (before.time - found.time) if before else None
        self.strands.append(strand)
        self._pursuits[strand] = Pursuit(kept.view, found, velocity)
        for later in self.watch.between(kept.time, math.inf):
            if strand in self._pursuits:
                self._follow(strand, later)

    def _way_back(self, view: View, found: Sighting) -> list[Sighting]:
        """To where it waited, was lost, or is known already."""
        pursuit, way = Pursuit(view, found), list[Sighting]()
        for kept in reversed(self.watch.between(-math.inf, found.time)[:-1]):
            others, last = self._hands_at(kept.time, shown=True), pursuit.last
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
        others = self._hands_at(kept.time, shown=True)
        seen = pursuit.step(kept.view, others)
        if seen and not any(map(seen.hand.is_same, others)):
            strand.sightings.append(seen)
        hand = pursuit.last.hand
        if pursuit.rests and (under := pieces_under(hand, pieces)).any():
            # A hand that rests on a piece stays there, whatever hides it, until the piece shows again.
            nearest = np.abs(pieces[under] - hand.joints[DIGITS[1, -2]]).argmin()
            ended = (not seen or seen.misfit > 0.5) and kept.cover.hidden[under][nearest] < TOUCHED_SHARE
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
        return abs(time - pursuit.fitted_at) > _TRUST_S and pursuit.last.misfit > 0.35 and not pursuit.rests

    def _leftover(self, kept: Kept) -> Leftover:
        sightings = tuple(filter(None, (strand.at(kept.time) for strand in self.strands)))
        if self._leftovers.get(kept.time, (None,))[0] != sightings:
            self._leftovers[kept.time] = (
                sightings,
                self._left_by([seen.hand for seen in sightings], kept.cover),
            )
        return self._leftovers[kept.time][1]

    def _left_by(self, hands: Sequence[Hand], cover: Cover) -> Leftover:
        if cover.hidden.max() < TOUCHED_SHARE or not hands:
            return Leftover(cover, cover.hidden, cover.settled, np.zeros(len(cover.hidden), bool))
        free: Flags = self.watch.covers.on_pieces(silhouettes(hands, self.watch.overhead, _MARGIN_MM)) < 128
        by_an_arm = np.any([within_reach_of_arm(hand, self.watch.pieces) for hand in hands], 0)
        return Leftover(
            cover, share(cover.hidden_samples & free), share(cover.settled_samples & free), by_an_arm
        )

    def _hands_at(self, time: float, *, shown: bool = False) -> list[Hand]:
        """With those that lie hidden, unless only the `shown` ones are wanted."""
        sightings = (strand.at(time) for strand in self.strands)
        return [
            seen.hand
            for seen in sightings
            if seen and not (shown and (seen.time != time or (seen.misfit > 0.5 and not seen.fitted)))
        ]

    def _was_searched(self, kept: Kept, piece: int) -> bool:
        place = self.watch.pieces[piece]
        return any(
            abs(at - kept.time) < _SERVED_S and abs(spot - place) < _SERVED_MM for at, spot in self._searched
        )

    def _near(self, piece: int) -> Flags:
        return np.asarray(np.abs(self.watch.pieces - self.watch.pieces[piece]) < _SERVED_MM)


def _fingers_on(hand: Hand, piece: complex) -> bool:
    return bool(np.abs(hand.joints[DIGITS[1:, 1:]] - piece).min() < 40)
