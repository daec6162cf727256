"""From the stops that the camera saw to a ruling. Pure, so that a corrected round can be judged again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from companion.paniclab.rounds import Claim, Round, Ruling, Stop, Verdict
from companion.paniclab.rules import AMOEBAS, ROOMS, Chase, Ring, sure_chase
from companion.phrases import listed

RIGHT_STAY_S = 0.2
WRONG_STAY_S = 0.7
ROUND_TAIL_S = 1.5  # from the first right claim to the end of the round
TAP_S = 0.13  # a stop on the answer from this long to a claim's length may have been meant
MIN_LEAD_S = 0.045  # two hands' ways of slowing down, and a rolling shutter, differ by up to a frame
_AT_ONCE_S = 0.4  # a piece of sleeve that passes for a second hand seems to land up to this much sooner
_TICK_S = 1e-3  # timestamps are rounded to this in some containers


def judge(round_: Round, handicaps_ms: Mapping[str, int] | None = None) -> Ruling:
    """Rules on a round. A player's handicap is added to their landing."""
    ring = [place.tile for place in round_.ring]
    if round_.roll is None:
        return Ruling(Verdict.UNCLEAR, round_.unread or "The dice could not be read.", None)
    chase = sure_chase(ring, round_.roll)
    if chase is None:
        return Ruling(Verdict.UNCLEAR, "The tiles in view do not fix the answer. Check the ring.", None)

    def rule(stops: Sequence[Stop]) -> Ruling:
        return _rule(_claims(stops, ring, chase, round_.ended_at), chase, handicaps_ms or {})

    ruling = rule(round_.stops)
    if round_.blind:
        return Ruling(Verdict.UNCLEAR, round_.blind, chase, ruling.claims)
    for place, stop in enumerate(round_.stops):
        for doubt, other in _other_readings(stop, round_.stops, chase):
            second = rule([*round_.stops[:place], other, *round_.stops[place + 1 :]])
            if (second.winner, set(second.payers)) != (ruling.winner, set(ruling.payers)):
                return Ruling(Verdict.UNCLEAR, doubt, chase, ruling.claims)
    return ruling


def claims_of(round_: Round) -> tuple[Claim, ...]:
    """The claims on the likeliest reading of each stop."""
    ring = [place.tile for place in round_.ring]
    chase = sure_chase(ring, round_.roll) if round_.roll else None
    return _claims(round_.stops, ring, chase, round_.ended_at) if chase else ()


def _other_readings(stop: Stop, stops: Sequence[Stop], chase: Chase) -> Iterator[tuple[str, Stop]]:
    """Each thing that the stop may have been instead, with the doubt in words."""
    player = stop.players[0]
    for other in stop.players[1:]:
        yield f"An arm came from between {player} and {other}.", replace(stop, players=(other,))
    for index in stop.tiles[1:]:
        yield f"{player}'s hand lay between two tiles.", replace(stop, tiles=(index,))
    for twin in stops:
        first, second = sorted((stop, twin), key=lambda stop: stop.landed_at)
        at_once = second.landed_at <= min(first.still_at, first.landed_at + _AT_ONCE_S)
        fleeting = twin.still_at < min(twin.landed_at + RIGHT_STAY_S, stop.still_at)
        if twin is not stop and twin.players[0] == player and at_once and not fleeting:
            gone = replace(stop, still_at=stop.landed_at, left_by=stop.landed_at)
            yield f"{player} seemed to land on two tiles at once.", gone
    if stop.tiles[0] == chase.index and stop.still_at - stop.landed_at >= TAP_S:
        longer = max(stop.still_at, stop.landed_at + RIGHT_STAY_S)
        yield f"{player} only tapped the answer.", replace(stop, still_at=longer)
    if stop.left_by is not None and stop.tiles[0] != chase.index:
        yield (
            f"It is unclear how long {player}'s hand stayed on a wrong tile.",
            replace(stop, still_at=stop.left_by),
        )


def _claims(stops: Sequence[Stop], ring: Ring, chase: Chase, ended_at: float) -> tuple[Claim, ...]:
    claims: dict[str, Claim] = {}
    for stop in sorted(stops, key=lambda stop: (stop.landed_at, stop.on_top)):
        player, index = stop.players[0], stop.tiles[0]
        if player in claims or stop.landed_at > ended_at:
            continue
        stayed = min(stop.still_at, ended_at) - stop.landed_at + _TICK_S
        if index == chase.index:
            if stayed >= RIGHT_STAY_S:
                claims[player] = Claim(player, True, index, stop)
                ended_at = min(ended_at, stop.landed_at + ROUND_TAIL_S)
        elif ring[index] in (*AMOEBAS, *ROOMS):
            lay_at_end = stop.left_by is None or stop.still_at >= ended_at
            if stayed >= WRONG_STAY_S or lay_at_end:
                claims[player] = Claim(player, False, index, stop)
    return tuple(claims.values())


def _rule(claims: tuple[Claim, ...], chase: Chase, handicaps_ms: Mapping[str, int]) -> Ruling:
    def delay(claim: Claim) -> float:
        return handicaps_ms.get(claim.player, 0) / 1000

    right = sorted((claim for claim in claims if claim.right), key=lambda c: c.stop.landed_at + delay(c))
    if not claims:
        return Ruling(Verdict.NO_CLAIM, "Nobody claimed a tile.", chase)
    if not right:
        return Ruling(Verdict.NOBODY_RIGHT, "No hand was on the right tile.", chase, claims)
    first, *later = right
    if not later:
        return Ruling(Verdict.WON, f"Only {first.player} found the right tile.", chase, claims, first.player)

    def surely_later(claim: Claim) -> bool:
        if claim.stop.on_top and not first.stop.on_top and delay(claim) >= delay(first):
            return True
        first_at = first.stop.landed_at + delay(first) - delay(claim)
        return claim.stop.moving_at + _TICK_S >= first_at and claim.stop.landed_at - first_at >= MIN_LEAD_S

    close = [claim.stop for claim in (first, *later) if claim is first or not surely_later(claim)]
    if len(close) > 1:
        names = [stop.whose if len(stop.players) == 1 else f"either {stop.whose}" for stop in close]
        reason = f"{listed(names)} landed too close together for the camera to tell."
        tied = tuple(dict.fromkeys(player for stop in close for player in stop.players))
        return Ruling(Verdict.TOO_CLOSE, reason, chase, claims, tied=tied)
    second = later[0]
    margin_ms = round(1000 * (second.stop.landed_at + delay(second) - first.stop.landed_at - delay(first)))
    counting = ", counting handicaps" if delay(first) != delay(second) else ""
    reason = f"{first.player} landed {margin_ms} ms before {second.stop.whose}{counting}."
    return Ruling(Verdict.WON, reason, chase, claims, first.player, margin_ms)
