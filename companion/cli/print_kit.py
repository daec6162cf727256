"""`companion print`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import CardFile, one_of


def print_kit(
    game: Annotated[
        str, typer.Argument(metavar="panic-lab|terrorarium", parser=one_of("panic-lab", "terrorarium"))
    ],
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
        typer.Option(
            metavar="PIECE", help="Print just a spare, such as vent, die:lab or markers. Repeat it."
        ),
    ] = None,
    cards: CardFile = None,
) -> None:
    """Make a game's kit as a PDF to print.

    \b
    Examples:
      companion print panic-lab --paper letter --name Ana --name Bo
      companion print panic-lab --only vent --only die:shape --out spares
      companion print terrorarium --cards our-cards.toml --only cards --only markers
    """
    if game == "panic-lab" and cards:
        raise typer.BadParameter("Only Terrorarium has cards of your own.", param_hint="--cards")
    if game == "terrorarium" and names:
        raise typer.BadParameter("Only Panic Lab has player cards.", param_hint="--name")
    from printables.kit import Paper

    if game == "panic-lab":
        from companion.paniclab import kit as panic_lab

        print(panic_lab.write_kit(out, Paper(paper), names or (), only or ()))
    else:
        from companion.terrorarium import kit as terrorarium
        from companion.terrorarium.own_cards import load_cards

        print(terrorarium.write_kit(out, Paper(paper), load_cards(cards), only or ()))
