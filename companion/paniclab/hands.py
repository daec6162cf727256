"""Turns an arm at rest into a stop on a tile."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Floats
from companion.paniclab.format import TILE_MM
from companion.paniclab.rounds import Point, Stop
from companion.vision.arms import Arm
from companion.vision.overhead import MM_PER_PX, Overhead
from companion.vision.stops import Stay

_FINGERS_HEIGHT_MM = 12
_ON_TILE_MM = 0.78 * TILE_MM  # from its centre: its corners, and a finger's width beyond its sides
_DOUBT_MM = 9  # a second tile that is this nearly as near may be the one that was meant
_HIDDEN_COST = 0.15  # mm of misfit for each mm that a hand is supposed to go on unseen
_PILE_MM = 14  # fingers are placed less well over other fingers, and most likely went for the same tile
_HAND_PX = 230 / MM_PER_PX


@dataclass
class Hand:
    """A stay on a tile, and what is known of its owner."""

    stay: Stay
    tiles: tuple[int, ...]
    at: Point
    outline: tuple[Point, ...]
    players: tuple[str, ...] = ()

    def stop(self) -> Stop:
        stay = self.stay
        times = (stay.landed_at, stay.moving_at, stay.still_at, stay.left_by)
        return Stop(self.players, self.tiles, *times, self.at, self.outline, stay.on_top)


def hand_on_tile(stay: Stay, overhead: Overhead, ring: Floats, down: Sequence[Hand]) -> Hand | None:
    """None if the hand rests beside the tiles, which lie at `ring` on the table. `down` are the hands before it."""
    arm = stay.arm
    further = np.arange(arm.hidden_px + 1)
    points = (arm.point + arm.heading * further).view(np.float64).reshape(-1, 2)
    distances = np.linalg.norm(overhead.to_table(points, _FINGERS_HEIGHT_MM)[:, None] - ring, axis=2)
    misfits = np.where(
        distances < _ON_TILE_MM, distances + _HIDDEN_COST * MM_PER_PX * further[:, None], np.inf
    )
    best = misfits.min(0)
    if not np.isfinite(best.min()):
        return None
    for tile in {hand.tiles[0] for hand in down if stay.on_top and hand.stay.left_by is None}:
        best[tile] -= _PILE_MM
    tiles = tuple(int(tile) for tile in best.argsort() if best[tile] <= best.min() + _DOUBT_MM)
    (at,) = _points(overhead.to_picture(points[[misfits[:, tiles[0]].argmin()]]))
    return Hand(stay, tiles, at, _outline(arm, overhead))


def _outline(arm: Arm, overhead: Overhead) -> tuple[Point, ...]:
    ys, xs = np.nonzero(arm.mask)
    hand = arm.places(xs, ys).real > -_HAND_PX
    hull = cv2.approxPolyDP(cv2.convexHull(np.stack([xs[hand], ys[hand]], 1).astype(np.int32)), 1, True)
    return _points(overhead.to_picture(hull.reshape(-1, 2)))


def _points(pixels: Floats) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in pixels.tolist())
