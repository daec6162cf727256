"""Ordinary pip dice, found and read by two small networks.

One looks over the picture at every scale for things like dice. The other takes a close look at each, from
eight sides. Both have seen only pictures that scripts/training/pips renders.
"""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.media.frame import Pixels, Point
from companion.vision.imaging.networks import Tensor, run_network

# What the networks were trained on.
CELL_PX = 8  # the finder answers once for each cell: how like a die, where its middle is, and its size
USUAL_SIDE_PX = 21  # the finder knows dice from about half of this to twice
CLOSE_UP_PX = 32
CLOSE_UP_SIDES = 1.6  # of the die
_ANSWERS = 8

_MAX_SEARCH_PIXELS = 4096 * 2304  # larger photos are searched from half their size
_SMALLEST_LEVEL_PX = 32
_MIN_LIKENESS = 0.2
_MAX_CANDIDATES = 300
# Turns in degrees, and shares of the side: round dice crowd their pips, and read better from nearer.
_VIEWS = [(45 * step, (1.0, 0.92, 0.85)[step % 3]) for step in range(8)]
_WORTH_A_SECOND_LOOK = 0.2  # a spot with this chance of being a die is read from more turns
_MIN_DIE_CHANCE = 0.4  # both networks together must give a die this chance
_MIN_UNREAD_DIE_CHANCE = 0.75  # a die whose pips cannot be read needs this chance
_MIN_VALUE_CHANCE = 0.7
_MIN_CRISPNESS = 0.1  # a die has edges and pips this steep, and a tuft or a stain has none


@dataclass(frozen=True)
class PipDie:
    value: int | None
    """None for a die that was seen but not read."""
    at: Point
    """The middle of its top."""
    side_px: float


def read_pip_dice(pixels: Pixels) -> list[PipDie]:
    """The dice of about 16 px a side or more, from left to right."""
    levels = _pyramid(pixels)
    spots = _candidates(levels)
    spots = spots[[_is_crisp(_seen(levels, spot, *_VIEWS[0])) for spot in spots]]
    glances = _chances(_look_closely(levels, spots, _VIEWS[:1]))
    spots = spots[1 - glances[:, 0] >= _WORTH_A_SECOND_LOOK]
    scores = _look_closely(levels, spots, _VIEWS)
    spots[:, 3] *= 1 - _chances(scores)[:, 0]
    is_die = spots[:, 3] >= _MIN_DIE_CHANCE
    spots, scores = spots[is_die], scores[is_die]
    dice = []
    for x, y, side, die_chance in spots[_apart(spots, 0.7)].tolist():
        # A die may be found at two scales, and then the surer look has more say.
        is_same = np.hypot(*(spots[:, :2] - (x, y)).T) < 0.3 * side
        looks = scores[is_same, 1:]
        shown = _chances(np.average(looks, axis=0, weights=_chances(looks).max(axis=1) ** 4))
        is_whole = min(x, y, pixels.shape[1] - x, pixels.shape[0] - y) >= 0.45 * side
        is_sure = is_whole and shown[:6].max() >= _MIN_VALUE_CHANCE
        if is_sure or die_chance >= _MIN_UNREAD_DIE_CHANCE:
            dice.append(PipDie(int(shown.argmax()) + 1 if is_sure else None, (x, y), side))
    return sorted(dice, key=lambda die: die.at)


def close_up(
    pixels: Pixels, at: Point, side_px: float, turn: float = 0, sampling: int = cv2.INTER_CUBIC
) -> Pixels:
    """A die as the reading network takes it. `turn` is in degrees."""
    matrix = cv2.getRotationMatrix2D(at, turn, CLOSE_UP_PX / (CLOSE_UP_SIDES * side_px))
    matrix[:, 2] += (CLOSE_UP_PX - 1) / 2 - np.array(at)
    return cast(
        Pixels,
        cv2.warpAffine(pixels, matrix, (CLOSE_UP_PX,) * 2, flags=sampling, borderMode=cv2.BORDER_REPLICATE),
    )


def as_input(pictures: NDArray[np.uint8]) -> Tensor:
    """From N × height × width × BGR to what the networks take."""
    values = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    values *= 1 / 64
    values -= 2
    return values


def spots_in(answers: Tensor) -> Tensor:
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


def _candidates(levels: list[Pixels]) -> Tensor:
    found = [np.empty((0, 4), np.float32)]
    for halvings, level in enumerate(levels):
        if min(level.shape[:2]) >= CELL_PX and level.shape[0] * level.shape[1] <= _MAX_SEARCH_PIXELS:
            spots = spots_in(_run("finder", level[None])[0])
            spots[:, :3] *= 2**halvings
            spots[:, :2] += (2**halvings - 1) / 2
            found.append(spots)
    spots = np.concatenate(found)
    spots = spots[spots[:, 3] >= _MIN_DIE_CHANCE]
    return spots[np.argsort(-spots[:, 3])][:_MAX_CANDIDATES]


def _look_closely(levels: list[Pixels], spots: Tensor, views: list[tuple[int, float]]) -> Tensor:
    """For each spot, the log odds of no die, of 1 to 6, and of a die whose top is not plain to see."""
    scores = np.empty((len(spots), _ANSWERS), np.float32)
    for row, spot in enumerate(spots):
        scores[row] = _run("reader", np.array([_seen(levels, spot, *view) for view in views])).mean(axis=0)
    return scores


def _seen(levels: list[Pixels], spot: Tensor, turn: int, share: float) -> Pixels:
    x, y, side, _ = spot.tolist()
    halvings = int(np.clip(np.log2(side / USUAL_SIDE_PX), 0, len(levels) - 1))
    scale = 2**halvings
    at = ((x + 0.5) / scale - 0.5, (y + 0.5) / scale - 0.5)
    return close_up(levels[halvings], at, side * share / scale, turn)


def _is_crisp(view: Pixels) -> bool:
    smooth = np.asarray(cv2.GaussianBlur(view.astype(np.float32), (0, 0), 0.8), np.float32)
    slopes = np.hypot(*np.gradient(smooth, axis=(0, 1))).max(axis=2)
    return bool(np.percentile(slopes, 95) >= _MIN_CRISPNESS * (smooth.max(axis=2).mean() + 10))


def _chances(scores: Tensor) -> Tensor:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return cast(Tensor, odds / odds.sum(axis=-1, keepdims=True))


def _apart(spots: Tensor, sides: float) -> list[int]:
    """The spots that are not within so many sides of an earlier one."""
    kept: list[int] = []
    for index, spot in enumerate(spots):
        gaps = np.linalg.norm(spots[kept, :2] - spot[:2], axis=1)
        if (gaps > sides * np.maximum(spots[kept, 2], spot[2])).all():
            kept.append(index)
    return kept


def _run(name: str, pictures: NDArray[np.uint8]) -> Tensor:
    return run_network(f"pip-{name}", as_input(pictures))
