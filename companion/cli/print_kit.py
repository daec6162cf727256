"""`companion print`."""

from pathlib import Path
from typing import Annotated

import typer


def print_kit(
    game: Annotated[str, typer.Argument(help="panic-lab")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for kit.pdf and kit.json.")] = Path(
        "kit"
    ),
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper in your printer.")] = "a4",
) -> None:
    """Make a game's kit as a PDF to print."""
    from companion.paniclab.kit import write_kit
    from printables.kit import Paper

    print(write_kit(out, Paper(paper)))
