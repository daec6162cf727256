"""When each tile was out of sight for a reason that no followed hand explains."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.paniclab.rounds import Unseen, Veil
from companion.vision.hands.cover import TOUCHED_SHARE, Cover
from companion.vision.hands.detection import Hand
from companion.vision.hands.tracks import Track
from companion.vision.hands.views import Places

_WHOLLY_SHARE = 0.6  # of a tile is told from its print under anything that covers it all
_PASSING_S = 0.25  # an arm on its way hides a tile for less
_FINGERS_MM, _ARM_MM, _HALF_HAND_MM = 110, 700, 65  # ahead of the knuckles, behind them, and to each side
_BEND = 0.7  # an arm may lie so much further aside for each mm behind the wrist


class Veils:
    """Fed with the cover of each frame."""

    def __init__(self) -> None:
        self._past: list[Unseen] = []
        self._open: dict[tuple[int, bool], Unseen] = {}
        """By the tile, and by whether what hides it is still."""

    def see(self, cover: Cover) -> None:
        wholly = cover.hidden > _WHOLLY_SHARE
        between = wholly & np.roll(wholly, 1) & np.roll(wholly, -1)
        large = wholly & (between | np.roll(between, 1) | np.roll(between, -1))
        beside_large = large | np.roll(large, 1) | np.roll(large, -1)
        still = (cover.settled > 2 * TOUCHED_SHARE) & (cover.settled > cover.hidden / 2)
        now = {(int(tile), False) for tile in np.flatnonzero(large)}
        now |= {(int(tile), True) for tile in np.flatnonzero(still)}
        self._past += [unseen for key, unseen in self._going_on() if key not in now]
        for tile, is_still in now:
            veil = Veil.LARGE if beside_large[tile] else Veil.SMALL
            unseen = self._open.get((tile, is_still), Unseen((tile,), cover.time, cover.time, veil))
            self._open[tile, is_still] = replace(unseen, until=cover.time)
        self._open = {key: self._open[key] for key in now}

    def lose(self, count: int, since: float, until: float) -> None:
        self._past = [each for each in self._past if (each.veil, each.since) != (Veil.LOST, since)]
        self._past.append(Unseen(tuple(range(count)), since, until, Veil.LOST))

    def forget(self, before: float) -> None:
        self._past = [unseen for unseen in self._past if unseen.until > before]

    def unexplained(self, tracks: Sequence[Track], tiles: Places) -> Iterator[Unseen]:
        for unseen in (*self._past, *(unseen for _, unseen in self._going_on())):
            if unseen.veil is Veil.LOST:
                yield unseen
            elif unseen.tiles[0] < len(tiles):
                yield from _less_explained(unseen, tiles[unseen.tiles[0]], tracks)

    def _going_on(self) -> list[tuple[tuple[int, bool], Unseen]]:
        """But for things that only pass."""
        return [
            ((tile, is_still), unseen)
            for (tile, is_still), unseen in self._open.items()
            if unseen.until - unseen.since > (0 if is_still else _PASSING_S)
        ]


def _less_explained(unseen: Unseen, tile: complex, tracks: Sequence[Track]) -> Iterator[Unseen]:
    """The part before a followed hand or its arm lay over the tile. A palm may also hide a finger."""
    until, middle = unseen.until, (unseen.since + unseen.until) / 2
    for track in tracks:
        later = (seen for seen in track.sightings if unseen.since < seen.time < until)
        for seen in filter(None, (track.at(unseen.since), *later)):
            behind, aside = _place_under(seen.hand, tile)
            if -_FINGERS_MM < behind < _ARM_MM and aside < _HALF_HAND_MM + _BEND * max(
                behind - _FINGERS_MM, 0
            ):
                until = min(until, seen.time)
        if (halfway := track.at(middle)) and halfway.rests:
            behind, aside = _place_under(halfway.hand, tile)
            if 0 < behind < _FINGERS_MM and aside < _HALF_HAND_MM / 2:
                yield replace(unseen, veil=Veil.PALM)
    if until > unseen.since:
        yield replace(unseen, until=until)


def _place_under(hand: Hand, tile: complex) -> tuple[float, float]:
    """How far a tile lies behind a hand's knuckles, and to their side."""
    way = (hand.knuckles - tile) / hand.palm * abs(hand.palm)
    return way.real, abs(way.imag)
