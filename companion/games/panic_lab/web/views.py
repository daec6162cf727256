"""What the page is told. Nothing here gives an answer away before its round is decided."""

from collections.abc import Sequence
from dataclasses import asdict

from companion.phrases import count_of
from companion.records.clips import Clip
from companion.web.game_page import Chart, Summary
from ..records.history import everyone, personal_best, reaction_times
from ..rules.chase import AMOEBAS, DIRECTIONS, LABS, TILES, TRAITS, Chase, Roll
from ..rules.events import Corrected, Decision, Mode, Overruled
from ..rules.game import MAX_HANDICAP_MS, Game, Played
from ..rules.names import MAX_NAME_LETTERS
from ..rules.rounds import RingTile
from ..rules.score import TOKENS_TO_WIN
from ..rules.seats import MIN_SEAT_GAP_HOURS
from ..rules.words import explain
from .session import Session

ROUNDS_LISTED = 60  # a quiet game has no end, and each change sends the whole list


def box() -> dict[str, object]:
    """What is the same in every game."""
    return {
        "roll_choices": {"lab": LABS, "direction": DIRECTIONS, **TRAITS},
        "tiles": TILES,
        "amoebas": AMOEBAS,
        "tokens_to_win": TOKENS_TO_WIN,
        "max_handicap_ms": MAX_HANDICAP_MS,
        "max_name_letters": MAX_NAME_LETTERS,
        "min_seat_gap_hours": MIN_SEAT_GAP_HOURS,
    }


def session_view(session: Session) -> dict[str, object]:
    game, offer, tokens = session.game, session.offer, session.game.tokens
    last = game.rounds[-1] if game.rounds else None
    return {
        "id": session.log.id,
        "offer": offer and {"id": offer.id, **_offer(offer.state)},
        "started": game.started,
        "variant": game.variant,
        "mode": game.mode,
        "players": [{**asdict(player), "tokens": tokens[player.name]} for player in game.players],
        "roller": game.roller,
        "champion": game.champion,
        "rounds": [outcome(game, played) for played in game.rounds[-ROUNDS_LISTED:]],
        "hunt": session.hunt and {"rolled_at": session.hunt.rolled_at, "roll": session.hunt.roll},
        "shown": last and session.shown == last.number and evidence(game, last),
        "announced": session.announced,
        "undo": session.log.undoable and _undo_label(session.log.undoable),
        "practice": game.mode is Mode.PRACTICE and game.started and _practice(game, session.earlier_best_s),
    }


def outcome(game: Game, played: Played) -> dict[str, object]:
    if played.hidden:
        return {"number": played.number, "hidden": True}
    ruling, before = played.ruling, game.tokens_after(played.number - 1)
    return {
        "number": played.number,
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "margin_ms": None if played.overruled or played.void else ruling.margin_ms,
        "winner": played.winner,
        "payers": played.payers,
        "spared": [name for name in played.payers if played.mode is Mode.REFEREE and not before.get(name)],
        "tied": ruling.tied,
        "doubts": () if played.overruled or played.void else ruling.doubts,
        "undecided": played.undecided,
        "overruled": bool(played.overruled),
        "corrected": played.round is not played.first.round,
        "void": played.void,
        "reactions": played.reactions_s,
    }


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
            "outline": stop.outline,
            "fingers": stop.fingers,
            "path": stop.path,
            "wins": bool(claims.get(stop)) and stop in winning,
        }
        for stop in sorted(round_.stops, key=lambda stop: stop.landed_at)
        if stop in claims or stop.over_a_tile
    ]
    return {
        **outcome(game, played),
        **table_view(round_.ring, round_.roll, played.ruling.chase),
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


def summary(game: Game) -> Summary:
    names = everyone(game)
    wins = {name: [sum(played.winner == name for played in game.rounds)] for name in names}
    errors = {name: [sum(name in played.payers for played in game.rounds)] for name in names}
    charts = [
        Chart("Rounds won", wins),
        Chart("Wrong tiles", errors),
        Chart("Time to find the amoeba", {name: reaction_times(game, name) for name in names}, "s"),
    ]
    return Summary(_headline(game), names, bool(game.champion), charts if game.rounds else ())


def _headline(game: Game) -> str:
    rounds = count_of(len(game.rounds), "round")
    if game.champion:
        return f"{game.champion} won in {rounds}"
    if not game.rounds:
        return "Ready to play" if game.started else "Setting up"
    if game.mode is not Mode.REFEREE:
        return f"{rounds} of {'practice' if game.mode is Mode.PRACTICE else 'quiet play'}"
    return f"After {rounds}: " + ", ".join(f"{name} {tokens}" for name, tokens in game.tokens.items())


def _offer(game: Game) -> dict[str, object]:
    names = [player.name for player in game.players]
    return {"headline": _headline(game), "players": names, "finished": bool(game.champion)}


def _practice(game: Game, earlier_best_s: float | None) -> dict[str, object]:
    name = game.players[0].name
    times = [*filter(None, [earlier_best_s]), *reaction_times(game, name)]
    found_last = bool(game.rounds) and name in game.rounds[-1].reactions_s
    return {
        "best_s": min(times, default=None),
        "this_game_s": personal_best([game], name, game.variant),
        "record": found_last and all(times[-1] < other for other in times[:-1]),
    }


def _undo_label(decision: Decision) -> str:
    what = {Corrected: "correction", Overruled: "decision"}.get(type(decision), "voiding")
    return f"Undo the {what} of round {decision.number}"
