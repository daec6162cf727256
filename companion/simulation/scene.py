"""A whole table at one moment, and its picture."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.media.frame import Pixels
from companion.simulation.camera import Camera, Light
from companion.simulation.dice import Die
from companion.simulation.people import Arm, Body
from companion.simulation.sprites import PixelBox
from companion.simulation.tabletop import Flat, Top, paint_table, wood

Painter = Callable[[MatLike, Camera, Light], list[PixelBox]]
"""Paints on a canvas, and returns the boxes that it changed."""

_UNIT_GAIN = 128  # gains are kept as bytes, up to 2
_WARM_LOSS = np.array([0.5, 0.22, 0.0])  # of blue, green and red under a filament bulb
_GLARE_RADIUS = 0.13  # of the picture's shorter side
_NOISE_SLACK_PX = 128  # each frame's noise is a random window on one field that is this much larger


@dataclass(frozen=True)
class Scene:
    camera: Camera = field(default_factory=Camera)
    light: Light = field(default_factory=Light)
    top: Top = field(default_factory=wood)
    flats: tuple[Flat, ...] = ()
    """Later ones lie on earlier ones."""
    dice: tuple[Die, ...] = ()
    arms: tuple[Arm, ...] = ()
    bodies: tuple[Body, ...] = ()
    at_rest: tuple[Arm | Body, ...] = ()
    """People who keep still beside the game. They are painted once, under all that moves."""


def photograph(scene: Scene, seed: int = 0) -> Pixels:
    return Renderer(seed).render(scene)


@dataclass(frozen=True)
class _Layer:
    canvas: MatLike
    developed: MatLike


class Renderer:
    """Renders one scene after another, and draws again only what differs from the last."""

    def __init__(self, seed: int = 0) -> None:
        self._rng = np.random.default_rng(seed)
        self._last: Scene | None = None
        self._gain: MatLike
        self._glare: MatLike | None
        self._table: _Layer
        self._with_people: _Layer
        self._with_dice: _Layer

    def render(self, scene: Scene) -> Pixels:
        lying = tuple(flat for flat in scene.flats if not flat.height)
        held = [flat for flat in scene.flats if flat.height]
        self._update(replace(scene, flats=lying, arms=(), bodies=()))
        above: list[Arm | Body | Flat] = [
            *sorted(scene.arms, key=lambda arm: arm.height),
            *scene.bodies,
            *held,
        ]
        painters: list[Painter] = [thing.paint for thing in above]
        return self._with_noise(self._painted(self._with_dice, painters, scene).developed, scene.camera)

    def _update(self, still: Scene) -> None:
        last, camera = self._last, still.camera
        if still == last:
            return
        if last is None or replace(last, dice=still.dice, at_rest=still.at_rest) != still:
            unmoved = last and (last.camera, last.top, last.flats) == (camera, still.top, still.flats)
            canvas = self._table.canvas if unmoved else paint_table(camera, still.top, still.flats)
            self._gain, self._glare = _lighting(still.light, camera.size)
            self._table = _Layer(canvas, np.empty_like(canvas))
            self._develop(canvas, (0, 0, *camera.size), camera.blur_px, self._table.developed)
        if last is None or replace(last, dice=still.dice) != still:
            self._with_people = self._painted(self._table, [each.paint for each in still.at_rest], still)
        dice = sorted(still.dice, key=lambda die: -math.dist((*die.at, die.lift), camera.position))
        painters: list[Painter] = [*(die.paint_shadow for die in dice), *(die.paint for die in dice)]
        self._with_dice = self._painted(self._with_people, painters, still)
        self._last = still

    def _painted(self, under: _Layer, painters: list[Painter], scene: Scene) -> _Layer:
        if not painters:
            return under
        layer = _Layer(under.canvas.copy(), under.developed.copy())
        boxes = [box for paint in painters for box in paint(layer.canvas, scene.camera, scene.light)]
        for box in _merged(boxes):
            self._develop(layer.canvas, box, scene.camera.blur_px, layer.developed)
        return layer

    def _develop(self, canvas: MatLike, box: PixelBox, blur_px: float, into: MatLike) -> None:
        """Passes a box of the canvas, with the blur around it, through the light and the lens."""
        reach = math.ceil(2.5 * blur_px)
        inner, outer = _grown(box, reach, canvas), _grown(box, 2 * reach, canvas)
        seen = cv2.multiply(canvas[outer], self._gain[outer], scale=1 / _UNIT_GAIN)
        if self._glare is not None:
            seen = cv2.add(seen, self._glare[outer])
        if reach:
            seen = cv2.GaussianBlur(seen, (2 * reach + 1, 2 * reach + 1), blur_px)
        into[inner] = seen[
            tuple(slice(i.start - o.start, i.stop - o.start) for i, o in zip(inner, outer, strict=True))
        ]

    def _with_noise(self, picture: MatLike, camera: Camera) -> Pixels:
        brighter, darker = _noise_field(camera.size, camera.noise)
        x, y = self._rng.integers(_NOISE_SLACK_PX, size=2)
        window = np.s_[y : y + camera.size[1], x : x + camera.size[0]]
        noisy = cv2.add(picture, brighter[window])
        return np.asarray(cv2.subtract(noisy, darker[window], noisy), np.uint8)


def _merged(boxes: list[PixelBox]) -> list[PixelBox]:
    """Fewer boxes that cover the same: two are joined wherever that is no more work."""

    def area(box: PixelBox) -> int:
        return (box[2] - box[0]) * (box[3] - box[1])

    kept: list[PixelBox] = []
    for box in sorted(boxes, key=area, reverse=True):
        for place, other in enumerate(kept):
            both = min(box[0], other[0]), min(box[1], other[1]), max(box[2], other[2]), max(box[3], other[3])
            if area(both) <= area(box) + area(other):
                kept[place] = both
                break
        else:
            kept.append(box)
    return kept


def _grown(box: PixelBox, by: int, canvas: MatLike) -> tuple[slice, slice]:
    left, top, right, bottom = box
    height, width = canvas.shape[:2]
    return slice(max(top - by, 0), min(bottom + by, height)), slice(max(left - by, 0), min(right + by, width))


def _lighting(light: Light, size: tuple[int, int]) -> tuple[MatLike, MatLike | None]:
    """What each pixel is multiplied by, and what is added to it."""
    xs, ys = np.meshgrid(*[np.linspace(0, 1, 96)] * 2)
    tint = light.exposure * (1 - light.warmth * _WARM_LOSS)

    def enlarged(levels: MatLike) -> MatLike:
        return np.asarray(cv2.resize(np.rint(levels[..., None] * tint).clip(0, 255).astype(np.uint8), size))

    gain = enlarged(_UNIT_GAIN * (1 - 2 * light.falloff * ((xs - 0.5) ** 2 + (ys - 0.5) ** 2)))
    off = np.hypot((xs - light.glare_at[0]) * size[0], (ys - light.glare_at[1]) * size[1]) / min(size)
    return gain, enlarged(255 * light.glare * np.exp(-((off / _GLARE_RADIUS) ** 2))) if light.glare else None


@lru_cache(maxsize=2)
def _noise_field(size: tuple[int, int], strength: float) -> tuple[MatLike, MatLike]:
    """The parts above and below zero, since bytes add fastest. Colours share most of it, as in a webcam."""
    rng = np.random.default_rng(0)
    side = 509  # a prime, so that the repeats never line up with a codec's blocks
    patch = np.rint(
        strength * (0.9 * rng.normal(size=(side, side, 1)) + 0.44 * rng.normal(size=(side, side, 3)))
    )
    right, below = (max(0, length + _NOISE_SLACK_PX - side) for length in size)
    brighter, darker = (
        cv2.copyMakeBorder(part.clip(0, 255).astype(np.uint8), 0, below, 0, right, cv2.BORDER_WRAP)
        for part in (patch, -patch)
    )
    return brighter, darker
