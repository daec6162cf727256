"""Pixels as logarithms, in hundredths. A change of light or a shadow then adds the same to each."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.media.frame import Pixels

Levels = NDArray[np.float32]

_BLACK = 8  # added before the logarithm, which would otherwise make much of noise in the dark
_LOGARITHM = (100 * np.log(np.arange(256) + _BLACK)).astype(np.float32)
MIDDLE_GREY = float(_LOGARITHM[128])


def logarithm_of(pixels: cv2.typing.MatLike) -> Levels:
    return np.asarray(cv2.LUT(pixels, _LOGARITHM), np.float32)


def brightness_of(view: Pixels) -> Levels:
    return logarithm_of(view if view.ndim == 2 else cv2.cvtColor(view, cv2.COLOR_BGR2GRAY))


def detail_of(plane: Levels) -> Levels:
    """What is finer than a finger is wide."""
    return np.asarray(plane - cv2.blur(plane, (5, 5)), np.float32)


def smoothing(size: int, sigma: float) -> Levels:
    """The matrix `m` with which `m @ patch @ m.T` is a square patch, blurred."""
    weights = np.exp(-0.5 * np.square((np.arange(size)[:, None] - np.arange(size)) / sigma))
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)
