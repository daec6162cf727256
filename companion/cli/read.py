"""`companion read`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import AsJson, LensFile, one_of


def read(
    pictures: Annotated[
        list[Path], typer.Argument(metavar="PICTURE...", help="Pictures, or folders of them.", readable=False)
    ],
    game: Annotated[str, typer.Option(metavar="panic-lab", parser=one_of("panic-lab"))] = "panic-lab",
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Save marked-up pictures here.")] = None,
    lens_file: LensFile = None,
    as_json: AsJson = False,
) -> None:
    """Read the table in each picture, and give the answer.

    \b
    Example:
      companion read table.jpg --out marked
    """
    from companion.cli.reading import read_pictures
    from companion.paniclab.report import report

    if not read_pictures(pictures, report, lens_file, out, as_json=as_json):
        raise typer.Exit(1)
