"""`companion print`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import one_of


def print_kit(
    game: Annotated[str, typer.Argument(metavar="panic-lab", parser=one_of("panic-lab"))],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for kit.pdf and kit.json.")] = Path(
        "kit"
    ),
    paper: Annotated[
        str,
        typer.Option(metavar="a4|letter", parser=one_of("a4", "letter"), help="The paper in your printer."),
    ] = "a4",
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="A name for a Panic Lab player card. Repeat it."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PIECE", help="Print just a spare, such as vent, die:lab or tokens. Repeat it."),
    ] = None,
) -> None:
    """Make a game's kit as a PDF to print.

    \b
    Examples:
      companion print panic-lab --paper letter --name Ana --name Bo
      companion print panic-lab --only vent --only die:shape --out spares
    """
    from companion.paniclab.kit import write_kit
    from printables.kit import Paper

    print(write_kit(out, Paper(paper), names or (), only or ()))
