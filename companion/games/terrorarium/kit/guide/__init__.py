"""The kit's pages for reading: the rulebook, the aid, and how to get ready.

Pieces are drawn here without their frames, so that a page left on the table is not read as part of the game.
"""

from companion.games.terrorarium.kit.guide.aid import add_aid
from companion.games.terrorarium.kit.guide.getting_ready import add_getting_ready
from companion.games.terrorarium.kit.guide.rules import add_rules
from companion.games.terrorarium.rules.cards import Cards
from printables.kit import Kit


def add_guide(kit: Kit, cards: Cards) -> None:
    add_rules(kit, cards)
    add_aid(kit, cards)
    add_getting_ready(kit)
