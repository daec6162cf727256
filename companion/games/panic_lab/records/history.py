"""A game in the records: reading it, adding to it, and what can be said of it afterwards."""

from collections.abc import Iterable

from pydantic import ValidationError

from companion.errors import InputError
from companion.records.log import Records, standing
from .. import NAME
from ..rules.chase import Variant
from ..rules.events import EVENTS, Configured, Decision, Event, Mode, Seated
from ..rules.game import Game, apply, check, replay


class LoggedGame:
    """`state` changes only after the event is in the log, so nothing is shown that a kill could lose."""

    state: Game
    _decisions: list[tuple[int, Decision]]

    def __init__(self, records: Records, id_: int | None = None) -> None:
        """Without an id it is a new game, which gets one with its first event."""
        self._records, self.id = records, id_
        self._load()

    @property
    def undoable(self) -> Decision | None:
        return self._decisions[-1][1] if self._decisions else None

    def add(self, event: Event) -> None:
        check(self.state, event)
        if self.id is None:
            self.id = self._records.start_game(NAME)
        entry = self._records.append(self.id, EVENTS.dump_python(event, mode="json"))
        self.state = apply(self.state, event)
        if isinstance(event, Decision):
            self._decisions.append((entry.number, event))

    def undo(self) -> None:
        """Takes back the players' last decision."""
        if self.id is None or not self._decisions:
            raise InputError("There is nothing to undo.")
        self._records.undo(self.id, self._decisions[-1][0])
        self._load()

    def successor(self) -> "LoggedGame":
        """A new game with the same players and settings, not yet started."""
        game = LoggedGame(self._records)
        for player in self.state.players:
            game.add(Seated(player))
        game.add(Configured(self.state.variant, self.state.mode))
        return game

    def _load(self) -> None:
        entries = [] if self.id is None else standing(self._records.entries(self.id))
        try:
            events = [(entry.number, EVENTS.validate_python(entry.event)) for entry in entries]
        except ValidationError:
            raise InputError(
                f"Game {self.id} is damaged, or from a newer version of the companion."
            ) from None
        self.state = replay(event for _, event in events)
        self._decisions = [(number, event) for number, event in events if isinstance(event, Decision)]


def recorded_game(records: Records, id_: int | None) -> LoggedGame:
    """That game, or the last one that has a round."""
    for record in records.games(NAME):
        if id_ in (None, record.id) and (game := LoggedGame(records, record.id)).state.rounds:
            return game
    raise InputError(f"The records have no round of Panic Lab{'' if id_ is None else f' in game {id_}'}.")


def everyone(game: Game) -> list[str]:
    """All who played, with those who have left."""
    tables = (*(played.players for played in game.rounds), game.players)
    return list(dict.fromkeys(player.name for players in tables for player in players))


def reaction_times(game: Game, name: str) -> list[float]:
    return [played.reactions_s[name] for played in game.rounds if name in played.reactions_s]


def personal_best(games: Iterable[Game], name: str, variant: Variant) -> float | None:
    """The quickest practice round under that name, in that game."""
    times = [
        seconds
        for game in games
        if (game.mode, game.variant) == (Mode.PRACTICE, variant)
        for played in game.rounds
        for player, seconds in played.reactions_s.items()
        if player.casefold() == name.casefold()
    ]
    return min(times, default=None)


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
            }
            for player in played.players
        ]
    return table
