"""The table cut out of a frame, and a small view of it from above at the same scale whatever the camera."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats, Plane
from companion.media.frame import Pixels
from companion.vision.imaging import masks

MM_PER_PX = 3.5  # a child's finger is four pixels wide
_CUT_OUT_MM_PER_PX = 1.3  # the landmark network's own crop is about this fine
_WORTH_SHRINKING = 0.78  # shrinking by less than this costs more time than it saves memory


class Overhead:
    """The part of a box on the table that a picture of `size` shows."""

    def __init__(self, plane: Plane, box: ArrayLike, size: tuple[int, int]) -> None:
        self.plane = plane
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
        pixels = pixels[y : y + height, x : x + width]
        step_px = float(np.median(np.linalg.norm(np.diff(pixels[::8], axis=1), axis=2)))
        inside = pixels[self.shown > 0]
        self._first, last = np.clip([inside.min(0) - 2, inside.max(0) + 3], 0, size).astype(int)
        self._box = np.s_[self._first[1] : last[1], self._first[0] : last[0]]
        shrink = MM_PER_PX / _CUT_OUT_MM_PER_PX / step_px
        shrink = shrink if shrink < _WORTH_SHRINKING else 1
        self._cut_out_size = np.rint((last - self._first) * shrink).astype(int)
        self._shrink = self._cut_out_size / (last - self._first)
        self._map = (((pixels - self._first + 0.5) * self._shrink) / 2 - 0.5).astype(np.float32)

    def cut_out(self, pixels: Pixels) -> Pixels:
        """The part of a frame that shows the box, in BGR, and no finer than hands need."""
        picture = cv2.resize(pixels[self._box], self._cut_out_size.tolist())
        return np.asarray(
            picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR), np.uint8
        )

    def from_above(self, cut_out: Pixels) -> Pixels:
        """The view, in grey."""
        halved = cv2.resize(
            cv2.cvtColor(cut_out, cv2.COLOR_BGR2GRAY), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
        )
        return np.asarray(
            cv2.remap(halved, self._map, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.uint8
        )

    def to_cut_out(self, places: ArrayLike) -> Floats:
        return np.asarray((self.plane.to_picture(places) - self._first + 0.5) * self._shrink - 0.5)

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
