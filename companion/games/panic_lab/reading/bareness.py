"""How much of each tile is hidden, by its pixels alone. It knows nothing of hands, so it can check the referee."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.plane import Floats
from companion.media.frame import Pixels
from ..rules.rounds import RingTile

_CUT_PX, _PATCH_PX = 48, 16  # each pixel of a patch is a mean of nine, which quiets a dim camera's noise
_SHADE_PX = 2.5  # of a patch: what is smoother than this is taken for light and shadow
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * _CUT_PX


class BareTiles:
    def __init__(self, ring: Sequence[RingTile], pixels: Pixels) -> None:
        """`pixels` show the ring with no hand on it."""
        self._cuts = [cv2.getPerspectiveTransform(np.array(t.corners, np.float32), _SQUARE) for t in ring]
        self._bare = self._patches(pixels)

    def cover(self, pixels: Pixels) -> Floats:
        """For each tile, from 0 if it looks as it did to 1 if nothing of it shows."""
        return np.asarray(np.clip(1 - (self._bare * self._patches(pixels)).sum(1), 0, 1), np.float64)

    def _patches(self, pixels: Pixels) -> Floats:
        patches = []
        for matrix in self._cuts:
            cut = cv2.warpPerspective(pixels, matrix, (_CUT_PX, _CUT_PX))
            grey = cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY) if cut.ndim == 3 else cut
            patch = cv2.resize(grey.astype(np.float32), (_PATCH_PX, _PATCH_PX), interpolation=cv2.INTER_AREA)
            detail = (patch - cv2.GaussianBlur(patch, (0, 0), _SHADE_PX)).ravel()
            patches.append(detail / max(float(np.linalg.norm(detail)), 1e-6))
        return np.array(patches)
