"""What the page is told. Nothing here gives an answer away before its round is decided."""

import cmath
from collections.abc import Sequence
from dataclasses import asdict

from companion.records.clips import Clip
from companion.web.game_page import Chart, Summary
from companion.web.guard import MAX_VIDEO_BYTES
from .. import NAME
from ..kit.guide import example
from ..records.history import LoggedGame, everyone, reaction_times, standing_of, winning_times
from ..rules.chase import AMOEBAS, DIRECTIONS, LABS, TILES, TRAITS, Chase, Roll, solve
from ..rules.checks import MAX_HANDICAP_MS
from ..rules.events import Adjusted, Corrected, Entered, Mode, Overruled, Voided
from ..rules.game import Deed, Game
from ..rules.names import MAX_NAME_LETTERS
from ..rules.played import Played
from ..rules.rounds import RingTile, Verdict
from ..rules.score import GOALS, TOKENS_TO_WIN
from ..rules.seats import MIN_SEAT_GAP_HOURS
from ..rules.stories import STAY_S, TRACING_S
from ..rules.words import explain
from .session import Session

CLOSE_RACE_MS = 300  # players at the table cannot agree on who was first by less
ROUNDS_LISTED = 60  # a quiet game has no end, and each change sends the whole list


def box() -> dict[str, object]:
    """What is the same in every game."""
    return {
        "roll_choices": {"lab": LABS, "direction": DIRECTIONS, **TRAITS},
        "tiles": TILES,
        "amoebas": AMOEBAS,
        "tokens_to_win": TOKENS_TO_WIN,
        "goals": list(GOALS),
        "stays_s": {"claim": STAY_S, "tracing": TRACING_S},
        "example": _example(),
        "max_video_bytes": MAX_VIDEO_BYTES,
        "max_handicap_ms": MAX_HANDICAP_MS,
        "max_name_letters": MAX_NAME_LETTERS,
        "min_seat_gap_hours": MIN_SEAT_GAP_HOURS,
    }


def _example() -> dict[str, object]:
    """The printed guide's worked chase, on a ring that is drawn and not filmed."""
    side, ring = 1000, []
    for index, tile in enumerate(example.RING):
        at = side * (0.5 + 0.5j + cmath.rect(0.44, cmath.tau * (index / len(example.RING) - 0.25)))
        corners = (at + side * 0.04 * (1 + 1j) * 1j**turn for turn in range(4))
        ring.append(RingTile(tile, (at.real, at.imag), tuple((each.real, each.imag) for each in corners)))
    return {**table_view(ring, example.ROLL, solve(example.RING, example.ROLL)), "size": (side, side)}


def session_view(session: Session) -> dict[str, object]:
    game, offer, tokens = session.game, session.offer, session.game.tokens
    last, decisive = game.rounds[-1] if game.rounds else None, game.last_counted if game.champion else None
    return {
        "id": session.log.id,
        "version": session.version,
        "demo": bool(session.set_aside),
        "offer": {"id": offer.id, **_offer(offer.state)} if offer and not session.set_aside else None,
        "tokens_to_win": game.tokens_to_win,
        "under_way": game.under_way,
        "decisive": decisive and outcome(game, decisive),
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
        "undo": f"Undo {_in_words(game.done[-1])}" if game.done else None,
        "redo": f"Redo {_in_words(game.undone[-1])}" if game.undone else None,
        "practice": game.mode is Mode.PRACTICE
        and game.started
        and _practice(game, session.bests.earlier(session.log)),
    }


def outcome(game: Game, played: Played) -> dict[str, object]:
    if played.hidden:
        return {"number": played.number, "hidden": True}
    ruling, before = played.ruling, game.ledger[played.number - 1]
    close = ruling.verdict is Verdict.TOO_CLOSE or 0 < (ruling.margin_ms or 0) < CLOSE_RACE_MS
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
        "maybe_payers": played.maybe_payers,
        "mode": played.mode,
        "by_hand": played.by_hand,
        "too_late": game.came_too_late(played),
        "close": close,
        "claimed": bool(ruling.claims),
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


def summary(log: LoggedGame) -> Summary:
    game = log.state
    names = everyone(game)
    wins = {name: [sum(played.winner == name for played in game.rounds)] for name in names}
    errors = {name: [sum(name in played.payers for played in game.rounds)] for name in names}
    charts = [
        Chart("Rounds won", wins),
        Chart("Wrong tiles", errors),
        Chart("Time to find the amoeba", {name: reaction_times(game, name) for name in names}, "s"),
    ]
    page = f"/{NAME}/api/summary.html?game={log.id}" if game.under_way else None
    shown = charts if game.rounds else ()
    return Summary(standing_of(game), names, bool(game.champion), shown, game.started, page=page)


def _offer(game: Game) -> dict[str, object]:
    names = [player.name for player in game.players]
    return {"headline": standing_of(game), "players": names, "finished": bool(game.champion)}


def _practice(game: Game, earlier_best_s: float | None) -> dict[str, object]:
    own = winning_times(game)
    times = [*filter(None, [earlier_best_s]), *own]
    found_last = bool(game.rounds and game.rounds[-1].winning_time_s)
    return {
        "best_s": min(times, default=None),
        "this_game_s": min(own, default=None),
        "record": found_last and all(times[-1] < other for other in times[:-1]),
    }


def _in_words(deed: Deed) -> str:
    match deed.decision:
        case Adjusted(changes) if len(changes) == 1:
            ((name, change),) = changes.items()
            return f"{name} {change:+}"
        case Adjusted():
            return "the scores"
        case Entered():
            return f"round {deed.number}"
        case Corrected():
            return f"the correction of round {deed.number}"
        case Overruled():
            return f"the decision of round {deed.number}"
        case Voided():
            return f"the voiding of round {deed.number}"
