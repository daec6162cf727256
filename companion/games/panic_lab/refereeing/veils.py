"""When each tile was out of sight for a reason that no followed hand explains."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from calibration.plane import Floats
from companion.vision.hands.cover import TOUCHED_SHARE, Cover
from companion.vision.hands.detection import Hand
from companion.vision.hands.tracks import Track
from companion.vision.hands.views import Places
from ..rules.rounds import Unseen, Veil
from ..rules.stories import STAY_S

_WHOLLY_SHARE = 0.6  # a tile that is wholly covered differs from its print over this share
_LARGE_MM = 186  # a hand that lies across the ring hides a shorter stretch of it
_PASSING_S = 0.25  # an arm that only passes over a tile hides it for less than this
_FINGERS_MM, _ARM_MM, _HALF_HAND_MM = 110, 700, 65  # ahead of the knuckles, behind them, and to each side
_BEND = 0.7  # an arm may lie so much further aside for each mm behind the wrist


class _Kind(Enum):
    LARGE = auto()
    STILL = auto()
    STILL_AND_WHOLE = auto()


class Veils:
    """Fed with the cover of each frame."""

    def __init__(self) -> None:
        self._past: list[Unseen] = []
        self._open: dict[tuple[int, _Kind], Unseen] = {}
        self._large_lead: dict[tuple[int, _Kind], int] = {}
        """In how many more frames than not each open one was part of something large."""

    def see(self, cover: Cover, tile_mm: float) -> None:
        wholly, bare = cover.hidden > _WHOLLY_SHARE, cover.hidden < TOUCHED_SHARE
        stretch, tiles = np.arange(round(_LARGE_MM / tile_mm))[:, None], np.arange(len(bare))
        large = np.take(wholly[(tiles + stretch) % len(bare)].all(0), tiles - stretch).any(0)
        part_of_large = _run_lengths(cover.hidden) > len(stretch) * _WHOLLY_SHARE
        alone = np.roll(bare, 1) & np.roll(bare, -1) & ~wholly
        # The edge of a sleeve or of hair hides as much as a fingertip, but touches the next tile too.
        still = (cover.settled > np.where(alone, 1, 2) * TOUCHED_SHARE) & (cover.settled > cover.hidden / 2)
        kinds = zip(_Kind, (large, still, still & wholly), strict=True)
        now = [(tile, kind) for kind, marked in kinds for tile in np.flatnonzero(marked).tolist()]
        self._past += [unseen for key, unseen in self._going_on() if key not in now]
        shown = set(np.flatnonzero(bare).tolist())
        # What lay too briefly for a claim, and then left the tile bare, was no hand under a later one.
        self._past = [
            each
            for each in self._past
            if each.until - each.since > STAY_S or not shown.issuperset(each.tiles)
        ]
        for tile, kind in now:
            size = Veil.LARGE if kind is _Kind.LARGE else Veil.FINGER if alone[tile] else Veil.SMALL
            veil = Veil.PALM if kind is _Kind.STILL_AND_WHOLE else size
            self._open.setdefault((tile, kind), Unseen((tile,), cover.time, cover.time, veil))
        self._open = {key: replace(self._open[key], until=cover.time) for key in now}
        self._large_lead = {
            key: self._large_lead.get(key, 0) + (1 if part_of_large[key[0]] else -1) for key in now
        }

    def lose(self, count: int, since: float, until: float) -> None:
        self._past = [each for each in self._past if (each.veil, each.since) != (Veil.LOST, since)]
        self._past.append(Unseen(tuple(range(count)), since, until, Veil.LOST))

    def forget(self, before: float) -> None:
        self._past = [unseen for unseen in self._past if unseen.until > before]

    def unexplained(self, tracks: Sequence[Track], tiles: Places) -> Iterator[Unseen]:
        for unseen in (*self._past, *(unseen for _, unseen in self._going_on())):
            if unseen.veil is Veil.LOST:
                yield unseen
            elif unseen.tiles[0] >= len(tiles):  # of a ring that has since been laid anew
                continue
            elif unseen.veil is Veil.PALM:
                if any(_may_hide_a_hand(unseen, tiles[unseen.tiles[0]], track) for track in tracks):
                    yield unseen
            elif (until := _explained_from(unseen, tiles[unseen.tiles[0]], tracks)) > unseen.since:
                yield replace(unseen, until=until)

    def _going_on(self) -> list[tuple[tuple[int, _Kind], Unseen]]:
        """But for things that only pass."""
        return [
            (
                key,
                replace(unseen, veil=Veil.LARGE)
                if key[1] is _Kind.STILL and self._large_lead[key] > 0
                else unseen,
            )
            for key, unseen in self._open.items()
            if unseen.until - unseen.since > (0 if key[1] is _Kind.STILL else _PASSING_S)
        ]


def _run_lengths(hidden: Floats) -> Floats:
    """For each tile, how many tiles' worth are hidden in the unbroken stretch of the ring that it is part of."""
    laps = np.tile(hidden, 3)
    runs = np.cumsum(laps < TOUCHED_SHARE)
    return np.asarray(np.bincount(runs, laps)[runs][len(hidden) : 2 * len(hidden)], np.float64)


def _may_hide_a_hand(unseen: Unseen, tile: complex, track: Track) -> bool:
    """A followed hand lies on the tile, or was last seen there just as something covered it."""
    last = track.sightings[-1]
    lost_there = abs(last.time - unseen.since) < 2 * _PASSING_S and _lies_over(
        last.hand, tile, 2 * _FINGERS_MM
    )
    halfway = track.at((unseen.since + unseen.until) / 2)
    return lost_there or bool(halfway and _lies_over(halfway.hand, tile, _FINGERS_MM))


def _explained_from(unseen: Unseen, tile: complex, tracks: Sequence[Track]) -> float:
    """When a followed hand or its arm first lay over the tile."""
    sightings = [track.at(unseen.since) for track in tracks]
    sightings += [
        seen for track in tracks for seen in track.sightings if unseen.since < seen.time < unseen.until
    ]
    over = (seen.time for seen in sightings if seen and _lies_over(seen.hand, tile, _ARM_MM))
    return min(over, default=unseen.until)


def _lies_over(hand: Hand, tile: complex, behind_mm: float) -> bool:
    """The hand, or its arm up to so far behind the knuckles."""
    way = (hand.knuckles - tile) / hand.palm * abs(hand.palm)
    aside_mm = _HALF_HAND_MM + _BEND * max(way.real - _FINGERS_MM, 0)
    return -_FINGERS_MM < way.real < behind_mm and abs(way.imag) < aside_mm
