"""Where the commands and the server find this game."""

from pathlib import Path
from typing import TYPE_CHECKING

from companion.choices import Choices
from companion.games import GameEntry, Reporter
from . import NAME, TITLE

if TYPE_CHECKING:
    from companion.web.game_page import GamePage
    from printables.kit import Paper


def _write_kit(folder: Path, paper: "Paper", choices: Choices) -> Path:
    from .kit.pages import write_chosen_kit

    return write_chosen_kit(folder, paper, choices)


def _advice(choices: Choices) -> str:
    from .kit.format import Size
    from .kit.order import room_needed

    return room_needed(Size(choices.size or Size.STANDARD))


def _reporter(choices: Choices) -> Reporter:
    from .drawing.report import report

    return report


def _page() -> "type[GamePage]":
    from .web.page import PanicLabPage

    return PanicLabPage


_OPTIONS = ["--name", "--size", "--dice-mm", "--kit-format"]
ENTRY = GameEntry(NAME, TITLE, _write_kit, _reporter, _page, _OPTIONS, _advice, reads_grey=True)
