"""A game in the records: reading it, adding to it, and what can be said of it afterwards."""

from companion.errors import InputError
from companion.phrases import count_of
from companion.records.log import DamagedGame, Records, reading_back
from .. import NAME
from ..rules.checks import changes_nothing, check
from ..rules.events import EVENTS, Configured, Decision, Event, Mode, Redone, Seated, Undone
from ..rules.game import Game, apply

UNRECORDED = 0  # the number of a game that is only shown. The records count from 1


class LoggedGame:
    """`state` changes only after the event is in the log, so nothing is shown that a kill could lose."""

    def __init__(self, records: Records, id_: int | None = None, *, hold: bool = False) -> None:
        """Without an id it is a new game, which gets one with its first event."""
        self._records, self.id = records, id_
        self.state, self.length = Game(), 0
        self._decided_in: list[int] = []
        """The entry of each decision that stands."""
        entries = records.entries(id_, hold=hold) if id_ else ()
        try:
            with reading_back(id_):
                for entry in entries:
                    self._take(EVENTS.validate_python(entry.event))
        except InputError:  # it names a round that is not there
            raise DamagedGame(id_) from None

    def add(self, event: Event) -> None:
        if changes_nothing(self.state, event):
            return
        check(self.state, event)
        with self._records.together():
            if self.id is None:
                self.id = self._records.start_game(NAME)
            if self.id != UNRECORDED:
                self._records.append(self.id, EVENTS.dump_python(event, mode="json"))
        self._take(event)

    def undo(self) -> None:
        """Takes back the players' last decision."""
        self.add(Undone(self._decided_in[-1] if self._decided_in else 0))

    def successor(self) -> "LoggedGame":
        """A new game with the same players and settings, not yet started."""
        game = LoggedGame(self._records, UNRECORDED if self.id == UNRECORDED else None)
        with self._records.together():
            for player in self.state.players:
                game.add(Seated(player))
            game.add(Configured(self.state.variant, self.state.mode, self.state.tokens_to_win))
        return game

    def _take(self, event: Event) -> None:
        self.state, self.length = apply(self.state, event), self.length + 1
        if isinstance(event, Undone):
            self._decided_in.pop()
        elif isinstance(event, Decision | Redone):
            self._decided_in.append(self.length)


def last_game(records: Records) -> LoggedGame | None:
    """The one to offer. A table that was only laid does not hide an unfinished game."""
    laid = None
    for record in records.games(NAME):
        try:
            game = LoggedGame(records, record.id)
        except InputError:
            break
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


def everyone(game: Game) -> list[str]:
    """All who played, with those who have left."""
    tables = (*(played.players for played in game.rounds), game.players)
    return list(dict.fromkeys(player.name for players in tables for player in players))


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
                "camera_verdict": played.first.ruling.verdict.value,
                "camera_winner": played.first.ruling.winner,
                "changed_by_players": played.void
                or bool(played.overruled)
                or played.round != played.first.round,
                "void": played.void,
                "player": player.name,
                "won": player.name == played.winner,
                "wrong_tile": player.name in played.payers,
                "reaction_s": played.reactions_s.get(player.name),
                "handicap_ms": player.handicap_ms,
                "tokens": tokens.get(player.name, 0),
                "entered_by_hand": played.by_hand,
            }
            for player in played.players
        ]
    return table
