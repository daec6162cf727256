"""The ring's order and its gaps, from where the tiles lie on the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.plane import Floats
from ..rules.chase import Variant

_STRAY_TILES = 1.4  # off the ring's smooth curve by this much, a tile is a spare lying aside
_MIN_TILES_FOR_CURVE = 12  # a curve of five terms needs well over five points
_ROOM_TILES = 1.8  # between two tiles' centres; less only if tiles overlap
_DOUBTFUL_PITCHES = 0.38  # a gap this far from a whole number of tiles could hold one more or one fewer


@dataclass(frozen=True)
class RingLayout:
    """Tiles in the order in which they run clockwise in the picture."""

    order: tuple[int, ...]
    """Indices into the tiles that were given. Strays are left out."""
    places: Floats
    """Their centres on the table, in that order."""
    tile_mm: float

    @cached_property
    def centre(self) -> Floats:
        return np.asarray((self.places.min(0) + self.places.max(0)) / 2)

    @cached_property
    def steps(self) -> Floats:
        """The way along the ring from each tile to the next, in mm."""
        points = (self.places - self.centre) @ [1, 1j]
        following = np.roll(points, -1)
        turn = np.angle(following / points) % (2 * np.pi)
        return np.asarray(np.abs(following - points) / np.maximum(np.sinc(turn / (2 * np.pi)), 0.1))

    @cached_property
    def pitch(self) -> float:
        steps = self.steps
        beside = steps[steps < _ROOM_TILES * self.tile_mm]
        return float(beside.mean() if len(beside) > len(steps) / 3 else np.median(steps))

    def room(self) -> Floats:
        """For each tile, how many more would fit before the next at the usual spacing."""
        return np.where(self.steps < _ROOM_TILES * self.tile_mm, 0, self.steps / self.pitch - 1)

    def between(self, after: int, count: int) -> Floats:
        """Places evenly spread along the ring, between a tile and the next."""
        start, end = (self.places[[after, (after + 1) % len(self.places)]] - self.centre) @ [1, 1j]
        share = np.arange(1, count + 1) / (count + 1)
        turn = np.angle(end / start) % (2 * np.pi)
        points = start * (1 + share * (abs(end / start) - 1)) * np.exp(1j * turn * share)
        return np.asarray(self.centre + np.stack([points.real, points.imag], 1))


def lay_out(places: Floats, tile_mm: float) -> RingLayout:
    kept = np.arange(len(places))
    while True:
        points = (places[kept] - (places[kept].mean(0))) @ [1, 1j]
        if len(kept) < _MIN_TILES_FOR_CURVE:
            break
        off = _off_curve(points, tile_mm)
        if off.max() < _STRAY_TILES * tile_mm:
            break
        kept = np.delete(kept, off.argmax())
    centre = (places[kept].min(0) + places[kept].max(0)) / 2
    order = kept[np.argsort(np.angle((places[kept] - centre) @ [1, 1j]))]
    return RingLayout(tuple(int(index) for index in order), places[order], tile_mm)


def _off_curve(points: Floats, tile_mm: float) -> Floats:
    angles, radii = np.angle(points), np.abs(points)
    terms = np.stack(
        [np.ones_like(angles), *(wave(n * angles) for n in (1, 2) for wave in (np.cos, np.sin))], 1
    )
    weights = np.ones_like(radii)
    for _ in range(4):
        off = np.abs(terms @ np.linalg.lstsq(terms * weights[:, None], radii * weights)[0] - radii)
        weights = 1 / np.sqrt(1 + np.square(off / (tile_mm / 2)))
    return np.asarray(off)


def unseen_after(layout: RingLayout, names: Sequence[str]) -> list[int] | None:
    """How many unseen tiles follow each seen one, or None if the gaps fit no game.

    Only a full set needs no evidence from the gaps: hands can hide all three rooms.
    """
    seen, room = Counter(names), layout.room()
    gaps = np.rint(room).astype(int)
    variants = [variant for variant in Variant if not seen - Counter(variant.tiles)]
    clear = np.abs(room - gaps).max() < _DOUBTFUL_PITCHES
    for variant in variants:
        lacking = len(variant.tiles) - len(names)
        if lacking == 0 and gaps.sum() < 3:
            return [0] * len(names)
        if lacking == gaps.sum() and clear:
            return [int(gap) for gap in gaps]
    if len(names) == len(Variant.FULL.tiles) and variants:
        return [0] * len(names)
    # With one gap, however wide it looks, all that is lacking from a game with rooms lies in it.
    if variants == [Variant.FULL] and np.count_nonzero(room) == 1:
        lacking = len(Variant.FULL.tiles) - len(names)
        if abs(room.max() - lacking) < 1:
            return [lacking if gap else 0 for gap in room]
    return None
