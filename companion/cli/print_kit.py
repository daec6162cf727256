"""`companion print`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import GAME_NAMES, CardsOption, game_named, one_of
from companion.games import Choices


def print_kit(
    game: Annotated[str, typer.Argument(metavar="|".join(GAME_NAMES))],
    out: Annotated[Path, typer.Option(metavar="DIR", help="For kit.pdf and kit.json.")] = Path("kit"),
    paper: Annotated[str, typer.Option(metavar="a4|letter", parser=one_of("a4", "letter"))] = "a4",
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="A name for a Panic Lab player card. Repeat it."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PIECE", help="Print just a spare, such as vent, die:lab or markers. Repeat it."
        ),
    ] = None,
    cards: CardsOption = None,
) -> None:
    """Make a game's kit as a PDF to print.

    \b
    Examples:
      companion print panic-lab --paper letter --name Ana --name Bo
      companion print panic-lab --only vent --only die:shape --out spares
      companion print terrorarium --cards our-cards.toml --only cards --only markers
    """
    from printables.kit import Paper

    entry = game_named(game, "the game", {"--name": names, "--cards": cards})
    print(entry.write_kit(out, Paper(paper), Choices(only or (), names or (), cards)))
