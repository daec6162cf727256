"""Where a player left the chase, as far as the tile that they slapped tells it. Pure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from .chase import DIRECTIONS, Chase, ChaseMove, Ring, Roll, solve


class SlipKind(StrEnum):
    TWIN = "twin"
    VENT = "vent"
    ROOM = "room"
    WRONG_WAY = "wrong-way"


@dataclass(frozen=True)
class Slip:
    kind: SlipKind
    index: int
    """The tile at which it happened: the vent, the room, the lab, or the twin itself."""
    astray: tuple[int, ...] = ()
    """The tiles from there to the one that was slapped."""


def slip_to(ring: Ring, roll: Roll, slapped: int) -> Slip | None:
    """None unless exactly one slip leads to that tile. `ring` and `roll` must have an answer."""
    chase = solve(ring, roll)
    if chase.index in (None, slapped) or ring[slapped] is None:
        return None
    if ring[slapped] == ring[chase.path[-1].index]:
        return Slip(SlipKind.TWIN, slapped)
    slips = {}
    for kind, index, other in _chases_with_a_slip(ring, roll, chase):
        if other.index == slapped:
            fork = next(
                n for n, steps in enumerate(zip(chase.path, other.path, strict=False)) if len(set(steps)) > 1
            )
            since = 0 if kind is SlipKind.WRONG_WAY else fork
            slips[kind, index] = Slip(kind, index, tuple(step.index for step in other.path[since:]))
    return slips.popitem()[1] if len(slips) == 1 else None


def _chases_with_a_slip(ring: Ring, roll: Roll, chase: Chase) -> Iterator[tuple[SlipKind, int, Chase]]:
    def overlooking(*places: int) -> Chase:
        return solve([None if index in places else tile for index, tile in enumerate(ring)], roll)

    (other_way,) = set(DIRECTIONS) - {roll.direction}
    yield SlipKind.WRONG_WAY, chase.path[0].index, solve(ring, replace(roll, direction=other_way))
    for number, step in enumerate(chase.path):
        if step.move is ChaseMove.MUTATE:
            yield SlipKind.ROOM, step.index, overlooking(step.index)
        elif step.move is ChaseMove.ENTER_VENT:
            way_out = next(later for later in chase.path[number:] if later.move is ChaseMove.LEAVE_VENT)
            yield SlipKind.VENT, step.index, overlooking(step.index)
            yield SlipKind.VENT, step.index, overlooking(step.index, way_out.index)
