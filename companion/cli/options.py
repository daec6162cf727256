"""Options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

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
CardFile = Annotated[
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
