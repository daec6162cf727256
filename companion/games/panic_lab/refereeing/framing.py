"""How the table lies in the camera's picture just now, and how to find a known ring in a picture again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats, Plane
from companion.media.frame import Point
from companion.vision.imaging.steadying import mapped, turn_between
from companion.vision.pieces.faces import Face
from ..kit.format import Size
from ..rules.rounds import RingTile

_MIN_TILES = 8  # this many must agree on where the ring is, since four or five do by chance
_AGREEING_SIDES = 0.2  # of a tile's side
_SAME_VIEWPOINT = 0.25  # a camera that moves by more of its height sees other sides of the dice


@dataclass(frozen=True, eq=False)
class Framing:
    """It ties the steady picture, in which everything is followed, to the camera's picture and to the seats."""

    plane: Plane
    """Of the steady picture."""
    size: Size
    warp: Floats = field(default_factory=lambda: np.eye(3))
    """From the steady picture to the camera's."""
    turned_hours: float = 0.0
    """How far the steady picture is turned clockwise from the very first frame."""

    def pixels(self, points: ArrayLike) -> tuple[Point, ...]:
        """Points (n, 2) of the steady picture, in the camera's."""
        return tuple((round(x, 1), round(y, 1)) for x, y in mapped(self.warp, points).tolist())

    def ring(self, ring: Sequence[RingTile]) -> tuple[RingTile, ...]:
        return tuple(
            replace(tile, at=self.pixels([tile.at])[0], corners=self.pixels(tile.corners)) for tile in ring
        )

    def picture_turned_hours(self, middles: Floats) -> float:
        """How far the camera's picture is turned from the very first frame. `middles` are the tiles'."""
        return self.turned_hours + _as_hours(turn_between(middles, mapped(self.warp, middles)))

    def renewed(self, plane: Plane, size: Size, middles: Floats) -> "Framing":
        """For when the camera's picture, whose plane this is, becomes the steady one."""
        return Framing(
            plane,
            size,
            turned_hours=self.turned_hours + _as_hours(turn_between(*self._places(plane, middles))),
        )

    def has_viewpoint_of(self, plane: Plane, middles: Floats) -> bool:
        """Whether the camera, whose plane this now is, has only turned or zoomed, and not been carried off."""
        before, now = self._places(plane, middles)
        turn = np.exp(1j * turn_between(before, now))
        way = (plane.nadir - now.mean(0)) @ [1, 1j] - turn * ((self.plane.nadir - before.mean(0)) @ [1, 1j])
        return bool(abs(way) < _SAME_VIEWPOINT * plane.camera_height)

    def _places(self, plane: Plane, middles: Floats) -> tuple[Floats, Floats]:
        return self.plane.to_table(middles), plane.to_table(mapped(self.warp, middles))


def warp_onto(ring: Sequence[RingTile], faces: Sequence[Face]) -> Floats | None:
    """The homography that takes most of a ring's tiles to faces of the same name."""
    pairs = np.array([(tile.at, face.at) for tile in ring for face in faces if face.name == tile.tile])
    if len(pairs) < _MIN_TILES:
        return None
    leeway_px = _AGREEING_SIDES * float(np.median([face.side_px for face in faces]))
    warp, agreeing = cv2.findHomography(pairs[:, 0], pairs[:, 1], cv2.RANSAC, leeway_px)
    return np.asarray(warp, np.float64) if warp is not None and agreeing.sum() >= _MIN_TILES else None


def _as_hours(radians: float) -> float:
    return radians * 6 / math.pi
