"""What the followed hands leave unexplained of the cover in a view."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from calibration.plane import Floats
from companion.vision.hands.arms import in_line_with
from companion.vision.hands.cover import TOUCHED_SHARE, Cover, Flags, share
from companion.vision.hands.followed import Followed
from companion.vision.hands.silhouettes import silhouettes, within_reach_of_arm
from companion.vision.hands.strands import Sighting
from companion.vision.hands.watch import Kept

_SMEAR_S = 0.025  # guessed: a dim room's shutter is open for twice this
_MARGIN_MM = 12  # guessed: the joints, a blur and a shadow's edge are off by this


class Leftover(NamedTuple):
    """Each array has an entry for each piece."""

    cover: Cover
    hidden: Floats
    settled: Floats
    """The shares of `cover` that lie under no followed hand or forearm."""
    by_an_arm: Flags
    """It lies where the elbow or the upper arm of a followed hand may be."""
    unfound_arms: Flags
    """An arm ends on it, and no hand was made out at the end of that."""


class Arm(NamedTuple):
    since: float
    until: float
    piece: int
    wrist: complex


class Leftovers:
    def __init__(self, followed: Followed) -> None:
        self._followed, self._watch = followed, followed.watch
        self.unfound: list[Arm] = []
        self._known: dict[float, tuple[tuple[Sighting, ...], Leftover]] = {}
        """For each view, with the sightings that it was worked out from."""

    def of(self, kept: Kept) -> Leftover:
        sightings = self._followed.sightings_at(kept.time)
        if kept.time not in self._known or self._known[kept.time][0] != sightings:
            self._known[kept.time] = sightings, self._left_by(sightings, kept.cover)
        return self._known[kept.time][1]

    def finally_in(self, kept: Kept) -> Leftover:
        """With the arms whose hands have not been found since. The views up to this one are then forgotten."""
        leftover, flags = self.of(kept), np.zeros(len(self._watch.pieces), bool)
        self._known = {time: each for time, each in self._known.items() if time > kept.time}
        self.unfound = [arm for arm in self.unfound if arm.until >= kept.time]
        for arm in (arm for arm in self.unfound if arm.since <= kept.time):
            wrist, hands = np.array([arm.wrist]), self._followed.hands_at(arm.until)
            explained = any(in_line_with(hand, wrist) | within_reach_of_arm(hand, wrist) for hand in hands)
            flags[arm.piece] |= not explained
        return leftover._replace(unfound_arms=flags)

    def _left_by(self, sightings: Sequence[Sighting], cover: Cover) -> Leftover:
        none = np.zeros(len(cover.hidden), bool)
        if cover.hidden.max() < TOUCHED_SHARE or not sightings:
            return Leftover(cover, cover.hidden, cover.settled, none, none)
        hands, moving = [seen.hand for seen in sightings], [seen for seen in sightings if not seen.rests]
        smears = [seen.hand.moved(seen.velocity * way * _SMEAR_S) for seen in moving for way in (-1, 1)]
        free = (
            self._watch.covers.on_pieces(silhouettes(hands + smears, self._watch.overhead, _MARGIN_MM)) < 128
        )
        by_an_arm = np.any([within_reach_of_arm(hand, self._watch.pieces) for hand in hands], 0)
        hidden, settled = share(cover.hidden_samples & free), share(cover.settled_samples & free)
        return Leftover(cover, hidden, settled, by_an_arm, none)
