"""A small view of the table from above, at the same scale whatever the camera."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.plane import Floats, Plane
from companion.media.frame import Pixels
from companion.vision.imaging import masks

MM_PER_PX = 3.5  # a child's finger is four pixels wide


class Overhead:
    """The part of a box on the table that the steady picture, of `size`, shows."""

    def __init__(self, plane: Plane, box: ArrayLike, size: tuple[int, int]) -> None:
        self.plane, self.size = plane, size
        low, high = np.asarray(box, np.float64)
        places = np.stack(
            np.meshgrid(*(np.arange(a, b, MM_PER_PX) for a, b in zip(low, high, strict=True))), -1
        )
        pixels = plane.to_picture(places)
        shown = masks.of(np.asarray(((pixels >= 1) & (pixels <= np.subtract(size, 2))).all(-1)))
        x, y, width, height = cv2.boundingRect(shown)
        self._origin = places[y, x]
        self.shown: Pixels = shown[y : y + height, x : x + width].copy()
        """255 where the camera sees the table."""
        self._pixels = pixels[y : y + height, x : x + width].astype(np.float32)
        step_px = float(np.median(np.linalg.norm(np.diff(self._pixels[::8], axis=1), axis=2)))
        self.px_per_mm = step_px / MM_PER_PX
        """Of the steady picture."""
        self._map: tuple[Floats | None, NDArray[np.float32]] = None, self._pixels
        """For the warp that was asked for last, which a camera at rest keeps."""

    def from_above(self, grey: Pixels, warp: Floats, shrink: float) -> Pixels:
        """`warp` leads from the steady picture to a frame, and `grey` is that frame, `shrink` times smaller."""
        if self._map[0] is not warp:
            pixels = cv2.perspectiveTransform(self._pixels, warp)
            self._map = warp, np.asarray(((pixels + 0.5) / shrink - 0.5) / 2, np.float32)
        view = cv2.remap(
            cv2.pyrDown(grey), self._map[1], None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(view, np.uint8)

    def from_table(self, places: ArrayLike) -> Floats:
        return np.asarray((np.asarray(places) - self._origin) / MM_PER_PX)

    def from_picture(self, pixels: ArrayLike) -> Floats:
        return self.from_table(self.plane.to_table(pixels))

    def to_picture(self, points: ArrayLike) -> Floats:
        return self.plane.to_picture(np.asarray(points) * MM_PER_PX + self._origin)

    def to_table(self, points: ArrayLike, height: float = 0) -> Floats:
        """Where points of the view lie over the table, if what they show is `height` above it."""
        return self.plane.to_table(self.to_picture(points), height)

    def mask_of(self, outlines: ArrayLike) -> Pixels:
        """255 within outlines (n, corners, 2) that are given in pixels of the picture."""
        mask = np.zeros_like(self.shown)
        for outline in np.rint(self.from_picture(outlines)).astype(np.int32):
            cv2.fillConvexPoly(mask, outline, 255)
        return mask
