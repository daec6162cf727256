"""A kept frame, addressed in table millimetres as if the camera had never moved.

A place is a complex number. For a thing in the air, it is the place of the table that the thing hides.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.plane import Floats
from companion.media.frame import Frame, Pixels, Planes
from companion.vision.imaging.levels import Levels, logarithm_of
from companion.vision.imaging.overhead import MM_PER_PX, Overhead
from companion.vision.imaging.steadying import mapped

Places = NDArray[np.complex128]

_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
_KEPT_SIDE_PX = 2200  # a larger frame is halved, which bounds the memory and still reads a cuff
_UNMOVED = np.eye(3)


def as_places(points: ArrayLike) -> Places:
    """From an array of shape (..., 2)."""
    return np.asarray(np.asarray(points) @ np.array([1, 1j]))


def as_points(places: ArrayLike) -> Floats:
    return np.asarray(places, np.complex128)[..., None].view(np.float64)


@dataclass(frozen=True, eq=False)
class View:
    time: float
    overhead: Overhead
    planes: Planes
    warp: Floats
    """From the steady picture to `planes`."""
    brightness: Levels
    """The table from straight above, small."""

    @classmethod
    def of(cls, frame: Frame, overhead: Overhead, warp: Floats = _UNMOVED) -> "View":
        """`warp` leads from the steady picture to the frame."""
        planes, shrink = frame.planes, 1
        while max(planes.luma.shape) > _KEPT_SIDE_PX:
            height, width = (side // 4 * 4 for side in planes.luma.shape)
            colours = (_halved(plane[: height // 2, : width // 2]) for plane in planes[1:])
            planes, shrink = Planes(_halved(planes.luma[:height, :width]), *colours), 2 * shrink
        grey, coarser = planes.luma, shrink
        while MM_PER_PX * overhead.px_per_mm > 4 * coarser:  # or the view would skip pixels
            grey, coarser = _halved(grey), 2 * coarser
        brightness = logarithm_of(overhead.from_above(grey, warp, coarser))
        if shrink > 1:
            warp = np.array([[1, 0, (1 - shrink) / 2], [0, 1, (1 - shrink) / 2], [0, 0, shrink]]) @ warp
        return cls(frame.time, overhead, planes, warp, brightness)

    def pixels_at(self, places: ArrayLike) -> Places:
        """In `planes`."""
        return as_places(mapped(self.warp, self.overhead.plane.to_picture(as_points(places))))

    def shows(self, places: ArrayLike) -> NDArray[np.bool_]:
        pixels = as_points(self.pixels_at(places))
        return np.asarray(((pixels >= 0) & (pixels < self.planes.luma.shape[::-1])).all(-1))

    def colours_at(self, pixels: NDArray[np.complex64]) -> Pixels:
        """At rows of pixels, in BGR with the luma's own range."""
        fine, coarse = (each[..., None].view(np.float32) for each in (pixels, pixels / 2 - (0.25 + 0.25j)))
        luma, blue, red = (
            cv2.remap(plane, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            for plane, where in zip(self.planes, (fine, coarse, coarse), strict=True)
        )
        return np.asarray(cv2.cvtColor(cv2.merge([luma, red, blue]), cv2.COLOR_YCrCb2BGR), np.uint8)

    def crop(self, centre: complex, side: complex, size_px: int) -> Pixels:
        """A square of the table from straight above, in BGR. `side` runs along its top, from left to right."""
        corners = self.pixels_at(centre + side * _CORNERS)
        coarse = corners / 2 - (0.25 + 0.25j)
        fine = abs(corners[1] - corners[0]) < 2 * size_px
        luma = _square(
            *((self.planes.luma, corners) if fine else (_halved(self.planes.luma), coarse)), size_px, 16
        )
        return Planes(
            luma, *(_square(plane, coarse, size_px // 2, 128) for plane in self.planes[1:])
        ).as_bgr()


def _halved(plane: Pixels) -> Pixels:
    return np.asarray(cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)


def _square(plane: Pixels, corners: Places, size_px: int, black: int) -> Pixels:
    own = (_CORNERS + 0.5 + 0.5j) * size_px - 0.5 - 0.5j
    warp = cv2.getPerspectiveTransform(*as_points([own, corners]).astype(np.float32))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpPerspective(plane, warp, (size_px, size_px), None, flags, 0, [black]), np.uint8)
