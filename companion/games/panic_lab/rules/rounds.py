"""What the camera saw of a round, and the ruling on it. Both are plain data that can be stored."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic import model_validator

from .chase import Chase, Roll
from .reasons import Doubt, Ground, Testimony, Trouble, Why

Point = tuple[float, float]

SURE = 0.9  # the chance that a ruling needs: a wrong one is taken to be nine times as bad as none


@dataclass(frozen=True)
class Seat:
    name: str
    oclock: float
    """Where the player's body is from the ring's centre: 12 is the top of the picture, 3 its right."""
    cuff: int | None = None


@dataclass(frozen=True)
class RingTile:
    tile: str | None
    """None if it could not be seen."""
    at: Point
    corners: tuple[Point, ...]


@dataclass(frozen=True)
class Stop:
    """A hand at rest on a tile. Where the camera is in doubt, it lists every reading, likeliest first."""

    players: tuple[str, ...]
    """Empty if the hand is surely nobody's."""
    tiles: tuple[int, ...]
    """Places in the ring."""
    landed_at: float
    """The time of its first touch, in seconds."""
    moving_at: float
    """The last moment at which the hand had surely not landed."""
    still_at: float
    """The last frame in which it was seen to be with that tile."""
    left_by: float | None
    """When it had surely left, or None if it lay there when the round ended."""
    at: Point
    """The point of the hand that picks the tile."""
    player_chances: tuple[float, ...]
    """Of each of `players`. What is lacking from 1 is the chance that it is somebody with no seat."""
    tile_chances: tuple[float, ...]
    """Of each of `tiles`. What is lacking from 1 is the chance that it is beside the ring."""
    down: float = 1.0
    """The chance that it touched, and did not hover."""
    outline: tuple[Point, ...] = ()
    fingers: tuple[tuple[Point, ...], ...] = ()
    """Each from the wrist to its tip."""
    path: tuple[Point, ...] = ()
    """The way that it came."""
    tracing: float = 0.0
    """The chance that it is a pointing finger, and went on to the next tile."""
    bearing: float | None = None
    """The hour at which its owner seems to sit."""

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        """The first records list players and tiles without chances, the likeliest first."""
        if not isinstance(stored, dict):
            return stored
        chances = {}
        for field, options in (("player_chances", stored["players"]), ("tile_chances", stored["tiles"])):
            weights = [1 / (rank + 2) for rank in range(len(options))]
            chances[field] = stored.get(field) or [weight / sum(weights) for weight in weights]
        return {**stored, **chances}

    @property
    def likely_players(self) -> tuple[str, ...]:
        chances = zip(self.players, self.player_chances, strict=True)
        return tuple(player for player, chance in chances if chance > 1 - SURE)

    @property
    def whose(self) -> str:
        return " or ".join(self.likely_players) or "Somebody with no seat"

    @property
    def over_a_tile(self) -> bool:
        """More likely than beside the ring."""
        return sum(self.tile_chances) > 0.5


class Veil(StrEnum):
    """What kept the camera from seeing a tile."""

    SMALL = "small"
    """Something as small as a hand, which was not made out as one."""
    FINGER = "finger"
    """The same, with no other tile touched."""
    LARGE = "large"
    """A head, a shoulder or a cat."""
    EDGE = "edge"
    """The rim of something large, which may end in a hand."""
    PALM = "palm"
    """A followed hand or its arm, under which a finger may lie."""
    ARM = "arm"
    """Something as wide as an arm that ends on it, with no hand made out at its end."""
    LOST = "lost"
    """Lost frames, a knock or the dark."""
    BLUR = "blur"
    """A lens that was out of focus."""


@dataclass(frozen=True)
class Unseen:
    tiles: tuple[int, ...]
    since: float
    until: float
    veil: Veil
    chance: float = 0.5
    """That a hand lay there which was not followed."""


@dataclass(frozen=True)
class Overlap:
    """Two hands of which one lay on the other, and what their pixels say of which is below."""

    stops: tuple[int, int]
    """Places in the round's stops."""
    testimonies: tuple[Testimony, ...]


@dataclass(frozen=True)
class Round:
    """Everything that a ruling rests on. Correct its `ring` or `roll` and judge it again."""

    rolled_at: float
    ended_at: float
    ring: tuple[RingTile, ...]
    roll: Roll | None
    stops: tuple[Stop, ...]
    upset: Trouble | None = None
    """What spoiled the whole round, if anything did."""
    unread: str | None = None
    """Why `roll` is None."""
    unseen: tuple[Unseen, ...] = ()
    """Where and when a hand could have lain without being followed."""
    overlaps: tuple[Overlap, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        return (
            {**stored, "upset": Trouble.LOST} if isinstance(stored, dict) and stored.get("blind") else stored
        )


class Verdict(StrEnum):
    WON = "won"
    TOO_CLOSE = "too-close"
    NOBODY_RIGHT = "nobody-right"
    NO_CLAIM = "no-claim"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Claim:
    player: str
    right: bool
    index: int
    stop: Stop


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    why: Why
    chase: Chase | None
    claims: tuple[Claim, ...] = ()
    """At most one for each player, in order of landing."""
    winner: str | None = None
    margin_ms: int | None = None
    """The winner's lead over the next right hand, if there was one."""
    tied: tuple[str, ...] = ()
    """The players between whom a too-close round lies."""
    doubts: tuple[Doubt, ...] = ()
    """In an unclear round, what made it so. In any other, about who pays: those players keep their tokens."""

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        if isinstance(stored, dict) and "reason" in stored:
            return {**stored, "why": {"ground": Ground.QUOTED, "quote": stored["reason"]}}
        return stored

    @property
    def reason(self) -> str:
        """In plain words, with its doubts."""
        doubts = () if self.why.ground is Ground.QUOTED else self.doubts
        sentences = (self.why.in_words(self.margin_ms), *(doubt.reason for doubt in doubts))
        return " ".join(filter(None, dict.fromkeys(sentences)))

    @property
    def payers(self) -> tuple[str, ...]:
        """Who must give a token back, if they have one."""
        if self.verdict is Verdict.UNCLEAR:
            return ()
        return tuple(claim.player for claim in self.claims if not claim.right)

    @property
    def credited(self) -> tuple[Claim, ...]:
        """The claims, but for those of an arm between two seats that neither wins nor pays."""
        named = (self.winner, *self.payers)
        return tuple(
            claim
            for claim in self.claims
            if claim.stop.likely_players == (claim.player,) or claim.player in named
        )
