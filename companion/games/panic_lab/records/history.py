"""A game in the records: reading it, adding to it, and what can be said of it afterwards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from companion.errors import InputError
from companion.phrases import count_of
from companion.records.journal import UNRECORDED as UNRECORDED
from companion.records.journal import Deed, Journal, Role
from companion.records.log import Records
from .. import NAME
from ..rules import events
from ..rules.checks import changes_nothing, check
from ..rules.events import EVENTS, Configured, Decision, Entered, Event, Mode, Player, Ruled, Seated
from ..rules.game import Game, apply
from ..rules.played import Played


class LoggedGame(Journal[Game, Event]):
    """Undo takes back the players' decisions, and never what the camera saw."""

    kind = NAME

    def __init__(self, records: Records, id_: int | None = None, *, hold: bool = False) -> None:
        super().__init__(records, id_, Game(), hold=hold)

    def add(self, event: Event) -> None:
        if not changes_nothing(self.state, event):
            check(self.state, event)
            self.write(event)

    def successor(self, players: Iterable[Player]) -> "LoggedGame":
        """A new game with the same settings, not yet started."""
        game = LoggedGame(self._records, UNRECORDED if self.id == UNRECORDED else None)
        with self._records.together():
            for player in players:
                game.add(Seated(player))
            game.add(Configured(self.state.variant, self.state.mode, self.state.tokens_to_win))
        return game

    def after(self, state: Game, event: Event) -> Game:
        return apply(state, event)

    def role(self, event: Event) -> Role:
        if isinstance(event, Decision):
            return Role.DECISION
        return Role.FACT if isinstance(event, Ruled) else Role.SETTING

    def in_place_of(self, undone: Event, later: Sequence[Event]) -> Event | None:
        """Later rounds keep their numbers, by which their clips are found."""
        if isinstance(undone, Entered) and any(isinstance(event, Ruled) for event in later):
            return replace(undone, void=True)
        return None

    def from_json(self, stored: dict[str, Any]) -> Event:
        return EVENTS.validate_python(stored)

    def to_json(self, event: Event) -> dict[str, Any]:
        stored: dict[str, Any] = EVENTS.dump_python(event, mode="json")
        return stored


def undo_labels(log: LoggedGame) -> dict[str, str | None]:
    """What the two buttons say, or None for one that has nothing to do."""
    return {
        "undo": f"Undo {_in_words(log.done[-1])}" if log.done else None,
        "redo": f"Redo {_in_words(log.undone[-1])}" if log.undone else None,
    }


def _in_words(deed: Deed[Game, Event]) -> str:
    match deed.event:
        case events.Adjusted(changes) if len(changes) == 1:
            ((name, change),) = changes.items()
            return f"{name} {change:+}"
        case events.Corrected(number):
            return f"the correction of round {number}"
        case events.Overruled(number):
            return f"the decision of round {number}"
        case events.Voided(number):
            return f"the voiding of round {number}"
        case Entered():
            return f"round {len(deed.before.rounds) + 1}"
        case _:
            return "the scores"


def last_game(records: Records) -> LoggedGame | None:
    """The one to offer. A table that was only laid does not hide an unfinished game."""
    laid = None
    for record in records.games(NAME):
        try:
            game = LoggedGame(records, record.id)
        except InputError:
            break
        if game.state.film:
            continue
        if game.state.started:
            return laid if laid and game.state.champion else game
        laid = laid or (game if game.state.players else None)
    return laid


def recorded_game(records: Records, id_: int | None) -> LoggedGame:
    """That game, or the last one that has a round."""
    for record in records.games(NAME):
        if id_ in (None, record.id) and (game := LoggedGame(records, record.id)).state.rounds:
            return game
    raise InputError(f"The records have no round of Panic Lab{'' if id_ is None else f' in game {id_}'}.")


def standing_of(game: Game) -> str:
    rounds = count_of(len(game.rounds), "round")
    if game.champion:
        return f"{game.champion} won" + (
            f" in {count_of(last.number, 'round')}" if (last := game.last_counted) else ""
        )
    if not game.under_way:
        return "Ready to play" if game.started else "Setting up"
    if game.mode is not Mode.REFEREE:
        return f"{rounds} of {'practice' if game.mode is Mode.PRACTICE else 'quiet play'}"
    return f"After {rounds}: " + ", ".join(f"{name} {tokens}" for name, tokens in game.tokens.items())


def reaction_times(game: Game, name: str) -> list[float]:
    return [played.reactions_s[name] for played in game.rounds if name in played.reactions_s]


def winning_times(game: Game) -> list[float]:
    return [played.winning_time_s for played in game.rounds if played.winning_time_s]


def rows(game: Game) -> list[dict[str, object]]:
    """One for each player in each round."""
    table: list[dict[str, object]] = []
    for played in game.rounds:
        tokens = game.tokens_after(played.number)
        table += [
            {
                "round": played.number,
                "roll": str(played.round.roll or ""),
                "camera_verdict": None if played.by_hand else played.first.ruling.verdict.value,
                "camera_winner": played.first.ruling.winner,
                "changed_by_players": _changed(played),
                "void": played.void,
                "player": player.name,
                "won": player.name == played.winner,
                "wrong_tile": player.name in played.payers,
                "reaction_s": played.reactions_s.get(player.name),
                "handicap_ms": player.handicap_ms,
                "tokens": tokens.get(player.name, 0),
                "entered_by_hand": played.by_hand,
                "target": game.goal(player.name),
                "never_pays": player.never_pays,
            }
            for player in played.players
        ]
    return table


def _changed(played: Played) -> bool:
    """From what the camera said. Of a round that was entered by hand, it said nothing."""
    amended = played.void or played.overruled or played.round != played.first.round
    return bool(amended) and not played.by_hand
