"""Names a face of which a hand hides a part, from the part that shows."""

from collections.abc import Collection

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.plane import Floats, Plane
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.catalogue import ART, PATCH, REACH, Catalogue, Samples
from companion.vision.pieces.faces import Face, sample_faces
from companion.vision.pieces.quads import SQUARE
from companion.vision.pieces.search import level_view

_BLUR_LEVEL = 1
_CANVAS = 56  # a patch fits in this square at any turn, but for its corners
_SLACK_PX = 13  # how far from its expected place a face is looked for: a third of its side
_COARSE_TURNS, _FINE_TURNS = range(0, 360, 9), range(-6, 7, 2)
_WINDOW = (9, 9)
_AGREES, _DISAGREES = 0.75, 0.4  # correlation within a window
_MIN_AGREEING = 0.25  # at least this share of the art must match
_MIN_TELLING = 0.06  # this share of the art must fit this face and not its likeliest rival


def find_partly_hidden(
    pyramid: Pyramid,
    plane: Plane,
    place: Floats,
    side_mm: float,
    catalogue: Catalogue,
    names: Collection[str],
    *,
    mirrored: bool,
) -> Face | None:
    """One of `names` near a place on the table, if what shows of it fits no other face of the catalogue."""
    mm_per_px = side_mm * 2 * REACH / PATCH
    reach = (_CANVAS / 2 + _SLACK_PX) * mm_per_px
    view = _strokes(level_view(pyramid, plane, place - reach, place + reach, mm_per_px, 0).astype(np.float32))
    faces = catalogue.at_blur(_BLUR_LEVEL).upright
    tries = []
    for index in [index for index, name in enumerate(catalogue.names) if name in names]:
        face = _strokes(faces[index])
        face = np.ascontiguousarray(face[:, ::-1]) if mirrored else face
        _, rough, _ = max(_best_shift(view, face, turn) for turn in _COARSE_TURNS)
        tries.append((*max(_best_shift(view, face, rough + nudge) for nudge in _FINE_TURNS), index))
    _, turn, (x, y), own = max(tries)

    corners = (SQUARE * (-1 if mirrored else 1, 1)) @ [1, 1j] * side_mm * np.exp(-1j * np.radians(turn))
    centre = place - reach + (np.array([x, y]) + (_CANVAS - 1) / 2) * mm_per_px
    quad = plane.to_picture(centre + np.stack([corners.real, corners.imag], 1))
    patch, name = sample_faces(pyramid, quad[None])[0], catalogue.names[own]
    fit = _local_fit(patch, faces[own])
    telling = []
    for rival in faces[np.not_equal(catalogue.names, name)]:
        for turns in range(4):
            other = _local_fit(patch, np.ascontiguousarray(np.rot90(rival, turns)))
            for_own, for_rival = (
                np.mean((a > _AGREES) & (b < _DISAGREES)) for a, b in ((fit, other), (other, fit))
            )
            telling.append(for_own - 2 * for_rival)
    agreeing = float(np.mean(fit > _AGREES))
    return (
        Face(name, quad, agreeing, min(telling), catalogue.drawings[own])
        if agreeing > _MIN_AGREEING and min(telling) > _MIN_TELLING
        else None
    )


def _strokes(picture: Samples) -> Samples:
    """Light and dark detail, from -1 to 1. Skin is smooth, and so says nothing either way."""
    broad = cv2.GaussianBlur(picture, (0, 0), 2.5)
    return np.asarray(np.tanh((picture - broad) / (0.15 * broad + 3)), np.float32)


def _best_shift(view: Samples, face: Samples, turn: float) -> tuple[float, float, tuple[int, int]]:
    warp = np.asarray(cv2.getRotationMatrix2D(((PATCH - 1) / 2, (PATCH - 1) / 2), turn, 1), np.float64)
    warp[:, 2] += (_CANVAS - PATCH) / 2
    fits = cv2.matchTemplate(view, cv2.warpAffine(face, warp, (_CANVAS, _CANVAS)), cv2.TM_CCORR)
    _, best, _, (x, y) = cv2.minMaxLoc(fits)
    return best / float(np.linalg.norm(face)), turn, (x, y)


def _local_fit(patch: Samples, face: Samples) -> NDArray[np.float32]:
    """The correlation in a window about each sample of the art. Blank paper fits nothing."""
    a, b = patch[ART, ART] / (patch.std() or 1), face[ART, ART] / face.std()
    mean_a, mean_b, aa, bb, ab = (cv2.blur(plane, _WINDOW) for plane in (a, b, a * a, b * b, a * b))
    spread = np.sqrt((np.abs(aa - mean_a**2) + 0.01) * (np.abs(bb - mean_b**2) + 0.01))
    return np.asarray((ab - mean_a * mean_b) / spread, np.float32)
