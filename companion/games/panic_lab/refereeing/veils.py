"""When each tile was hidden by something that no followed hand explains, and the chance that it was a hand."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from companion.vision.hands.cover import TOUCHED_SHARE, WHOLLY_SHARE, Cover, Flags, run_lengths
from companion.vision.hands.leftovers import Leftover
from ..rules.rounds import Unseen, Veil
from ..rules.stories import STAY_S

_LARGE_TILES = 2.2  # guessed: a hand that lies across the ring hides less of it than this
_BLURRED_PX = 1.2  # guessed: with more blur, a fingertip on a tile cannot be seen
_LIKELY, _UNLIKELY = 0.5, 0.03  # guessed: that a hand lay there, for what was still and for what only moved


@dataclass
class _Spell:
    """A tile's unbroken time out of sight."""

    showing: dict[Veil, Unseen] = field(default_factory=dict)
    covered: list[Unseen] = field(default_factory=list)
    """What a followed hand came over. It may lie there still, until the tile shows again."""
    until: float = 0.0
    unexplained: float = 0.0
    """The share that was, in the last view."""
    by_a_head: bool = False
    lone_share: float = 0.0
    """The most that was unexplained while the next tiles were bare."""

    def see(
        self, time: float, veils: Mapping[Veil, Unseen], hidden: float, unexplained: float
    ) -> list[Unseen]:
        """Returns what has gone."""
        ended = [unseen for veil, unseen in self.showing.items() if veil not in veils]
        self.showing = {
            veil: replace(unseen, since=old.since, chance=max(old.chance, unseen.chance))
            for veil, unseen in veils.items()
            for old in [self.showing.get(veil, unseen)]
        }
        taken_over = hidden - unexplained > max(TOUCHED_SHARE, self.unexplained - unexplained) / 2
        self.until, self.unexplained = time, unexplained
        self.covered += ended * taken_over
        return [] if taken_over else ended

    def __iter__(self) -> Iterator[Unseen]:
        yield from self.showing.values()
        yield from (replace(unseen, until=self.until) for unseen in self.covered)


class Veils:
    def __init__(self) -> None:
        self._past: list[Unseen] = []
        self._open: dict[int, _Spell] = {}
        self._time = math.inf

    def see(self, left: Leftover) -> None:
        cover, before, self._time = left.cover, self._time, left.cover.time
        if cover.blur_px > _BLURRED_PX:
            self.lose(len(cover.hidden), min(before, cover.time), cover.time, Veil.BLUR)
        bare = cover.hidden < TOUCHED_SHARE
        for tile in [tile for tile in self._open if bare[tile]]:
            self._past += _lasting(self._open.pop(tile))
        if bare.all():
            return
        large = run_lengths(np.minimum(left.hidden / WHOLLY_SHARE, 1)) > _LARGE_TILES
        for tile in np.flatnonzero(~bare).tolist():
            spell = self._open.setdefault(tile, _Spell())
            spell.by_a_head |= bool(large[tile])
            if bare[tile - 1] and bare[(tile + 1) % len(bare)]:
                spell.lone_share = max(spell.lone_share, float(left.hidden[tile]))
            veils = {
                veil: Unseen((tile,), cover.time, cover.time, veil, chance)
                for veil, chance in _on_tile(left, tile, spell)
            }
            gone = spell.see(cover.time, veils, float(cover.hidden[tile]), float(left.hidden[tile]))
            self._past += _lasting(gone)

    def lose(self, count: int, since: float, until: float, veil: Veil = Veil.LOST) -> None:
        """No tile was seen. It goes on from any such time that it touches."""
        earlier = [each for each in self._past if each.veil is veil and each.until >= since]
        self._past = [each for each in self._past if each not in earlier]
        since = min([since, *(each.since for each in earlier)])
        self._past.append(Unseen(tuple(range(count)), since, until, veil, _LIKELY))

    def __iter__(self) -> Iterator[Unseen]:
        yield from self._past
        for spell in self._open.values():
            yield from spell


def under_cover(tiles: Flags, covers: Sequence[Cover], since: float) -> list[Unseen]:
    """A hand was lost on its way to some tiles. It may lie on any of them that stayed out of sight."""
    claiming = [cover for cover in covers if cover.time <= covers[0].time + 2 * STAY_S]
    hidden = tiles & np.all([cover.hidden > WHOLLY_SHARE / 2 for cover in claiming], 0)
    return [
        Unseen((tile,), since, covers[-1].time, Veil.ARM, _LIKELY) for tile in np.flatnonzero(hidden).tolist()
    ]


def _lasting(veils: Iterable[Unseen]) -> list[Unseen]:
    return [each for each in veils if each.until - each.since >= STAY_S]


def _on_tile(left: Leftover, tile: int, spell: _Spell) -> Iterator[tuple[Veil, float]]:
    hidden, unexplained, by_a_head = left.cover.hidden, left.hidden[tile], spell.by_a_head
    if hidden[tile] > WHOLLY_SHARE and unexplained < hidden[tile] / 2:
        yield Veil.PALM, _LIKELY
    if left.unfound_arms[tile] and not by_a_head:
        yield Veil.ARM, _LIKELY
    if by_a_head and unexplained > WHOLLY_SHARE * 2 / 3:
        yield Veil.LARGE, _LIKELY
    elif by_a_head and left.settled[tile] > 2 * TOUCHED_SHARE:
        yield Veil.EDGE, _LIKELY
    if unexplained > TOUCHED_SHARE and not by_a_head:
        # The edge of a sleeve or of hair hides as much as a fingertip, but touches the next tile too.
        alone = abs(unexplained - spell.lone_share) < min(spell.lone_share, TOUCHED_SHARE)
        still = left.settled[tile] > (unexplained / 3 if alone else max(2 * TOUCHED_SHARE, unexplained / 2))
        yield (
            Veil.FINGER if alone else Veil.SMALL,
            _LIKELY if still and not left.by_an_arm[tile] else _UNLIKELY,
        )
