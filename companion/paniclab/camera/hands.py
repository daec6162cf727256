"""Turns an arm at rest into a stop on a tile."""

from collections.abc import Sequence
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
ON_TILE_MM = 0.78 * TILE_MM  # from its centre: its corners, and a finger's width beyond its sides
_DOUBT_MM = 9  # a second tile that is this nearly as near may be the one that was meant
_HIDDEN_HAND_MM, _HIDDEN_DOUBT_MM = 45, 25  # for a hand that may go on so far under another arm
_HIDDEN_COST = (
    0.15  # mm of misfit for each mm that a hand is supposed to go on unseen; thrice if it looks whole
)
_WRIST_BEHIND_MM, _PALM_OVER_WRIST = 140, 1.25
_HAND_PX = 230 / MM_PER_PX

# Fingers are placed less well among other fingers, and most likely went for the same tile. By this many mm:
_ON_TOP_MM = 14
_FRAGMENT_MM = 35
_TANGLED_MM = 45
_FRAGMENT_PX = 4000 / MM_PER_PX**2  # a third of a hand's area
_TANGLED_S = 0.11  # hands that land closer together than this were never seen apart


@dataclass
class Hand:
    """A stay, where it lies, and what is known of its owner."""

    stay: Stay
    misfits: Floats
    """How far the hand is from each tile of the ring, in mm."""
    at: Point
    outline: tuple[Point, ...]
    over: tuple[int, ...]
    """The tiles that any part of the arm lies over."""
    doubt_mm: float = _DOUBT_MM
    players: tuple[str, ...] = ()

    @property
    def tiles(self) -> tuple[int, ...]:
        """The tiles that it may be on, likeliest first. None if it rests beside them."""
        limit = min(self.misfits.min() + self.doubt_mm, ON_TILE_MM)
        return tuple(int(tile) for tile in self.misfits.argsort()[:3] if self.misfits[tile] <= limit)

    def stop(self) -> Stop:
        stay = self.stay
        times = (stay.landed_at, stay.moving_at, stay.still_at, stay.left_by)
        return Stop(self.players, self.tiles, *times, self.at, self.outline, stay.on_top)


def place_hand(stay: Stay, watch: Watch, ring: Floats, others: Sequence[Hand]) -> Hand:
    """The tiles lie at `ring` on the table. One of the `others` that is tangled with this hand is placed anew."""
    arm, overhead = stay.arm, watch.overhead
    points, misfits = misfits_along(arm, overhead, ring)
    hand_pixels = _hand_pixels(arm)
    over = tuple(watch.share_of_each_piece(arm.mask).nonzero()[0].tolist())
    hand = Hand(stay, misfits.min(0), (0, 0), _outline(hand_pixels, overhead), over)

    if not over and not arm.hidden_px:  # it lies beside the ring
        hand.misfits += ON_TILE_MM
    in_view = stay.on_top or arm.shared_px or _has_a_wrist(arm)
    if arm.hidden_px * MM_PER_PX > _HIDDEN_HAND_MM and not in_view:
        hand.doubt_mm = _HIDDEN_DOUBT_MM

    reach, favour = masks.grown(arm.mask, 3), np.zeros(len(ring))
    for other in others:
        if cv2.countNonZero(reach & other.stay.arm.mask):
            both = hand.misfits + other.misfits
            apart = hand.misfits.min() + other.misfits.min()
            together = abs(other.stay.landed_at - stay.landed_at) < _TANGLED_S or other.stay.arm.shared_px
            if together and both.min() < apart + _TANGLED_MM:
                hand.misfits = other.misfits = both / 2 - _ON_TOP_MM
            elif other.tiles:
                favour[other.tiles[0]] = (
                    _FRAGMENT_MM if len(hand_pixels) < _FRAGMENT_PX else _ON_TOP_MM * stay.on_top
                )
    hand.misfits = np.minimum(hand.misfits, np.where(favour > 0, misfits[0] - favour, np.inf))
    (hand.at,) = _points(points[[misfits[:, hand.misfits.argmin()].argmin()]])
    return hand


def misfits_along(arm: Arm, overhead: Overhead, ring: Floats) -> tuple[Floats, Floats]:
    """Each pixel that the fingers may be at, and its misfit in mm to each tile."""
    further = np.arange(arm.hidden_px + 1)
    cost = _HIDDEN_COST * (3 if arm.hidden_px and not arm.shared_px and _has_a_wrist(arm) else 1)
    points = (arm.point + arm.heading * further).view(np.float64).reshape(-1, 2)
    distances = np.linalg.norm(overhead.to_table(points, _FINGERS_HEIGHT_MM)[:, None] - ring, axis=2)
    return overhead.to_picture(points), distances + cost * MM_PER_PX * further[:, None]


def _has_a_wrist(arm: Arm) -> bool:
    """Whether the arm narrows a hand's length behind its tip, so that the whole hand is in view."""
    ys, xs = masks.pixels_in(arm.mask)
    areas, edges = np.histogram(-arm.places(xs, ys).real * MM_PER_PX, np.arange(50, 231, 30))
    wrist = int(areas.argmin())
    return bool(
        edges[wrist] >= _WRIST_BEHIND_MM and areas[:wrist].max() > _PALM_OVER_WRIST * areas[wrist] > 0
    )


def _hand_pixels(arm: Arm) -> Floats:
    ys, xs = masks.pixels_in(arm.mask)
    return np.vstack(
        [np.stack([xs, ys], 1)[arm.places(xs, ys).real > -_HAND_PX], (arm.tip.real, arm.tip.imag)]
    )


def _outline(pixels: Floats, overhead: Overhead) -> tuple[Point, ...]:
    hull = cv2.approxPolyDP(cv2.convexHull(pixels.astype(np.int32)), 1, True)
    return _points(overhead.to_picture(hull.reshape(-1, 2)))


def _points(pixels: Floats) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in pixels.tolist())
