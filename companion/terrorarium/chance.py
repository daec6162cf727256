"""The app's own dice and shuffles."""

from random import Random

from companion.terrorarium.moves import Draw, Roll
from companion.terrorarium.state import State


def by_chance(state: State, random: Random) -> Roll | Draw | None:
    """The roll or draw that the game waits for, or None if it waits for a choice."""
    step = state.step
    if step.sides:
        return Roll(tuple([random.randint(1, step.sides) for _ in range(step.dice)]))
    return Draw(random.choice(state.decks[step.deck])) if step.deck else None
