"""Made-up arms from above: any build, any set of the fingers, bent or straight, bare or in any sleeve.

An arm is drawn in millimetres from its wrist, with its forearm towards positive y.
"""

import cmath
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.simulation.anatomy import Bone, inside
from companion.simulation.tabletop import mottle
from companion.vision.frame import Pixels
from scripts.training.surfaces import Floats

MM_PER_TEXEL = 2.5
CORNER = -330 - 240j
_TEXELS = (264, 460)
_HAND_BOX = np.s_[:112, 60:204]
_KNUCKLES = np.array([-29 - 92j, -8 - 97j, 12 - 93j, 30 - 83j])
_FINGERS_MM = np.array([76, 85, 79, 62])


@dataclass(frozen=True)
class Limb:
    layers: Pixels
    """Cover, shading, sleeve and the sleeve's pattern."""
    point: complex
    """The middle of a flat hand's fingers, or the tip of a pointing one."""
    elbow: complex
    upper_arm: complex
    """From the elbow towards the shoulder, of length one."""


def any_limb(rng: Generator) -> Limb:
    xs, ys = np.meshgrid(*(np.arange(count, dtype=np.float32) * MM_PER_TEXEL for count in _TEXELS))
    grid = (xs + 1j * ys + CORNER).astype(np.complex64)
    wrist = rng.uniform(22, 33)
    elbow = 1j * rng.uniform(230, 330)
    upper_arm = 1j * cmath.exp(1j * (rng.uniform(-1.1, 1.1) if rng.random() < 0.3 else rng.normal(0, 0.04)))
    thickest = wrist * rng.uniform(1.15, 1.75)
    bones = (
        Bone(0j, elbow, wrist, thickest),
        Bone(elbow, elbow + 700 * upper_arm, thickest, thickest * rng.uniform(1.0, 1.8)),
    )
    depth = np.maximum(*(inside(grid, bone)[0] for bone in bones))

    hem = rng.choice([rng.uniform(-25, 70), rng.uniform(70, 450), 2000], p=[0.4, 0.4, 0.2])
    sleeve = ((grid.imag + rng.normal(0, 0.003) * grid.real**2 - hem) / MM_PER_TEXEL).clip(0, 1)
    folds = mottle(rng, _TEXELS, rng.uniform(5, 25, 2))
    depth += sleeve * (rng.uniform(1, 18) + rng.uniform(0, 3) * folds)
    roundness = (depth / thickest).clip(0, 1)

    hand, point = _hand(rng, wrist)
    depths = np.array([inside(grid[_HAND_BOX], bone)[0] for bone in hand])
    depth[_HAND_BOX] = np.maximum(depth[_HAND_BOX], depths.max(0))
    roundness[_HAND_BOX] = np.maximum(roundness[_HAND_BOX], (depths.max(0) / rng.uniform(8, 20)).clip(0, 1))
    sleeve *= depth > -2 * MM_PER_TEXEL

    relief = np.sqrt(roundness * (2 - roundness))
    down, across = np.gradient(cv2.GaussianBlur(relief, (0, 0), 1.2))
    shade = 1 - rng.uniform(0, 0.5) * (1 - relief) + rng.normal(0, 0.9) * across + rng.normal(0, 0.9) * down
    shade *= 1 + rng.uniform(0, 0.06) * mottle(rng, _TEXELS, rng.uniform(2, 30, 2))
    shade *= 1 + sleeve * rng.uniform(0, 0.16) * rng.random() * folds
    layers = [depth / MM_PER_TEXEL + 0.5, shade / 1.5, sleeve, _pattern(rng, grid)]
    return Limb(np.rint(255 * np.dstack(layers).clip(0, 1)).astype(np.uint8), point, elbow, upper_arm)


def _hand(rng: Generator, wrist: float) -> tuple[list[Bone], complex]:
    pose = rng.choice(["flat", "point", "two", "fist"], p=[0.66, 0.24, 0.03, 0.07])
    straight = {"flat": 4, "point": 1, "two": 2, "fist": 0}[pose]
    width, length, plump = rng.uniform(0.85, 1.18), rng.uniform(0.85, 1.12), rng.uniform(7.5, 11.5)
    knuckles = _KNUCKLES.real * width + 1j * _KNUCKLES.imag * length
    fan = np.radians(np.array([-13, -2, 10, 25]) * rng.uniform(-0.2, 1.35) + rng.normal(0, 2.5, 4))
    lengths = _FINGERS_MM * rng.uniform(0.8, 1.18) * rng.uniform(0.94, 1.06, 4)
    lengths[straight:] = rng.uniform(6, 34) * rng.uniform(0.8, 1.2, 4 - straight)
    tips = knuckles - 1j * lengths * np.exp(1j * fan)
    spread = rng.uniform(0.1, 1.15) if pose == "flat" or rng.random() < 0.4 else rng.uniform(-0.2, 0.3)
    base = -15 * width - 18j
    joint = base - 48j * cmath.exp(-1j * (0.5 + spread / 3))
    thumb = joint - 1j * rng.uniform(30, 58) * cmath.exp(-1j * spread)
    bones = [
        *(Bone(knuckle.real * 0.35 - 5j, knuckle + 5j, wrist * 0.65, 13) for knuckle in knuckles),
        Bone(-20j, knuckles[1] + 25j, wrist, 28),
        *(Bone(knuckle, tip, plump, 0.8 * plump) for knuckle, tip in zip(knuckles, tips, strict=True)),
        Bone(base, joint, 18, plump + 2),
        Bone(joint, thumb, plump + 2, plump - 0.5),
    ]
    point = tips[:straight].mean() if straight in (1, 2) else (knuckles + tips).mean() / 2
    turn = cmath.exp(1j * rng.normal(0, rng.choice([0.06, 0.22])))
    turned = [Bone(bone.start * turn, bone.end * turn, bone.start_radius, bone.end_radius) for bone in bones]
    return turned, complex(point * turn)


def _pattern(rng: Generator, grid: np.ndarray) -> Floats:
    kind = rng.choice(["plain", "rings", "stripes", "checks", "print"], p=[0.45, 0.2, 0.08, 0.12, 0.15])
    pitch = np.exp(rng.uniform(0.7, 2.8))
    rings, stripes = (
        (3 * np.sin(way / pitch) + rng.uniform(-1, 2)).clip(0, 1) for way in (grid.imag, grid.real)
    )
    printed = (3 * mottle(rng, _TEXELS, (pitch, pitch)) - rng.uniform(0, 3)).clip(0, 1)
    patterns = {"plain": 0 * rings, "rings": rings, "stripes": stripes, "checks": (rings + stripes) / 2}
    return np.asarray(patterns.get(kind, printed), np.float32)
