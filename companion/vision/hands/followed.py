"""The strands of all hands that have been found: each back to where it set out, and on until it has gone."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from companion.vision.hands.contacts import SPELL_S
from companion.vision.hands.cover import TOUCHED_SHARE
from companion.vision.hands.detection import DIGITS, Hand, pieces_under
from companion.vision.hands.imprints import skin_of
from companion.vision.hands.strands import HALF_MISFIT, PLAIN_MISFIT, Pursuit, Sighting
from companion.vision.hands.tracks import AWAY_MM, COAST_S, Track, beyond_mm
from companion.vision.hands.views import View
from companion.vision.hands.watch import HandWatch, Kept

_TRUST_S = 0.4  # guessed: a moving hand that matches badly is believed for this long without the network
# Guessed: long before its landing, a hand is followed only to its seat, for which this is enough.
_FAR_STEP_S = 0.06
_LONG_REST_VIEWS = 120  # of a longer rest only the ends are kept, which bounds the memory of a long hunt


class Followed:
    def __init__(self, watch: HandWatch) -> None:
        self.watch = watch
        self.strands: list[Track] = []
        self._pursuits: dict[Track, Pursuit] = {}

    def see(self, kept: Kept) -> None:
        # Hands that move go first, since they lie on top.
        for strand in sorted(self._pursuits, key=lambda strand: self._pursuits[strand].rests):
            self._follow(strand, kept)

    def start(self, kept: Kept, hand: Hand) -> None:
        found = Sighting(kept.time, hand, 0j, 0, fitted=True)
        way = self._way_back(kept.view, found)
        velocity = way[-1].travel / (way[-1].time - found.time) if way else None
        found = replace(found, velocity=velocity or 0j)
        self.strands.append(strand := Track([*way, found], skin_of(kept.view, hand)))
        self._pursuits[strand] = Pursuit(kept.view, found, velocity)
        for later in self.watch.between(kept.time, math.inf):
            if strand in self._pursuits:
                self._follow(strand, later)

    def unsee(self, since: float) -> None:
        for strand in self.strands:
            strand.sightings = [seen for seen in strand.sightings if seen.time <= since] or strand.sightings[
                :1
            ]
        for strand in self._pursuits:
            strand.ended_at = max(since, strand.sightings[-1].time)
        self._pursuits.clear()

    def sightings_at(self, time: float) -> tuple[Sighting, ...]:
        """With the last ones of hands that lie hidden."""
        return tuple(filter(None, (strand.at(time) for strand in self.strands)))

    def hands_at(self, time: float) -> list[Hand]:
        return [seen.hand for seen in self.sightings_at(time)]

    def placed_at(self, time: float, own: Track | None = None) -> list[Hand]:
        """The other hands whose place is known: they show in this view, or lie still."""
        sightings = (strand.at(time) for strand in self.strands if strand is not own)
        return [seen.hand for seen in sightings if seen and (seen.time == time or seen.rests)]

    def landings_between(self, since: float, until: float) -> list[Sighting]:
        """Where hands come to rest, or were found at rest."""
        return [
            seen
            for strand in self.strands
            for before, seen in pairwise([None, *strand.sightings])
            if seen and since < seen.time <= until and seen.rests and not (before and before.rests)
        ]

    def _way_back(self, view: View, found: Sighting) -> list[Sighting]:
        """To where it waited, was lost, or is known already."""
        pursuit, way, rested_at = Pursuit(view, found), list[Sighting](), found.time
        for kept in reversed(self.watch.between(-math.inf, found.time)[:-1]):
            others, last = self.placed_at(kept.time), pursuit.last
            rested_at = last.time if pursuit.rests else rested_at
            if rested_at - last.time > SPELL_S and last.time - kept.time < _FAR_STEP_S:
                continue
            seen = pursuit.step(kept.view, others)
            if seen and any(map(seen.hand.is_same, others)):
                break
            way += [seen] if seen else []
            waits = pursuit.rests and beyond_mm(last.hand.knuckles, self.watch.pieces) > AWAY_MM
            if waits or _is_lost(pursuit, kept.time):
                break
        return way[::-1]

    def _follow(self, strand: Track, kept: Kept) -> None:
        pursuit, pieces = self._pursuits[strand], self.watch.pieces
        if kept.time <= pursuit.stepped_at:
            return
        others = self.placed_at(kept.time, strand)
        seen = pursuit.step(kept.view, others)
        if seen and not any(map(seen.hand.is_same, others)):
            strand.sightings.append(seen)
        lately = strand.sightings[-_LONG_REST_VIEWS:]
        if len(lately) == _LONG_REST_VIEWS and all(each.rests for each in lately):
            del strand.sightings[-_LONG_REST_VIEWS // 2]
        hand = pursuit.last.hand
        under = pieces_under(hand, pieces)
        if pursuit.rests and under.any():
            # A hand that rests on a piece stays there, whatever hides it, until the piece shows again.
            nearest = np.abs(pieces[under] - hand.joints[DIGITS[1, -2]]).argmin()
            ended = (not seen or seen.misfit > HALF_MISFIT) and kept.cover.hidden[under][
                nearest
            ] < TOUCHED_SHARE
        else:
            away = (
                beyond_mm(hand.knuckles, pieces) > AWAY_MM and not pieces_under(hand, pieces, reach=2).any()
            )
            coming = not pursuit.last.rests and (pursuit.last.velocity / hand.palm).real > 0
            ended = (
                (away and not coming)
                or kept.time - strand.sightings[-1].time > COAST_S
                or _is_lost(pursuit, kept.time)
            )
        if ended:
            strand.ended_at = kept.time
            del self._pursuits[strand]


def _is_lost(pursuit: Pursuit, time: float) -> bool:
    doubtful = pursuit.last.misfit > PLAIN_MISFIT and not pursuit.rests
    return abs(time - pursuit.last.time) > COAST_S or (doubtful and abs(time - pursuit.fitted_at) > _TRUST_S)
