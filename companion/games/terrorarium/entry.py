"""Where the commands and the server find this game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.games import Choices, GameEntry, Reporter
from companion.games.terrorarium import NAME, TITLE

if TYPE_CHECKING:
    from companion.web.game_page import GamePage
    from printables.kit import Paper


def _write_kit(folder: Path, paper: "Paper", choices: Choices) -> Path:
    from companion.games.terrorarium.kit.pages import write_kit
    from companion.games.terrorarium.rules.own_cards import load_cards

    return write_kit(folder, paper, load_cards(choices.cards), choices.only)


def _reporter(choices: Choices) -> Reporter:
    from companion.games.terrorarium.reading.report import report
    from companion.games.terrorarium.rules.own_cards import load_cards

    return partial(report, cards=load_cards(choices.cards))


def _page() -> "type[GamePage]":
    from companion.games.terrorarium.web.following import FollowingPage

    return FollowingPage


ENTRY = GameEntry(NAME, TITLE, _write_kit, _reporter, _page, ["--cards"])
