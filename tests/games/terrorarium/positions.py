"""Games brought to a chosen position, with plain characters and monsters that tuning does not touch."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from companion.games.terrorarium.rules.board import SPACES
from companion.games.terrorarium.rules.cards import Difficulty
from companion.games.terrorarium.rules.moves import DiceRoll, Done, Draw, Fight
from companion.games.terrorarium.rules.own_cards import parse_cards
from companion.games.terrorarium.rules.reducer import reduce, start
from companion.games.terrorarium.rules.rulebook import IllegalMove
from companion.games.terrorarium.rules.state import Setup

CARDS = parse_cards(
    b"""
    character = [
        { name = "Ana", speed = 2, strength = 3, charisma = 2 },
        { name = "Bo", speed = 3, strength = 2, charisma = 4 },
        { name = "Cy", speed = 1, strength = 1, charisma = 0 },
    ]
    monster = [
        { name = "Grub", strength = 3, appetite = 2, copies = 3 },
        { name = "Ogre", strength = 6, appetite = 1 },
    ]
    event = [{ name = "Quiet", copies = 8, effects = { escapes = -4 } }]
    """,
    "the test cards",
)
NO_NUMBERED_MONSTERS = Difficulty(monsters=(0, 0), equipment=0)


class Game:
    """At the first round's trading, or, with `event=None`, just before its event is drawn.

    Bo, unless placed, stands out of the way on 20 with 9 tourists, so that the game goes on.
    """

    def __init__(self, monsters=(), tourists=(), hands=(), event="quiet", **spaces):
        crowds = {} if "bo" in spaces else {20: 9}
        spaces = {"ana": 7, "bo": 20, **spaces}
        self.state = start(Setup(CARDS, tuple(spaces), "normal", NO_NUMBERED_MONSTERS))
        self.happened = []
        self.roll(*spaces.values())
        crowds.update(tourists)
        held = dict(hands)
        self.change(
            monsters={space: tuple(sorted(names.split())) for space, names in dict(monsters).items()},
            tourists=(0, *(crowds.get(space, 0) for space in SPACES)),
            keepers={
                name: keeper._replace(hand=tuple(sorted(held.get(name, "").split())))
                for name, keeper in self.state.keepers.items()
            },
        )
        if event:
            self.play(Draw(event)).skip_escapes()

    def change(self, **fields):
        self.state = replace(self.state, **fields)
        return self

    def play(self, *moves):
        for move in moves:
            self.state, happened = reduce(self.state, move)
            self.happened += happened
        return self

    def roll(self, *rolls):
        return self.play(*(DiceRoll(roll if isinstance(roll, tuple) else (roll,)) for roll in rolls))

    def skip_escapes(self):
        self.change(effects={**self.state.effects, "escapes": -4})
        return self.roll(1)

    def stay(self):
        return self.play(Done())

    def fight(self, keeper, monster, mine, theirs, *cards):
        return self.play(Fight(keeper, monster, cards)).roll(mine, theirs)

    def finish_round(self):
        """Nobody moves or acts."""
        now = self.state.round
        while self.state.round == now and not self.state.outcome:
            self.play(Done())
        return self

    def quiet_start(self, rune=1):
        """From the start of a later round to its trading."""
        if self.state.step.kind == "rune":
            self.roll(rune)
        return self.play(Draw("quiet")).roll(1)

    @property
    def tourists(self):
        return {space: count for space, count in enumerate(self.state.tourists) if count and space != 20}

    @property
    def monsters(self):
        return {space: " ".join(names) for space, names in self.state.monsters.items()}

    def space(self, keeper):
        return self.state.keepers[keeper].space

    def hand(self, keeper):
        return " ".join(self.state.keepers[keeper].hand)

    def last(self, kind):
        return [happened for happened in self.happened if happened.kind == kind][-1]

    def draws(self):
        """Who the waiting equipment draws are for."""
        return [step.keeper for step in self.state.agenda if step.kind == "equip"]


@contextmanager
def refused(rule, words=None):
    with pytest.raises(IllegalMove, match=words) as refusal:
        yield
    assert refusal.value.rule == rule
