"""Which face is on top of a die with triangular faces.

From 20° off the vertical, a d20's top and its neighbour look alike. So each face is tried as the top in turn:
that fixes the height of every corner, and only the true top makes the corners that were seen fit the solid.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from calibration.plane import Floats, Plane
from companion.media.frame import Point
from companion.vision.dice.triangles import Triangle, TriangleCatalogue, match_triangles
from companion.vision.imaging.pyramid import Pyramid
from printables.solids import Solid

_MAX_MISFIT = 0.055  # in edges, RMS: a die folded by hand is out by a millimetre or two, a cocked one by more
_RIVAL_MISFIT = 0.03  # in edges: how much worse any other top must fit
_SIZE_RANGE = (0.8, 1.25)
_MIN_FACING = 0.3  # the cosine of the steepest view in which a face may be readable
_GUESSES = 3
_MOST_FACES = 6  # more add nothing but work


@dataclass(frozen=True)
class DieShape:
    solid: Solid
    edge_mm: float
    names: tuple[str, ...]
    """Of each face."""

    @cached_property
    def resting(self) -> Floats:
        """In mm, by top, face and corner: x and y as seen from above with y running down, and the height."""
        corners = np.array(self.solid.vertices)[np.array(self.solid.faces)] * self.edge_mm
        poses = []
        for top in corners:
            right, up = (way / np.linalg.norm(way) for way in (top[1] - top[2], top.mean(0)))
            poses.append(corners @ np.array([right, np.cross(right, up), up]).T + (0, 0, top[0] @ up))
        return np.array(poses)


@dataclass(frozen=True, eq=False)
class Rest:
    """One way in which a die may lie."""

    top: int
    corners: Floats
    """By face and corner: the place on the table, and the height."""
    misfit: float


@dataclass(frozen=True)
class TopFace:
    name: str | None
    """None for a die that was seen but not read."""
    at: Point
    corners: Floats


def solid_tops(
    pyramid: Pyramid, plane: Plane, faces: Sequence[Triangle], catalogue: TriangleCatalogue, die: DieShape
) -> list[TopFace]:
    """One for each die of this shape that shows any of `faces`, which are all mirrored or all not."""
    left = sorted(
        (face for face in faces if face.sure and face.name in die.names), key=lambda face: -face.side_px
    )
    tops = []
    while left:
        guesses = _rests(plane, left[:1], die)[:_GUESSES]
        seen = _with_neighbours(pyramid, plane, left[0], guesses, catalogue, die)
        best, *others = _rests(plane, seen, die)
        rival = next(other for other in others if die.names[other.top] != die.names[best.top])
        confirmed = len(seen) > 1 or _facing(plane, best).sum() <= 3  # the d4 may show little but its top
        sure = confirmed and best.misfit < min(_MAX_MISFIT, rival.misfit - _RIVAL_MISFIT)
        shown = plane.to_picture(best.corners[..., :2], best.corners[..., 2])
        corners = shown[best.top] if sure else left[0].corners
        x, y = corners.mean(0)
        tops.append(TopFace(die.names[best.top] if sure else None, (float(x), float(y)), corners))
        centre = shown.mean((0, 1))
        # A misfit is misplaced too.
        radius = np.linalg.norm(shown - centre, axis=2).max() * (1 if sure else 1.5)
        left = [face for face in left[1:] if np.linalg.norm(face.corners.mean(0) - centre) > radius]
    return tops


def _with_neighbours(
    pyramid: Pyramid,
    plane: Plane,
    first: Triangle,
    guesses: Sequence[Rest],
    catalogue: TriangleCatalogue,
    die: DieShape,
) -> list[Triangle]:
    """`first`, and the other faces that are found where a guess expects them."""
    seen = {first.name: first}
    for rest in guesses:
        wanted = [face for face in np.flatnonzero(_facing(plane, rest)) if die.names[face] not in seen]
        expected = plane.to_picture(rest.corners[wanted, :, :2], rest.corners[wanted, :, 2])
        for found in match_triangles(pyramid, expected, catalogue):
            nearest = wanted[np.linalg.norm((expected - found.corners).mean(1), axis=1).argmin()]
            if found.sure and found.name == die.names[nearest]:
                seen[found.name] = found
        if len(seen) > 2:
            break
    return sorted(seen.values(), key=lambda face: -face.side_px)[:_MOST_FACES]


def _facing(plane: Plane, rest: Rest) -> NDArray[np.bool_]:
    centres = rest.corners.mean(1)
    outward, sight = centres - centres.mean(0), (*plane.nadir, plane.camera_height) - centres
    lengths = np.linalg.norm(outward, axis=1) * np.linalg.norm(sight, axis=1)
    return np.asarray((outward * sight).sum(1) > _MIN_FACING * lengths)


def _rests(plane: Plane, seen: Sequence[Triangle], die: DieShape) -> list[Rest]:
    """Every way of lying, the best fit first."""
    pixels = np.array([face.corners for face in seen])
    floor, raised = (plane.to_table(pixels, height).reshape(-1, 2) @ (1, 1j) for height in (0, 1))
    mirrored = np.linalg.det(pixels[0, 1:] - pixels[0, :1]) < 0
    flat, heights = die.resting[..., :2] @ (1, -1j if mirrored else 1j), die.resting[..., 2]
    rests = []
    for faces in product(*([i for i, name in enumerate(die.names) if name == face.name] for face in seen)):
        model = flat[:, faces].reshape(len(flat), -1)
        places = floor + (raised - floor) * heights[:, faces].reshape(len(flat), -1)
        arms = model - model.mean(1, keepdims=True)
        turns = (arms.conj() * places).sum(1) / (np.abs(arms) ** 2).sum(1)
        turns *= np.clip(np.abs(turns), *_SIZE_RANGE) / np.maximum(np.abs(turns), 1e-9)
        shifts = places.mean(1) - turns * model.mean(1)
        off = model * turns[:, None] + shifts[:, None] - places
        for top, misfit in enumerate(np.sqrt((np.abs(off) ** 2).mean(1)) / die.edge_mm):
            laid = flat[top] * turns[top] + shifts[top]
            rests.append(Rest(top, np.stack([laid.real, laid.imag, heights[top]], -1), float(misfit)))
    return sorted(rests, key=lambda rest: rest.misfit)
