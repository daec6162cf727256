"""The Python API of Terrorarium."""

from companion.games.terrorarium.kit.pages import write_kit
from companion.games.terrorarium.reading.table import read_table
from companion.games.terrorarium.rules.moves import move_from_json, move_to_json
from companion.games.terrorarium.rules.own_cards import load_cards
from companion.games.terrorarium.rules.reducer import legal_moves, reduce, replay, start
from companion.games.terrorarium.rules.rulebook import IllegalMove
from companion.games.terrorarium.rules.state import Setup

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
