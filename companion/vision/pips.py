"""Ordinary pip dice, found and read by two small networks.

One looks over the picture at every scale for things like dice. The other takes a close look at each, from
eight sides. Both have seen only pictures that scripts/pips renders, and `scripts/pips/train.py` makes them.
"""

import threading
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.frame import Pixels, Point

Floats = NDArray[np.float32]

# What the networks were trained on.
CELL_PX = 8  # the finder answers once for each cell: how like a die, where its middle is, and its size
USUAL_SIDE_PX = 21  # the finder knows dice from about half of this to twice
CLOSE_UP_PX = 32
CLOSE_UP_SIDES = 1.6  # of the die
_ANSWERS = 8

_MAX_SEARCH_PIXELS = 4096 * 2304  # larger photos are searched from half their size
_SMALLEST_LEVEL_PX = 32
_MIN_LIKENESS = 0.2  # low, since the close look has the last word
_MAX_CANDIDATES = 300
_TURNS = range(0, 360, 45)
_WORTH_A_SECOND_LOOK = 0.3  # the chance of a die, from one side alone
_MIN_DIE_CHANCE = 0.9
_MIN_VALUE_CHANCE = 0.85

_ONE_AT_A_TIME = threading.Lock()  # a network keeps its input between calls


@dataclass(frozen=True)
class PipDie:
    value: int | None
    """None for a die that was seen but not read."""
    at: Point
    """The middle of its top."""
    side_px: float


def read_pip_dice(pixels: Pixels) -> list[PipDie]:
    """Every die of 13 px a side or more, from left to right."""
    levels = _pyramid(pixels)
    spots = _candidates(levels)
    spots = spots[1 - _look_closely(levels, spots, _TURNS[:1])[:, 0] >= _WORTH_A_SECOND_LOOK]
    chances = _look_closely(levels, spots, _TURNS)
    is_die = 1 - chances[:, 0] >= _MIN_DIE_CHANCE
    spots, chances = spots[is_die], chances[is_die]
    dice = []
    for x, y, side, _ in spots[_apart(spots, 0.7)].tolist():
        # A die may be found at two scales, and then both have a say.
        is_same = np.hypot(*(spots[:, :2] - (x, y)).T) < 0.3 * side
        shown = np.average(chances[is_same, 1:], axis=0, weights=spots[is_same, 3] ** 2)
        is_whole = min(x, y, pixels.shape[1] - x, pixels.shape[0] - y) >= 0.45 * side
        is_sure = is_whole and shown[:6].max() >= _MIN_VALUE_CHANCE * shown.sum()
        dice.append(PipDie(int(shown.argmax()) + 1 if is_sure else None, (x, y), side))
    return sorted(dice, key=lambda die: die.at)


def close_up(pixels: Pixels, at: Point, side_px: float, turn: float = 0) -> Pixels:
    """A die as the reading network takes it. `turn` is in degrees."""
    matrix = cv2.getRotationMatrix2D(at, turn, CLOSE_UP_PX / (CLOSE_UP_SIDES * side_px))
    matrix[:, 2] += (CLOSE_UP_PX - 1) / 2 - np.array(at)
    return cast(Pixels, cv2.warpAffine(pixels, matrix, (CLOSE_UP_PX,) * 2, borderMode=cv2.BORDER_REPLICATE))


def as_input(pictures: NDArray[np.uint8]) -> Floats:
    """From N × height × width × BGR to what the networks take."""
    values = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    values *= 1 / 64
    values -= 2
    return values


def spots_in(answers: Floats) -> Floats:
    """From the finder's 4 × rows × columns to rows of x, y, side and likeness, the likest first."""
    likeness = 1 / (1 + np.exp(-answers[0].clip(-20, 20)))
    rows, columns = (likeness >= _MIN_LIKENESS).nonzero()
    _, right, down, size = answers[:, rows, columns]
    places = [(columns + right) * CELL_PX, (rows + down) * CELL_PX]
    spots = np.column_stack([*places, USUAL_SIDE_PX * np.exp(size), likeness[rows, columns]])
    spots = spots[np.argsort(-spots[:, 3])][: 10 * _MAX_CANDIDATES].astype(np.float32)
    return spots[_apart(spots, 0.5)]


def _pyramid(pixels: Pixels) -> list[Pixels]:
    levels = [cast(Pixels, cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)) if pixels.ndim == 2 else pixels]
    while min(levels[-1].shape[:2]) >= 2 * _SMALLEST_LEVEL_PX:
        levels.append(
            cast(Pixels, cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        )
    return levels


def _candidates(levels: list[Pixels]) -> Floats:
    found = [np.empty((0, 4), np.float32)]
    for halvings, level in enumerate(levels):
        if min(level.shape[:2]) >= CELL_PX and level.shape[0] * level.shape[1] <= _MAX_SEARCH_PIXELS:
            spots = spots_in(_run("finder", level[None])[0])
            spots[:, :3] *= 2**halvings
            spots[:, :2] += (2**halvings - 1) / 2
            found.append(spots)
    spots = np.concatenate(found)
    return spots[np.argsort(-spots[:, 3])][:_MAX_CANDIDATES]


def _look_closely(levels: list[Pixels], spots: Floats, turns: range) -> Floats:
    """For each spot, the chances of no die, of 1 to 6, and of a die whose top is not plain to see."""
    if not len(spots):
        return np.empty((0, _ANSWERS), np.float32)
    views = []
    for x, y, side, _ in spots.tolist():
        halvings = int(np.clip(np.log2(side / 18), 0, len(levels) - 1))
        scale = 2**halvings
        at = ((x + 0.5) / scale - 0.5, (y + 0.5) / scale - 0.5)
        for turn in turns:
            view = close_up(levels[halvings], at, side / scale, turn)
            views.append(view[:, ::-1] if turn >= 180 else view)
    scores = np.concatenate([_run("reader", np.array(views[n : n + 64])) for n in range(0, len(views), 64)])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return cast(
        Floats, (odds / odds.sum(axis=1, keepdims=True)).reshape(len(spots), -1, _ANSWERS).mean(axis=1)
    )


def _apart(spots: Floats, sides: float) -> list[int]:
    """The spots that are not within so many sides of an earlier one."""
    kept: list[int] = []
    for index, spot in enumerate(spots):
        gaps = np.linalg.norm(spots[kept, :2] - spot[:2], axis=1)
        if (gaps > sides * np.maximum(spots[kept, 2], spot[2])).all():
            kept.append(index)
    return kept


def _run(name: str, pictures: NDArray[np.uint8]) -> Floats:
    with _ONE_AT_A_TIME:
        network = _network(name)
        network.setInput(as_input(pictures))
        return np.array(network.forward(), np.float32)


@cache
def _network(name: str) -> cv2.dnn.Net:
    model = (resources.files("companion.vision") / "models" / f"pip-{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
