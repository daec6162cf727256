"""What the companion can do for the players: the steps with no choice in them."""

from collections.abc import Iterator
from enum import StrEnum
from random import Random

from . import odds, sums
from .chance import by_chance
from .moves import Concede, DiceRoll, Done, Fight, Move, Tell
from .reducer import legal_moves, reduce
from .state import State

_DECIDING_ROLLS = ("escapes", "lead", "taunt-reply", "bout-reply")  # what is rolled next depends on these


class Help(StrEnum):
    """At every level it makes the moves that are forced."""

    ALL = "all"
    """It rolls and deals."""
    CARDS = "cards"
    """It deals, and the players roll."""
    NONE = "none"


def forced_move(state: State) -> Move | None:
    """The only sensible thing to do, apart from giving up. Dice that cannot matter need no roll."""
    if (action := odds.action_under_way(state)) and len(results := odds.results(state, action)) == 1:
        return Tell(*results)
    if state.outcome or state.step.sides or state.step.deck:
        return None
    if state.step.kind == "trade":
        waiting = (name for name in state.on_board() if name not in state.moved)
        stuck = state.phase == "move" and all(len(sums.walkable(state, name)) == 1 for name in waiting)
        return Done() if stuck else None
    legal = [move for move in legal_moves(state) if not isinstance(move, Concede)]
    if not all(isinstance(move, Fight) for move in legal):
        return legal[0] if len(legal) == 1 else None
    by_space: dict[int, list[Fight]] = {}
    for fight in odds.sensible_fights(state):
        by_space.setdefault(state.keepers[fight.keeper].space, []).append(fight)
    return next((fights[0] for fights in by_space.values() if len(fights) == 1), None)


def helpful_move(state: State, help_: Help, random: Random) -> Move | None:
    if help_ is Help.ALL or (help_ is Help.CARDS and state.step.deck):
        return by_chance(state, random) or forced_move(state)
    return forced_move(state)


def rolls_in_a_row(state: State, help_: Help, randoms: Iterator[Random]) -> list[State]:
    """The game at the awaited roll, and at those after it that need neither its result nor the players' word.

    Only their steps and phases hold: the dice between them are made up.
    `randoms` gives the chance for each move from here on, so that the cards which are dealt between are the true ones.
    """
    rolls: list[State] = []
    for random in randoms:
        step = state.step
        if step.sides:
            rolls.append(state)
        move = DiceRoll((1,) * step.dice) if step.sides else by_chance(state, random)
        if move is None or step.kind in _DECIDING_ROLLS or (step.deck and help_ is Help.NONE):
            break
        state, _ = reduce(state, move)
    return rolls
