"""Made-up photographs of dice among things that are not dice, with the truth about each."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import segno
from numpy.random import Generator

from companion.media.frame import Pixels
from scripts.training.pips.cubes import SPAN, UNCLEAR, render_cube
from scripts.training.surfaces import (
    SIDE_PX,
    Floats,
    any_shape,
    any_top,
    blotches,
    neutral_or_any,
    opaque,
    paste,
)

_DIE_PX = (12, 36)


@dataclass(frozen=True)
class Table:
    pixels: Pixels
    dice: Floats
    """Rows of x, y, side and label."""


def render_table(rng: Generator, printed: Sequence[Pixels], *, has_dice: bool = True) -> Table:
    """`printed` holds pages and pieces of our kits."""
    canvas = any_top(rng, printed)
    for _ in range(rng.choice([0, 2, 5, 9])):
        _add_clutter(rng, canvas, printed)
    dice = _add_dice(rng, canvas) if has_dice else []
    return Table(_photograph(rng, canvas), np.array(dice, np.float32).reshape(-1, 4))


def _add_clutter(rng: Generator, canvas: Floats, printed: Sequence[Pixels]) -> None:
    at, size = rng.uniform(0, SIDE_PX, 2), np.exp(rng.uniform(np.log(10), np.log(90)))
    kind = rng.choice(
        ["piece", "code", "shape", "bar", "text", "cube", "giant"], p=[0.3, 0.04, 0.34, 0.12, 0.1, 0.07, 0.03]
    )
    colour = neutral_or_any(rng).tolist()
    if kind == "piece":
        paste(rng, canvas, opaque(printed[rng.integers(len(printed))], size * 1.3), at, shadow=0.5)
    elif kind == "code":
        modules = 255 - 255 * np.pad(np.array(segno.make_qr(str(rng.random()), mask=0).matrix, np.uint8), 2)
        code = cv2.cvtColor(modules.repeat(8, 0).repeat(8, 1), cv2.COLOR_GRAY2BGR)
        paste(rng, canvas, opaque(code, size * 2.5), at)
    elif kind == "shape":
        paste(rng, canvas, any_shape(rng, round(size * 0.6) + 4), at, shadow=rng.uniform(0, 4))
    elif kind == "bar":
        ends = (at + rng.normal(0, 120, (2, 2))).astype(np.int32)
        cv2.polylines(canvas, [np.insert(ends, 1, at, axis=0)], False, colour, int(rng.integers(1, 22)))
    elif kind == "text":
        ink = np.zeros(canvas.shape[:2], np.uint8)
        words = "".join(rng.choice([*"abdegopq08693B%@:. OQ#"], 9))
        cv2.putText(
            ink, words, (at - [50, 0]).astype(int).tolist(), 0, size / 45, 255, int(rng.integers(1, 4))
        )
        canvas += ink[..., None] / 255 * (np.array(colour) - canvas)
    elif kind == "cube":
        paste(rng, canvas, render_cube(rng, has_pips=False).picture, at, rng.uniform(*_DIE_PX) * SPAN, 3)
    else:  # a die much too near: its pips are not dice
        paste(rng, canvas, render_cube(rng, 128).picture, at, rng.uniform(75, 160) * SPAN, 6)


def _add_dice(rng: Generator, canvas: Floats) -> list[list[float]]:
    dice: list[list[float]] = []
    usual_px, shadow = np.exp(rng.uniform(*np.log(_DIE_PX))), rng.uniform(0.04, 0.25)
    for _ in range(rng.integers(8, 26)):
        side = float(np.clip(usual_px * rng.uniform(0.8, 1.25), *_DIE_PX))
        at = rng.uniform(12, SIDE_PX - 12, 2)
        if dice and rng.random() < 0.45:  # against the last one
            turn = rng.uniform(0, 2 * np.pi)
            at = dice[-1][:2] + np.array([np.cos(turn), np.sin(turn)]) * (side + dice[-1][2]) * rng.uniform(
                0.55, 0.7
            )
        is_free = all(np.hypot(*(at - die[:2])) > 0.55 * (side + die[2]) for die in dice)
        if is_free and side / 2 < at.min() and at.max() < SIDE_PX - side / 2:
            cube = render_cube(rng)
            paste(rng, canvas, cube.picture, at, side * SPAN, shadow * side)
            dice.append([*at, side, cube.label])
    if dice and rng.random() < 0.25:
        _cover(rng, canvas, dice)
    return dice


def _cover(rng: Generator, canvas: Floats, dice: list[list[float]]) -> None:
    """Lays a fingertip over part of the first die."""
    x, y, side, _ = dice[0]
    way = np.exp(1j * rng.uniform(0, 2 * np.pi)) * side
    tip = complex(x, y) + way * rng.uniform(0.3, 0.55)
    finger = np.zeros(canvas.shape[:2], np.uint8)
    ends = [(round(end.real), round(end.imag)) for end in (tip, tip + 3 * way)]
    cv2.line(finger, *ends, 1, round(side * 0.9))
    canvas[finger > 0] = np.array([0.5, 0.62, 0.85]) * rng.uniform(0.3, 1.1) * rng.uniform(0.9, 1.1, 3)
    for die, (dx, dy) in itertools.product(dice, itertools.product((-0.22, 0.22), repeat=2)):
        if finger[round(die[1] + dy * die[2]), round(die[0] + dx * die[2])]:
            die[3] = UNCLEAR


def _photograph(rng: Generator, canvas: Floats) -> Pixels:
    """Uneven and tinted light, a soft lens, a phone's sharpening, noise and JPEG."""
    exposure = rng.uniform(0.25, 0.7) if rng.random() < 0.2 else rng.uniform(0.7, 1.15)
    light = 255 * exposure * (1 + rng.uniform(0, 0.12) * blotches(rng, 50, 150))
    seen = (canvas * light * rng.normal(1, 0.05, 3).astype(np.float32)).astype(np.float32)
    seen = cv2.GaussianBlur(seen, (0, 0), 0.25 + 1.0 * rng.random() ** 2.5)
    seen += rng.uniform(0, 1.2) * (seen - cv2.GaussianBlur(seen, (0, 0), 1.0))
    seen += rng.standard_normal(seen.shape, np.float32) * 5 * rng.random() ** 2
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 98))]
    return cv2.imdecode(
        cv2.imencode(".jpg", seen.clip(0, 255).astype(np.uint8), quality)[1], cv2.IMREAD_COLOR
    )
