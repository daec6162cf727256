"""The games that the page offers. A new game needs one line here."""

from companion.web.game import GamePage

GAMES: list[type[GamePage]] = []
