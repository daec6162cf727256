"""Tells the tops of cubes from their sides, by the table's geometry."""

from collections.abc import Sequence

import numpy as np

from calibration.plane import Floats, Plane, fit_squares
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.catalogue import Catalogue
from companion.vision.pieces.faces import Face, frame_scores
from companion.vision.pieces.quads import clockwise

_MAX_SKEW = 0.06  # a corner's distance from a square's, in sides; more is a side face or a cocked die
_SIZE_RANGE = (0.55, 1.25)  # a sticker on a small cube looks smaller, and a die on a die larger
_SIDE_LOOKS_SQUARE_DEGREES = (33, 57)  # seen from about 45°, a side that faces the camera is square too
_FACING_DEGREES = 18
_MIN_SIDE_FRAME_SCORE = 0.2


def die_of(face: Face) -> str:
    return face.name.partition(":")[0]


def tops(
    pyramid: Pyramid,
    plane: Plane,
    faces: Sequence[Face],
    catalogue: Catalogue,
    cube_mm: float,
    frame_mm: float,
) -> list[Face]:
    """Those of the faces that lie level on top of a cube. A face's name starts with its die's and a colon."""
    dice = np.array([die_of(face) for face in faces])
    level = plane.to_table(np.reshape([face.corners for face in faces], (-1, 4, 2)), cube_mm)
    sides, off = fit_squares(level)
    square = np.linalg.norm(off, axis=2).max(1, initial=0) < _MAX_SKEW * sides
    sized = (_SIZE_RANGE[0] < sides / frame_mm) & (sides / frame_mm < _SIZE_RANGE[1])
    found = []
    for index in np.flatnonzero(square & sized).tolist():
        cube = sides[index] * cube_mm / frame_mm
        near = _near_edge(plane, level[index])
        if near is not None:
            # It may be a side. A top has a side below it, and a side has a top behind it.
            behind = level[index].mean(0) - cube * near
            if (np.linalg.norm(level[dice == dice[index]].mean(1) - behind, axis=1) < cube / 4).any():
                continue
            side = _side_below(plane, level[index].mean(0), near, cube, sides[index])
            if frame_scores(pyramid, side[None], catalogue)[0] < _MIN_SIDE_FRAME_SCORE:
                continue
        found.append(faces[index])
    return found


def _near_edge(plane: Plane, square: Floats) -> Floats | None:
    """The direction to the edge that faces the camera, if a side could look like this square."""
    centre = square.mean(0)
    if not _SIDE_LOOKS_SQUARE_DEGREES[0] < plane.slant(centre) < _SIDE_LOOKS_SQUARE_DEGREES[1]:
        return None
    edges = (square + np.roll(square, 1, 0)) / 2 - centre
    edges /= np.linalg.norm(edges, axis=1, keepdims=True)
    facing = edges @ (plane.nadir - centre) / np.linalg.norm(plane.nadir - centre)
    return np.asarray(edges[facing.argmax()]) if facing.max() > np.cos(np.radians(_FACING_DEGREES)) else None


def _side_below(plane: Plane, top: Floats, outward: Floats, cube: float, frame: float) -> Floats:
    along = np.array([-outward[1], outward[0]]) * frame / 2
    places = top + outward * cube / 2 + np.outer([-1, 1, 1, -1], along)
    heights = cube / 2 + np.array([1, 1, -1, -1]) * frame / 2
    return np.asarray(clockwise(plane.to_picture(places, heights)[None])[0])
