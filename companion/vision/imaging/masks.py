"""Masks: pictures that are 0 or 255, which OpenCV and the bitwise operators both take."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.media.frame import Pixels


def of(flags: NDArray[np.bool_]) -> Pixels:
    return np.negative(flags.view(np.uint8))


def above(levels: MatLike, floor: MatLike | float) -> Pixels:
    return of(np.greater(levels, floor))


def grown(mask: Pixels, by_px: int) -> Pixels:
    return np.asarray(cv2.dilate(mask, np.ones((2 * by_px + 1, 2 * by_px + 1), np.uint8)), np.uint8)


def shrunk(mask: Pixels, by_px: int) -> Pixels:
    return np.asarray(cv2.erode(mask, np.ones((2 * by_px + 1, 2 * by_px + 1), np.uint8)), np.uint8)


def majority(mask: Pixels, window_px: int) -> Pixels:
    return above(cv2.blur(mask, (window_px, window_px)), 127)


def parts(mask: Pixels) -> list[NDArray[np.int32]]:
    """The outline of each connected part."""
    return [
        np.asarray(part) for part in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    ]
