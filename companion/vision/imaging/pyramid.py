"""A grey picture at every halving of its size, for sampling without aliasing."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.media.frame import Pixels


class Pyramid:
    """Pixel (x, y) of level n lies at (x, y) × 2ⁿ in the picture. Levels are made when first asked for."""

    def __init__(self, pixels: Pixels) -> None:
        grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
        self._levels = [np.asarray(grey, np.uint8)]
        self.size = (grey.shape[1], grey.shape[0])

    @classmethod
    def around(cls, pixels: Pixels, points: NDArray[np.floating], margin_px: float) -> "Pyramid":
        """Black but for the box around some points (n, 2), which saves turning a whole frame grey."""
        low, high = (
            np.clip(edge, 0, pixels.shape[1::-1]).astype(int)
            for edge in (points.min(0) - margin_px, points.max(0) + margin_px)
        )
        grey, box = np.zeros(pixels.shape[:2], np.uint8), np.s_[low[1] : high[1], low[0] : high[0]]
        if (high > low).all():
            grey[box] = cls(pixels[box])[0]
        return cls(grey)

    def __getitem__(self, level: int) -> Pixels:
        while len(self._levels) <= level:
            self._levels.append(np.asarray(cv2.pyrDown(self._levels[-1]), np.uint8))
        return self._levels[level]

    def sample(self, x: NDArray[np.floating], y: NDArray[np.floating], level: int) -> Pixels:
        """The picture at places given in full-size pixels."""
        x32, y32 = (np.asarray(axis * 0.5**level, np.float32) for axis in (x, y))
        return np.asarray(
            cv2.remap(self[level], x32, y32, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.uint8
        )


def level_for(step_px: float) -> int:
    """The level at which samples `step_px` apart are one to two pixels apart."""
    return max(0, int(math.log2(max(step_px, 1e-3) * 1.1)))
