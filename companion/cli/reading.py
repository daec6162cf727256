"""Reads pictures one after another. A bad one does not stop the rest."""

import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from calibration.errors import CalibrationError
from companion.errors import InputError
from companion.games import Reporter
from companion.media.lenses import lens_for
from companion.media.pictures import load_picture, picture_files, save_picture


def read_pictures(
    paths: Sequence[Path],
    report: Reporter,
    lens_file: Path | None,
    out: Path | None,
    *,
    as_json: bool,
    grey_first: bool = False,
) -> bool:
    """Prints a line for each picture, and returns whether all were read."""
    all_read, names = True, set[str]()
    if out:
        out.mkdir(parents=True, exist_ok=True)
    for path in picture_files(paths):
        try:
            pixels = load_picture(path, grey_will_do=grey_first and not out)
            lens = lens_for(lens_file, (pixels.shape[1], pixels.shape[0]))
            found = report(pixels, lens)
            if found.needs_colour:
                found = report(load_picture(path), lens)
        except (InputError, CalibrationError) as error:
            print(refusal_as_json(path, error) if as_json else error, flush=True)
            all_read = False
            continue
        line = json.dumps({"file": str(path), **found.fields}) if as_json else f"{path}: {found.words}"
        print(line, flush=True)
        all_read &= found.fields["status"] == "ok"
        if out:
            save_picture(out / _unused_name(path.stem, names), found.marked())
    return all_read


def refusal_as_json(path: Path, error: Exception) -> str:
    return json.dumps({"file": str(path), "status": "refused", "cause": "file", "reason": str(error)})


def _unused_name(stem: str, names: set[str]) -> str:
    """Two folders may each hold a table.jpg."""
    candidates = (f"{stem}-marked{f'-{number}' if number > 1 else ''}.jpg" for number in count(1))
    name = next(name for name in candidates if name.casefold() not in names)
    names.add(name.casefold())
    return name
