"""Made-up photographs of dice among things that are not dice, with the truth about each."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import segno
from numpy.random import Generator
from numpy.typing import NDArray

from companion.simulation.tabletop import mottle
from companion.vision.frame import Pixels
from scripts.pips.cubes import SPAN, UNCLEAR, Floats, any_colour, render_cube

SIDE_PX = 192
_DIE_PX = (12, 36)


@dataclass(frozen=True)
class Table:
    pixels: Pixels
    dice: Floats
    """Rows of x, y, side and label."""


def render_table(rng: Generator, printed: Sequence[Pixels], *, has_dice: bool = True) -> Table:
    """`printed` holds pages and pieces of our kits."""
    canvas = _top(rng, printed)
    for _ in range(rng.choice([0, 2, 5, 9])):
        _add_clutter(rng, canvas, printed)
    dice = _add_dice(rng, canvas) if has_dice else []
    return Table(_photograph(rng, canvas), np.array(dice, np.float32).reshape(-1, 4))


def _neutral_or_any(rng: Generator) -> Floats:
    if rng.random() < 0.45:
        return any_colour(rng)
    grey = rng.choice([rng.uniform(0.03, 0.25), rng.uniform(0.25, 1), rng.uniform(0.6, 1)])
    return (grey * rng.uniform(0.93, 1, 3)).astype(np.float32)


def _noise(rng: Generator, finest: float, coarsest: float) -> Floats:
    grain = np.exp(rng.uniform(np.log(finest), np.log(coarsest))) * rng.uniform(0.7, 1.4, 2)
    return mottle(rng, (SIDE_PX, SIDE_PX), grain)[..., None]


def _top(rng: Generator, printed: Sequence[Pixels]) -> Floats:
    canvas = np.tile(_neutral_or_any(rng), (SIDE_PX, SIDE_PX, 1))
    kind = rng.choice(
        ["plain", "grain", "stone", "chips", "checks", "dots", "print"],
        p=[0.3, 0.12, 0.12, 0.12, 0.07, 0.05, 0.22],
    )
    turn = rng.uniform(0, np.pi)
    y, x = np.mgrid[:SIDE_PX, :SIDE_PX].astype(np.float32)[..., None]
    u, v = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    pitch, other = np.exp(rng.uniform(0, 2.5)), _neutral_or_any(rng)
    if kind == "grain":
        canvas *= 1 + rng.uniform(0, 0.25) * (
            np.sin(u / pitch + 3 * _noise(rng, 25, 90)) + _noise(rng, 1, 5) / 2
        )
    elif kind == "stone":
        for _ in range(3):
            field = _noise(rng, 4, 50) + _noise(rng, 1.5, 8) / 3
            marks = np.exp(-((field * 6) ** 2)) if rng.random() < 0.5 else np.clip(field * 4 - 4, 0, 1)
            canvas += marks * rng.uniform(0.2, 1) * (_neutral_or_any(rng) - canvas)
    elif kind == "chips":
        palette = [_neutral_or_any(rng).tolist() for _ in range(4)]
        for radius in np.minimum(rng.pareto(1.6, rng.integers(60, 500)) + 1, 10) * rng.uniform(0.8, 2.6):
            chip = rng.uniform(0, SIDE_PX, 2) + rng.uniform(-radius, radius, (8, 2))
            cv2.fillConvexPoly(canvas, cv2.convexHull(chip.astype(np.int32)), palette[rng.integers(4)])
    elif kind == "checks":
        rows, columns = ((np.sin(way / pitch) > rng.uniform(-0.6, 0.6)) for way in (u, v))
        canvas += (rows ^ columns if rng.random() < 0.4 else rows / 2 + columns / 2) * (other - canvas)
    elif kind == "dots":
        canvas += (np.sin(u / pitch) + np.sin(v / pitch) > rng.uniform(0.8, 1.7)) * (other - canvas)
    elif kind == "print":
        pages = [picture for picture in printed if min(picture.shape[:2]) > 2 * SIDE_PX]
        page = pages[rng.integers(len(pages))]
        span = int(rng.uniform(0.45, 1) * min(page.shape[:2]))
        top, left = (rng.integers(side - span + 1) for side in page.shape[:2])
        part = _opaque(page[top : top + span, left : left + span], 1.3 * SIDE_PX)
        _paste(rng, canvas, part, np.full(2, SIDE_PX / 2))
    return canvas


def _opaque(pixels: NDArray[np.uint8], width: float) -> Floats:
    scale = width / pixels.shape[1]
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_BGR2BGRA) / np.float32(255)


def _add_clutter(rng: Generator, canvas: Floats, printed: Sequence[Pixels]) -> None:
    at, size = rng.uniform(0, SIDE_PX, 2), np.exp(rng.uniform(np.log(10), np.log(90)))
    kind = rng.choice(
        ["piece", "code", "shape", "bar", "text", "cube", "giant"], p=[0.3, 0.04, 0.34, 0.12, 0.1, 0.07, 0.03]
    )
    colour = _neutral_or_any(rng).tolist()
    if kind == "piece":
        _paste(rng, canvas, _opaque(printed[rng.integers(len(printed))], size * 1.3), at, shadow=0.5)
    elif kind == "code":
        modules = 255 - 255 * np.pad(np.array(segno.make_qr(str(rng.random()), mask=0).matrix, np.uint8), 2)
        code = cv2.cvtColor(modules.repeat(8, 0).repeat(8, 1), cv2.COLOR_GRAY2BGR)
        _paste(rng, canvas, _opaque(code, size * 2.5), at)
    elif kind == "shape":
        _paste(rng, canvas, _opaque_shape(rng, round(size * 0.6) + 4), at, shadow=rng.uniform(0, 4))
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
        _paste(rng, canvas, render_cube(rng, has_pips=False).picture, at, rng.uniform(*_DIE_PX) * SPAN, 3)
    else:  # a die much too near: its pips are not dice
        _paste(rng, canvas, render_cube(rng, 128).picture, at, rng.uniform(75, 160) * SPAN, 6)


def _opaque_shape(rng: Generator, px: int) -> Floats:
    """A counter, a coin, a washer, an eye or a scrap."""
    shape = np.zeros((64, 64, 4), np.float32)
    if rng.random() < 0.6:
        radius = 30.0
        for _ in range(rng.integers(1, 4)):
            cv2.circle(shape, (32, 32), int(radius), [*_neutral_or_any(rng).tolist(), 1], -1)
            radius *= rng.uniform(0.45, 0.9)
    else:
        outline = cv2.convexHull(rng.integers(0, 64, (rng.integers(4, 14), 2), np.int32))
        cv2.fillConvexPoly(shape, outline, [*_neutral_or_any(rng).tolist(), 1])
    shape[..., :3] *= 1 + rng.uniform(0, 0.2) * mottle(rng, (64, 64), rng.uniform(4, 40, 2))[..., None]
    return np.asarray(cv2.resize(shape, (px, px), interpolation=cv2.INTER_AREA), np.float32)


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
            _paste(rng, canvas, cube.picture, at, side * SPAN, shadow * side)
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


def _paste(
    rng: Generator,
    canvas: Floats,
    picture: Floats,
    at: NDArray[np.float64],
    width: float = 0,
    shadow: float = 0,
) -> None:
    """At any turn, and a little squashed. `shadow` is how far that spreads, in pixels."""
    if width:
        picture = cv2.resize(picture, (round(width),) * 2, interpolation=cv2.INTER_AREA)
    reach = round(0.72 * max(picture.shape) + 2 * shadow)
    left, top = np.maximum(at.astype(int) - reach, 0)
    patch = canvas[top : int(at[1]) + reach, left : int(at[0]) + reach]
    first, second = (cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)[:, :2] for _ in range(2))
    squash = rng.uniform(0.9, 1.1)
    linear = first @ np.diag([squash, rng.choice([-1, 1]) / squash]) @ second
    shift = at - (left, top) - linear @ ((np.array(picture.shape[1::-1]) - 1) / 2)
    layer = cv2.warpAffine(picture, np.column_stack([linear, shift]), patch.shape[1::-1])
    if shadow:
        fall = np.roll(layer[..., 3], rng.normal(0, shadow / 1.5, 2).astype(int), (0, 1))
        patch *= 1 - rng.uniform(0.15, 0.7) * cv2.GaussianBlur(fall, (0, 0), shadow)[..., None]
    patch *= 1 - layer[..., 3:]
    patch += layer[..., :3]


def _photograph(rng: Generator, canvas: Floats) -> Pixels:
    """Uneven and tinted light, a soft lens, a phone's sharpening, noise and JPEG."""
    exposure = rng.uniform(0.25, 0.7) if rng.random() < 0.2 else rng.uniform(0.7, 1.15)
    light = 255 * exposure * (1 + rng.uniform(0, 0.12) * _noise(rng, 50, 150))
    seen = (canvas * light * rng.normal(1, 0.05, 3).astype(np.float32)).astype(np.float32)
    seen = cv2.GaussianBlur(seen, (0, 0), 0.25 + 1.0 * rng.random() ** 2.5)
    seen += rng.uniform(0, 1.2) * (seen - cv2.GaussianBlur(seen, (0, 0), 1.0))
    seen += rng.standard_normal(seen.shape, np.float32) * 5 * rng.random() ** 2
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 98))]
    return cv2.imdecode(
        cv2.imencode(".jpg", seen.clip(0, 255).astype(np.uint8), quality)[1], cv2.IMREAD_COLOR
    )
