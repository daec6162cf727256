"""The Python API of Terrorarium."""

from companion.terrorarium.camera.reading import read_table
from companion.terrorarium.kit import write_kit
from companion.terrorarium.moves import move_from_json, move_to_json
from companion.terrorarium.own_cards import load_cards
from companion.terrorarium.rulebook import IllegalMove
from companion.terrorarium.rules import legal_moves, reduce, replay, start
from companion.terrorarium.state import Setup

__all__ = [
    "IllegalMove",
    "Setup",
    "legal_moves",
    "load_cards",
    "move_from_json",
    "move_to_json",
    "read_table",
    "reduce",
    "replay",
    "start",
    "write_kit",
]
