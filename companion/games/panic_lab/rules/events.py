"""What can happen in a game of Panic Lab. These are stored, so a field is never renamed or removed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from .chase import Variant
from .rounds import Round, Ruling, Seat
from .score import TOKENS_TO_WIN


class Mode(StrEnum):
    REFEREE = "referee"
    QUIET = "quiet"
    PRACTICE = "practice"


@dataclass(frozen=True)
class Player:
    name: str
    oclock: float
    cuff: int
    handicap_ms: int = 0
    card: int | None = None
    """The number of the card that they joined with."""
    target: int | None = None
    """The tokens that they need to win, if not the game's."""
    never_pays: bool = False

    @property
    def seat(self) -> Seat:
        return Seat(self.name, self.oclock, self.cuff)


@dataclass(frozen=True)
class Seated:
    """A player joins or, if `was` names one, changes."""

    player: Player
    was: str | None = None
    type: Literal["seated"] = "seated"


@dataclass(frozen=True)
class Renamed:
    """All through the game: in its rounds, its rulings and its tokens."""

    was: str
    name: str
    type: Literal["renamed"] = "renamed"


@dataclass(frozen=True)
class Left:
    name: str
    type: Literal["left"] = "left"


@dataclass(frozen=True)
class Turned:
    """The picture has turned clockwise, and every seat with it."""

    hours: float
    type: Literal["turned"] = "turned"


@dataclass(frozen=True)
class Configured:
    variant: Variant
    mode: Mode
    tokens_to_win: int = TOKENS_TO_WIN
    type: Literal["configured"] = "configured"


@dataclass(frozen=True)
class Filmed:
    """The game comes from a video."""

    warning: str | None = None
    type: Literal["filmed"] = "filmed"


@dataclass(frozen=True)
class Started:
    roller: str
    type: Literal["started"] = "started"


@dataclass(frozen=True)
class Ruled:
    """The ruling is stored as it was shown, so that a later judge never changes an old score."""

    round: Round
    ruling: Ruling
    size: tuple[int, int]
    """Of the picture that the round's places are in."""
    lens: dict[str, Any] | None = None
    """The fields of the lens that it was seen through."""
    type: Literal["ruled"] = "ruled"


@dataclass(frozen=True)
class Revealed:
    """Someone disputed a quiet round."""

    number: int
    type: Literal["revealed"] = "revealed"


@dataclass(frozen=True)
class Corrected:
    number: int
    round: Round
    ruling: Ruling
    type: Literal["corrected"] = "corrected"


@dataclass(frozen=True)
class Overruled:
    number: int
    winner: str | None
    payers: tuple[str, ...]
    type: Literal["overruled"] = "overruled"


@dataclass(frozen=True)
class Voided:
    number: int
    type: Literal["voided"] = "voided"


@dataclass(frozen=True)
class Entered:
    """A round that the camera missed, as the players tell it."""

    winner: str | None
    payers: tuple[str, ...] = ()
    void: bool = False
    type: Literal["entered"] = "entered"


@dataclass(frozen=True)
class Adjusted:
    """Tokens given or, if negative, taken between rounds."""

    changes: dict[str, int]
    type: Literal["adjusted"] = "adjusted"


Decision = Corrected | Overruled | Voided | Entered | Adjusted
"""The players' word. Each can be undone."""
Event = Seated | Renamed | Left | Turned | Configured | Filmed | Started | Ruled | Revealed | Decision

EVENTS: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
