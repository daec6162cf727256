"""One picture from a camera, with its time."""

from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""A picture, upright as a viewer shows it: height × width × 3 in BGR order, or height × width for grey."""

Point = tuple[float, float]


class Planes(NamedTuple):
    """A picture as video decoders give it: brightness from 16 to 235, and colour at half the size."""

    luma: Pixels
    blue: Pixels
    red: Pixels

    @classmethod
    def of(cls, pixels: Pixels) -> Self:
        """An odd last row or column is left out."""
        height, width = (side - side % 2 for side in pixels.shape[:2])
        bgr = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)
        stacked = np.asarray(cv2.cvtColor(bgr[:height, :width], cv2.COLOR_BGR2YUV_I420), np.uint8)
        return cls(stacked[:height], *stacked[height:].reshape(2, height // 2, width // 2))

    def stacked(self) -> Pixels:
        """As OpenCV and FFmpeg lay out I420."""
        return np.concatenate(self, axis=None).reshape(-1, self.luma.shape[1])

    def as_bgr(self) -> Pixels:
        return np.asarray(cv2.cvtColor(self.stacked(), cv2.COLOR_YUV2BGR_I420), np.uint8)

    def resized(self, width: int, height: int) -> "Planes":
        """Both are even."""
        sizes = (width, height), (width // 2, height // 2), (width // 2, height // 2)
        resized = (cv2.resize(plane, size) for plane, size in zip(self, sizes, strict=True))
        return Planes(*(np.asarray(plane, np.uint8) for plane in resized))


class Frame:
    """It is made from `pixels` or from `Planes`, and works out the other when that is first asked for."""

    def __init__(self, pixels: Pixels | Planes, time: float, frozen_since: float | None = None) -> None:
        self.source = pixels
        self.time = time
        """Seconds from the start of the video or stream, from the frame's own timestamp."""
        self.frozen_since = frozen_since
        """Set if the frames since then only repeated the one of that time."""
        self.overrun = False
        """The frames before it were thrown away, since the laptop had fallen too far behind."""

    @cached_property
    def pixels(self) -> Pixels:
        return self.source.as_bgr() if isinstance(self.source, Planes) else self.source

    @cached_property
    def planes(self) -> Planes:
        return self.source if isinstance(self.source, Planes) else Planes.of(self.source)

    @property
    def size(self) -> tuple[int, int]:
        """Width and height, in pixels."""
        height, width = (self.source.luma if isinstance(self.source, Planes) else self.source).shape[:2]
        return width, height

    def at(self, time: float, frozen_since: float | None = None) -> "Frame":
        """The same picture on another clock."""
        frame = copy(self)
        frame.time, frame.frozen_since = time, frozen_since
        return frame
