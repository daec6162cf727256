"""`companion read`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.choices import Choices
from companion.cli.options import GAME_NAMES, AsJson, CardsOption, HandModels, LensFile, game_named


def read(
    pictures: Annotated[
        list[Path], typer.Argument(metavar="PICTURE...", help="Pictures, or folders of them.", readable=False)
    ],
    game: Annotated[str, typer.Option(metavar="|".join(GAME_NAMES))] = GAME_NAMES[0],
    cards: CardsOption = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Save marked-up pictures here.")] = None,
    lens_file: LensFile = None,
    hand_models: HandModels = None,
    as_json: AsJson = False,
) -> None:
    """Read the table in each picture, and give the answer.

    \b
    Examples:
      companion read table.jpg --out marked
      companion read board.jpg --game terrorarium --json
    """
    from companion.cli.reading import read_pictures

    entry = game_named(game, "--game", {"--cards": cards})
    reporter = entry.reporter(Choices(cards=cards))
    if not read_pictures(pictures, reporter, lens_file, out, as_json=as_json, grey_first=entry.reads_grey):
        raise typer.Exit(1)
