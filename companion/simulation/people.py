"""Arms and bodies round the table at one moment."""

import math
from dataclasses import dataclass

import numpy as np
from cv2.typing import MatLike

from calibration.plane import Floats
from companion.media.frame import Point
from companion.simulation import anatomy
from companion.simulation.anatomy import Appearance, Pose
from companion.simulation.camera import Camera, Light
from companion.simulation.sprites import PixelBox, Sprite, cast_shadow, paint, plane

_HAND_THICKNESS_MM = 12.0
_ELBOW_RISE = 0.3  # an elbow is this share of the way up from the wrist to the shoulder
_ELBOW_OUT = 0.55  # this share of an elbow's bend goes sideways, and the rest downwards
_CUFF_FROM_WRIST_MM = 26.0
_PALM = anatomy.Bone(-2j, -85j, 29, 40)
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


def _between(start: Floats, end: Floats, drawn_mm: float, width: float) -> _Placing:
    """Lays a drawing's y axis, of which `drawn_mm` count, from one point in space to another."""
    dx, dy = (end - start)[:2] / (math.dist(start[:2], end[:2]) or 1)
    return _Placing(start, width * np.array([dy, -dx, 0]), (end - start) / drawn_mm)


def _shadow_shapes(
    placing: _Placing, bones: tuple[anatomy.Bone, ...], matrix: Floats, light: Light
) -> list[Floats]:
    ends = np.array([(bone.start, bone.end) for bone in bones])[..., None]
    radii = np.array([(bone.start_radius, bone.end_radius) for bone in bones])[..., None]
    rims = (ends + radii * _CIRCLE).reshape(len(bones), -1, 1)
    places = placing.origin + rims.real * placing.across + rims.imag * placing.down
    shown = (places[..., :2] + places[..., 2:] * light.slant) @ matrix[:, :2].T + matrix[:, 3]
    return list(shown[..., :2] / shown[..., 2:])


@dataclass(frozen=True)
class Arm:
    look: Appearance
    at: Point
    """Where the middle of the fingers is, or the tip of a pointing one."""
    shoulder: Point
    pose: Pose = Pose.FLAT
    height: float = 0.0
    """Millimetres of air under the hand."""
    sweep: Point = (0.0, 0.0)
    """How far the hand moves while the shutter is open."""
    shoulder_height: float = 200.0

    @property
    def elbow(self) -> Point:
        """It bends outwards. Towards a shoulder that is out of reach, the arm is straight."""
        at, way = complex(*self.at), complex(*self.shoulder) - complex(*self.at)
        lower = self.look.scale * (anatomy.FOREARM_MM + abs(anatomy.aim_point(self.pose)))
        upper = self.look.scale * anatomy.UPPER_ARM_MM
        along = min(lower, (abs(way) ** 2 + lower**2 - upper**2) / (2 * abs(way) or 1))
        out = _ELBOW_OUT * math.sqrt(lower**2 - along**2) * (abs(way) < lower + upper)
        heading = way * complex(along if out else 1, out if self.look.left else -out)
        elbow = at + heading / (abs(heading) or 1) * lower
        return elbow.real, elbow.imag

    def paint(self, canvas: MatLike, camera: Camera, light: Light) -> list[PixelBox]:
        look, hand, scale = self.look, self._hand(), self.look.scale
        width = -scale if look.left else scale
        elbow = np.array(
            [*self.elbow, hand.origin[2] + _ELBOW_RISE * (self.shoulder_height - hand.origin[2])]
        )
        forearm = _between(hand.origin, elbow, anatomy.FOREARM_MM, width)
        upper_arm = _between(
            elbow, np.array([*self.shoulder, self.shoulder_height]), anatomy.UPPER_ARM_MM, width
        )
        matrix = camera.matrix_near((*self.at, self.height))
        shapes = [
            *_shadow_shapes(hand, (_PALM, *anatomy.digits(self.pose)), matrix, light),
            *_shadow_shapes(forearm, (anatomy.Bone(0j, anatomy.FOREARM_MM * 1j, 29, 45),), matrix, light),
            *_shadow_shapes(upper_arm, (anatomy.Bone(0j, anatomy.UPPER_ARM_MM * 1j, 45, 55),), matrix, light),
        ]
        softness_px = (4.5 + self.height / 12) * camera.focal_px / camera.distance_mm
        boxes = cast_shadow(canvas, shapes, softness_px, light.shadow)
        sweep = np.array([hand.across[:2], hand.down[:2]]) @ self.sweep / scale**2
        clothes = look.skin, look.sleeve, look.bare_mm
        for sprite, placing, box, blur in (
            (anatomy.hand_sprite(look.skin, self.pose), hand, anatomy.HAND_BOX, 1),
            (anatomy.forearm_sprite(*clothes), forearm, anatomy.FOREARM_BOX, 1),
            (anatomy.upper_arm_sprite(*clothes), upper_arm, anatomy.UPPER_ARM_BOX, 0),
        ):
            boxes += paint(canvas, sprite, placing.homography(matrix, box), blur * sweep / sprite.size_mm)
        if look.cuff:
            boxes += self._paint_cuff(canvas, matrix, forearm, look.cuff)
        return boxes

    def _hand(self) -> _Placing:
        height, scale, aim = self.height + _HAND_THICKNESS_MM, self.look.scale, anatomy.aim_point(self.pose)
        at, elbow = np.array([*self.at, height]), np.array([*self.elbow, height])
        facing = _between(at, elbow, math.dist(at, elbow) / scale, -scale if self.look.left else scale)
        return _Placing(facing.point(-aim.real, -aim.imag), facing.across, facing.down)

    def _paint_cuff(self, canvas: MatLike, matrix: Floats, forearm: _Placing, cuff: Sprite) -> list[PixelBox]:
        """It keeps its printed size, and is not mirrored on a left arm."""
        scale = self.look.scale
        across, down = (
            forearm.across / (-scale if self.look.left else scale),
            forearm.down / np.linalg.norm(forearm.down),
        )
        wrist = _Placing(forearm.point(0, _CUFF_FROM_WRIST_MM), across, down)
        x, y = np.array(cuff.size_mm) / 2
        sweep = np.array([across[:2], down[:2]]) @ self.sweep / cuff.size_mm
        return paint(canvas, cuff, wrist.homography(matrix, (-x, -y, x, y)), sweep)


@dataclass(frozen=True)
class Body:
    """A head, and a back from the shoulders down to the hips. Points have x, y and a height."""

    look: Appearance
    head: tuple[float, float, float]
    shoulders: tuple[float, float, float]
    """Between them."""
    hips: Point

    def paint(self, canvas: MatLike, camera: Camera, light: Light) -> list[PixelBox]:
        head, shoulders, scale = np.array(self.head), np.array(self.shoulders), self.look.scale
        back = _between(shoulders, np.array([*self.hips, 0]), anatomy.BACK_MM, scale)
        behind = np.array([*self.hips, head[2]])
        crown = _between(head, behind, math.dist(head, behind) / math.sqrt(scale), math.sqrt(scale))
        matrix = camera.matrix_near(shoulders)
        shapes = _shadow_shapes(back, (anatomy.Bone(60j, anatomy.BACK_MM * 1j, 200, 170),), matrix, light)
        shapes += _shadow_shapes(crown, (anatomy.Bone(-18j, 22j, 76, 80),), matrix, light)
        boxes = cast_shadow(canvas, shapes, 40 * camera.focal_px / camera.distance_mm, light.shadow)
        boxes += paint(
            canvas, anatomy.back_sprite(self.look.sleeve), back.homography(matrix, anatomy.BACK_BOX)
        )
        return boxes + paint(
            canvas, anatomy.head_sprite(self.look.hair), crown.homography(matrix, anatomy.HEAD_BOX)
        )
