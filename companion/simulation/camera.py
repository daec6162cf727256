"""A pinhole camera over the table, and the light that it sees by.

The table's frame is in millimetres: x to the right, y down an unturned picture, z up from the table top.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.plane import Floats
from companion.media.frame import Point

_MAP_STEP_PX = 4  # the way from pixels to the table is smooth enough to interpolate over this
_MAX_BENT_RADIUS = 1.1  # in focal lengths; out of view, where the polynomial would fold back


@dataclass(frozen=True)
class Light:
    exposure: float = 1.0
    warmth: float = 0.0
    """0 is white, and 1 a bare filament bulb with no white balance."""
    falloff: float = 0.12
    """How much darker the picture's corners are."""
    glare: float = 0.0
    """The strength of the lamp's reflection, up to 1."""
    glare_at: Point = (0.35, 0.3)
    """In fractions of the picture."""
    slant: Point = (0.3, 0.4)
    """How far a shadow falls for each millimetre of height."""
    shadow: float = 0.3
    """The share of the light that a shadow takes away."""


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = (1280, 720)
    span_mm: float = 800.0
    """How much of the table the picture's shorter side shows, at its centre."""
    distance_mm: float = 1000.0
    aim: Point = (0.0, 0.0)
    tilt: float = 0.0
    """Degrees from straight down, as from a shelf at the picture's foot."""
    turn: float = 0.0
    """Degrees about the vertical."""
    bend: float = 0.0
    """The lens's k1. A wide webcam has about -0.1."""
    mirror: bool = False
    blur_px: float = 0.6
    noise: float = 2.0
    """In grey levels."""

    def knocked(self, shift_mm: Point = (25.0, -15.0), turn: float = 2.5) -> "Camera":
        return replace(
            self, aim=(self.aim[0] + shift_mm[0], self.aim[1] + shift_mm[1]), turn=self.turn + turn
        )

    @property
    def focal_px(self) -> float:
        return min(self.size) * self.distance_mm / self.span_mm

    @cached_property
    def position(self) -> Floats:
        return np.asarray(np.array([*self.aim, 0.0]) - self.distance_mm * self._axes[2])

    def pixel(self, at: Point, height: float = 0.0) -> Point:
        """Where a place on the table, or above it, shows in the picture."""
        x, y = self.project([(*at, height)])[0]
        return float(x), float(y)

    def project(self, points: ArrayLike) -> Floats:
        """Pixels for rows of x, y, z."""
        seen = (np.asarray(points, float) - self.position) @ self._axes.T
        rays = seen[:, :2] / seen[:, 2:]
        return np.asarray(rays * self._swell(rays) * self._scale + self._centre)

    def on_table(self, pixels: ArrayLike) -> Floats:
        """Places on the table for an array of pixels."""
        rays = bent = (np.asarray(pixels, float) - self._centre) / self._scale
        for _ in range(12 if self.bend else 0):
            rays = bent / self._swell(rays)
        directions = rays @ self._axes[:2] + self._axes[2]
        descent = np.maximum(-directions[..., 2:], 1e-2)  # beyond the horizon, the table goes on
        return np.asarray(self.position[:2] + directions[..., :2] * self.position[2] / descent)

    def table_map(self) -> NDArray[np.float32]:
        """The place on the table of every pixel."""
        width, height = self.size
        step = _MAP_STEP_PX
        xs, ys = (np.arange(-1, side // step + 2) * step + (step - 1) / 2 for side in self.size)
        coarse = self.on_table(np.stack(np.meshgrid(xs, ys), axis=-1)).astype(np.float32)
        fine = cv2.resize(coarse, None, fx=step, fy=step)
        return np.asarray(fine[step : step + height, step : step + width], np.float32)

    def matrix_near(self, point: ArrayLike) -> Floats:
        """A 3×4 projection that is exact at `point`, with the lens's bend taken as even around it."""
        to_rays = self._axes @ np.column_stack([np.eye(3), -self.position])
        seen = to_rays @ np.append(point, 1)
        ray = seen[:2] / seen[2]
        swell = self._swell(ray)
        slope = swell * np.eye(2) + 2 * self.bend * np.outer(ray, ray) * (ray @ ray < _MAX_BENT_RADIUS**2)
        lens = np.eye(3)
        lens[:2, :2] = self._scale[:, None] * slope
        lens[:2, 2] = self._scale * (ray * swell - slope @ ray) + self._centre
        return np.asarray(lens @ to_rays)

    def towards(self, oclock: float, distance_mm: float) -> Point:
        """The place that lies at an hour of the picture from the table's centre."""
        angle = oclock * math.pi / 6
        x, y = self.pixel((0, 0))
        way = self.on_table([(x + math.sin(angle), y - math.cos(angle))])[0]
        x, y = way * distance_mm / np.linalg.norm(way)
        return float(x), float(y)

    @cached_property
    def _axes(self) -> Floats:
        """The picture's right, its down and the line of sight, in the table's frame."""
        tilt, turn = math.radians(self.tilt), math.radians(self.turn)
        right = np.array([math.cos(turn), math.sin(turn), 0])
        near, up = np.array([-math.sin(turn), math.cos(turn), 0]), np.array([0, 0, 1])
        down, sight = (
            near * math.cos(tilt) - up * math.sin(tilt),
            -near * math.sin(tilt) - up * math.cos(tilt),
        )
        return np.array([right, down, sight])

    @cached_property
    def _scale(self) -> Floats:
        return np.asarray(self.focal_px * np.array([-1.0 if self.mirror else 1.0, 1.0]))

    @cached_property
    def _centre(self) -> Floats:
        return np.asarray((np.array(self.size, float) - 1) / 2)

    def _swell(self, rays: Floats) -> Floats:
        squared = np.minimum((rays**2).sum(axis=-1, keepdims=True), _MAX_BENT_RADIUS**2)
        return np.asarray(1 + self.bend * squared)
