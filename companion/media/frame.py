"""One picture from a camera, with its time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""A picture, upright as a viewer shows it: height × width × 3 in BGR order, or height × width for grey."""

Point = tuple[float, float]


@dataclass(frozen=True)
class Frame:
    pixels: Pixels
    time: float
    """Seconds from the start of the video or stream, from the frame's own timestamp."""
    frozen_since: float | None = None
    """Set if the frames since then only repeated the one of that time."""

    @property
    def size(self) -> tuple[int, int]:
        """Width and height, in pixels."""
        return self.pixels.shape[1], self.pixels.shape[0]
