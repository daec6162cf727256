"""Made-up pip dice, ray-cast one at a time: any colours, sharp or round corners, marbled, glossy."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.simulation.tabletop import mottle
from scripts.training.surfaces import Floats, any_colour

NOT_A_DIE, UNCLEAR = 0, 7
"""The labels beside the values 1 to 6."""

SPAN = 2.0  # of a cube's picture, in sides of the cube
_FACE_PX = 64
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_SIDE_RIVALS_TOP = 0.85  # a side that looks this large beside the top could be taken for it


@dataclass(frozen=True)
class Cube:
    picture: Floats
    """BGR from 0 to 1 and coverage, about the middle of the top face."""
    label: int


def render_cube(rng: Generator, px: int = 72, *, has_pips: bool = True) -> Cube:
    """Without pips, it is a cube with numerals or blank faces."""
    values = _three_faces(rng)
    tilt = np.radians(rng.uniform(0, 52) if rng.random() < 0.3 else rng.uniform(0, 28))
    heading = rng.uniform(0, np.pi / 2)
    eye = np.array([np.sin(tilt) * np.cos(heading), np.sin(tilt) * np.sin(heading), np.cos(tilt)], np.float32)
    points, is_hit = _cast(eye, px, ball=rng.choice([rng.uniform(0.66, 0.74), rng.uniform(0.74, 0.87)]))
    facing = points.argmax(axis=2)
    across = np.where(facing == 0, points[..., 1], points[..., 0])
    down = np.where(facing == 2, points[..., 1], points[..., 2])
    is_flat = points.max(axis=2) > 0.499
    faces = _paint_faces(rng, values, has_pips, is_round=bool(is_flat.sum() < 0.9 * is_hit.sum()))
    x, y = ((np.clip(place + 0.5, 0, 1) * (_FACE_PX - 1)).astype(np.float32) for place in (across, down))
    colour = cv2.remap(faces, x + (facing * _FACE_PX).astype(np.float32), y, cv2.INTER_LINEAR)
    colour = _light(rng, colour, points, is_flat)
    coverage = is_hit.astype(np.float32)[..., None]
    label = UNCLEAR if eye[:2].max() > _SIDE_RIVALS_TOP * eye[2] else values[2]
    return Cube(np.dstack([colour * coverage, coverage]), label if has_pips else NOT_A_DIE)


def _three_faces(rng: Generator) -> list[int]:
    """Two sides and the top. Opposite faces add up to seven, so no two of these do."""
    return [int(value if rng.random() < 0.5 else 7 - value) for value in rng.permutation([1, 2, 3])]


def _cast(eye: Floats, px: int, ball: float) -> tuple[Floats, NDArray[np.bool_]]:
    """Where parallel rays meet a unit cube whose corners are ground to a ball of this radius."""
    right = np.cross([0, 1, 0], eye)
    right /= np.linalg.norm(right)
    steps = np.linspace(-SPAN / 2, SPAN / 2, px)
    starts = (steps[:, None] * right + steps[:, None, None] * np.cross(eye, right) + [0, 0, 0.5]).astype("f4")
    reciprocal = 1 / np.maximum(eye, 1e-4)
    near, far = (0.5 - starts) * reciprocal, (-0.5 - starts) * reciprocal
    middle = -starts @ eye
    chord_squared = middle**2 - np.einsum("ijk,ijk->ij", starts, starts) + np.float32(ball**2)
    chord = np.sqrt(np.maximum(chord_squared, 0))
    enters = np.minimum.reduce([*np.moveaxis(near, 2, 0), middle + chord])
    leaves = np.maximum.reduce([*np.moveaxis(far, 2, 0), middle - chord])
    return starts + enters[..., None] * eye, (chord_squared > 0) & (enters > leaves)


def _colours(rng: Generator) -> tuple[Floats, Floats]:
    """Of the body and of the pips."""
    white = (rng.uniform(0.7, 1) * (1 - rng.uniform(0, 1) ** 2 * np.array([0.25, 0.06, 0]))).astype("f4")
    black = (rng.uniform(0.02, 0.22) + rng.uniform(0, 0.03, 3)).astype(np.float32)
    while True:
        body = [white, black, any_colour(rng, 0.45, 0.2)][rng.choice(3, p=[0.24, 0.16, 0.6])]
        pips = [white, black * 0.6, any_colour(rng, 0.6, 0.3)][rng.choice(3, p=[0.42, 0.28, 0.3])]
        if np.linalg.norm(body - pips) > 0.27:
            return body, pips


def _paint_faces(rng: Generator, values: list[int], has_pips: bool, is_round: bool) -> Floats:
    """Side by side in one picture."""
    body, ink = _colours(rng)
    size = (3 * _FACE_PX, _FACE_PX)
    faces = np.tile(body, (*size[::-1], 1))
    if rng.random() < 0.45:  # marbled, or clear with the far side showing through
        other = body * rng.uniform(0.15, 1.7) if rng.random() < 0.7 else any_colour(rng)
        veins = np.clip(mottle(rng, size, rng.uniform(5, 40, 2)) * rng.uniform(0.1, 0.5) + 0.2, 0, 1)
        faces += veins[..., None] * (other - body)
    spacing = rng.uniform(0.185, 0.25) if is_round else rng.uniform(0.22, 0.3)
    radius = spacing * rng.uniform(0.3, 0.5)
    has_large_one, has_pips_lit = rng.random() < 0.12, rng.random() < 0.4
    for face, value in zip(np.split(faces, 3, axis=1), values, strict=True):
        if not has_pips:
            marks = _numeral(rng)
        else:
            marks = _pips(rng, value, spacing, radius * (1.7 if has_large_one and value == 1 else 1))
        colour = np.array([0.1, 0.1, 0.75], np.float32) if has_large_one and value in (1, 4) else ink
        colour = colour if np.linalg.norm(colour - body) > 0.27 else ink
        face += marks[..., None] * (colour - face)
        if has_pips_lit:  # a pip is a hollow, with a lit wall and a shaded one
            hollow = marks * (1 - np.roll(marks, rng.integers(-3, 4, 2), (0, 1)))
            face += hollow[..., None] * rng.uniform(0, 0.5) * (rng.choice([0, 0.8]) - face)
    if rng.random() < 0.4:
        top = faces[:, -_FACE_PX:]
        top += _reflection(rng)[..., None] * (1 - top)
    return faces


def _pips(rng: Generator, value: int, spacing: float, radius: float) -> Floats:
    marks = np.zeros((_FACE_PX, _FACE_PX), np.uint8)
    stretch = np.array([rng.uniform(0.85, 1.05), rng.uniform(1, 1.15)]) if value == 6 else 1
    for pip in _PIPS[value]:
        x, y = ((0.5 + np.multiply(pip, spacing * stretch)) * (_FACE_PX - 1) * 16).astype(int).tolist()
        cv2.circle(marks, (x, y), round((radius * _FACE_PX - 0.5) * 16), 255, -1, cv2.LINE_AA, 4)
    return np.rot90(marks, rng.integers(2)) / np.float32(255)


def _numeral(rng: Generator) -> Floats:
    marks = np.zeros((_FACE_PX, _FACE_PX), np.uint8)
    text = str(rng.choice([*"123456789AKQX+", "12", "20", "", "", ""]))
    scale, weight = rng.uniform(0.9, 1.7) / max(1, len(text)) ** 0.5, int(rng.integers(2, 6))
    (width, height), _ = cv2.getTextSize(text, 0, scale, weight)
    cv2.putText(marks, text, ((_FACE_PX - width) // 2, (_FACE_PX + height) // 2), 0, scale, 255, weight)
    return marks / np.float32(255)


def _reflection(rng: Generator) -> Floats:
    """A lamp mirrored in a face that is not quite flat: arcs, streaks, glints or a sheen."""
    shine = np.zeros((_FACE_PX, _FACE_PX), np.uint8)
    kind = rng.choice(["arc", "streak", "glint", "sheen"], p=[0.45, 0.2, 0.15, 0.2])
    for _ in range(rng.integers(1, 3)):
        centre, turn = rng.normal(_FACE_PX / 2, 8, 2).astype(int).tolist(), rng.uniform(0, 360)
        if kind == "arc":
            axes = (rng.uniform(8, 26) * rng.uniform(0.7, 1.2, 2)).astype(int).tolist()
            cv2.ellipse(shine, centre, axes, turn, 0, rng.uniform(60, 400), 255, int(rng.integers(1, 5)))
        else:
            longest, widest = {"streak": (40, 6), "glint": (4, 3), "sheen": (45, 30)}[str(kind)]
            axes = [int(rng.uniform(0.3, 1) * longest), int(rng.uniform(0.2, 1) * widest)]
            cv2.ellipse(shine, centre, axes, turn, 0, 360, 255, -1)
    soft = cv2.GaussianBlur(shine / np.float32(255), (0, 0), 5 if kind == "sheen" else rng.uniform(0.6, 1.6))
    patchy = 1 + rng.uniform(0, 0.5) * mottle(rng, shine.shape, (9, 9))
    return np.clip(soft * patchy * rng.uniform(0.15, 0.55 if kind == "sheen" else 1), 0, 1)


def _light(rng: Generator, colour: Floats, points: Floats, is_flat: NDArray[np.bool_]) -> Floats:
    bevel = rng.uniform(0.02, 0.13)
    normals = np.where(is_flat[..., None], points - np.clip(points, bevel - 0.5, 0.5 - bevel), points)
    normals /= np.sqrt(np.einsum("ijk,ijk->ij", normals, normals))[..., None] + 1e-6
    lamp, glint = (_direction(rng, spread) for spread in (0.45, 0.7))
    ambient = rng.uniform(0.35, 0.85)
    shade = (ambient + (1 - ambient) * np.maximum(normals @ lamp, 0)) / (ambient + (1 - ambient) * lamp[2])
    gloss = np.exp((normals @ glint - 1) * rng.uniform(20, 150)) * rng.uniform(0, 0.9)
    gloss *= np.where(normals[..., 2] > 0.999, 0.3, 1).astype(np.float32)
    grazing = (1 - np.abs(normals[..., 2])) * rng.uniform(0, 0.5) ** 2  # the sides mirror the table
    lit = colour * shade[..., None]
    return np.asarray(lit + (gloss + grazing)[..., None] * (0.95 - lit), np.float32)


def _direction(rng: Generator, spread: float) -> Floats:
    direction = np.array([*rng.normal(0, spread, 2), 1], np.float32)
    return direction / np.linalg.norm(direction)
