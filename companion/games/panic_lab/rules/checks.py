"""What may happen next in a game."""

from collections.abc import Collection, Iterable

from companion.errors import InputError
from companion.phrases import count_of
from . import events
from .chase import MAX_PLAYERS
from .events import Corrected, Event, Mode, Overruled, Player, Seated
from .game import Game, apply
from .score import GOALS, TARGETS
from .seats import MIN_SEAT_GAP_HOURS, hours_apart

MAX_HANDICAP_MS = 10_000


def changes_nothing(game: Game, event: Event) -> bool:
    """As the second of two taps does."""
    match event:
        case Seated(player, was):
            return game.player(was or player.name) == player
        case events.Renamed(was, name):
            return was == name
        case events.Configured(variant, mode, tokens_to_win):
            return (variant, mode, tokens_to_win) == (game.variant, game.mode, game.tokens_to_win)
        case events.Adjusted(changes):
            return not any(changes.values())
        case Overruled(number) | events.Voided(number) | Corrected(number) | events.Revealed(number):
            return game.played(number).amended(event) == game.played(number)
        case _:
            return False


def check(game: Game, event: Event) -> None:
    """Raises `InputError` if the event cannot happen now."""
    match event:
        case Seated(player, was):
            _check_seat(game, player, was)
        case events.Renamed():
            _check_rename(game, event)
        case events.Left() if game.started and len(game.players) == 1:
            raise InputError("The last player cannot leave. Start a new game instead.")
        case events.Configured():
            _check_settings(game, event)
        case events.Started():
            _check_start(game)
        case Overruled(number, winner, payers):
            _check_word(game.played(number).players, winner, payers)
        case events.Entered(winner, payers):
            _check_scoring(game, gains=True)
            _check_word(game.players, winner, payers)
        case events.Adjusted(changes):
            _check_scoring(game, gains=any(change > 0 for change in changes.values()))
            _check_changes(game, changes)
        case events.Revealed(number) | events.Voided(number) | Corrected(number):
            game.played(number)


def _check_settings(game: Game, wanted: events.Configured) -> None:
    practice = game.started and Mode.PRACTICE in (wanted.mode, game.mode)
    if practice and (wanted.variant, wanted.mode) != (game.variant, game.mode):
        raise InputError("Start a new game to change that.")
    if wanted.tokens_to_win not in GOALS:
        raise InputError(f"A game takes {GOALS[0]} to {GOALS[-1]} tokens to win.")
    if wanted.tokens_to_win < game.tokens_to_win:
        _check_still_open(apply(game, wanted))


def _check_still_open(game: Game) -> None:
    if leader := game.champion:
        raise InputError(f"{leader} has had {count_of(game.goal(leader), 'token')} already. Choose more.")


def _check_rename(game: Game, event: events.Renamed) -> None:
    """Two names can become one if they never sat at the table together."""
    was, name = event.was, event.name
    if was not in game.everyone:
        raise InputError(f"{was[:40]} is not in that game.")
    for players in (game.players, *(played.players for played in game.rounds)):
        others = {player.name.casefold() for player in players if player.name != was}
        if name.casefold() in others and len(others) < len(players):
            raise InputError(f"{was} and {name} have sat at one table, so they are two players.")
    if apply(game, event).champion != (name if game.champion == was else game.champion):
        raise InputError(f"With their tokens added up, {was} and {name} would change who won a game.")


def _check_word(players: Iterable[Player], winner: str | None, payers: Collection[str]) -> None:
    for stranger in {winner, *payers} - {player.name for player in players} - {None}:
        raise InputError(f"{str(stranger)[:40]} did not play that round.")
    if winner in payers:
        raise InputError(f"{winner} cannot both win the round and give a token back.")


def _check_scoring(game: Game, *, gains: bool) -> None:
    if not game.started or game.mode is not Mode.REFEREE:
        raise InputError("I keep tokens only in a game where I rule every round.")
    if gains and game.champion:
        raise InputError(f"{game.champion} has won. Take a token back, or start a rematch.")


def _check_changes(game: Game, changes: dict[str, int]) -> None:
    for stranger in changes.keys() - game.tokens.keys():
        raise InputError(f"{stranger[:40]} is not at the table.")
    after = {name: game.tokens[name] + change for name, change in changes.items()}
    for name, count in after.items():
        if not 0 <= count <= game.goal(name):
            raise InputError(f"{name} can have from 0 to {game.goal(name)} tokens.")
    if sum(count == game.goal(name) for name, count in after.items()) > 1:
        raise InputError("Only one player can have all the tokens that they need.")


def _check_start(game: Game) -> None:
    if game.started:
        raise InputError("The game has started already.")
    if game.mode is Mode.PRACTICE and len(game.players) != 1:
        raise InputError("Practice is for exactly one player.")
    if game.mode is not Mode.PRACTICE and len(game.players) < 2:
        raise InputError("A game takes two players or more. One alone can practise.")


def _check_seat(game: Game, player: Player, was: str | None) -> None:
    others = [other for other in game.players if other.name != was]
    if len(others) >= MAX_PLAYERS:
        raise InputError(f"The table is full: {MAX_PLAYERS} can play.")
    if others and game.started and game.mode is Mode.PRACTICE:
        raise InputError("Practice is for one player. Start a new game to play together.")
    if was not in (None, player.name):
        raise InputError("Change the name by itself.")
    if not 0 <= player.handicap_ms <= MAX_HANDICAP_MS:
        raise InputError(f"A handicap is from 0 to {MAX_HANDICAP_MS // 1000} seconds.")
    if player.target not in (None, *TARGETS):
        raise InputError(f"A player can need {TARGETS[0]} to {TARGETS[-1]} tokens to win.")
    if not game.champion:
        _check_still_open(apply(game, Seated(player, was)))
    for other in others:
        if other.name.casefold() == player.name.casefold():
            raise InputError(f"{other.name} is playing already. Choose another name.")
        if hours_apart(other.oclock, player.oclock) < MIN_SEAT_GAP_HOURS:
            raise InputError(f"{other.name} sits there already.")
