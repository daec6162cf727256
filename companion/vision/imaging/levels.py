"""Pixels as logarithms, in hundredths. A change of light or a shadow then adds the same to each."""

import cv2
import numpy as np
from numpy.typing import NDArray

Levels = NDArray[np.float32]

_BLACK = 8  # added before the logarithm, which would otherwise make much of noise in the dark
_LOGARITHM = (100 * np.log(np.maximum(np.arange(256) - 16, 0) * 255 / 219 + _BLACK)).astype(np.float32)
_MIDDLE_GREY = float(_LOGARITHM[126])
MIN_CHANGE = 7.0  # guessed: noise, compression and a flickering lamp change a pixel of middle grey by less
_DARK_NOISE = 0.085  # guessed: noise grows by this for each level by which a pixel is darker


def logarithm_of(pixels: cv2.typing.MatLike) -> Levels:
    """Of luma, which runs from 16 to 235."""
    return np.asarray(cv2.LUT(pixels, _LOGARITHM), np.float32)


def noise_in(brightness: Levels) -> Levels:
    """By how much each pixel may change with nothing happening."""
    return np.asarray(MIN_CHANGE + _DARK_NOISE * np.maximum(_MIDDLE_GREY - brightness, 0), np.float32)


def detail_of(plane: Levels) -> Levels:
    """What is finer than a finger is wide."""
    return np.asarray(plane - cv2.blur(plane, (5, 5)), np.float32)


def smoothing(size: int, sigma: float) -> Levels:
    """The matrix `m` with which `m @ patch @ m.T` is a square patch, blurred."""
    weights = np.exp(-0.5 * np.square((np.arange(size)[:, None] - np.arange(size)) / sigma))
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)
