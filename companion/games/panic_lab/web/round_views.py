"""What the page is told of one round. Nothing here gives an answer away before its round is decided."""

from collections.abc import Sequence

from companion.records.clips import Clip
from ..rules.chase import Chase, Roll
from ..rules.events import Mode
from ..rules.game import Game
from ..rules.played import Played
from ..rules.rounds import RingTile, Ruling, Verdict
from ..rules.words import explain

CLOSE_RACE_MS = 300  # players at the table cannot agree on who was first by less


def outcome(game: Game, played: Played) -> dict[str, object]:
    if played.hidden:
        return {"number": played.number, "hidden": True}
    ruling, before = played.ruling, game.ledger[played.number - 1]
    return {
        "number": played.number,
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "margin_ms": None if played.overruled or played.void else ruling.margin_ms,
        "winner": played.winner,
        "payers": played.payers,
        "spared": [name for name in played.payers if played.mode is Mode.REFEREE and not before.get(name)],
        "excused": played.excused,
        "tied": ruling.tied,
        "doubts": () if played.overruled or played.void else ruling.doubts,
        "undecided": played.undecided,
        "overruled": bool(played.overruled),
        "corrected": played.round is not played.first.round,
        "void": played.void,
        "reactions": played.reactions_s,
        "maybe_payers": played.maybe_payers,
        "mode": played.mode,
        "by_hand": played.by_hand,
        "too_late": game.came_too_late(played),
        "close": ruling.verdict is Verdict.TOO_CLOSE or _won_narrowly(ruling),
        "claimed": bool(ruling.claims),
    }


def _won_narrowly(ruling: Ruling) -> bool:
    """A race that the pile decided, and not the clock, has no margin."""
    rivals = any(claim.right and claim.player != ruling.winner for claim in ruling.claims)
    return ruling.verdict is Verdict.WON and rivals and (ruling.margin_ms or 0) < CLOSE_RACE_MS


def evidence(game: Game, played: Played) -> dict[str, object]:
    """A round in full. A hand is a stop, with `right` null unless it was a claim."""
    round_, claims = played.round, {claim.stop: claim.right for claim in played.ruling.claims}
    winning = [claim.stop for claim in played.ruling.claims if claim.player == played.winner]
    hands = [
        {
            "player": stop.whose,
            "right": claims.get(stop),
            "tile": round_.ring[stop.tiles[0]].tile,
            "landed_at": stop.landed_at,
            "left_by": stop.left_by,
            "at": stop.at,
            "fingers": stop.fingers,
            "wins": bool(claims.get(stop)) and stop in winning,
        }
        for stop in sorted(round_.stops, key=lambda stop: stop.landed_at)
        if stop in claims or stop.over_a_tile
    ]
    return {
        **outcome(game, played),
        **table_view(round_.ring, round_.roll, played.ruling.chase),
        "decided_by": played.ruling.why.in_words(played.ruling.margin_ms) or played.ruling.reason,
        "first_reason": played.first.ruling.reason,
        "players": played.players,
        "size": played.first.size,
        "rolled_at": round_.rolled_at,
        "hands": hands,
    }


def table_view(ring: Sequence[RingTile], roll: Roll | None, chase: Chase | None) -> dict[str, object]:
    return {"ring": ring, "roll": roll, "chase": chase and {**chase.to_json(), "words": explain(chase)}}


def clip_view(clip: Clip | None) -> dict[str, object] | None:
    return {"start": clip.start, "times": clip.times} if clip else None
