"""`companion calibrate`."""

import json
import mimetypes
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from calibration.errors import CalibrationError
from companion.cli.options import AsJson


def calibrate(
    files: Annotated[list[Path], typer.Argument(metavar="PICTURE...", help="Pictures, folders or a video.")],
    chessboard: Annotated[
        str | None,
        typer.Option(metavar="9x6", help="Look for a plain chessboard with this many inner corners."),
    ] = None,
    square_mm: Annotated[
        float, typer.Option(metavar="MM", help="The side of the chessboard's squares.")
    ] = 25,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the lens here, and leave the stored one alone.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure a lens from views of the kit's calibration sheet.

    It is optional, and helps a wide lens that bends straight lines. From then on, the stored lens is used
    for every picture of the same size.

    \b
    Examples:
      companion calibrate sheet.mp4
      companion calibrate photos --chessboard 9x6 --out webcam.json
    """
    from calibration.targets import Chessboard, KitSheet
    from companion.media.calibrating import calibrate_from_files
    from companion.media.lenses import stored_lens_file

    try:
        target = KitSheet() if chessboard is None else Chessboard.parse(chessboard, square_mm)
    except CalibrationError as error:
        raise typer.BadParameter(str(error)) from None
    if out and (mimetypes.guess_type(out)[0] or "").startswith(("image/", "video/")):
        raise typer.BadParameter(f"--out would overwrite {out}. Give it a name such as lens.json.")
    notice = partial(typer.echo, err=True)
    result = calibrate_from_files(files, target, notice)
    lens, file = result.lens, out or stored_lens_file()
    lens.save(file)
    if result.warning:
        notice(result.warning)
    if as_json:
        figures = {"focal_px": round(lens.focal_px, 2), "rms_px": round(result.rms_px, 3)}
        print(
            json.dumps({**figures, "pictures_used": result.views_used, "size": lens.size, "file": str(file)})
        )
        return
    print(f"The focal length is {lens.focal_px:.1f} px at {lens.size[0]}×{lens.size[1]}.")
    print(f"It fits {result.views_used} pictures to within {result.rms_px:.2f} px. The lens is in {file}.")
