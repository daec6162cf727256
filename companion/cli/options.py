"""Options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from companion.games import GameEntry
from companion.games.registry import all_games

GAME_NAMES = list(all_games())
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]
DataFolder = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="The folder of records and replays. Default: your own."),
]
LensFile = Annotated[
    Path | None,
    typer.Option(
        "--lens",
        metavar="FILE|none",
        help="A lens from `companion calibrate`. Default: the stored one, if it fits the picture.",
    ),
]
CardsOption = Annotated[
    Path | None, typer.Option("--cards", metavar="FILE", help="A file of your own Terrorarium cards, to add.")
]


def _use_hand_models(folder: Path | None) -> None:
    if folder:
        from companion.vision.hands.model_files import FOLDER_VARIABLE

        os.environ[FOLDER_VARIABLE] = str(folder)


HandModels = Annotated[
    Path | None,
    typer.Option(
        "--hand-models",
        metavar="DIR",
        callback=_use_hand_models,
        help="A folder with MediaPipe's two hand models. Default: they are fetched once.",
    ),
]


def one_of(*choices: str) -> Callable[[str], str]:
    """Parses a choice without regard to case or the spaces around it."""

    def parse(typed: str) -> str:
        if (choice := typed.strip().casefold()) not in choices:
            raise typer.BadParameter(f"{typed!r} is not one of {', '.join(choices)}.")
        return choice

    return parse


def game_named(typed: str, hint: str, given: dict[str, object]) -> GameEntry:
    """`given` holds the values of the options that only some games take."""
    games = all_games()
    if (game := games.get(typed.strip().casefold())) is None:
        raise typer.BadParameter(f"{typed!r} is not one of {', '.join(games)}.", param_hint=hint)
    if option := next(
        (option for option, value in given.items() if value and option not in game.options), None
    ):
        takers = " and ".join(other.title for other in games.values() if option in other.options)
        raise typer.BadParameter(f"It is only for {takers}.", param_hint=option)
    return game
