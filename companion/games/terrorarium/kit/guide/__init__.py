"""The kit's pages for reading: the rulebook, the aid, and how to get ready.

Pieces are drawn here without their frames, so that a page left on the table is not read as part of the game.
"""

from printables.kit import Kit
from ...rules.cards import Cards
from .aid import add_aid
from .getting_ready import add_getting_ready
from .rules import add_rules


def add_guide(kit: Kit, cards: Cards) -> None:
    add_rules(kit, cards)
    add_aid(kit, cards)
    add_getting_ready(kit)
