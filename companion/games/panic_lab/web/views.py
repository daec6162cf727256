"""What the page is told. Nothing here gives an answer away before its round is decided."""

import cmath
from dataclasses import asdict

from companion.web.game_page import Chart, Summary
from companion.web.guard import MAX_VIDEO_BYTES
from .. import NAME
from ..kit.guide import example
from ..records.history import LoggedGame, reaction_times, standing_of, undo_labels, winning_times
from ..rules.chase import AMOEBAS, DIRECTIONS, LABS, TILES, TRAITS, solve
from ..rules.checks import MAX_HANDICAP_MS
from ..rules.events import Mode
from ..rules.game import Game
from ..rules.names import MAX_NAME_LETTERS
from ..rules.rounds import RingTile
from ..rules.score import GOALS, TARGETS, TOKENS_TO_WIN
from ..rules.seats import MIN_SEAT_GAP_HOURS
from ..rules.stories import STAY_S, TRACING_S
from .round_views import evidence, outcome, table_view
from .session import Session

ROUNDS_LISTED = 60  # a quiet game has no end, and each change sends the whole list


def box() -> dict[str, object]:
    """What is the same in every game."""
    return {
        "roll_choices": {"lab": LABS, "direction": DIRECTIONS, **TRAITS},
        "tiles": TILES,
        "amoebas": AMOEBAS,
        "tokens_to_win": TOKENS_TO_WIN,
        "goals": list(GOALS),
        "targets": list(TARGETS),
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
        "players": [
            {**asdict(player), "tokens": tokens[player.name], "goal": game.goal(player.name)}
            for player in game.players
        ],
        "remembered": [each for each in session.roster.players if each.listed and not game.player(each.name)],
        "roller": game.roller,
        "champion": game.champion,
        "rounds": [outcome(game, played) for played in game.rounds[-ROUNDS_LISTED:]],
        "hunt": session.hunt and {"rolled_at": session.hunt.rolled_at, "roll": session.hunt.roll},
        "shown": last and session.shown == last.number and evidence(game, last),
        "examining": session.examining,
        "announced": session.announced,
        **undo_labels(session.log),
        "practice": game.mode is Mode.PRACTICE
        and game.started
        and _practice(game, session.results.earlier_best_s(session.log)),
    }


def summary(log: LoggedGame) -> Summary:
    game = log.state
    names = game.everyone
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
    return {
        "headline": standing_of(game),
        "players": names,
        "started": game.started,
        "finished": bool(game.champion),
    }


def _practice(game: Game, earlier_best_s: float | None) -> dict[str, object]:
    own = winning_times(game)
    times = [*filter(None, [earlier_best_s]), *own]
    found_last = bool(game.rounds and game.rounds[-1].winning_time_s)
    return {
        "best_s": min(times, default=None),
        "this_game_s": min(own, default=None),
        "record": found_last and all(times[-1] < other for other in times[:-1]),
    }
