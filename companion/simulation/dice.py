"""Solid dice: any convex shape with a picture on each face."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import ArrayLike

from calibration.plane import Floats
from companion.media.frame import Point
from companion.simulation.camera import Camera, Light
from companion.simulation.sprites import PixelBox, Sprite, cast_shadow, paint, plane

SQUARE = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))

_AMBIENT = 0.68  # how bright a face is that the lamp does not reach
_SHADOW_SOFTNESS_MM = 2.5
_BOUNCE_MM = 45.0


class SolidFace:
    """One side of a die that is centred on the origin.

    `corners` go round the face in either direction, in mm. `in_sprite` are the same corners clockwise
    in the sprite, as fractions of it; what lies outside them is cut away.
    """

    def __init__(self, sprite: Sprite, corners: ArrayLike, in_sprite: Sequence[Point] = SQUARE) -> None:
        points = np.asarray(corners, float)
        normal = np.cross(points[1] - points[0], points[2] - points[0])
        if normal @ points[0] < 0:  # the picture would show mirrored
            points, normal = np.roll(points[::-1], 1, axis=0), -normal
        self.corners: Floats = points
        self.normal: Floats = normal / np.linalg.norm(normal)
        self.sprite = sprite if tuple(in_sprite) == SQUARE else _cut(sprite, in_sprite)
        fractions = np.column_stack([in_sprite, np.ones(len(points))])
        self.across, self.down, self.origin = np.linalg.lstsq(fractions, points)[0]


def _cut(sprite: Sprite, corners: Sequence[Point]) -> Sprite:
    mask = np.zeros_like(sprite.pixels)
    sixteenths = np.rint((np.array(corners) * mask.shape[1::-1] - 0.5) * 16).astype(np.int32)
    cv2.fillConvexPoly(mask, sixteenths, (255, 255, 255, 255), cv2.LINE_AA, 4)
    return Sprite(cv2.multiply(sprite.pixels, mask, scale=1 / 255), sprite.size_mm)


def cube(sprites: Sequence[Sprite]) -> tuple[SolidFace, ...]:
    """Six faces as a net folds them: 0 and 2, 1 and 3, and 4 and 5 are opposite."""
    half = sprites[0].size_mm[0] / 2
    square = 2 * np.array(SQUARE) - 1
    sides = ((0, 1), (1, 1), (0, -1), (1, -1), (2, 1), (2, -1))
    return tuple(
        SolidFace(sprite, half * np.insert(square, axis, sign, axis=1))
        for sprite, (axis, sign) in zip(sprites, sides, strict=True)
    )


@dataclass(frozen=True)
class Die:
    faces: tuple[SolidFace, ...]
    top: int
    """Which of `faces` is up."""
    at: Point
    turn: float = 0.0
    """Degrees clockwise, from its top face upright."""
    lift: float = 0.0
    """Millimetres of air under it."""
    tumble: Point = (0.0, 0.0)
    """Degrees by which it is rolled from rest, towards x and towards y."""

    def thrown(self, start: Point, progress: float) -> "Die":
        """This die on its way from `start`, bouncing and rolling. At a progress of 1 it has come to rest."""
        if progress >= 1:
            return self
        to_go = (1 - progress) * (1.3 - progress) / 1.3  # it slows, but stops with a jolt
        back = complex(*start) - complex(*self.at)
        at, roll = complex(*self.at) + back * to_go, 620 * to_go * back / (abs(back) or 1)
        lift = _BOUNCE_MM * to_go * abs(math.cos(8 * progress))
        turn = self.turn + 140 * to_go
        return replace(self, at=(at.real, at.imag), turn=turn, lift=lift, tumble=(roll.real, roll.imag))

    @property
    def top_centre(self) -> Floats:
        rotation, centre = self._pose()
        return np.asarray(rotation @ self.faces[self.top].corners.mean(axis=0) + centre)

    def paint_shadow(self, canvas: MatLike, camera: Camera, light: Light) -> list[PixelBox]:
        rotation, centre = self._pose()
        corners = self._corners() @ rotation.T + centre
        fallen = corners + corners[:, 2:] * (*light.slant, -1)
        softness_px = (_SHADOW_SOFTNESS_MM + self.lift / 10) * camera.focal_px / camera.distance_mm
        return cast_shadow(canvas, [camera.project(fallen)], softness_px, light.shadow)

    def paint(self, canvas: MatLike, camera: Camera, light: Light) -> list[PixelBox]:
        rotation, centre = self._pose()
        matrix = camera.matrix_near(centre)
        to_lamp = np.array([-light.slant[0], -light.slant[1], 1])
        boxes = []
        for face in self.faces:
            normal, origin = rotation @ face.normal, rotation @ face.origin + centre
            if normal @ (camera.position - origin) > 0.02 * camera.distance_mm:
                homography = plane(matrix, origin, rotation @ face.across, rotation @ face.down)
                brightness = _AMBIENT + (1 - _AMBIENT) * max(0, normal @ to_lamp)
                boxes += paint(canvas, face.sprite, homography, brightness=brightness)
        return boxes

    def _corners(self) -> Floats:
        return np.concatenate([face.corners for face in self.faces])

    def _pose(self) -> tuple[Floats, Floats]:
        top = self.faces[self.top]
        right = top.across / np.linalg.norm(top.across)
        upright = np.array([right, np.cross(top.normal, right), top.normal])
        spin = cv2.Rodrigues(np.radians([0, 0, self.turn]))[0]
        roll = cv2.Rodrigues(np.radians([-self.tumble[1], self.tumble[0], 0]))[0]
        rotation = np.asarray(roll @ spin @ upright, float)
        return rotation, np.array([*self.at, self.lift - (self._corners() @ rotation[2]).min()])
