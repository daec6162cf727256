"""Everything that a round's stops may have been, each way with its chance. Pure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from .chase import AMOEBAS, ROOMS
from .rounds import Claim, Round, Stop

T = TypeVar("T")

RIGHT_STAY_S = 0.2
WRONG_STAY_S = 0.7
ROUND_TAIL_S = 1.5  # from the first right claim to the end of the round
TAP_S = 0.13  # a stop on the answer this long is too short to count, but may be meant
MIN_LEAD_S = 0.045  # two hands' ways of slowing down, and a rolling shutter, differ by up to a frame
TICK_S = 1e-3  # timestamps are rounded to this in some containers

_ANSWER_ODDS = 4.0  # players go for the answer several times as often as for the tile beside it
_MEANT_TAPS = 0.4  # players would count about this share of those short stops
_BOTH_HANDS_ODDS = 0.1  # two hands that are down at once are seldom one player's
_MOST_STORIES = 400  # the likeliest are kept, which bounds the work in a crowd


@dataclass(frozen=True)
class StopReading:
    """One thing that a stop may have been."""

    player: str | None
    tile: int | None
    down: bool
    stayed: bool
    """Long enough for a claim on that tile."""


@dataclass(frozen=True)
class Story:
    """A reading of every stop, in order of landing, and the claims that follow."""

    chance: float
    ends_at: float
    readings: tuple[StopReading | None, ...] = ()
    """None for a stop after the round's end."""
    claims: tuple[Claim, ...] = ()


def in_order(stops: Sequence[Stop]) -> list[Stop]:
    return sorted(stops, key=lambda stop: (stop.landed_at, stop.on_top))


def stories_of(round_: Round, answer: int | None) -> list[Story]:
    """The likeliest first. Those with the same claims are one story, told in its likeliest way."""
    stories = [Story(1, round_.ended_at)]
    for stop in in_order(round_.stops):
        merged: dict[tuple[tuple[str, int, int], ...], list[Story]] = {}
        for story in stories:
            for longer in _continued(story, stop, round_, answer):
                key = tuple((claim.player, claim.right, id(claim.stop)) for claim in longer.claims)
                merged.setdefault(key, []).append(longer)
        stories = sorted(map(_as_one, merged.values()), key=lambda story: -story.chance)[:_MOST_STORIES]
    total = sum(story.chance for story in stories)
    return [replace(story, chance=story.chance / total) for story in stories]


def _as_one(alike: list[Story]) -> Story:
    best = max(alike, key=lambda story: story.chance)
    return replace(best, chance=sum(story.chance for story in alike))


def _continued(story: Story, stop: Stop, round_: Round, answer: int | None) -> Iterator[Story]:
    if stop.landed_at > story.ends_at:
        yield replace(story, readings=(*story.readings, None))
        return
    earlier = {claim.player: claim.stop for claim in story.claims}
    for reading, chance in _readings(stop, round_, answer, story.ends_at):
        player, tile, claims, ends_at = reading.player, reading.tile, story.claims, story.ends_at
        if player in earlier:
            chance *= _BOTH_HANDS_ODDS if earlier[player].still_at > stop.landed_at else 1
        elif player is not None and tile is not None and reading.down and reading.stayed:
            claims += (Claim(player, tile == answer, tile, stop),)
            ends_at = min(ends_at, stop.landed_at + ROUND_TAIL_S) if tile == answer else ends_at
        yield Story(story.chance * chance, ends_at, (*story.readings, reading), claims)


def _readings(
    stop: Stop, round_: Round, answer: int | None, ends_at: float
) -> list[tuple[StopReading, float]]:
    tiles = [
        (tile, chance * (_ANSWER_ODDS if tile == answer else 1))
        for tile, chance in _with_none(stop.tiles, stop.tile_chances)
    ]
    total, readings = sum(chance for _, chance in tiles), []
    for tile, tile_chance in tiles:
        claimable = tile is not None and (tile == answer or round_.ring[tile].tile in (*AMOEBAS, *ROOMS))
        long = _chance_stayed(stop, tile == answer, round_.rolled_at, ends_at) if claimable else 0
        readings += [
            (
                StopReading(player, tile, down, stayed),
                tile_chance / total * player_chance * down_chance * stay_chance,
            )
            for player, player_chance in _with_none(stop.players, stop.player_chances)
            for down, down_chance in ((True, stop.down), (False, 1 - stop.down))
            for stayed, stay_chance in ((True, long), (False, 1 - long))
        ]
    return [(reading, chance) for reading, chance in readings if chance > 0]


def _with_none(options: Sequence[T], chances: Sequence[float]) -> list[tuple[T | None, float]]:
    """A stop that was stored without chances lists its options, likeliest first."""
    if len(chances) != len(options):
        weights = [1 / (rank + 2) for rank in range(len(options))]
        return [(option, weight / sum(weights)) for option, weight in zip(options, weights, strict=True)]
    return [*zip(options, chances, strict=True), (None, max(0, 1 - sum(chances)))]


def _chance_stayed(stop: Stop, right: bool, rolled_at: float, ends_at: float) -> float:
    """Also that it landed after the dice came to rest."""
    after_roll = _share_above(rolled_at, stop.moving_at, stop.landed_at)
    surely_s = min(stop.still_at, ends_at) - stop.landed_at + TICK_S
    if right:
        tapped = _share_above(TAP_S, surely_s, surely_s + (stop.landed_at - stop.moving_at) / 2)
        return after_roll * (1 if surely_s >= RIGHT_STAY_S else _MEANT_TAPS * tapped)
    if stop.left_by is None or stop.still_at >= ends_at:
        return after_roll
    return after_roll * _share_above(WRONG_STAY_S, surely_s, stop.left_by - stop.landed_at)


def _share_above(limit: float, low: float, high: float) -> float:
    """The share of an interval that lies above a limit."""
    return 1.0 if low >= limit else max(0.0, high - limit) / max(high - low, TICK_S)
