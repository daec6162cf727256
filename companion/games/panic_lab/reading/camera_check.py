"""The camera check of a table that has been read: the view, and whether the dice are large enough in it."""

from collections.abc import Sequence

import numpy as np

from calibration.check import CameraCheck, Finding, Level, check_camera
from calibration.lens import Lens
from companion.media.frame import Pixels
from .dice import CLEAR_FRAME_PX, dice_in_reach
from .table import TableReading


def check_table(
    pixels: Pixels,
    reading: TableReading,
    frame_times: Sequence[float] = (),
    lens: Lens | None = None,
    jolts_px: Sequence[float] = (),
    *,
    dice_expected: bool = True,
) -> CameraCheck:
    """Unless `dice_expected`, dice that are not seen may be in a hand, and nothing is made of it."""
    tiles = [place.corners for place in reading.ring if place.tile]
    check = check_camera(pixels, tiles, frame_times, lens, jolts_px)
    if reading.tiles is None or not (reading.dice or dice_expected):
        return check
    side_px = float(np.median([die.side_px for die in reading.dice] or 0))
    limit = dice_in_reach(reading.tiles)
    seen = f"The dice's faces are {side_px:.0f} px across." if side_px else "No die can be read."
    small = bool(limit) and side_px < CLEAR_FRAME_PX
    verdict = "The dice are too small for this camera." if side_px else "The dice may be too small."
    advice = f"{verdict} {limit} Move it closer, or set it to a larger picture." if small else ""
    finding = Finding("dice_size", round(side_px), "px", Level.FAIR if small else Level.GOOD, seen, advice)
    after = 1 + [each.name for each in check.findings].index("room")
    return CameraCheck((*check.findings[:after], finding, *check.findings[after:]))
