"""The kit's pages for reading: the rulebook, the aid, and how to get ready.

Pieces are drawn here without their frames, so that a page left on the table is not read as part of the game.
"""

from companion.terrorarium.cards import Cards
from companion.terrorarium.guide.aid import add_aid
from companion.terrorarium.guide.getting_ready import add_getting_ready
from companion.terrorarium.guide.rules import add_rules
from printables.kit import Kit


def add_guide(kit: Kit, cards: Cards) -> None:
    add_rules(kit, cards)
    add_aid(kit, cards)
    add_getting_ready(kit)
