"""Arms and heads over the table at one moment. The bodies are out of view."""

import math
from dataclasses import dataclass

import numpy as np
from cv2.typing import MatLike

from companion.simulation import anatomy
from companion.simulation.anatomy import ARM_BOX, HAND_BOX, HEAD_BOX, Bone, Look, Pose
from companion.simulation.camera import Camera, Floats, Light
from companion.simulation.sprites import Box, Sprite, cast_shadow, outline, paint, plane
from companion.simulation.tabletop import Colour
from companion.vision.frame import Point

_HAND_THICKNESS_MM = 12.0
_ARM_RISE = 0.2  # mm up for each mm from the wrist towards the shoulder
_CUFF_FROM_WRIST_MM = 26.0
_NEAREST_MM = 200.0  # an arm that passes closer to the lens than this is cut short
_SHADOW_BONES = (Bone(-2j, -85j, 29, 40), Bone(0j, 200j, 29, 45), Bone(200j, 1000j, 45, 55))
_CIRCLE = np.exp(2j * np.pi * np.arange(8) / 8)


@dataclass(frozen=True)
class _Placing:
    """Puts a drawing from `anatomy` in space."""

    origin: Floats
    across: Floats
    down: Floats

    def point(self, x: float, y: float) -> Floats:
        return self.origin + x * self.across + y * self.down

    def homography(self, matrix: Floats, box: tuple[float, float, float, float]) -> Floats:
        left, top, right, bottom = box
        return plane(matrix, self.point(left, top), (right - left) * self.across, (bottom - top) * self.down)


def _facing(at: Point, seat: Point, height: float) -> _Placing:
    dx, dy = np.subtract(seat, at) / (math.dist(seat, at) or 1)
    return _Placing(np.array([*at, height]), np.array([dy, -dx, 0]), np.array([dx, dy, 0]))


@dataclass(frozen=True)
class Arm:
    look: Look
    at: Point
    """Where the middle of the fingers is, or the tip of a pointing one."""
    shoulder: Point
    pose: Pose = Pose.FLAT
    height: float = 0.0
    """Millimetres of air under the hand."""
    sweep: Point = (0.0, 0.0)
    """How far the hand moves while the shutter is open."""

    def paint(self, canvas: MatLike, camera: Camera, light: Light) -> list[Box]:
        look, hand = self.look, self._hand()
        forearm = _Placing(hand.origin, hand.across, hand.down + np.array([0, 0, _ARM_RISE * look.scale]))
        matrix = camera.matrix_near((*self.at, self.height))
        length = self._length_in_front(matrix, forearm)
        if length <= 0:
            return []
        sweep = np.array([hand.across[:2], hand.down[:2]]) @ self.sweep / look.scale**2
        boxes = self._paint_shadow(canvas, camera, light, matrix, hand, length)
        for sprite, placing, box in (
            (anatomy.hand_sprite(look.skin, self.pose), hand, HAND_BOX),
            (anatomy.arm_sprite(look.skin, look.sleeve, look.bare_mm), forearm, (*ARM_BOX[:3], length)),
        ):
            boxes += paint(canvas, sprite, placing.homography(matrix, box), sweep / sprite.size_mm)
        if look.cuff:
            boxes += self._paint_cuff(canvas, matrix, forearm, look.cuff)
        return boxes

    def _hand(self) -> _Placing:
        facing = _facing(self.at, self.shoulder, self.height + _HAND_THICKNESS_MM)
        scale, aim = self.look.scale, anatomy.aim_point(self.pose)
        across, down = facing.across * (-scale if self.look.left else scale), facing.down * scale
        return _Placing(facing.origin - aim.real * across - aim.imag * down, across, down)

    @staticmethod
    def _length_in_front(matrix: Floats, forearm: _Placing) -> float:
        room, nearing = matrix[2] @ np.append(forearm.origin, 1) - _NEAREST_MM, -matrix[2, :3] @ forearm.down
        return float(min(ARM_BOX[3], room / max(nearing, 1e-6)))

    def _paint_cuff(self, canvas: MatLike, matrix: Floats, forearm: _Placing, cuff: Sprite) -> list[Box]:
        """It keeps its printed size, and is not mirrored on a left arm."""
        scale = self.look.scale
        across, down = forearm.across / (-scale if self.look.left else scale), forearm.down / scale
        wrist = _Placing(forearm.point(0, _CUFF_FROM_WRIST_MM), across, down)
        x, y = np.array(cuff.size_mm) / 2
        sweep = np.array([across[:2], down[:2]]) @ self.sweep / cuff.size_mm
        return paint(canvas, cuff, wrist.homography(matrix, (-x, -y, x, y)), sweep)

    def _paint_shadow(
        self, canvas: MatLike, camera: Camera, light: Light, matrix: Floats, hand: _Placing, length: float
    ) -> list[Box]:
        bones = (*_SHADOW_BONES, *anatomy.digits(self.pose))
        ends = np.array([(bone.start, bone.end) for bone in bones])[..., None]
        radii = np.array([(bone.start_radius, bone.end_radius) for bone in bones])[..., None]
        rims = (ends + radii * _CIRCLE).reshape(len(bones), -1, 1)
        along = np.minimum(rims.imag, length)
        places = hand.origin + rims.real * hand.across + along * hand.down
        heights = hand.origin[2] + _ARM_RISE * np.maximum(along, 0)
        shown = (places[..., :2] + heights * light.slant) @ matrix[:, :2].T + matrix[:, 3]
        softness_px = (4.5 + self.height / 12) * camera.focal_px / camera.distance_mm
        return cast_shadow(canvas, list(shown[..., :2] / shown[..., 2:]), softness_px, light.shadow)


@dataclass(frozen=True)
class Head:
    at: Point
    seat: Point
    """The place that its body leans in from."""
    height: float = 330.0
    hair: Colour = (34, 46, 70)
    shirt: Colour = anatomy.SLEEVES[0]

    def paint(self, canvas: MatLike, camera: Camera, light: Light) -> list[Box]:
        above = _facing(self.at, self.seat, self.height)
        fallen = _Placing(above.origin + self.height * np.array([*light.slant, -1]), above.across, above.down)
        matrix = camera.matrix_near(above.origin)
        shapes = [
            outline(fallen.homography(matrix, box)) for box in ((-70, -90, 70, 90), (-210, 90, 210, 420))
        ]
        boxes = cast_shadow(canvas, shapes, 40 * camera.focal_px / camera.distance_mm, light.shadow)
        return boxes + paint(
            canvas, anatomy.head_sprite(self.hair, self.shirt), above.homography(matrix, HEAD_BOX)
        )
