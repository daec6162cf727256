"""Equipment is named wherever it is meant."""

import pytest

from companion.games.terrorarium.rules import words
from companion.games.terrorarium.rules.board import steps_from
from companion.games.terrorarium.rules.moves import Lead, Taunt
from companion.games.terrorarium.web.offers import offer
from tests.games.terrorarium.positions import CARDS, Game


def card_with(word):
    return next(card for card in CARDS.equipment.values() if word in card.effects)


@pytest.mark.parametrize(
    ("word", "move"),
    [
        ("lead-bonus", Lead("ana", 8)),
        ("lead-reach", Lead("ana", next(space for space, steps in steps_from(7).items() if steps == 2))),
        ("taunt-bonus", Taunt("ana", 8, "grub")),
    ],
)
def test_an_action_names_the_card_that_helps(word, move):
    card = card_with(word)
    game = Game(monsters={8: "grub"}, tourists={move.space: 5}, hands={"ana": card.id}).stay()
    assert offer(game.state, move)["detail"].startswith(f"With {card.name}: d6 + ")


@pytest.mark.parametrize(
    ("word", "kind", "worse_by"), [("wins-ties", "roped", 0), ("armour", "cushioned", 2)]
)
def test_an_outcome_names_the_card_that_decided_it(word, kind, worse_by):
    card = card_with(word)
    game = Game(monsters={7: "grub"}, hands={"ana": card.id}).stay()
    game.fight("ana", "grub", 1, 1 + card.effects.get("fight-bonus", 0) + worse_by, card.id)
    assert card.name in words.tell(CARDS, game.last(kind)).text
