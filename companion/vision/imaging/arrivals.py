"""Where small printed things, such as dice, have just come to rest in the view from above."""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.plane import Floats
from companion.media.frame import Pixels
from companion.vision.imaging import masks
from companion.vision.imaging.levels import Levels, detail_of, noise_in
from companion.vision.imaging.overhead import Overhead

_EVERY_S = (
    0.09  # the whole view costs too much for every frame, and a die that rests for this long has landed
)
_SCENERY_S = 0.6  # guessed: what has been still for this long is what later things are told from
_RESTING_SHARE = 0.8  # guessed: this share of a loose thing's box must be still; the rest may be shadow
_LOOSE_PX = (30, 6000)  # areas of the view, from half a die to a sheet of paper
_PRINT_LEVELS = 18  # measured on simulated dice: their print has more detail than this, and skin has less
_BAND_PROBES = 30  # a row or a column is probed this often, mostly where nothing moves


class Arrivals:
    def __init__(self, overhead: Overhead, brightness: Levels, time: float) -> None:
        self._overhead, self._last, self._time = overhead, brightness, time
        self._scenery = brightness.copy()
        self.familiar = brightness
        """What looks as it does in this view has only been uncovered again."""
        self._still_for = np.full(brightness.shape, _SCENERY_S, np.float32)

    def see(self, brightness: Levels, time: float, *, wanted: bool) -> Floats:
        """Points (n, 2) of the table, round such things. It only keeps track unless they are `wanted`."""
        if (step_s := time - self._time) < _EVERY_S:
            return np.empty((0, 2))
        before, self._last, self._time = self._last, brightness, time
        still = cv2.blur(self._differs(brightness, before), (3, 3)) < 255 / 4  # one or two pixels are noise
        just_still = still & (self._still_for < 1.5 * step_s)
        self._still_for += step_s
        self._still_for *= still
        places = self._loose(brightness, just_still) if wanted else []
        cv2.copyTo(brightness, (self._still_for > _SCENERY_S).view(np.uint8), self._scenery)
        return np.concatenate([np.empty((0, 2)), *places])

    def _differs(self, brightness: Levels, other: Levels) -> Pixels:
        """Exposure changes the whole view, and a flickering lamp whole bands of it."""
        change = np.asarray(cv2.blur(brightness - other, (2, 2)), np.float32)
        for lines in (change, change.T):
            probes = np.sort(lines[:, :: max(1, lines.shape[1] // _BAND_PROBES)])
            lines -= probes[:, probes.shape[1] // 2, None]
        return masks.above(np.abs(change), noise_in(brightness)) & self._overhead.shown

    def _loose(self, brightness: Levels, just_still: NDArray[np.bool_]) -> list[Floats]:
        """Only printed things count, which have more detail than skin or hair."""
        places: list[Floats] = []
        if np.count_nonzero(just_still) < _LOOSE_PX[0] / 2:
            return places
        news = self._differs(brightness, self._scenery) & self._differs(brightness, self.familiar)
        for outline in masks.parts(masks.grown(news, 1)):
            if not _LOOSE_PX[0] < cv2.contourArea(outline) < _LOOSE_PX[1]:
                continue
            x, y, width, height = cv2.boundingRect(outline)
            box = np.s_[y : y + height, x : x + width]
            arrived = (news[box] > 0) & just_still[box]
            printed = arrived & (np.abs(detail_of(brightness[box])) > _PRINT_LEVELS)
            at_rest = (self._still_for[box] > 0).mean() > _RESTING_SHARE
            if at_rest and np.count_nonzero(printed) >= _LOOSE_PX[0] / 3:
                places.append(self._overhead.to_table(outline[:, 0]))
        return places
