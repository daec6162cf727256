"""`companion print`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.choices import Choices
from companion.cli.options import GAME_NAMES, CardsOption, game_named, one_of


def print_kit(
    game: Annotated[str, typer.Argument(metavar="|".join(GAME_NAMES))],
    out: Annotated[Path, typer.Option(metavar="DIR", help="For kit.pdf and kit.json.")] = Path("kit"),
    paper: Annotated[str, typer.Option(metavar="a4|letter", parser=one_of("a4", "letter"))] = "a4",
    size: Annotated[
        str | None,
        typer.Option(
            metavar="standard|small",
            parser=one_of("standard", "small"),
            help="Panic Lab's tiles: 62 mm, or 45 mm for a small table.",
        ),
    ] = None,
    dice_mm: Annotated[
        int | None,
        typer.Option(
            metavar="16|20|25|30", help="Panic Lab stickers for blank dice of this size, not dice to fold."
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="A name for a Panic Lab player card. Repeat it."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PIECE",
            help="Just essentials, a part such as rules, or a spare such as vent. Repeat it.",
        ),
    ] = None,
    kit_format: Annotated[
        int | None, typer.Option(metavar="N", help="1 for spares that match a Panic Lab kit of format 1.")
    ] = None,
    cards: CardsOption = None,
    backs: Annotated[bool, typer.Option("--backs", help="Add backs for Terrorarium's cards.")] = False,
    calibration: Annotated[
        bool, typer.Option("--calibration", help="Add the sheet that `companion calibrate` needs.")
    ] = False,
) -> None:
    """Make a game's kit as a PDF to print.

    \b
    Examples:
      companion print panic-lab --size small --dice-mm 20 --only essentials
      companion print panic-lab --paper letter --name Ana --name Bo
      companion print panic-lab --only vent --only die:shape --out spares
      companion print terrorarium --cards our-cards.toml --only cards --only markers
    """
    from printables.kit import Paper

    given: dict[str, object] = {
        "--name": names,
        "--cards": cards,
        "--backs": backs,
        "--size": size,
        "--dice-mm": dice_mm,
        "--kit-format": kit_format,
    }
    entry = game_named(game, "the game", given)
    choices = Choices(only or (), names or (), cards, size, dice_mm, kit_format, calibration, backs)
    print(entry.write_kit(out, Paper(paper), choices))
    if advice := entry.advice(choices):
        print(advice, file=sys.stderr)
