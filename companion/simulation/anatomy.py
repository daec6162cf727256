"""Pictures of hands, arms, heads and backs from above, shaded from a relief of rounded bones.

A hand is a grown-up's right one, in millimetres from its wrist, with its fingers towards negative y.
"""

import cmath
import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.simulation.sprites import Sprite
from companion.simulation.tabletop import Paint, mottle

HAND_BOX = (-92, -196, 72, 24)  # left, top, right, bottom
FOREARM_MM, UPPER_ARM_MM = 255, 290
FOREARM_BOX = (-56, -6, 56, FOREARM_MM + 50)
UPPER_ARM_BOX = (-60, -25, 60, UPPER_ARM_MM + 60)  # from the elbow
HEAD_BOX = (-90, -105, 90, 110)
BACK_MM = 420
BACK_BOX = (-230, -95, 230, BACK_MM + 95)  # from between the shoulders

SKINS: tuple[Paint, ...] = (
    *((168, 190, 232), (62, 88, 134), (128, 164, 212), (42, 56, 86), (150, 178, 226)),
    *((92, 130, 182), (180, 198, 236), (52, 72, 110), (112, 152, 196), (76, 108, 158)),
)
SLEEVES: tuple[Paint, ...] = (
    *((150, 92, 48), (60, 178, 226), (58, 54, 178), (205, 205, 200), (84, 128, 62)),
    *((44, 40, 40), (150, 84, 132), (52, 118, 214), (140, 138, 134), (170, 160, 70)),
)
HAIRS: tuple[Paint, ...] = ((34, 46, 70), (90, 150, 190), (26, 24, 24), (40, 80, 150))

_PX_PER_MM = 1.5
_KNUCKLES = (-27 - 94j, -7 - 98j, 12 - 94j, 29 - 85j)
_FINGERS_MM = (72, 80, 75, 58)
_FINGER_RADII_MM = (9.8, 10.0, 9.4, 8.4)
_CURLED_MM = 17


class Pose(StrEnum):
    FLAT = "flat"
    SPREAD = "spread"
    CUPPED = "cupped"
    POINT = "point"
    TWO_FINGERS = "two-fingers"
    FIST = "fist"


@dataclass(frozen=True)
class Appearance:
    skin: Paint = SKINS[0]
    sleeve: Paint = SLEEVES[0]
    bare_mm: float = 70.0
    """From the wrist to the sleeve."""
    scale: float = 1.0
    """A child's is about 0.75."""
    left: bool = False
    cuff: Sprite | None = None
    hair: Paint = HAIRS[0]

    @classmethod
    def numbered(cls, number: int, cuff: Sprite | None = None) -> "Appearance":
        """One of ten people who look unlike each other."""
        bare_mm, scale = (60, 290, 45, 150)[number % 4], (1.0, 0.92, 0.8)[number % 3]
        return cls(
            SKINS[number % 10], SLEEVES[number % 10], bare_mm, scale, number % 5 == 3, cuff, HAIRS[number % 4]
        )


@dataclass(frozen=True)
class Bone:
    start: complex
    end: complex
    start_radius: float
    end_radius: float
    nail: bool = False


@cache
def digits(pose: Pose) -> tuple[Bone, ...]:
    """The four fingers, then the thumb's two bones."""
    fan = (-13, -2, 10, 25) if pose is Pose.SPREAD else (2, 0, -1.5, -3)
    straight = {Pose.POINT: 1, Pose.TWO_FINGERS: 2, Pose.FIST: 0}.get(pose, 4)
    bones = []
    for finger, (knuckle, radius) in enumerate(zip(_KNUCKLES, _FINGER_RADII_MM, strict=True)):
        out = finger < straight
        length = _FINGERS_MM[finger] * (0.7 if pose is Pose.CUPPED else 1)
        reach = cmath.rect(length if out else _CURLED_MM, math.radians(fan[finger] - 90))
        bones.append(Bone(knuckle, knuckle + reach, radius + 0.6, radius * (0.8 if out else 1), out))
    joint, tip = {
        Pose.SPREAD: (-54 - 58j, -79 - 86j),
        Pose.FLAT: (-46 - 62j, -54 - 102j),
        Pose.CUPPED: (-46 - 62j, -50 - 98j),
    }.get(pose, (-45 - 62j, -42 - 98j))
    return (*bones, Bone(-14 - 18j, joint, 18, 12), Bone(joint, tip, 12, 9, straight == 4))


def aim_point(pose: Pose) -> complex:
    """What picks a tile: the tip of a pointing finger, or the middle of the fingers."""
    fingers = digits(pose)[:4]
    tips = [bone.end for bone in fingers if bone.nail]
    return sum(tips) / len(tips) if 0 < len(tips) < 4 else sum(bone.start + bone.end for bone in fingers) / 8


def _grid(box: tuple[int, int, int, int], px_per_mm: float) -> MatLike:
    left, top, right, bottom = box
    xs = left + (np.arange(round((right - left) * px_per_mm)) + 0.5) / px_per_mm
    ys = top + (np.arange(round((bottom - top) * px_per_mm)) + 0.5) / px_per_mm
    return np.asarray(xs + 1j * ys[:, None], np.complex64)


def _size(box: tuple[int, int, int, int]) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def inside(grid: MatLike, bone: Bone) -> tuple[MatLike, MatLike]:
    """How deep inside a bone's outline each point lies, and the bone's height there."""
    along = ((grid - bone.start) / (bone.end - bone.start)).real.clip(0, 1)
    radius = bone.start_radius + (bone.end_radius - bone.start_radius) * along
    off = np.abs(grid - bone.start - along * (bone.end - bone.start))
    return radius - off, np.sqrt(np.maximum(radius**2 - off**2, 0))


def _lit(relief: MatLike, px_per_mm: float) -> MatLike:
    down, across = np.gradient(relief * px_per_mm)
    return np.asarray(0.56 + 0.44 * (1 - 0.3 * across - 0.12 * down) / np.sqrt(1 + across**2 + down**2))


@cache
def _hand_layers(pose: Pose) -> tuple[MatLike, MatLike, MatLike]:
    """Shading, nails and cover, each from 0 to about 1."""
    grid = _grid(HAND_BOX, _PX_PER_MM)
    palm = [Bone(knuckle.real * 0.42 - 6j, knuckle + 5j, 18, 12) for knuckle in _KNUCKLES]
    palm += [Bone(40j, -14j, 29, 27), Bone(-22 - 40j, -34 - 66j, 15, 12), digits(pose)[4]]
    depths, heights = zip(*(inside(grid, bone) for bone in (*palm, *digits(pose))), strict=True)
    back = cv2.GaussianBlur(np.minimum(np.max(heights[: len(palm)], axis=0), 17), (0, 0), 3 * _PX_PER_MM)
    relief = np.maximum(back, np.max(heights[len(palm) :], axis=0).clip(0, 11))
    creases, nails = np.zeros(grid.shape, np.float32), np.zeros(grid.shape, np.float32)
    for knuckle in _KNUCKLES:
        relief += 2.6 * np.exp(-(np.abs(grid - knuckle - 3j) ** 2) / 55)
    for bone in (bone for bone in digits(pose) if bone.nail):
        length = abs(bone.end - bone.start)
        local = (grid - bone.start) * (length / (bone.end - bone.start))
        nail = ((local.real - length + 1) / 6.4) ** 4 + (local.imag / (0.62 * bone.end_radius)) ** 4
        nails += (2.5 - 2 * nail).clip(0, 1)
        for joint in (0.42, 0.74):
            near = np.exp(-(((local.real - joint * length) / 4) ** 2) - (local.imag / 6) ** 4)
            creases += near * (1 + np.cos(2.2 * local.real + 0.04 * local.imag**2))
    blotches = mottle(np.random.default_rng(0), grid.shape[::-1], (9, 9))
    shade = _lit(cv2.GaussianBlur(relief, (0, 0), 1), _PX_PER_MM) * (1 - 0.07 * creases + 0.012 * blotches)
    return shade, nails, (np.max(depths, axis=0) * _PX_PER_MM + 0.5).clip(0, 1)


@lru_cache(maxsize=64)
def hand_sprite(skin: Paint, pose: Pose) -> Sprite:
    shade, nails, cover = _hand_layers(pose)
    nail_colour = 0.45 * np.array(skin) + 0.55 * np.array([186, 192, 232])
    colours = shade[..., None] * (skin + nails[..., None] * (nail_colour - skin))
    return Sprite.masked(colours, 255 * cover, _size(HAND_BOX))


@lru_cache(maxsize=32)
def forearm_sprite(skin: Paint, sleeve: Paint, bare_mm: float) -> Sprite:
    """It fades in over the hand's wrist, and is round at the elbow."""
    grid = _grid(FOREARM_BOX, 1)
    radius = np.interp(grid.imag.astype(float), (-6, 20, 190, 270), (27.6, 28.4, 41, 40))
    off = np.hypot(grid.real, (grid.imag - FOREARM_MM).clip(0))
    colours, cover = _limb(grid, radius, off, skin, sleeve, bare_mm)
    return Sprite.masked(
        colours, 255 * cover * ((grid.imag - FOREARM_BOX[1]) / 20).clip(0, 1), _size(FOREARM_BOX)
    )


@lru_cache(maxsize=32)
def upper_arm_sprite(skin: Paint, sleeve: Paint, bare_mm: float) -> Sprite:
    grid = _grid(UPPER_ARM_BOX, 1)
    radius = np.interp(grid.imag.astype(float), (0, 150), (40, 48))
    off = np.hypot(grid.real, grid.imag - grid.imag.clip(0, UPPER_ARM_MM))
    colours, cover = _limb(grid, radius, off, skin, sleeve, bare_mm - FOREARM_MM)
    return Sprite.masked(colours, 255 * cover * ((grid.imag + 25) / 40).clip(0, 1), _size(UPPER_ARM_BOX))


def _limb(
    grid: MatLike, radius: MatLike, off: MatLike, skin: Paint, sleeve: Paint, bare_mm: float
) -> tuple[MatLike, MatLike]:
    """Colours and cover, from each point's distance to the bone."""
    rng, size = np.random.default_rng(sleeve), grid.shape[::-1]
    clothed = (grid.imag + grid.real**2 / 260 - bare_mm).clip(0, 1)
    radius = radius + clothed * (6 + 1.3 * mottle(rng, size, (60, 35)))
    relief = np.sqrt(np.maximum(radius**2 - off**2, 0)) * 0.65 + clothed * 2 * mottle(rng, size, (45, 16))
    shade = _lit(cv2.GaussianBlur(relief, (0, 0), 1.5), 1) * (1 + 0.012 * mottle(rng, size, (5, 5)))
    colours = shade[..., None] * (skin + clothed[..., None] * np.subtract(sleeve, skin))
    return colours, (radius - off + 0.5).clip(0, 1)


@lru_cache(maxsize=4)
def head_sprite(hair: Paint) -> Sprite:
    grid = _grid(HEAD_BOX, 1)
    depth, skull = inside(grid, Bone(-18j, 22j, 76, 80))
    strands = np.random.default_rng(0).normal(1, 0.16, 600)[(np.angle(grid - 30j) * 90).astype(int)]
    return Sprite.masked(
        (_lit(skull, 1) * strands)[..., None] * hair, 255 * depth.clip(0, 1), _size(HEAD_BOX)
    )


@lru_cache(maxsize=10)
def back_sprite(shirt: Paint) -> Sprite:
    grid = _grid(BACK_BOX, 0.5)
    bones = [Bone(x + 0j, 0.75 * x + BACK_MM * 1j, 85, 85) for x in (-135, -45, 45, 135)]
    depths, heights = zip(*(inside(grid, bone) for bone in bones), strict=True)
    folds = 3 * mottle(np.random.default_rng(shirt), grid.shape[::-1], (14, 40))
    shade = _lit(cv2.GaussianBlur(np.max(heights, axis=0), (0, 0), 8) + folds, 0.5)
    return Sprite.masked(shade[..., None] * shirt, 255 * np.max(depths, axis=0).clip(0, 1), _size(BACK_BOX))
