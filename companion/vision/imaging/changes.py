"""Which parts of a video have changed, and which have come to rest, from thumbnails."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from calibration.plane import Floats
from companion.media.frame import Frame

REST_S = 0.5  # longer than a die teeters on an edge
_THUMBNAIL_PX = 192  # across: a cell is some 6 mm of a table, and averages away most of the noise
_MIN_CHANGE = 0.09  # of the brightness: a pale marker on a pale board changes a cell by more
_NOISE_LEVELS = 5


class ChangeWatch:
    def __init__(self, frame: Frame) -> None:
        self.shape = frame.pixels.shape
        self.time = frame.time
        self._now = _thumbnail(frame)
        self._moved_at = np.full(self._now.shape, frame.time)
        self._marked: MatLike | None = None

    def see(self, frame: Frame) -> None:
        """Best about ten times a second, so that a slow hand moves far enough to show."""
        before, self._now, self.time = self._now, _thumbnail(frame), frame.time
        self._moved_at[_differs(self._now, before)] = frame.time

    def is_still(self, corners: Floats | None = None) -> bool:
        """Whether the whole picture has been at rest for a while, or the box around some pixels."""
        moved_at = self._moved_at
        if corners is not None:
            cells = np.maximum(corners * self._now.shape[1] / self.shape[1], 0).astype(int)
            (left, top), (right, bottom) = cells.min(0), cells.max(0) + 1
            moved_at = moved_at[top:bottom, left:right]
        return bool((self.time - moved_at >= REST_S - 1e-6).all())

    def mark(self) -> None:
        self._marked = self._now

    def has_changed(self) -> bool:
        """Since `mark`."""
        return self._marked is None or bool(_differs(self._now, self._marked).any())


def _thumbnail(frame: Frame) -> MatLike:
    scale = _THUMBNAIL_PX / max(frame.pixels.shape[:2])
    size = [max(1, round(scale * side)) for side in frame.pixels.shape[1::-1]]
    rough = cv2.resize(frame.pixels, (4 * size[0], 4 * size[1]))
    grey = rough if rough.ndim == 2 else cv2.cvtColor(rough, cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA).astype(np.float32)
    return np.asarray(small + 1)


def _differs(now: MatLike, before: MatLike) -> NDArray[np.bool_]:
    """A change of exposure is no change."""
    expected = before * np.median((now / before)[::4, ::4])
    return np.asarray(np.abs(now - expected) > _NOISE_LEVELS + _MIN_CHANGE * expected)
