"""The kit's dice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.plane import Floats, Plane
from companion.media.frame import Pixels, Point
from companion.vision.dice.cubes import tops
from companion.vision.dice.polyhedra import solid_tops
from companion.vision.dice.triangles import Triangle, find_triangles
from companion.vision.imaging.pyramid import Pyramid, level_for
from companion.vision.pieces.catalogue import Catalogue
from companion.vision.pieces.faces import Face, find_faces, one_at_each_place
from ..kit.format import CUBE_MM
from .faces import CUBE_FRAME_MM, CUBE_KINDS, SHAPES, catalogue, triangle_catalogue
from .sheets import find_sheets

_SIDES = {"d4": 4, "d6": 6, "rune": 6, "d20": 20}
_MIN_CUBE_PX = 22  # a smaller speck of print can look like any blurred number
_SMALLEST_LEVEL_PX = 120
_LARGEST_LEVEL_PX = 2100


@dataclass(frozen=True, eq=False)
class KitDie:
    die: str
    """`d4`, `d6`, `rune` or `d20`."""
    value: int | None
    """None for a die that was seen but not read."""
    corners: Floats
    """Of its top."""

    @property
    def sides(self) -> int:
        return _SIDES[self.die]

    @property
    def at(self) -> Point:
        x, y = self.corners.mean(0)
        return float(x), float(y)

    @property
    def side_px(self) -> float:
        return math.dist(self.corners[0], self.corners[1])


def dice_on_table(
    pyramid: Pyramid, plane: Plane, mirrored: bool, faces: Sequence[Face], known: Catalogue
) -> list[KitDie]:
    level = level_for(plane.focal / plane.camera_height / 1.5)
    triangles = find_triangles(pyramid, triangle_catalogue(), level, mirrored)
    return [*_cubes(pyramid, plane, faces, known), *_solids(pyramid, plane, triangles)]


def read_kit_dice(pixels: Pixels) -> list[KitDie]:
    """Unless a board shows the table's plane, the camera is taken to look straight down."""
    pyramid, known = Pyramid(pixels), catalogue(())
    levels = [n for n in range(8) if _SMALLEST_LEVEL_PX <= max(pyramid.size) >> n <= _LARGEST_LEVEL_PX]
    faces = one_at_each_place(face for level in levels for face in find_faces(pyramid, known, level))
    if sheets := find_sheets(pyramid, faces, known, None):
        return dice_on_table(pyramid, sheets.plane, sheets.mirrored, faces, known)
    dice = []
    if cubes := [face.side_px for face in _cube_faces(faces)]:
        dice += _cubes(pyramid, _from_above(pyramid, max(cubes) / CUBE_FRAME_MM, CUBE_MM), faces, known)
    plain, mirrored = (
        [face for n in levels for face in find_triangles(pyramid, triangle_catalogue(), n, flip) if face.sure]
        for flip in (False, True)
    )
    if triangles := max(plain, mirrored, key=lambda found: sum(face.score**8 for face in found)):
        edge = SHAPES["d20"].edge_mm
        plane = _from_above(pyramid, max(face.side_px for face in triangles) / edge, edge)
        dice += _solids(pyramid, plane, triangles)
    return dice


def _from_above(pyramid: Pyramid, px_per_mm: float, height_mm: float) -> Plane:
    width, height = pyramid.size
    focal = 0.85 * max(width, height)  # a usual webcam's or phone's
    return Plane((0, 0), height_mm + focal / px_per_mm, focal, (width / 2, height / 2))


def _cube_faces(faces: Sequence[Face]) -> list[Face]:
    return [
        face
        for face in faces
        if face.sure and face.name.startswith(CUBE_KINDS) and face.side_px >= _MIN_CUBE_PX
    ]


def _cubes(pyramid: Pyramid, plane: Plane, faces: Sequence[Face], known: Catalogue) -> list[KitDie]:
    shown = _cube_faces(faces)
    dice = [_die(top.name, top.corners) for top in tops(pyramid, plane, shown, known, CUBE_MM, CUBE_FRAME_MM)]
    for side in sorted(shown, key=lambda face: -face.side_px):
        if all(math.dist(side.at, die.at) > 1.2 * np.ptp(die.corners, axis=0).max() for die in dice):
            dice.append(KitDie(side.name.partition(":")[0], None, side.corners))
    return dice


def _solids(pyramid: Pyramid, plane: Plane, triangles: Sequence[Triangle]) -> list[KitDie]:
    return [
        _die(top.name, top.corners) if top.name else KitDie(die, None, top.corners)
        for die, shape in SHAPES.items()
        for top in solid_tops(pyramid, plane, triangles, triangle_catalogue(), shape)
    ]


def _die(face: str, corners: Floats) -> KitDie:
    die, _, value = face.partition(":")
    return KitDie(die, int(value), corners)
