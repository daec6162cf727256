"""Everything that a round's stops may have been, each way with its chance. Pure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from .chase import AMOEBAS, ROOMS
from .rounds import Claim, Round, Stop

T = TypeVar("T")

# The first three are our rulings.
STAY_S = 0.2  # a hand that stays with a tile for this long claims it
TRACING_S = 0.7  # a pointing finger that goes on to the next tile within this is following the chase
ROUND_TAIL_S = 1.5  # from the first right claim to the end of the round
TICK_S = 1e-3  # timestamps are rounded to this in some containers

# Guessed. Players go for the answer several times as often as for the tile beside it.
_ANSWER_ODDS = 4.0
_LINGERING_S, _LINGERED_ODDS = 0.8, 4.0  # guessed: a hand that is taken back so late has more often hovered
_BOTH_HANDS_ODDS = 0.1  # guessed: two hands that are down at once are seldom one player's
_MOST_STORIES = 400  # the likeliest are kept, which bounds the work in a crowd


@dataclass(frozen=True)
class StopReading:
    """One thing that a stop may have been."""

    player: str | None
    tile: int | None
    down: bool
    stayed: bool
    """Long enough for a claim, on a tile that can be claimed."""


@dataclass(frozen=True)
class Story:
    """A reading of every stop, in order of landing, and the claims that follow."""

    chance: float
    ends_at: float
    readings: tuple[StopReading | None, ...] = ()
    """None for a stop after the round's end."""
    claims: tuple[Claim, ...] = ()


def in_order(stops: Sequence[Stop]) -> list[Stop]:
    return sorted(stops, key=lambda stop: stop.landed_at)


def stories_of(round_: Round, answer: int | None, handicaps_s: Mapping[str, float]) -> list[Story]:
    """The likeliest first. Those with the same claims are one story, told in its likeliest way."""
    stories = [Story(1, round_.ended_at)]
    for stop in in_order(round_.stops):
        merged: dict[tuple[tuple[str, int, int], ...], list[Story]] = {}
        for story in stories:
            for longer in _continued(story, stop, round_, answer, handicaps_s):
                key = tuple((claim.player, claim.right, id(claim.stop)) for claim in longer.claims)
                merged.setdefault(key, []).append(longer)
        stories = sorted(map(_as_one, merged.values()), key=lambda story: -story.chance)[:_MOST_STORIES]
    total = sum(story.chance for story in stories)
    return [replace(story, chance=story.chance / total) for story in stories]


def _as_one(alike: list[Story]) -> Story:
    best = max(alike, key=lambda story: story.chance)
    return replace(best, chance=sum(story.chance for story in alike))


def _continued(
    story: Story, stop: Stop, round_: Round, answer: int | None, handicaps_s: Mapping[str, float]
) -> Iterator[Story]:
    if stop.landed_at > story.ends_at:
        yield replace(story, readings=(*story.readings, None))
        return
    earlier = {claim.player: claim.stop for claim in story.claims}
    for reading, chance in _readings(stop, round_, answer):
        player, tile, claims, ends_at = reading.player, reading.tile, story.claims, story.ends_at
        if player in earlier:
            chance *= _BOTH_HANDS_ODDS if earlier[player].still_at > stop.landed_at else 1
        elif player is not None and tile is not None and reading.down and reading.stayed:
            claims += (Claim(player, tile == answer, tile, stop),)
            ends_at = min(ends_at, end_after(claims[-1], handicaps_s)) if tile == answer else ends_at
        yield Story(story.chance * chance, ends_at, (*story.readings, reading), claims)


def end_after(claim: Claim, handicaps_s: Mapping[str, float]) -> float:
    """When a right claim ends the round. It stays open for as long as a smaller handicap could still win it."""
    own = handicaps_s.get(claim.player, 0)
    least = min((delay for player, delay in handicaps_s.items() if player != claim.player), default=own)
    return claim.stop.landed_at + max(ROUND_TAIL_S, own - least + 2 * STAY_S)


def _readings(stop: Stop, round_: Round, answer: int | None) -> list[tuple[StopReading, float]]:
    long, readings = chance_stayed(stop, round_.rolled_at), []
    # Who claims keeps their hand down until the round is over, or sees their error at once.
    stay_s = stop.still_at - stop.landed_at
    gave_up = stop.left_by is not None and stop.left_by < round_.ended_at - STAY_S
    hover_odds = _LINGERED_ODDS if stay_s > _LINGERING_S else 1
    for tile, tile_chance in _or_none(stop.tiles, stop.tile_chances):
        meant = _ANSWER_ODDS if tile is not None and tile == answer else 1
        waited = meant * hover_odds if gave_up else 1
        claimable = tile is not None and (tile == answer or round_.ring[tile].tile in (*AMOEBAS, *ROOMS))
        readings += [
            (
                StopReading(player, tile, down, stayed),
                tile_chance * player_chance * down_chance * stay_chance,
            )
            for player, player_chance in _or_none(stop.players, stop.player_chances)
            for down, down_chance in ((True, meant * stop.down), (False, waited * (1 - stop.down)))
            for stayed, stay_chance in ((True, long * claimable), (False, 1 - long * claimable))
        ]
    total = sum(chance for _, chance in readings)
    return [(reading, chance / total) for reading, chance in readings if chance > 0]


def _or_none(options: Sequence[T], chances: Sequence[float]) -> list[tuple[T | None, float]]:
    return [*zip(options, chances, strict=True), (None, max(0, 1 - sum(chances)))]


def chance_stayed(stop: Stop, rolled_at: float) -> float:
    """Also that it landed after the dice came to rest, and was not tracing the chase."""
    after_roll = _share_above(rolled_at, stop.moving_at, stop.landed_at)
    if stop.left_by is None:
        return after_roll
    least_s, most_s = stop.still_at - stop.landed_at + TICK_S, stop.left_by - stop.moving_at
    traced = stop.tracing * (1 - _share_above(TRACING_S, least_s, most_s))
    return after_roll * _share_above(STAY_S, least_s, most_s) * (1 - traced)


def _share_above(limit: float, low: float, high: float) -> float:
    """The share of an interval that lies above a limit."""
    return 1.0 if low >= limit else max(0.0, high - limit) / max(high - low, TICK_S)
