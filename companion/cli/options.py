"""Options that several commands share."""

from collections.abc import Callable
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]


def one_of(*choices: str) -> Callable[[str], str]:
    """Parses a choice without regard to case or the spaces around it."""

    def parse(typed: str) -> str:
        if (choice := typed.strip().casefold()) not in choices:
            raise typer.BadParameter(f"{typed!r} is not one of {', '.join(choices)}.")
        return choice

    return parse
