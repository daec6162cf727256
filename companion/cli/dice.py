"""`companion dice`."""

import json
import math
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import AsJson
from companion.errors import InputError

_FoundDie = tuple[int | None, tuple[float, float]]


def dice(
    pictures: Annotated[list[Path], typer.Argument(metavar="PICTURE...", help="Pictures or folders.")],
    as_json: AsJson = False,
) -> None:
    """Read pip dice, and the Terrorarium kit's numbered ones.

    A die that is seen but cannot be read shows as "?".

    \b
    Example:
      companion dice roll.jpg
    """
    from companion.cli.reading import refusal_as_json
    from companion.media.pictures import picture_files

    any_refused = False
    for path in picture_files(pictures):
        try:
            found = _read(path)
        except InputError as error:
            any_refused = True
            if as_json:
                print(refusal_as_json(path, error))
            typer.echo(error, err=True)
        else:
            print(_as_json(path, found) if as_json else _in_words(path, found), flush=True)
    raise typer.Exit(int(any_refused))


def _read(path: Path) -> list[_FoundDie]:
    from companion.games.panic_lab.reading.finding import outlined_faces, sure_tiles
    from companion.games.terrorarium.reading.dice import read_kit_dice
    from companion.media.pictures import load_picture
    from companion.vision.dice.pips import read_pip_dice
    from companion.vision.imaging.pyramid import Pyramid

    pixels = load_picture(path)
    numbered = read_kit_dice(pixels)
    # Some of Panic Lab's art is a square with dots. With no tile in view, a match to it is a die after all.
    faces = outlined_faces(Pyramid(pixels))
    printed = [(face.at, face.side_px * 0.6) for face in faces if face.sure] if sure_tiles(faces) else []
    printed += [(die.at, die.side_px) for die in numbered]
    pips = [
        die for die in read_pip_dice(pixels) if all(math.dist(die.at, at) > reach for at, reach in printed)
    ]
    found = [(die.value, die.at) for die in numbered] + [(die.value, die.at) for die in pips]
    return sorted(found, key=lambda die: die[1])


def _as_json(path: Path, found: list[_FoundDie]) -> str:
    listed = [{"value": value, "at": [round(x), round(y)]} for value, (x, y) in found]
    return json.dumps({"file": str(path), "status": "ok", "dice": listed})


def _in_words(path: Path, found: list[_FoundDie]) -> str:
    values = [value for value, _ in found if value is not None]
    shown = " ".join("?" if value is None else str(value) for value, _ in found) or "no dice in view"
    return f"{path}: {shown}" + (f" (total {sum(values)})" if 1 < len(values) == len(found) else "")
