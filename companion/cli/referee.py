"""`companion referee`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import AsJson, HandModels, LensFile
from companion.errors import InputError

_SPEEDS = (0.01, 100)  # phones slow down by 32 at most


def _speed(typed: str) -> float:
    with suppress(ValueError):
        if _SPEEDS[0] <= (speed := float(typed.replace(",", "."))) <= _SPEEDS[1]:
            return speed
    raise typer.BadParameter(f"{typed!r} is not a number from {_SPEEDS[0]} to {_SPEEDS[1]}.")


def referee(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", readable=False)],
    seats: Annotated[
        list[str] | None,
        typer.Option(
            "--seat", metavar="NAME=OCLOCK", help="Who sits where: 12 is the picture's top. Repeat it."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save a summary page, pictures and clips here.")
    ] = None,
    stages: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save a picture of each stage of seeing hands, 5 a second."),
    ] = None,
    speed: Annotated[
        float | None,
        typer.Option(
            metavar="FACTOR",
            parser=_speed,
            help="How fast the film plays, if it was slowed or sped up: 0.25 for a quarter.",
        ),
    ] = None,
    lens_file: LensFile = None,
    hand_models: HandModels = None,
    as_json: AsJson = False,
) -> None:
    """Rule on every round of a filmed game of Panic Lab.

    \b
    Example:
      companion referee game.mp4 --seat Ana=9 --seat Bo=4.5 --out verdicts
    """
    from companion.cli.refereeing import print_match, referee_video
    from companion.games.panic_lab.rules.seats import parse_seats
    from companion.media.lenses import lens_for
    from companion.media.videos import Video

    seated = parse_seats(seats or ())
    source = Video(video, speed)
    match = referee_video(source, seated, lens_for(lens_file, source.size), out, stages)
    if as_json:
        print(json.dumps({**match.to_json(), **({"warning": source.warning} if source.warning else {})}))
    elif match.rounds:
        print_match(match)
    if match.reason:
        raise InputError(match.reason)
