"""Everything that can be put to the rules: the players' choices, and the dice and cards from outside."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from companion.errors import InputError


@dataclass(frozen=True, slots=True)
class DiceRoll:
    values: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Tell:
    """How the dice of an action came out, from players who have added them up themselves."""

    result: int
    """For a lead, the tourists who follow. Otherwise 1, 0 or -1, as the keeper's total is higher, equal or lower."""


@dataclass(frozen=True, slots=True)
class Draw:
    card: str


@dataclass(frozen=True, slots=True)
class Give:
    keeper: str
    card: str
    to: str
    back: str = ""
    """A card that comes the other way."""


@dataclass(frozen=True, slots=True)
class Sacrifice:
    keeper: str


@dataclass(frozen=True, slots=True)
class Use:
    """Plays a card that says "Before anyone moves"."""

    keeper: str
    card: str
    space: int = 0
    target: str = ""
    """The monster to cage, or the keeper to bring back."""


@dataclass(frozen=True, slots=True)
class Walk:
    """The first walk also ends the trading."""

    keeper: str
    to: int


@dataclass(frozen=True, slots=True)
class Fight:
    keeper: str
    monster: str
    cards: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Taunt:
    keeper: str
    space: int
    monster: str


@dataclass(frozen=True, slots=True)
class Lead:
    keeper: str
    space: int


@dataclass(frozen=True, slots=True)
class Done:
    """Ends the moving or the acting: those who are left stay put, or pass."""


@dataclass(frozen=True, slots=True)
class Keep:
    """The one card that a defeated keeper holds on to."""

    card: str


@dataclass(frozen=True, slots=True)
class PutBack:
    """One of four cards."""

    card: str


@dataclass(frozen=True, slots=True)
class Concede:
    """Ends a game that cannot be won."""


@dataclass(frozen=True, slots=True)
class Arrange:
    """The players overrule the companion on where the pieces stand. It is not a move of the game."""

    keepers: tuple[tuple[str, int], ...]
    """The keepers who stand elsewhere, and their spaces."""
    monsters: tuple[tuple[str, int], ...]
    """Every monster that is out, and its space."""
    tourists: tuple[tuple[int, int], ...]
    """Every space that has tourists, and how many."""
    walked: tuple[str, ...] = ()
    """Those of `keepers` for whom this is the round's walk."""


Choice = Give | Sacrifice | Use | Walk | Fight | Taunt | Lead | Done | Keep | PutBack | Concede
Move = DiceRoll | Tell | Draw | Choice | Arrange
_NAMES = {kind: kind.__name__.lower() for kind in get_args(Move)} | {DiceRoll: "roll"}  # these are stored
_BY_NAME = {name: kind for kind, name in _NAMES.items()}


def move_to_json(move: Move) -> dict[str, Any]:
    return {"do": _NAMES[type(move)], **asdict(move)}


@cache
def _reader(name: str) -> TypeAdapter[Move]:
    return TypeAdapter(_BY_NAME[name])


def move_from_json(data: object) -> Move:
    if not isinstance(data, dict) or str(data.get("do")) not in _BY_NAME:
        raise InputError(f'A move needs "do", one of {", ".join(_BY_NAME)}.')
    try:
        return _reader(data["do"]).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"The move's {first['loc'][0]} is wrong: {first['msg']}.") from error
