"""What the follower is told of the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class LyingDie(NamedTuple):
    sides: int
    value: int | None
    """None if it could not be read."""
    spot: tuple[float, float]
    """A point that is fixed on its top, in pixels."""
    side_px: float


class ShownCard(NamedTuple):
    name: str
    held_up: bool = False


@dataclass(frozen=True)
class BoardLayout:
    markers: Mapping[int, Sequence[str]]
    """By space, the parking lot too."""
    unknown: frozenset[int] = frozenset()
    """The spaces that may hold more."""


@dataclass(frozen=True)
class Sight:
    time: float
    layout: BoardLayout | None = None
    """None while the board is out of view, or hands are at work on it."""
    dice: Sequence[LyingDie] = field(default_factory=tuple)
    """Those at rest."""
    cards: Sequence[ShownCard] = field(default_factory=tuple)
    afresh: bool = False
    """The camera is new or was knocked, so whatever lies there now was not just thrown or drawn."""
