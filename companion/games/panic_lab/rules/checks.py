"""What may happen next in a game."""

from collections.abc import Collection, Iterable

from companion.errors import InputError
from . import events
from .chase import MAX_PLAYERS
from .events import Corrected, Event, Mode, Overruled, Player, Seated
from .game import Game, apply
from .score import GOALS
from .seats import MIN_SEAT_GAP_HOURS, hours_apart

MAX_HANDICAP_MS = 1200  # the round ends 1.5 s after the first right hand, and a claim takes 0.2 s


def changes_nothing(game: Game, event: Event) -> bool:
    """As the second of two taps does."""
    match event:
        case Seated(player, was):
            return game.player(was or player.name) == player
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
        case events.Undone() if not game.done:
            raise InputError("There is nothing to undo.")
        case events.Redone() if not game.undone:
            raise InputError("There is nothing to redo.")


def _check_settings(game: Game, wanted: events.Configured) -> None:
    practice = game.started and Mode.PRACTICE in (wanted.mode, game.mode)
    if practice and (wanted.variant, wanted.mode) != (game.variant, game.mode):
        raise InputError("Start a new game to change that.")
    if wanted.tokens_to_win not in GOALS:
        raise InputError(f"A game takes {GOALS[0]} to {GOALS[-1]} tokens to win.")
    if wanted.tokens_to_win < game.tokens_to_win and (leader := apply(game, wanted).champion):
        raise InputError(f"{leader} has had {wanted.tokens_to_win} tokens already. Choose more.")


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
        if not 0 <= count <= game.tokens_to_win:
            raise InputError(f"{name} can have from 0 to {game.tokens_to_win} tokens.")
    if sum(count == game.tokens_to_win for count in after.values()) > 1:
        raise InputError(f"Only one player can have {game.tokens_to_win} tokens.")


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
    if was not in (None, player.name) and game.rounds:
        raise InputError("Names stay as they are until the next game.")
    if not 0 <= player.handicap_ms <= MAX_HANDICAP_MS:
        raise InputError(f"A handicap is from 0 to {MAX_HANDICAP_MS} ms.")
    for other in others:
        if other.name.casefold() == player.name.casefold():
            raise InputError(f"{other.name} is playing already. Choose another name.")
        if hours_apart(other.oclock, player.oclock) < MIN_SEAT_GAP_HOURS:
            raise InputError(f"{other.name} sits there already.")
