"""The app's own dice and shuffles."""

from random import Random

from .moves import DiceRoll, Draw
from .state import State


def by_chance(state: State, random: Random) -> DiceRoll | Draw | None:
    """The roll or draw that the game waits for, or None if it waits for a choice."""
    step = state.step
    if step.sides:
        return DiceRoll(tuple([random.randint(1, step.sides) for _ in range(step.dice)]))
    return Draw(random.choice(state.decks[step.deck])) if step.deck else None
