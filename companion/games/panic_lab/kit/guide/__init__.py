"""The kit's pages for reading: the rules, a worked chase, and how to get ready."""

from companion.games.panic_lab.kit.guide.example import add_example_page
from companion.games.panic_lab.kit.guide.getting_ready import add_getting_ready_page
from companion.games.panic_lab.kit.guide.how_to_play import add_rules_page
from printables.kit import Kit


def add_guide(kit: Kit) -> None:
    add_rules_page(kit)
    add_example_page(kit)
    add_getting_ready_page(kit)
