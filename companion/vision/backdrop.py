"""A model of the bare table that follows the light, and says what lies over it, shadows aside.

A shadow lowers brightness smoothly, and leaves colour and the table's grain alone. Only a thing in the way does more.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import masks
from companion.vision.frame import Pixels
from companion.vision.levels import MIDDLE_GREY, Levels, brightness_of, detail_of, levels_of

_MIN_TINT = 4.0  # a change of colour that compression and a flickering lamp do not make
_SHADOW_TINT = 0.16  # more is allowed for each unit of darkening: the light in a shadow has another colour
_MIN_BRIGHTENING = 14.0
_DEEPEST_SHADOW = -115.0  # a room's other light keeps a shadow above a third of the brightness
_MIN_SHADE = 3.5
_SHADOW = -10.0  # darker than this is not learned, since it goes with whatever casts it
_MIN_ROUGHNESS = 2.5  # fine detail that is new; a shadow's edge is softer than this
_GRAIN_WINDOW = (9, 9)
_GRAIN_CAP = 5.0  # so that one bold edge does not speak for its whole window
_FAINT_GRAIN = 0.8  # squared: what noise and compression alone add or take
_GRAIN_LOST, _GRAIN_KEPT = 0.5, 0.2  # shares of the table's grain that are gone
_MIN_MOTION = 7.0
_NOISE_MULTIPLE = 2.5  # of a measure's median, which with the least changes above makes chance rare
_QUIET_PX = 12  # fewer moved pixels than a fingertip makes
_QUIET_FOR_S = 0.25  # the light and slow things are still looked at this often
_COMPARE_EVERY_S = 0.05  # landings are timed by brightness, so the masks may be a frame old
_LEARNING_S = 0.5  # the time constant with which uncovered table is learned
_PATTERN_PX = 13  # averaging over this much evens out most of a tablecloth's pattern
_UNLIKE_TABLE = 22.0
_GHOST_SHARE = 0.5
_BARE_WINDOW_PX = 17  # at a quarter of the view's size: 240 mm, of which a resting hand fills under half


@dataclass(frozen=True)
class Sight:
    """One view of the table, with masks that are 0 or 255."""

    time: float
    levels: Levels
    """Brightness, blueness and redness (3, height, width), corrected to the backdrop's light."""
    covered: Pixels
    shaded: Pixels
    """Only a little darker or lighter: a shadow, or a grey sleeve on a plain table."""
    moved: Pixels
    """Changed since the view before."""
    repeats: int = 0
    """For how many views nothing has moved, so that the levels and masks of an earlier one serve."""
    compared: bool = True
    """False if `covered` and `shaded` are those of an earlier view."""


class Scenery:
    """The levels that views are compared with, and their grain."""

    def __init__(self, levels: Levels) -> None:
        self.levels = levels
        detail = detail_of(levels[0])
        self.grain = np.clip(detail, -_GRAIN_CAP, _GRAIN_CAP)
        energy = cv2.blur(detail * self.grain, _GRAIN_WINDOW)
        self.lost_from = _GRAIN_LOST * energy + _FAINT_GRAIN
        self.kept_below = _GRAIN_KEPT * energy - _FAINT_GRAIN


class Backdrop:
    """Starts from a view that may have hands in it, but for the `printed` parts, which are taken as they are."""

    def __init__(self, view: Pixels, shown: Pixels, printed: Pixels) -> None:
        self._shown = shown
        self.printed = printed
        self._probes = np.flatnonzero(shown)[::53]
        self._last: Sight | None = None
        self.start_from(levels_of(view))

    def start_from(self, levels: Levels) -> None:
        self.table = Scenery(levels.copy())
        self._bare = np.stack([without_things(plane) for plane in levels])
        self._table_noise = _noise(levels[0])
        self._dark_channel = np.exp(-np.minimum(levels[1:].min(0), 0) / 100)
        self._compared_at = -np.inf
        self._find_clutter()

    def _find_clutter(self) -> None:
        self._oddness = self._unlike_bare(self.table.levels)
        least = max(_UNLIKE_TABLE, _NOISE_MULTIPLE * float(_median(self._oddness.ravel()[self._probes])))
        self.cluttered = masks.majority(masks.above(self._oddness, least), _PATTERN_PX) & ~masks.grown(
            self.printed, _PATTERN_PX // 2
        )
        """Where something lay from the start. If it was an arm, that arm cannot be seen there now."""

    def _unlike_bare(self, levels: Levels, box: tuple[slice, slice] = np.s_[:, :]) -> Levels:
        first, second, third = (
            cv2.absdiff(cv2.blur(plane[box], (_PATTERN_PX, _PATTERN_PX)), bare[box])
            for plane, bare in zip(levels, self._bare, strict=True)
        )
        return np.asarray(first + second + third, np.float32)

    def see(self, view: Pixels, time: float) -> Sight:
        brightness, last = brightness_of(view), self._last
        moved = np.zeros_like(self._shown)
        if last:
            motion = brightness - last.levels[0]
            motion -= _median(motion.ravel()[self._probes])
            moved = (
                self._above_noise(np.abs(cv2.blur(motion, (2, 2))), _MIN_MOTION, _noise(brightness))
                & self._shown
            )
            settled = last.compared or last.repeats  # or the masks would stay those of a thing in motion
            if settled and cv2.countNonZero(moved) < _QUIET_PX and time - self._compared_at < _QUIET_FOR_S:
                self._last = replace(last, time=time, moved=moved, repeats=last.repeats + 1, compared=False)
                return self._last
        levels = levels_of(view, brightness)
        levels -= self._light(levels)[:, None, None]
        if last and time - self._compared_at < _COMPARE_EVERY_S:
            self._last = Sight(time, levels, last.covered, last.shaded, moved, compared=False)
        else:
            self._compared_at, self._last = time, Sight(time, levels, *self._compare(levels), moved)
        return self._last

    def _compare(self, levels: Levels) -> tuple[Pixels, Pixels]:
        """What covers the table, and what only shades it."""
        scenery = self.table
        change = levels - scenery.levels
        light, blue, red = (cv2.blur(plane, (3, 3)) for plane in change)
        detail = detail_of(change[0])
        depth = np.abs(light)
        tint = cv2.addWeighted(cv2.magnitude(blue, red), 1, depth, -_SHADOW_TINT, 0)
        noise = np.maximum(self._table_noise, _noise(levels[0]))
        covered = self._above_noise(tint, _MIN_TINT, noise * self._dark_channel)
        covered |= masks.shrunk(self._above_noise(cv2.blur(np.abs(detail), (3, 3)), _MIN_ROUGHNESS, noise), 1)
        grain_gone = cv2.blur(cv2.multiply(detail, scenery.grain, scale=-1), _GRAIN_WINDOW)
        covered &= masks.above(grain_gone, scenery.kept_below)
        covered |= masks.above(light, _MIN_BRIGHTENING) | masks.below(light, _DEEPEST_SHADOW)
        lost = self._above_noise(grain_gone, scenery.lost_from, self._table_noise)
        covered |= masks.shrunk(masks.majority(lost, 5), 2)
        covered, shaded = (
            masks.majority(covered, 3) & self._shown,
            self._above_noise(depth, _MIN_SHADE, noise) & self._shown,
        )
        if not cv2.countNonZero(suspect := (covered | shaded) & self.cluttered):
            return covered, shaded & ~covered
        real = ~self._ghosts(suspect, levels)
        return covered & real, shaded & ~covered & real

    def learn(self, sight: Sight, blended: Pixels, seconds: float, taken: Pixels) -> None:
        """Blends in part of a view that stood for so many seconds, shadows aside, and takes another part as it is."""
        levels = self.table.levels
        blended = blended & ~(sight.shaded & masks.below(sight.levels[0] - levels[0], _SHADOW))
        for known, seen in zip(levels, sight.levels, strict=True):
            cv2.accumulateWeighted(seen, known, 1 - np.exp(-seconds / _LEARNING_S), blended)
            cv2.copyTo(seen, taken, known)
        self.table = Scenery(levels)
        self._find_clutter()
        if cv2.countNonZero(taken):
            self._compared_at = -np.inf

    def _light(self, levels: Levels) -> Levels:
        """The change of exposure and white balance, from the parts that were last seen bare."""
        probes = self._probes
        if self._last:
            seen = self._last
            darkened = seen.levels[0].ravel()[probes] - self.table.levels[0].ravel()[probes] < _SHADOW
            bare = probes[(seen.covered.ravel()[probes] == 0) & ~darkened]
            probes = bare if len(bare) > len(probes) / 3 else probes
        return _median(levels.reshape(3, -1)[:, probes] - self.table.levels.reshape(3, -1)[:, probes])

    def _above_noise(self, measure: cv2.typing.MatLike, least: Levels | float, noise: Levels) -> Pixels:
        """Where a measure stands out from what most of this view has by chance. Dark pixels have more."""
        usual = max(0.0, float(_median(measure.ravel()[self._probes] / noise.ravel()[self._probes])))
        return masks.above(cv2.scaleAdd(noise, -_NOISE_MULTIPLE * usual, measure), least)

    def _ghosts(self, changed: Pixels, levels: Levels) -> Pixels:
        """Where a thing lay at the start and has gone, the table looks more like itself than it did."""
        ghosts = np.zeros_like(changed)
        for part in masks.parts(masks.grown(changed, _PATTERN_PX // 2)):
            x, y, width, height = cv2.boundingRect(part)
            box = np.s_[y : y + height, x : x + width]
            ghosts[box] |= masks.below(self._unlike_bare(levels, box), _GHOST_SHARE * self._oddness[box])
        return masks.grown(ghosts & self.cluttered, 4) & ~self.printed


def _noise(brightness: Levels) -> Levels:
    """How much a level varies by chance, beside one of middle grey."""
    return np.asarray(cv2.exp((MIDDLE_GREY - brightness) * np.float32(0.01)), np.float32)


def _median(samples: NDArray[np.floating]) -> Levels:
    """Of the last axis. Quicker than numpy's on small arrays."""
    middle = samples.shape[-1] // 2
    return np.asarray(np.partition(samples, middle)[..., middle], np.float32)


def without_things(plane: Levels, breadth: int = 1) -> Levels:
    height, width = plane.shape
    small = cv2.resize(plane, (width // 4 + 1, height // 4 + 1), interpolation=cv2.INTER_AREA)
    middle = float(np.median(small))
    coded = cv2.medianBlur(
        np.clip(small - middle + 128.5, 0, 255).astype(np.uint8), _BARE_WINDOW_PX * breadth
    )
    return np.asarray(cv2.resize(coded.astype(np.float32) + (middle - 128), (width, height)), np.float32)
