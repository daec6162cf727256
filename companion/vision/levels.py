"""A picture as brightness, blueness and redness, all logarithms in hundredths.

A change of light then adds the same to every pixel, and a shadow lowers brightness alone.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.frame import Pixels

Levels = NDArray[np.float32]

_BLACK = 8  # added before the logarithm, which would otherwise make much of noise in the dark
_LOGARITHM = (100 * np.log(np.arange(256) + _BLACK)).astype(np.float32)
MIDDLE_GREY = float(_LOGARITHM[128])


def logarithm_of(pixels: cv2.typing.MatLike) -> Levels:
    return np.asarray(cv2.LUT(pixels, _LOGARITHM), np.float32)


def brightness_of(view: Pixels) -> Levels:
    return logarithm_of(view if view.ndim == 2 else cv2.cvtColor(view, cv2.COLOR_BGR2GRAY))


def levels_of(view: Pixels, brightness: Levels | None = None) -> Levels:
    """All three, as (3, height, width)."""
    blue, green, red = (cv2.LUT(plane, _LOGARITHM) for plane in cv2.split(view))
    levels = np.empty((3, *green.shape), np.float32)
    levels[0] = brightness_of(view) if brightness is None else brightness
    cv2.subtract(blue, green, levels[1])
    cv2.subtract(red, green, levels[2])
    return levels


def detail_of(plane: Levels) -> Levels:
    """What is finer than a finger is wide."""
    return np.asarray(plane - cv2.blur(plane, (5, 5)), np.float32)
