"""Made-up table tops and flat things to lay on them, as BGR from 0 to 1."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.media.frame import Pixels
from companion.simulation.tabletop import mottle

Floats = NDArray[np.float32]

SIDE_PX = 192


def any_colour(rng: Generator, saturation: float = 0.0, value: float = 0.1) -> Floats:
    hsv = np.array([[[rng.uniform(0, 360), rng.uniform(saturation, 1), rng.uniform(value, 1)]]], np.float32)
    return np.asarray(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0], np.float32)


def neutral_or_any(rng: Generator) -> Floats:
    if rng.random() < 0.45:
        return any_colour(rng)
    grey = rng.choice([rng.uniform(0.03, 0.25), rng.uniform(0.25, 1), rng.uniform(0.6, 1)])
    return (grey * rng.uniform(0.93, 1, 3)).astype(np.float32)


def blotches(rng: Generator, finest: float, coarsest: float) -> Floats:
    grain = np.exp(rng.uniform(np.log(finest), np.log(coarsest))) * rng.uniform(0.7, 1.4, 2)
    return mottle(rng, (SIDE_PX, SIDE_PX), grain)[..., None]


def any_top(rng: Generator, printed: Sequence[Pixels], printed_share: float = 0.22) -> Floats:
    canvas = np.tile(neutral_or_any(rng), (SIDE_PX, SIDE_PX, 1))
    kinds = ["plain", "grain", "stone", "chips", "checks", "dots"]
    kind = rng.choice(kinds, p=[0.39, 0.15, 0.15, 0.15, 0.09, 0.07])
    if rng.random() < printed_share:
        kind = "print"
    turn = rng.uniform(0, np.pi)
    y, x = np.mgrid[:SIDE_PX, :SIDE_PX].astype(np.float32)[..., None]
    u, v = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    pitch, other = np.exp(rng.uniform(0, 2.5)), neutral_or_any(rng)
    if kind == "grain":
        canvas *= 1 + rng.uniform(0, 0.25) * (
            np.sin(u / pitch + 3 * blotches(rng, 25, 90)) + blotches(rng, 1, 5) / 2
        )
    elif kind == "stone":
        for _ in range(3):
            field = blotches(rng, 4, 50) + blotches(rng, 1.5, 8) / 3
            marks = np.exp(-((field * 6) ** 2)) if rng.random() < 0.5 else np.clip(field * 4 - 4, 0, 1)
            canvas += marks * rng.uniform(0.2, 1) * (neutral_or_any(rng) - canvas)
    elif kind == "chips":
        palette = [neutral_or_any(rng).tolist() for _ in range(4)]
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
        part = opaque(page[top : top + span, left : left + span], 1.3 * SIDE_PX)
        paste(rng, canvas, part, np.full(2, SIDE_PX / 2))
    return canvas


def opaque(pixels: NDArray[np.uint8], width: float) -> Floats:
    scale = width / pixels.shape[1]
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_BGR2BGRA) / np.float32(255)


def any_shape(rng: Generator, px: int) -> Floats:
    """A counter, a coin, a washer, an eye or a scrap."""
    shape = np.zeros((64, 64, 4), np.float32)
    if rng.random() < 0.6:
        radius = 30.0
        for _ in range(rng.integers(1, 4)):
            cv2.circle(shape, (32, 32), int(radius), [*neutral_or_any(rng).tolist(), 1], -1)
            radius *= rng.uniform(0.45, 0.9)
    else:
        outline = cv2.convexHull(rng.integers(0, 64, (rng.integers(4, 14), 2), np.int32))
        cv2.fillConvexPoly(shape, outline, [*neutral_or_any(rng).tolist(), 1])
    shape[..., :3] *= 1 + rng.uniform(0, 0.2) * mottle(rng, (64, 64), rng.uniform(4, 40, 2))[..., None]
    return np.asarray(cv2.resize(shape, (px, px), interpolation=cv2.INTER_AREA), np.float32)


def paste(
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
