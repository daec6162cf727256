"""`companion check`."""

import json
from typing import Annotated

import typer

from companion.cli.options import AsJson, LensFile


def check(
    source: Annotated[
        str,
        typer.Argument(
            metavar="[PICTURE|VIDEO|CAMERA]", help="A file, a webcam's number or a stream's address."
        ),
    ] = "0",
    lens_file: LensFile = None,
    as_json: AsJson = False,
) -> None:
    """Say how well a camera sees the table, and what to change.

    Lay out the Panic Lab tiles and dice first. A video or a camera is watched for three seconds.

    \b
    Examples:
      companion check 0
      companion check table.jpg --json
    """
    from companion.games.panic_lab.reading.camera_check import check_table
    from companion.games.panic_lab.reading.table import read_table
    from companion.media.glimpse import glimpse
    from companion.media.lenses import lens_for

    seen = glimpse(source)
    height, width = seen.pictures[0].shape[:2]
    lens = lens_for(lens_file, (width, height))
    views = [(pixels, read_table(pixels, lens, hands=False)) for pixels in seen.pictures]
    pixels, reading = max(
        views, key=lambda view: (sum(bool(at.tile) for at in view[1].ring), len(view[1].dice))
    )
    tiles = [place for place in reading.ring if place.tile]
    result = check_table(pixels, reading, seen.frame_times, lens, seen.jolts_px)
    if as_json:
        print(json.dumps({"size": [width, height], "tiles": len(tiles), **result.to_json()}))
        return
    print(f"The picture is {width}×{height}. Tiles read: {len(tiles)}.")
    for finding in result.findings:
        print(f"  {finding.level:<5} {finding.summary}")
    print(*(result.advice or ["All is well."]), sep="\n")
