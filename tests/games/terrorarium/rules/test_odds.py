"""The odds agree with the rules on every possible roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from companion.games.terrorarium.rules import odds, words
from companion.games.terrorarium.rules.moves import DiceRoll, Fight, Lead, Taunt
from companion.games.terrorarium.rules.reducer import reduce
from tests.games.terrorarium.positions import CARDS, Game

D6 = range(1, 7)


def outcomes(game, move, replies=True):
    state = game.play(move).state
    found = []
    for mine in product(D6, repeat=state.step.dice):
        after, happened = reduce(state, DiceRoll(mine))
        found += [reduce(after, DiceRoll((theirs,)))[1][0] for theirs in D6] if replies else happened[:1]
    return found


def shares(values):
    return {value: Fraction(count, len(values)) for value, count in Counter(values).items()}


@pytest.mark.parametrize("cards", [(), ("lasso",), ("lasso", "padded-suit"), ("big-net", "zap-stick")])
@pytest.mark.parametrize("team", [{}, {"cy": 7}])
def test_a_fight(cards, team):
    game = Game(monsters={7: "ogre"}, hands={"ana": " ".join(cards)}, event="full-moon", **team).stay()
    fight = Fight("ana", "ogre", cards)
    told = odds.fight_odds(game.state, fight)._asdict()
    result = {"caged": "win", "roped": "win", "tied": "tie", "cushioned": "tie", "knocked-out": "lose"}
    assert shares([result[h.kind] for h in outcomes(game, fight)]) == {k: v for k, v in told.items() if v}


def test_an_even_fight_by_hand():
    assert odds.contest(1, 0) == (Fraction(15, 36), Fraction(6, 36), Fraction(15, 36))


def test_a_taunt():
    game, taunt = Game(monsters={8: "grub"}).stay(), Taunt("ana", 8, "grub")
    assert odds.taunt_odds(game.state, taunt) == Fraction(10, 36)
    assert shares([h.kind for h in outcomes(game, taunt)])["taunted"] == Fraction(10, 36)


def test_a_lead():
    game, lead = Game(tourists={8: 3}).stay(), Lead("ana", 8)
    told = odds.lead_odds(game.state, lead)
    assert told == {1: Fraction(1, 6), 2: Fraction(1, 3), 3: Fraction(1, 2)}
    assert told == shares([h.count for h in outcomes(game, lead, replies=False)])


def test_only_sensible_choices_of_cards_are_offered():
    game = Game(monsters={7: "grub"}, hands={"ana": "big-net fire-hose lasso"}).stay()
    assert [fight.cards for fight in odds.sensible_fights(game.state)] == [
        ("fire-hose",),
        ("big-net", "lasso"),
    ]


def test_why_shows_both_sums():
    game = Game(monsters={7: "ogre"}, hands={"ana": "big-net"}, cy=7, event="nap-time").stay()
    caged = game.fight("ana", "ogre", (1, 2), 4, "big-net").last("caged")
    assert words.tell(CARDS, caged) == ("Ana cages Ogre on 7, 8 to 7!", "fight")
    assert words.working(CARDS, caged) == [
        "Ana: 1 (die) + 2 (die) + 3 (strength) + 2 (Big Net) = 8",
        "Ogre: 4 (die) + 6 (strength) − 3 (Nap Time) = 7",
    ]
