"""The warm-up: what is called, and how the referee's ruling compares with the call. Pure.

Players are numbers from 0 here, so that a saved warm-up holds no names.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.phrases import listed
from .judging import blind_claims, judge_on
from .rounds import Round, Ruling, Verdict

_TWICE_UP_TO = (
    4  # players. A second slap tests the seat that the first taught, but a crowd has no time for it
)
COVERED = (
    0.3  # of a tile's likeness to its bare self is lost. Guessed: a finger takes more, and a shadow less
)
_PLAINLY_MORE = 0.25  # guessed: a hand spills onto the next tile, but hides that much less of it


class Kind(StrEnum):
    SLAP = "slap"
    PILE = "pile"
    HOVER = "hover"


@dataclass(frozen=True)
class Call:
    kind: Kind
    players: tuple[int, ...]
    """In a pile, the one who is to be first comes first."""
    tile: str
    """Either of two twins will do."""


class Result(StrEnum):
    RIGHT = "right"
    MISSED = "missed"
    UNSURE = "unsure"
    NO_TABLE = "no-table"
    WRONG_TILE = "wrong-tile"
    WRONG_PLAYER = "wrong-player"
    TOUCH = "touch"
    OTHER_TILE = "other-tile"
    NO_HAND = "no-hand"
    NO_SEAT = "no-seat"

    @property
    def counts(self) -> bool:
        """What the players did otherwise than they were asked says nothing of the referee."""
        return self not in (Result.OTHER_TILE, Result.NO_HAND, Result.NO_SEAT)


_TOLD = {
    Result.RIGHT: "I saw {0}.",
    Result.MISSED: "I missed {0}.",
    Result.UNSURE: "I was not sure of {0}.",
    Result.NO_TABLE: "I could not make out the tiles during {0}.",
    Result.WRONG_TILE: "I put {0} on another tile.",
    Result.WRONG_PLAYER: "I named the wrong player in {0}.",
    Result.TOUCH: "I took {0} for a touch.",
    Result.OTHER_TILE: "Not counted: {0} was on another tile.",
    Result.NO_HAND: "Not counted: no hand came for {0}.",
    Result.NO_SEAT: "Not counted: I did not know the seats for {0}.",
}


def stand_in(player: int) -> str:
    """The name that the referee knows a player by."""
    return f"Player {player + 1}"


def calls_for(players: int, tiles: Sequence[str], chance: random.Random) -> list[Call]:
    """Slaps, then two piles, then a hover. No tile is called twice running, if there are two."""
    everyone = list(range(players))
    turns: list[tuple[Kind, tuple[int, ...]]] = [(Kind.SLAP, (player,)) for player in everyone]
    turns *= 2 if players <= _TWICE_UP_TO else 1
    chance.shuffle(everyone)
    if players > 1:
        turns += [(Kind.PILE, (everyone[n], everyone[(n + 1) % players])) for n in range(2)]
    turns.append((Kind.HOVER, (everyone[-1],)))
    order = chance.sample(sorted(set(tiles)), len(set(tiles)))
    return [Call(kind, who, order[number % len(order)]) for number, (kind, who) in enumerate(turns)]


def blind_ruling(round_: Round) -> tuple[int | None, Ruling]:
    """The tile that the referee thinks was gone for, and its ruling there. It is told nothing of the call."""
    over_tiles = [stop for stop in round_.stops if stop.over_a_tile]
    likeliest = max(over_tiles, key=lambda stop: stop.down, default=None)
    index = next((claim.index for claim in blind_claims(round_)), likeliest.tiles[0] if likeliest else None)
    return index, judge_on(round_, index)


def result_of(call: Call, round_: Round, cover: Sequence[float], *, seated: bool) -> Result:
    """`cover` says how much of each tile was hidden for a while, and owes nothing to the referee.

    Unless `seated`, the referee had no seats yet, and is not asked whose hand it was.
    """
    index, ruling = blind_ruling(round_)
    called = [place for place, each in enumerate(round_.ring) if each.tile == call.tile]
    if not called:
        return Result.NO_TABLE
    on_called = max(cover[place] for place in called)
    if index not in called:
        if on_called < COVERED:
            return Result.OTHER_TILE if max(cover) >= COVERED else Result.NO_HAND
        if index is not None and ruling.claims and call.kind is not Kind.HOVER:
            return Result.WRONG_TILE if on_called > cover[index] + _PLAINLY_MORE else Result.OTHER_TILE
    if call.kind is Kind.PILE and not seated:
        return Result.NO_SEAT
    if ruling.verdict in (Verdict.UNCLEAR, Verdict.TOO_CLOSE):
        return Result.UNSURE
    if call.kind is Kind.HOVER:
        return Result.TOUCH if ruling.claims else Result.RIGHT
    if ruling.winner is None:
        return Result.MISSED
    return Result.RIGHT if ruling.winner == stand_in(call.players[0]) or not seated else Result.WRONG_PLAYER


def counts_of(results: Sequence[Result]) -> tuple[int, int]:
    """How many were right, of how many that count."""
    return results.count(Result.RIGHT), sum(result.counts for result in results)


def in_words(call: Call, result: Result, names: Sequence[str]) -> str:
    return _TOLD[result].format(f"{listed([names[player] for player in call.players])}'s {call.kind}")
