"""Where the commands and the server find this game."""

from pathlib import Path
from typing import TYPE_CHECKING

from companion.games import Choices, GameEntry, Reporter
from . import NAME, TITLE

if TYPE_CHECKING:
    from companion.web.game_page import GamePage
    from printables.kit import Paper


def _write_kit(folder: Path, paper: "Paper", choices: Choices) -> Path:
    from .kit.pages import write_kit

    return write_kit(folder, paper, choices.names, choices.only)


def _reporter(choices: Choices) -> Reporter:
    from .reading.report import report

    return report


def _page() -> "type[GamePage]":
    from .web.page import PanicLabPage

    return PanicLabPage


ENTRY = GameEntry(NAME, TITLE, _write_kit, _reporter, _page, ["--name"])
