"""When each tile was hidden by something that no followed hand explains, and the chance that it was a hand."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from calibration.plane import Floats
from companion.vision.hands.cover import TOUCHED_SHARE
from companion.vision.hands.examiner import Leftover
from ..rules.rounds import Unseen, Veil
from ..rules.stories import STAY_S

_LARGE_MM = 130  # guessed: a hand that lies across the ring hides less of it than this
_BLURRED_PX = 1.0  # measured on simulated hands: with so much blur, a fingertip's rest cannot be seen
# Guessed: the chance that it is a hand, for what lay still, and for what moved in just ahead of a followed hand.
_STILL_CHANCE, _MOVING_CHANCE = 0.5, 0.04


@dataclass
class _Run:
    """A tile's unbroken time under something unexplained."""

    since: float
    until: float
    still_since: float = np.inf
    still_until: float = -np.inf
    large_lead: int = 0
    """In how many more views than not it was part of something large."""
    arm_lead: int = 0
    """Likewise, for where a followed hand's arm may be."""
    alone: bool = True

    def unseen(self, tile: int, *, bared: bool) -> Unseen | None:
        """It is `bared` if the tile then showed, and was not covered by a followed hand."""
        if self.large_lead > 0:
            return Unseen((tile,), self.since, self.until, Veil.LARGE, _STILL_CHANCE)
        if self.arm_lead <= 0 and self.still_until - self.still_since >= (STAY_S / 2 if bared else 0):
            veil = Veil.FINGER if self.alone else Veil.SMALL
            return Unseen((tile,), self.still_since, self.until, veil, _STILL_CHANCE)
        return None if bared else Unseen((tile,), self.since, self.until, Veil.PALM, _MOVING_CHANCE)


class Veils:
    def __init__(self) -> None:
        self._past: list[Unseen] = []
        self._open: dict[int, _Run] = {}
        self._time = -np.inf

    def see(self, left: Leftover, tile_mm: float) -> None:
        cover, before, self._time = left.cover, self._time, left.cover.time
        if cover.blur_px > _BLURRED_PX:
            self.lose(len(cover.hidden), before if before > -np.inf else cover.time, cover.time, Veil.BLUR)
        veiled, bare = left.hidden > TOUCHED_SHARE, cover.hidden < TOUCHED_SHARE
        for tile in [tile for tile in self._open if not veiled[tile]]:
            self._past += filter(None, [self._open.pop(tile).unseen(tile, bared=bool(bare[tile]))])
        if not veiled.any():
            return
        large = _run_lengths(left.hidden) * tile_mm > _LARGE_MM
        for tile in np.flatnonzero(veiled).tolist():
            run = self._open.setdefault(tile, _Run(cover.time, cover.time))
            run.until, run.large_lead = cover.time, run.large_lead + (1 if large[tile] else -1)
            run.arm_lead += 1 if left.by_an_arm[tile] else -1
            if left.settled[tile] > max(TOUCHED_SHARE, left.hidden[tile] / 2):
                run.still_since, run.still_until = min(run.still_since, cover.time), cover.time
                run.alone &= bool(bare[tile - 1] and bare[(tile + 1) % len(bare)])

    def lose(self, count: int, since: float, until: float, veil: Veil = Veil.LOST) -> None:
        """No tile was seen. It goes on from any such time that it touches."""
        earlier = [each for each in self._past if each.veil is veil and each.until >= since]
        self._past = [each for each in self._past if each not in earlier]
        since = min([since, *(each.since for each in earlier)])
        self._past.append(Unseen(tuple(range(count)), since, until, veil, _STILL_CHANCE))

    def __iter__(self) -> Iterator[Unseen]:
        yield from self._past
        yield from filter(None, (run.unseen(tile, bared=False) for tile, run in self._open.items()))


def _run_lengths(hidden: Floats) -> Floats:
    """For each tile, how many tiles' worth are hidden in the unbroken stretch of the ring that it is part of."""
    laps = np.tile(hidden, 3)
    runs = np.cumsum(laps < TOUCHED_SHARE)
    return np.asarray(np.bincount(runs, laps)[runs][len(hidden) : 2 * len(hidden)], np.float64)
