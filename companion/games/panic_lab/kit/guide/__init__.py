"""The kit's pages for reading: the rules, a worked chase, and how to get ready."""

from printables.kit import Kit
from .example import add_example_page
from .getting_ready import add_getting_ready_page
from .how_to_play import add_rules_page


def add_guide(kit: Kit) -> None:
    add_rules_page(kit)
    add_example_page(kit)
    add_getting_ready_page(kit)
