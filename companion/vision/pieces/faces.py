"""Finds framed faces and names them: outline, align, correlate with the catalogue."""

from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.plane import Floats
from companion.media.frame import Point
from companion.vision.imaging.pyramid import Pyramid, level_for
from companion.vision.pieces.catalogue import (
    ART,
    BARE_FRAME,
    BLURS,
    FROM_PATCH,
    PATCH,
    POSES,
    REACH,
    Catalogue,
    Samples,
    detail,
    halved,
)
from companion.vision.pieces.matches import Match
from companion.vision.pieces.quads import SQUARE, outline_quads, signed_areas

Indices = NDArray[np.intp]

_OUTLINE_LEVEL_PX = 1300  # outlines are traced in the largest level that is no wider than this
_ALIGNMENT_STEPS = 3
_ALIGNED_SIDES = 0.02  # after a step this small, the next would move a corner by a fraction of a pixel
_LIKELY_SCORE = 0.45  # from here a rough match is a better guide for alignment than the bare frame
_MIN_FIT = 0.22  # correlation under which a rough quadrilateral is dropped; each step must raise it
_MAX_QUADS = 1500  # bounds the work on a picture of a tiled floor
_CAMERA_BLUR_PX = 1.0  # a usual webcam's, with our own interpolation
_MAX_WARP_STEP = 0.12  # in frame sides: further than this, the linear model of a warp says nothing
_SAMPLING = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Face(Match):
    """Its corners are the frame's outer ones: the art's top left, top right, bottom right and bottom left.

    Its score is that of the art alone or with the frame, whichever is less.
    """

    @property
    def mirrored(self) -> bool:
        return bool(signed_areas(self.corners[None])[0] < 0)

    @cached_property
    def at(self) -> Point:
        x, y = self.corners.mean(0)
        return float(x), float(y)

    @cached_property
    def side_px(self) -> float:
        return float(_sides(self.corners[None])[0])


def find_faces(
    pyramid: Pyramid, catalogue: Catalogue, level: int | None = None, *, faint: bool = True
) -> list[Face]:
    """Every face whose frame has a clean outline, best first. Check `Face.sure` before trusting a name."""
    level = outline_level(pyramid) if level is None else level
    return match_faces(pyramid, outline_quads(pyramid[level], faint=faint) * 2**level, catalogue)


def outline_level(pyramid: Pyramid) -> int:
    return max(0, int(np.ceil(np.log2(max(pyramid.size) / _OUTLINE_LEVEL_PX))))


def match_faces(pyramid: Pyramid, quads: Floats, catalogue: Catalogue) -> list[Face]:
    """Aligns rough frames (n, 4, 2) and names them, best first, with one face for each place."""
    largest = np.argsort(-_sides(quads))[:_MAX_QUADS]
    quads = quads[_first_at_each_place(quads, largest, -_sides(quads).astype(np.float32), 0.04)]
    blurs = _expected_blurs(quads)
    for step in range(_ALIGNMENT_STEPS):
        patches = sample_faces(pyramid, quads)
        fits = _fits(halved(detail(patches[:, ART, ART])), catalogue, blurs, rough=True)
        rows, scores = fits.argmax(1), fits.max(1)
        quads, patches = _upright(quads, patches, rows % POSES)
        faces = np.where(scores > _LIKELY_SCORE, rows // POSES, BARE_FRAME)
        before, (quads, fits) = quads, _align(quads, patches, catalogue, blurs, faces)
        moves = np.abs(quads - before).max((1, 2), initial=0) / _sides(before)
        hopeful = np.flatnonzero(fits > _MIN_FIT * (1 + step / 2))
        kept = _first_at_each_place(quads, hopeful, scores, 0.06)
        if not len(kept):
            return []
        quads, blurs, rows = quads[kept], blurs[kept], rows[kept]
        if moves[kept].max() < _ALIGNED_SIDES:
            break

    patches = sample_faces(pyramid, quads)
    art = detail(patches[:, ART, ART])
    blurs = _best_blurs(art, catalogue, rows - rows % POSES)
    printed = [catalogue.at_blur(blur).whole[row // POSES] for blur, row in zip(blurs, rows, strict=True)]
    with_frame = (detail(patches) * np.reshape(printed, (-1, PATCH * PATCH))).sum(1)
    rows, scores, margins = _classify(art, catalogue, blurs)
    scores = np.minimum(scores, with_frame)  # the same art may be printed elsewhere, without a frame
    quads, _ = _upright(quads, patches, rows % POSES)
    return one_at_each_place(
        Face(
            catalogue.names[row // POSES], quad, float(score), float(margin), catalogue.drawings[row // POSES]
        )
        for row, quad, score, margin in zip(rows, quads, scores, margins, strict=True)
    )


def one_at_each_place(faces: Iterable[Face]) -> list[Face]:
    """Of faces that share a centre, keeps the best. Best first."""
    faces = list(faces)
    quads = np.reshape([face.corners for face in faces], (-1, 4, 2))
    scores = np.array([face.score for face in faces], np.float32)
    return [faces[index] for index in _first_at_each_place(quads, np.arange(len(faces)), scores, 0.35)]


def sample_faces(pyramid: Pyramid, quads: Floats) -> Samples:
    """Each quadrilateral as a square patch."""
    patches = np.empty((len(quads), PATCH, PATCH), np.uint8)
    for patch, warp, side in zip(
        patches, _homographies(quads) @ FROM_PATCH, _sides(quads).tolist(), strict=True
    ):
        level = level_for(side * 2 * REACH / PATCH)
        warp[2] *= 2**level
        cv2.warpPerspective(pyramid[level], warp, (PATCH, PATCH), patch, _SAMPLING, cv2.BORDER_REPLICATE)
    return patches.astype(np.float32)


def frame_scores(pyramid: Pyramid, quads: Floats, catalogue: Catalogue) -> Samples:
    """How much each quadrilateral looks like a frame, whatever is in it, up to about 0.8."""
    return _align(
        quads,
        sample_faces(pyramid, quads),
        catalogue,
        _expected_blurs(quads),
        np.full(len(quads), BARE_FRAME),
    )[1]


def _sides(quads: Floats) -> Floats:
    return np.sqrt(np.abs(signed_areas(quads)))


def _homographies(quads: Floats) -> Floats:
    """From the square of `SQUARE` to each quadrilateral."""
    a, b, c, d = np.moveaxis(quads, 1, 0)
    twist, right, down = a - b + c - d, b - c, d - c
    area = right[:, 0] * down[:, 1] - right[:, 1] * down[:, 0]
    area = np.where(np.abs(area) < 1e-6, 1e-6, area)
    g = ((twist[:, 0] * down[:, 1] - twist[:, 1] * down[:, 0]) / area)[:, None]
    h = ((right[:, 0] * twist[:, 1] - right[:, 1] * twist[:, 0]) / area)[:, None]
    x_axis, y_axis = np.hstack([b - a + g * b, g]), np.hstack([d - a + h * d, h])
    origin = np.hstack([a, np.ones_like(g)]) + (x_axis + y_axis) / 2
    return np.stack([x_axis, y_axis, origin], 2)


def _expected_blurs(quads: Floats) -> Indices:
    blur = _CAMERA_BLUR_PX * PATCH / (2 * REACH) / np.maximum(_sides(quads), 1)
    return np.asarray(np.abs(np.maximum(blur, 1)[:, None] - BLURS).argmin(1))


def _best_blurs(art: Samples, catalogue: Catalogue, rows: Indices) -> Indices:
    fits = [(art * catalogue.at_blur(level).art[rows]).sum(1) for level in range(len(BLURS))]
    return np.asarray(np.argmax(fits, 0))


def _align(
    quads: Floats, patches: Samples, catalogue: Catalogue, blurs: Indices, faces: Indices
) -> tuple[Floats, Samples]:
    """One Gauss-Newton step towards each face, and how well it fitted before the step."""
    patches = detail(patches)
    solved = np.empty((len(quads), 9), np.float32)
    for row, (blur, face) in enumerate(zip(blurs.tolist(), faces.tolist(), strict=True)):
        solved[row] = catalogue.at_blur(blur).solver(face) @ patches[row]
    fits = solved[:, 0]
    steps = solved[:, 1:] / np.maximum(solved[:, :1], 1e-9)
    steps *= np.minimum(1, _MAX_WARP_STEP / np.maximum(np.abs(steps).max(1, keepdims=True, initial=0), 1e-9))
    undo = np.eye(3) - np.hstack([steps, np.zeros((len(quads), 1))]).reshape(-1, 3, 3)
    corners = _homographies(quads) @ undo @ np.vstack([SQUARE.T, np.ones(4)])
    return np.swapaxes(corners[:, :2] / np.maximum(corners[:, 2:], 0.05), 1, 2), fits


def _fits(art: Samples, catalogue: Catalogue, blurs: Indices, *, rough: bool = False) -> Samples:
    """How each patch correlates with each row of the templates."""
    fits = np.empty((len(art), POSES * len(catalogue.names)), np.float32)
    for blur in set(blurs.tolist()):
        rows = catalogue.at_blur(blur).rough_art if rough else catalogue.at_blur(blur).art
        fits[blurs == blur] = (rows @ art[blurs == blur].T).T  # this way round is quicker for a few patches
    return fits


def _classify(art: Samples, catalogue: Catalogue, blurs: Indices) -> tuple[Indices, Samples, Samples]:
    """Each patch's best row of the templates, its score and its margin. The margin assumes an upright patch."""
    fits = _fits(art, catalogue, blurs)
    rows, scores = fits.argmax(1), fits.max(1)
    likeness = [catalogue.at_blur(blur).likeness[row // POSES] for blur, row in zip(blurs, rows, strict=True)]
    leads = (scores[:, None] - fits) / np.maximum(1 - np.array(likeness), 0.02)
    return rows, scores, np.where(catalogue.namesakes[rows // POSES], 1, leads).min(1)


def _upright(quads: Floats, patches: Samples, poses: Indices) -> tuple[Floats, Samples]:
    """Reorders the corners and the samples of faces that were seen in a pose, so that they stand upright."""
    plain, mirrored = np.arange(4), np.array([1, 0, 3, 2])
    order = (np.where(poses[:, None] < 4, plain, mirrored) + poses[:, None]) % 4
    patches = patches.copy()
    for pose in set(poses.tolist()) - {0}:
        turned = np.rot90(patches[poses == pose], pose, (1, 2))
        patches[poses == pose] = turned if pose < 4 else turned[:, :, ::-1]
    return np.take_along_axis(quads, order[:, :, None], 1), patches


def _first_at_each_place(quads: Floats, among: Indices, merit: Samples, reach: float) -> Indices:
    """Drops each quadrilateral whose centre and size lie within `reach` sides of a better one's."""
    among = among[np.argsort(-merit[among])]
    sides = _sides(quads[among])
    places = np.hstack([quads[among].mean(1), sides[:, None] / 2])
    near = np.linalg.norm(places[:, None] - places, axis=2) < reach * np.minimum(sides[:, None], sides)
    return np.asarray(among[~np.triu(near, 1).any(0)])
