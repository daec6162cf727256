"""Where the commands and the server find this game."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.choices import Choices
from companion.games import GameEntry, Reporter
from . import NAME, TITLE

if TYPE_CHECKING:
    from companion.web.game_page import GamePage
    from printables.kit import Paper


def _write_kit(folder: Path, paper: "Paper", choices: Choices) -> Path:
    from .kit.pages import write_kit
    from .rules.own_cards import load_cards

    cards = load_cards(choices.cards)
    return write_kit(folder, paper, cards, choices.only, calibration=choices.calibration, backs=choices.backs)


def _reporter(choices: Choices) -> Reporter:
    from .reading.report import report
    from .rules.own_cards import load_cards

    return partial(report, cards=load_cards(choices.cards))


def _page() -> "type[GamePage]":
    from .web.following import FollowingPage

    return FollowingPage


ENTRY = GameEntry(NAME, TITLE, _write_kit, _reporter, _page, ["--cards", "--backs"])
