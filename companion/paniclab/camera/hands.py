"""Turns an arm at rest into a stop on a tile."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Floats
from companion.paniclab.format import TILE_MM
from companion.paniclab.rounds import Point, Stop
from companion.vision import masks
from companion.vision.arms import Arm
from companion.vision.overhead import MM_PER_PX, Overhead
from companion.vision.stops import Stay
from companion.vision.watch import Watch

_FINGERS_HEIGHT_MM = 12
_ON_TILE_MM = 0.78 * TILE_MM  # from its centre: its corners, and a finger's width beyond its sides
_AIM_MM = 0.3 * TILE_MM  # how far from a tile's centre fingers that go for it usually come down
_UNAIMED = 0.12  # how likely any other place is, beside a tile's centre
_DOUBT = 0.06  # a reading that has this chance may be the true one
_DOUBT_OFF_ANSWER = 0.18  # players go for the answer several times as often as for the tile beside it
_TOUCHED_SHARE = 0.02  # of a tile: a fingertip on its middle hides five times as much
_UNSEEN_SPREAD_MM = 30  # a hand that is placed worse than this was not itself seen
_HIDDEN_SPREAD_MM = 14  # nine hands in ten are placed better, and the rest lie partly under another
_FURTHER_PX = 90 / MM_PER_PX  # a nearer tile gets its chance from the network
_OFF_LINE_PX, _OFF_LINE_SHARE = 40 / MM_PER_PX, 0.08  # a heading is a few degrees out
_HIDDEN_SHARE = 0.9
_HAND_PX = 190 / MM_PER_PX


@dataclass
class Hand:
    """A stay, where it lies, and what is known of its owner."""

    stay: Stay
    arm: Arm
    """The sight of it that the rest is worked out from."""
    chances: Floats
    """That its fingers are on each tile of the ring."""
    at: Point
    outline: tuple[Point, ...]
    over: tuple[int, ...]
    """The tiles that any part of the arm lies over."""
    beyond: tuple[int, ...]
    """The tiles that it could reach unseen, if it goes on under another arm."""
    players: tuple[str, ...] = ()

    @property
    def in_view(self) -> bool:
        return self.arm.fingers.spread_px * MM_PER_PX < _UNSEEN_SPREAD_MM

    @property
    def partly_hidden(self) -> bool:
        return self.arm.fingers.spread_px * MM_PER_PX >= _HIDDEN_SPREAD_MM

    @property
    def tiles(self) -> tuple[int, ...]:
        return likely_tiles(self.chances)

    @property
    def borderline(self) -> bool:
        """It may be on a tile, and it may be beside the ring."""
        return bool(self.chances.max() >= _DOUBT and self.chances.sum() <= 1 - 2 * _DOUBT)

    def stop(self, answer: int | None) -> Stop:
        """As if it were on a tile."""
        stay, tiles = self.stay, self.tiles or (int(self.chances.argmax()),)
        if tiles[0] == answer:
            tiles = tuple(tile for tile in tiles if tile == answer or self.chances[tile] >= _DOUBT_OFF_ANSWER)
        times = (stay.landed_at, stay.moving_at, stay.still_at, stay.left_by)
        return Stop(self.players, tiles, *times, self.at, self.outline, stay.on_top)


def place_hand(stay: Stay, watch: Watch, ring: Floats) -> Hand:
    """The tiles lie at `ring` on the table."""
    arm, overhead = stay.arm, watch.overhead
    over = tuple(watch.share_of_each_piece(arm.mask).nonzero()[0].tolist())
    chances = watched_chances(arm, watch, ring)
    at, beyond = point_in_picture(arm, overhead), _hidden_ahead(arm, watch, ring)
    return Hand(stay, arm, chances, at, _outline(arm, overhead), over, beyond)


def _hidden_ahead(arm: Arm, watch: Watch, ring: Floats) -> tuple[int, ...]:
    """A forearm that slides under another arm passes for a hand that ends there."""
    tiles = watch.overhead.from_table(ring) @ (1, 1j)
    places = (tiles - arm.point) / arm.heading
    in_line = (places.real > _FURTHER_PX) & (
        np.abs(places.imag) < _OFF_LINE_PX + _OFF_LINE_SHARE * places.real
    )
    return tuple(
        tile
        for tile in np.flatnonzero(in_line).tolist()
        if masks.share_along(watch.sight.covered, arm.point, tiles[tile]) > _HIDDEN_SHARE
    )


def watched_chances(arm: Arm, watch: Watch, ring: Floats) -> Floats:
    """No hand is on a tile that still looks like itself, whatever a shadow beside it may pass for."""
    return np.asarray(tile_chances(arm, watch.overhead, ring) * (watch.covered > _TOUCHED_SHARE))


def tile_chances(arm: Arm, overhead: Overhead, ring: Floats) -> Floats:
    fingers = overhead.to_table(arm.fingers.places.view(np.float64).reshape(-1, 2), _FINGERS_HEIGHT_MM)
    distances = np.linalg.norm(fingers[:, None] - ring, axis=2)
    nearest = distances.min(1)
    weights = arm.fingers.chances * (_UNAIMED + np.exp(-0.5 * np.square(nearest / _AIM_MM)))
    on_each = np.bincount(distances.argmin(1), weights * (nearest < _ON_TILE_MM), len(ring))
    return np.asarray(on_each / weights.sum())


def likely_tiles(chances: Floats) -> tuple[int, ...]:
    """The tiles that a hand may be on, likeliest first. None if it more likely rests beside them."""
    if chances.sum() < 0.5:
        return ()
    return tuple(int(tile) for tile in np.argsort(-chances)[:3] if chances[tile] >= _DOUBT)


def nearest_tile(point: complex, overhead: Overhead, ring: Floats) -> int:
    return int(np.linalg.norm(ring - overhead.to_table([point.real, point.imag]), axis=1).argmin())


def point_in_picture(arm: Arm, overhead: Overhead) -> Point:
    return _points(overhead.to_picture([[arm.point.real, arm.point.imag]]))[0]


def _outline(arm: Arm, overhead: Overhead) -> tuple[Point, ...]:
    ys, xs = masks.pixels_in(arm.mask)
    hand = np.stack([xs, ys], 1)[arm.places(xs, ys).real > -_HAND_PX]
    pixels = np.vstack([hand, (arm.point.real, arm.point.imag)]).astype(np.int32)
    return _points(overhead.to_picture(cv2.approxPolyDP(cv2.convexHull(pixels), 1, True).reshape(-1, 2)))


def _points(pixels: Floats) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in pixels.tolist())
