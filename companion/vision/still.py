"""Arms in a single picture, where there is no bare table to compare with: they are what is unlike the rest."""

import numpy as np

from calibration.plane import Floats
from companion.vision import masks
from companion.vision.arms import Arm, Scene
from companion.vision.backdrop import unlike_the_table
from companion.vision.frame import Pixels
from companion.vision.overhead import Overhead
from companion.vision.tangles import find_arms

_PAPER_MARGIN_MM = 6


def arms_in_still(pixels: Pixels, overhead: Overhead, clear: Floats, hidden: Floats) -> list[Arm]:
    """The arms over `hidden` pieces. Those and the `clear` ones are outlines (n, 4, 2) in the picture."""
    covering, paper = overhead.mask_of(hidden), overhead.mask_of(clear, _PAPER_MARGIN_MM)
    solid = unlike_the_table(overhead.of(pixels), overhead.shown & ~paper) & ~paper
    unsure = overhead.mask_of(hidden, _PAPER_MARGIN_MM) & ~solid
    age = np.full(solid.shape, -1, np.float32)
    scene = Scene(solid, np.zeros_like(solid), unsure, overhead.shown, covering, age)
    return [arm for arm in find_arms(scene, masks.grown(covering, 6)) if arm.reaches_edge]
