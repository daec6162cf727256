"""The one list of games. Commands and pages ask it, and never branch on a game's name."""

from importlib import import_module

from companion.games import GameEntry

PACKAGES = ["companion.games.panic_lab", "companion.games.terrorarium"]
"""Each has a module `entry` with an `ENTRY`. The first is the default game."""


def all_games() -> dict[str, GameEntry]:
    entries = (import_module(f"{package}.entry").ENTRY for package in PACKAGES)
    return {entry.name: entry for entry in entries}
