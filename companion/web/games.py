"""The games that the page offers. A new game needs one line here."""

from companion.web.game import GamePage
from companion.web.paniclab.page import PanicLabPage
from companion.web.terrorarium.following import FollowingPage

GAMES: list[type[GamePage]] = [PanicLabPage, FollowingPage]
