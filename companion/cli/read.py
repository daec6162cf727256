"""`companion read`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.options import AsJson, CardFile, HandModels, LensFile, one_of

if TYPE_CHECKING:
    from companion.cli.reading import Reporter


def read(
    pictures: Annotated[
        list[Path], typer.Argument(metavar="PICTURE...", help="Pictures, or folders of them.", readable=False)
    ],
    game: Annotated[
        str, typer.Option(metavar="panic-lab|terrorarium", parser=one_of("panic-lab", "terrorarium"))
    ] = "panic-lab",
    cards: CardFile = None,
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

    if not read_pictures(pictures, _reporter(game, cards), lens_file, out, as_json=as_json):
        raise typer.Exit(1)


def _reporter(game: str, cards: Path | None) -> "Reporter":
    if game == "panic-lab":
        if cards:
            raise typer.BadParameter("Only Terrorarium has cards of your own.", param_hint="--cards")
        from companion.paniclab.camera import report as panic_lab

        return panic_lab.report
    from companion.terrorarium.camera import report as terrorarium
    from companion.terrorarium.own_cards import load_cards

    return partial(terrorarium.report, cards=load_cards(cards))
