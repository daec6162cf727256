"""Steps that run by themselves, results that are told instead of rolled, and the list of what to move."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from companion.games.terrorarium.rules import odds
from companion.games.terrorarium.rules.bots.players import RandomBot
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.rules.chance import by_chance
from companion.games.terrorarium.rules.chores import chores
from companion.games.terrorarium.rules.helping import forced_move
from companion.games.terrorarium.rules.moves import DiceRoll, Fight, Tell, Walk, move_from_json, move_to_json
from companion.games.terrorarium.rules.reducer import reduce, start
from companion.games.terrorarium.rules.rulebook import IllegalMove
from companion.games.terrorarium.rules.state import Setup
from tests.games.terrorarium.positions import Game


def states_of_a_weekend(seed):
    random, cards = Random(seed), standard_cards()
    state = start(Setup.of(cards, tuple(random.sample(list(cards.characters), 3)), days=3))
    while not state.outcome:
        yield state
        state, _ = reduce(state, by_chance(state, random) or RandomBot(random).choose(state))


def after_every_throw(state):
    for values in product(range(1, 7), repeat=state.step.dice):
        after, _ = reduce(state, DiceRoll(values))
        if after.step.kind.endswith("-reply"):
            yield from after_every_throw(after)
        else:
            yield after


@pytest.mark.parametrize("seed", range(8))
def test_a_told_result_does_what_the_dice_would_and_is_as_likely(seed):
    waiting = [state for state in states_of_a_weekend(seed) if odds.action_under_way(state)]
    assert waiting
    for state in waiting:
        told = Counter()
        for result, chance in odds.results(state, odds.action_under_way(state)).items():
            told[repr(reduce(state, move_from_json(move_to_json(Tell(result))))[0])] += chance
        thrown = Counter(map(repr, after_every_throw(state)))
        assert told == {after: Fraction(ways, thrown.total()) for after, ways in thrown.items()}


def test_a_result_that_the_dice_cannot_give_is_refused():
    fight = Game(monsters={7: "ogre"}, cy=7, ana=1).stay().play(Fight("cy", "ogre"))
    for game in (fight, Game(event=None)):
        with pytest.raises(IllegalMove):
            game.play(Tell(1))


def test_only_a_step_with_no_choice_is_forced():
    assert forced_move(Game().state) is None
    assert forced_move(Game(monsters={7: "grub"}, bo=17).stay().state) == Fight("ana", "grub")
    assert forced_move(Game(monsters={7: "grub ogre"}, bo=17).stay().state) is None


def test_the_list_has_where_pieces_end_up_and_not_how_they_got_there():
    game = Game(monsters={3: "grub", 8: "grub"}, tourists={1: 4})
    before = game.state
    game.play(Walk("ana", 8)).stay().fight("ana", "grub", 6, 1)
    assert [chore.text for chore in chores(before, game.state, with_cards=False)][:2] == [
        "Take Grub off 8",
        "Ana: 7 → 8",
    ]
    assert [chore.text for chore in chores(game.state, before, with_cards=False)][:2] == [
        "Put Grub on 8",
        "Ana: 8 → 7",
    ]
    assert chores(before, before, with_cards=True) == []
