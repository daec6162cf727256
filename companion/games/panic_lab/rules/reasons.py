"""Why a round was ruled as it was, as data that can be stored. Its words are made when they are asked for."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic import model_validator

from companion.phrases import listed


class Witness(StrEnum):
    """Ways to tell which of two hands was first. Each fails in cases of its own."""

    REST = "rest"
    """Whose wrist and back of the hand came to rest first."""
    EDGES = "edges"
    """The edges where they overlap run along the upper hand's fingers."""
    FIT = "fit"
    """The hand model fits the upper hand better."""
    SKIN = "skin"
    """Where they overlap, the colour is the upper hand's."""


@dataclass(frozen=True)
class Testimony:
    witness: Witness
    lean: float
    """The log-odds that the first of two hands was first. Near 0, this witness could not tell."""


class Ground(StrEnum):
    ONLY_RIGHT = "only-right"
    EARLIER = "earlier"
    EARLIER_WITH_HANDICAPS = "earlier-with-handicaps"
    UNDER = "under"
    INSEPARABLE = "inseparable"
    NONE_RIGHT = "none-right"
    NO_CLAIM = "no-claim"
    IN_DOUBT = "in-doubt"
    QUOTED = "quoted"
    """Only its words are known, as in a record of format 1."""


@dataclass(frozen=True)
class Why:
    ground: Ground
    hands: tuple[tuple[str, ...], ...] = ()
    """The right hands that it is about, the winner's first. Each has the players whose it may be."""
    testimonies: tuple[Testimony, ...] = ()
    """About the first two of them."""
    quote: str = ""

    def in_words(self, margin_ms: int | None) -> str:
        first, second, *_ = (*(" or ".join(players) for players in self.hands), "", "")
        match self.ground:
            case Ground.ONLY_RIGHT:
                return f"Only {first} found the right tile."
            case Ground.EARLIER:
                return f"{first} landed {margin_ms} ms before {second}."
            case Ground.EARLIER_WITH_HANDICAPS:
                return f"{first} landed {margin_ms} ms before {second}, counting handicaps."
            case Ground.UNDER:
                return f"{first}'s fingers are under {second}'s."
            case Ground.INSEPARABLE:
                names = ["either " * (len(players) > 1) + " or ".join(players) for players in self.hands]
                return f"{listed(names)} landed too close together for the camera to tell."
            case Ground.NONE_RIGHT:
                return "No hand was on the right tile."
            case Ground.NO_CLAIM:
                return "Nobody claimed a tile."
            case Ground.IN_DOUBT | Ground.QUOTED:
                return self.quote


class DoubtCause(StrEnum):
    HOVER = "hover"
    TILE = "tile"
    OWNER = "owner"
    STAY = "stay"
    HIDDEN = "hidden"
    SIGHT = "sight"
    DICE = "dice"
    RING = "ring"


class Trouble(StrEnum):
    """What exactly was in doubt."""

    HOVER = "hover"
    TILE_EDGE = "tile-edge"
    TWO_TILES = "two-tiles"
    TWO_SEATS = "two-seats"
    OWNER = "owner"
    NO_SEAT = "no-seat"
    STAY = "stay"
    UNFOUND_ON_ANSWER = "unfound-on-answer"
    UNFOUND_ELSEWHERE = "unfound-elsewhere"
    HEAD = "head"
    LOST = "lost"
    BLURRED = "blurred"
    OVERLOADED = "overloaded"
    TILES_MOVED = "tiles-moved"
    DIE_CHANGED = "die-changed"
    DIE_TURNED_LATE = "die-turned-late"
    DICE_UNREAD = "dice-unread"
    RING_UNREAD = "ring-unread"


_TROUBLES = {
    Trouble.HOVER: (DoubtCause.HOVER, "{hand} may not have touched."),
    Trouble.TILE_EDGE: (DoubtCause.TILE, "{hand} lay at the edge of a tile."),
    Trouble.TWO_TILES: (DoubtCause.TILE, "{hand} lay between two tiles."),
    Trouble.TWO_SEATS: (DoubtCause.OWNER, "A hand came from between {players}."),
    Trouble.OWNER: (DoubtCause.OWNER, "A hand on a wrong tile may have been {players}'s."),
    Trouble.NO_SEAT: (DoubtCause.OWNER, "A hand may be {players}'s, or that of somebody with no seat."),
    Trouble.STAY: (DoubtCause.STAY, "{hand} may not have stayed long enough."),
    Trouble.UNFOUND_ON_ANSWER: (
        DoubtCause.HIDDEN,
        "Something lay on the answer, and the camera could not make out a hand.",
    ),
    Trouble.UNFOUND_ELSEWHERE: (
        DoubtCause.HIDDEN,
        "Something lay on a wrong tile, and the camera could not make out a hand.",
    ),
    Trouble.HEAD: (
        DoubtCause.HIDDEN,
        "A head or an arm hid the answer, and a hand may have lain there unseen.",
    ),
    Trouble.LOST: (
        DoubtCause.SIGHT,
        "The camera lost sight of the table during the round. Keep it steady, and the light on.",
    ),
    Trouble.BLURRED: (DoubtCause.SIGHT, "The picture was out of focus during the round."),
    Trouble.OVERLOADED: (
        DoubtCause.SIGHT,
        "This laptop fell too far behind the camera to watch all of the round. Close other programs.",
    ),
    Trouble.TILES_MOVED: (DoubtCause.SIGHT, "The tiles were moved during the round."),
    Trouble.DIE_CHANGED: (DoubtCause.SIGHT, "A die shows another face than when it was read."),
    Trouble.DIE_TURNED_LATE: (DoubtCause.SIGHT, "A die turned over while a hand was on its way."),
    Trouble.DICE_UNREAD: (DoubtCause.DICE, "The dice could not be read."),
    Trouble.RING_UNREAD: (DoubtCause.RING, "The tiles in view do not fix the answer. Check the ring."),
}


@dataclass(frozen=True)
class Doubt:
    cause: DoubtCause
    players: tuple[str, ...]
    trouble: Trouble | None = None
    quote: str = ""
    """Said in its place: what the reader of the dice said, or the words in a record of format 1."""

    @classmethod
    def of(cls, trouble: Trouble, players: tuple[str, ...] = (), quote: str = "") -> "Doubt":
        return cls(_TROUBLES[trouble][0], players, trouble, quote)

    @property
    def reason(self) -> str:
        if self.quote or self.trouble is None:
            return self.quote
        hand = f"{self.players[0]}'s hand" if self.players else "A hand"
        return _TROUBLES[self.trouble][1].format(hand=hand, players=self.players and listed(self.players))

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        return (
            {**stored, "quote": stored["reason"]}
            if isinstance(stored, dict) and "reason" in stored
            else stored
        )
