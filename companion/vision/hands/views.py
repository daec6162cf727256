"""A steadied frame, addressed in table millimetres.

A place is a complex number. For a thing in the air, it is the place of the table that the thing hides.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.plane import Floats
from companion.media.frame import Frame, Pixels
from companion.vision.imaging.levels import Levels, brightness_of
from companion.vision.imaging.overhead import Overhead

Places = NDArray[np.complex128]

_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


def as_places(points: ArrayLike) -> Places:
    """From an array of shape (..., 2)."""
    return np.asarray(np.asarray(points) @ np.array([1, 1j]))


def as_points(places: ArrayLike) -> Floats:
    return np.stack([np.real(places), np.imag(places)], -1)


@dataclass(frozen=True, eq=False)
class View:
    time: float
    overhead: Overhead
    picture: Pixels
    """The part of the frame that shows the table, in as much detail as a hand needs."""
    brightness: Levels
    """The table from straight above, small."""

    @classmethod
    def of(cls, frame: Frame, overhead: Overhead) -> "View":
        picture = overhead.cut_out(frame.pixels)
        return cls(frame.time, overhead, picture, brightness_of(overhead.from_above(picture)))

    def pixels_at(self, places: ArrayLike) -> Places:
        """In `picture`."""
        return as_places(self.overhead.to_cut_out(as_points(places)))

    def shows(self, places: ArrayLike) -> NDArray[np.bool_]:
        pixels = self.overhead.to_cut_out(as_points(places))
        return np.asarray(((pixels >= 0) & (pixels <= self.picture.shape[1::-1])).all(-1))

    def crop(self, centre: complex, side: complex, size_px: int) -> Pixels:
        """A square of the table from straight above. `side` runs along its top, from left to right."""
        corners = (_CORNERS + 0.5 + 0.5j) * size_px - 0.5 - 0.5j, self.pixels_at(centre + side * _CORNERS)
        own, in_picture = as_points(corners).astype(np.float32)
        warp = cv2.getPerspectiveTransform(own, in_picture)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpPerspective(self.picture, warp, (size_px, size_px), flags=flags), np.uint8)
