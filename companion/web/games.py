"""The games that the page offers. A new game needs one line here."""

from companion.web.game import GamePage
from companion.web.terrorarium.page import TerrorariumPage

GAMES: list[type[GamePage]] = [TerrorariumPage]
