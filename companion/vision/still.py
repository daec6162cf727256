"""Arms in a single picture, where the bare table was never seen and has to be guessed."""

import numpy as np

from calibration.plane import Floats
from companion.vision.arms import Arm, find_arms
from companion.vision.backdrop import without_things
from companion.vision.frame import Pixels
from companion.vision.levels import levels_of
from companion.vision.overhead import Overhead

_PAPER_MARGIN_MM = 6
_CROWDED_BREADTH = 3  # of the usual window, since several arms may lie side by side


def arms_in_still(pixels: Pixels, overhead: Overhead, clear: Floats) -> list[Arm]:
    """`clear` are the outlines (n, 4, 2), in the picture, of pieces that nothing lies on."""
    levels = levels_of(overhead.of(pixels))
    guess = np.stack([without_things(plane, _CROWDED_BREADTH) for plane in levels])
    return find_arms(
        levels, np.where(overhead.mask_of(clear, _PAPER_MARGIN_MM), levels, guess), overhead.shown
    )
