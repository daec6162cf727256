"""A model of the bare table that follows the light, and says what lies over it, shadows aside.

All levels are logarithms, in hundredths: a change of light adds the same to every pixel, a shadow lowers
brightness smoothly and leaves colour alone, and only a thing in the way does more than that.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.frame import Pixels

Levels = NDArray[np.float32]

_BLACK = 8  # added before the logarithm, which would otherwise make much of noise in the dark
_LOGARITHM = (100 * np.log(np.arange(256) + _BLACK)).astype(np.float32)

_MIN_TINT = 4.0  # a change of colour that compression and a flickering lamp do not make
_SHADOW_TINT = 0.13  # more is allowed for each unit of darkening: the light in a shadow has another colour
_MIN_BRIGHTENING = 14.0
_DEEPEST_SHADOW = -85.0  # a room's other light keeps a shadow above two fifths of the brightness
_MIN_SHADE = -10.0
_MIN_ROUGHNESS = 2.5  # fine detail that is new or gone; a shadow's edge is softer than this
_MIN_MOTION = 7.0
_NOISE_MULTIPLE = 2.5  # of a measure's median, which with the least change above makes chance rare
_LEARNING_S = 0.5  # the time constant with which uncovered table is learned
_UNLIKE_TABLE = 35.0
_BARE_WINDOW_PX = 17  # at a quarter of the view's size: 240 mm, of which a resting hand fills under half


@dataclass(frozen=True)
class Sight:
    """One view of the table, with masks that are 0 or 255."""

    time: float
    levels: Levels
    """Brightness, blueness and redness (3, height, width), corrected to the backdrop's light."""
    covered: Pixels
    shaded: Pixels
    """Merely darker: a shadow, or a grey sleeve."""
    moved: Pixels
    """Changed since the view before."""


class Backdrop:
    """Starts from a view that may have hands in it, but for the `printed` parts, which are taken as they are."""

    def __init__(self, view: Pixels, shown: Pixels, printed: Pixels) -> None:
        self._shown = shown
        self.printed = printed
        self._levels = _levels(view)
        self._last: Sight | None = None
        self._probes = np.flatnonzero(shown)[::53]
        self._survey()

    @property
    def levels(self) -> Levels:
        return self._levels

    def see(self, view: Pixels, time: float) -> Sight:
        levels = _levels(view)
        levels -= self._light(levels)[:, None, None]
        covered, shaded = self.compare(levels, self._levels)
        motion = np.abs(cv2.blur(levels[0] - (self._last.levels[0] if self._last else levels[0]), (2, 2)))
        moved = self._above_noise(motion, _MIN_MOTION, self._grain) & self._shown
        self._last = Sight(time, levels, covered, shaded, moved)
        return self._last

    def compare(self, levels: Levels, scene: Levels) -> tuple[Pixels, Pixels]:
        """What covers a scene, and what only shades it. The scene is the table, perhaps with things on it."""
        change = levels - scene
        light, blue, red = (cv2.blur(plane, (3, 3)) for plane in change)
        rough = cv2.blur(cv2.absdiff(change[0], cv2.blur(light, (3, 3))), (3, 3))
        tint = cv2.addWeighted(cv2.magnitude(blue, red), 1, np.abs(light), -_SHADOW_TINT, 0)
        solid = self._above_noise(tint, _MIN_TINT, self._tint_grain)
        solid |= ~np.asarray(
            cv2.inRange(light, np.array(_DEEPEST_SHADOW), np.array(_MIN_BRIGHTENING)), np.uint8
        )
        edges = cv2.erode(self._above_noise(rough, _MIN_ROUGHNESS, self._grain), np.ones((3, 3), np.uint8))
        covered = np.asarray(cv2.medianBlur(solid | edges, 3), np.uint8) & self._shown
        self._drop_ghosts(covered, levels)
        shaded = np.asarray(cv2.compare(light, np.array(_MIN_SHADE), cv2.CMP_LT), np.uint8)
        return covered, shaded & ~covered & self._shown

    def learn(self, sight: Sight, where: Pixels, seconds: float) -> None:
        """Blends in a view, which stood for so many seconds."""
        for known, seen in zip(self._levels, sight.levels, strict=True):
            cv2.accumulateWeighted(seen, known, 1 - np.exp(-seconds / _LEARNING_S), where)

    def take(self, sight: Sight, where: Pixels) -> None:
        """Takes part of a view for the table."""
        np.copyto(self._levels, sight.levels, where=where > 0)

    def _survey(self) -> None:
        """Guesses how the table looks under whatever lay on it from the start."""
        height, width = self._shown.shape
        self._bare = np.empty_like(self._levels)
        for bare, known in zip(self._bare, self._levels, strict=True):
            small = cv2.resize(known, (width // 4 + 1, height // 4 + 1), interpolation=cv2.INTER_AREA)
            middle = float(np.median(small))
            coded = cv2.medianBlur(np.clip(small - middle + 128.5, 0, 255).astype(np.uint8), _BARE_WINDOW_PX)
            bare[:] = cv2.resize(coded.astype(np.float32) + (middle - 128), (width, height))
        unlike = np.abs(self._levels - self._bare).sum(0) > _UNLIKE_TABLE
        self.cluttered: Pixels = (
            np.asarray(cv2.medianBlur(unlike.astype(np.uint8) * 255, 9), np.uint8) & ~self.printed
        )
        """Where something lay from the start. If it was an arm, that arm cannot be seen there now."""
        self._grain = np.exp((_LOGARITHM[128] - self._levels[0]) / 100)
        self._tint_grain = self._grain * np.exp(-np.minimum(self._levels[1:].min(0), 0) / 100)

    def _light(self, levels: Levels) -> Levels:
        """The change of exposure and white balance, from the parts that were last seen bare."""
        probes = self._probes
        if self._last:
            bare = probes[(self._last.covered.ravel()[probes] | self._last.shaded.ravel()[probes]) == 0]
            probes = bare if len(bare) > len(probes) / 3 else probes
        changes = levels.reshape(3, -1)[:, probes] - self._levels.reshape(3, -1)[:, probes]
        return np.asarray(np.partition(changes, len(probes) // 2)[:, len(probes) // 2])

    def _above_noise(self, measure: cv2.typing.MatLike, least: float, grain: Levels) -> Pixels:
        """Where a measure stands out from what most of this view has by chance. Dark pixels have more."""
        usual = measure.ravel()[self._probes] / grain.ravel()[self._probes]
        noise = max(0.0, float(np.partition(usual, len(usual) // 2)[len(usual) // 2]))
        cleaned = cv2.scaleAdd(grain, -_NOISE_MULTIPLE * noise, measure)
        return np.asarray(cv2.compare(cleaned, np.array(least), cv2.CMP_GT), np.uint8)

    def _drop_ghosts(self, covered: Pixels, levels: Levels) -> None:
        """Where a hand lay at the start and has left, the table looks more like itself than it did."""
        places = np.flatnonzero(covered & ~self.printed)
        bare = self._bare.reshape(3, -1)[:, places]
        now, before = (
            np.abs(seen.reshape(3, -1)[:, places] - bare).sum(0) for seen in (levels, self._levels)
        )
        ghosts = np.zeros_like(covered)
        ghosts.ravel()[places[now < 0.6 * before]] = 255
        covered &= ~np.asarray(cv2.dilate(cv2.medianBlur(ghosts, 5), np.ones((3, 3), np.uint8)), np.uint8)


def _levels(view: Pixels) -> Levels:
    blue, green, red = (cv2.LUT(plane, _LOGARITHM) for plane in cv2.split(view))
    levels = np.empty((3, *green.shape), np.float32)
    cv2.LUT(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY), _LOGARITHM, levels[0])
    cv2.subtract(blue, green, levels[1])
    cv2.subtract(red, green, levels[2])
    return levels
