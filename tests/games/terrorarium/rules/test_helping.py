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
from companion.games.terrorarium.rules.chores import chores, shifts
from companion.games.terrorarium.rules.helping import forced_move
from companion.games.terrorarium.rules.moves import DiceRoll, Fight, Tell, Walk, move_from_json, move_to_json
from companion.games.terrorarium.rules.reducer import reduce, start
from companion.games.terrorarium.rules.rulebook import IllegalMove
from companion.games.terrorarium.rules.state import Happened, Setup
from tests.games.terrorarium.positions import CARDS, Game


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


def listed(happenings, undone=False):
    return chores(CARDS, shifts(happenings, with_cards=False, undone=undone))


def test_the_list_has_each_move_in_its_order_and_backwards_for_an_undo():
    game = Game(monsters={3: "grub", 8: "grub"}, tourists={1: 4})
    game.happened.clear()
    game.play(Walk("ana", 8)).stay().fight("ana", "grub", 6, 1)
    assert [each.text for each in listed(game.happened)][:2] == ["Ana: 7 → 8", "Take Grub off 8"]
    assert [each.text for each in listed(game.happened, True)][-2:] == ["Put Grub on 8", "Ana: 8 → 7"]


def test_tourists_who_are_eaten_here_and_arrive_there_get_no_arrow():
    meals = [Happened("ate", card="grub", space=5, count=count) for count in (2, 1)]
    assert [each[1:] for each in listed([*meals, Happened("arrived", to=9, count=3)])] == [
        ("Take 3 tourists off 5", ()),
        ("Put 3 tourists on 9", ()),
    ]


def test_a_crowd_that_scatters_is_one_line():
    runs = [Happened("strayed", space=1, to=to, count=1) for to in (2, 5, 6)]
    assert listed(runs) == [("tourists:1", "1 tourist each: 1 → 2, 5, 6", ((1, 2), (1, 5), (1, 6)))]
    assert listed(runs, True)[0].text == "1 tourist each: 6, 5, 2 → 1"
