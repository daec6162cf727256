"""Finds and names the triangular faces of dice: light windows in dark rims, with a number in each."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from calibration.plane import Floats
from companion.media.frame import Pixels
from companion.vision.imaging.pyramid import Pyramid, level_for
from companion.vision.pieces.catalogue import Samples
from companion.vision.pieces.matches import Match
from printables.solids import TRIANGLE_HEIGHT, UPRIGHT

_SAMPLES_AN_EDGE = 44  # about as many as a face has pixels at 720p
_REACH = 0.94  # of the face: into the rim, and short of the fold
_NUMBER_RADIUS = 0.21  # in edges, about the face's centre
_BLURS = (0.01, 0.018, 0.03)  # Gaussian sigmas in edges, from a sharp top to a slanting side
_MIN_WINDOW_PX = 14
_LIGHT_SHARE = 0.58  # of the brightest pixel nearby: halfway from ink to paper
_MIN_FILL = 0.78  # of its triangle that a window covers, once blur has rounded it; a disc has 0.6
_MIN_WINDOW_SCORE = 0.55  # correlation with a window that holds any number
_MAX_STEP = 0.06  # in edges: further than this, the linear model of a warp says nothing
_MAX_WINDOWS = 300  # bounds the work on a patterned cloth

_CORNERS = np.array(UPRIGHT)
_TO_WEIGHTS = np.linalg.inv(np.column_stack([_CORNERS, np.ones(3)]))
_GRID = np.indices((_SAMPLES_AN_EDGE, _SAMPLES_AN_EDGE)).reshape(2, -1).T / _SAMPLES_AN_EDGE
_GRID_WEIGHTS = _GRID @ _TO_WEIGHTS[:2] + _TO_WEIGHTS[2]
_WEIGHTS = _GRID_WEIGHTS[_GRID_WEIGHTS.min(1) > (1 - _REACH) / 3]
"""Each sample, as a mix of the face's three corners."""
_NUMBER = np.linalg.norm(_WEIGHTS @ _CORNERS - _CORNERS.mean(0), axis=1) < _NUMBER_RADIUS


class Triangle(Match):
    """Its corners are in the order of `UPRIGHT`."""

    @property
    def side_px(self) -> float:
        return float(np.sqrt(abs(_areas(self.corners[None])[0]) * 2 / TRIANGLE_HEIGHT))


class TriangleCatalogue:
    """Named faces, each a grey picture of its bounding box. `window` is the light part's side, in edges."""

    def __init__(self, pictures: Mapping[str, Pixels], window: float) -> None:
        self.names, self.window = tuple(pictures), window
        blurred = np.array([[_printed(picture, blur) for picture in pictures.values()] for blur in _BLURS])
        self.numbers = _unit(blurred[:, :, 0, _NUMBER])
        """By blur, then by face."""
        faces = np.concatenate([blurred[1], blurred[1].mean(0, keepdims=True)])
        self.whole = _unit(faces[:, 0])
        """By face, and last the mean of all."""
        self.solvers = np.array([_solver(*face) for face in faces], np.float32)


def find_triangles(
    pyramid: Pyramid, catalogue: TriangleCatalogue, level: int, mirrored: bool
) -> list[Triangle]:
    """Every face whose window has a clean outline. Check `Triangle.sure` before trusting a name."""
    windows = _outlines(pyramid[level]) * 2**level
    centres = windows.mean(1, keepdims=True)
    rough = centres + (windows - centres) / catalogue.window
    rough = np.where(((_areas(rough) < 0) == mirrored)[:, None, None], rough, rough[:, ::-1])
    return match_triangles(pyramid, rough, catalogue)


def match_triangles(pyramid: Pyramid, rough: Floats, catalogue: TriangleCatalogue) -> list[Triangle]:
    """Aligns rough faces (n, 3, 2) and names them. Any corner may come first, but their order is kept."""
    for _ in range(2):
        rough = _aligned(pyramid, rough, catalogue, [-1] * len(rough))
    rough = rough[_unit(_sampled(pyramid, rough)) @ catalogue.whole[-1] > _MIN_WINDOW_SCORE]
    if not len(rough):
        return []
    turned = np.concatenate([np.roll(rough, turn, 1) for turn in range(3)])
    for _ in range(3):
        turned = _aligned(
            pyramid, turned, catalogue, _fits(pyramid, turned, catalogue).max(1).argmax(1).tolist()
        )
    named = [_named(*seen, catalogue) for seen in zip(turned, _fits(pyramid, turned, catalogue), strict=True)]
    return [max(named[first :: len(rough)], key=lambda face: face.score) for first in range(len(rough))]


def _outlines(grey: Pixels) -> Floats:
    paper = cv2.dilate(grey, np.ones((7, 7), np.uint8))
    light = cv2.compare(grey, cv2.convertScaleAbs(paper, alpha=_LIGHT_SHARE, beta=6), cv2.CMP_GT)
    contours, _ = cv2.findContours(light, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    found = []
    for contour in [contour for contour in contours if 2 * _MIN_WINDOW_PX < len(contour) < min(grey.shape)]:
        hull = cv2.convexHull(contour)
        # A dark shape's outline runs the other way.
        if cv2.contourArea(contour, oriented=True) < -(_MIN_WINDOW_PX**2) / 4:
            area, triangle = cv2.minEnclosingTriangle(hull.astype(np.float32))
            if cv2.contourArea(hull) > _MIN_FILL * area:
                found.append(triangle)
    triangles = np.array(found, np.float64).reshape(-1, 3, 2)
    return triangles[np.argsort(-np.abs(_areas(triangles)))[:_MAX_WINDOWS]]


def _areas(triangles: Floats) -> Floats:
    return np.asarray(np.linalg.det(triangles[:, 1:] - triangles[:, :1]) / 2)


def _unit(samples: Samples) -> Samples:
    centred = samples - samples.mean(-1, keepdims=True)
    return np.asarray(centred / np.maximum(np.linalg.norm(centred, axis=-1, keepdims=True), 1e-3), np.float32)


def _printed(picture: Pixels, blur: float) -> Samples:
    """A face at the samples, and its slopes to the right and down. Beyond its rim lies the next face's."""
    edge = picture.shape[1]
    inside = np.zeros_like(picture)
    cv2.fillConvexPoly(
        inside, np.rint((_CORNERS + (1 - _REACH) * (_CORNERS.mean(0) - _CORNERS)) * edge).astype(np.int32), 1
    )
    soft = cv2.GaussianBlur(np.where(inside, picture, picture.min()).astype(np.float32), (0, 0), blur * edge)
    down, right = np.gradient(soft, 1 / edge)
    x, y = (_WEIGHTS @ _CORNERS * edge - 0.5).astype(np.float32).T[:, None]
    return np.array([cv2.remap(plane, x, y, cv2.INTER_LINEAR)[0] for plane in (soft, right, down)])


def _solver(face: Samples, right: Samples, down: Samples) -> Samples:
    """The matrix from samples to their gain, then to how far each corner is off, times that gain."""
    shifts = [slope * weight for weight in _WEIGHTS.T for slope in (right, down)]
    return np.asarray(np.linalg.pinv(np.column_stack([face, *shifts, np.ones_like(face)]))[:7])


def _sampled(pyramid: Pyramid, triangles: Floats) -> Samples:
    rows = np.empty((len(triangles), len(_WEIGHTS)), np.float32)
    for row, corners in zip(rows, triangles, strict=True):
        x, y = (_WEIGHTS @ corners).T[:, None]
        row[:] = pyramid.sample(
            x, y, level_for(float(np.ptp(corners, axis=0).max()) / _SAMPLES_AN_EDGE / 1.4)
        )[0]
    return rows


def _aligned(
    pyramid: Pyramid, triangles: Floats, catalogue: TriangleCatalogue, faces: Sequence[int]
) -> Floats:
    """One Gauss-Newton step towards each face."""
    solved = np.einsum("nps,ns->np", catalogue.solvers[list(faces)], _sampled(pyramid, triangles))
    steps = solved[:, 1:] / np.maximum(solved[:, :1], 1e-3)
    steps *= _MAX_STEP / np.abs(steps).max(1, keepdims=True, initial=_MAX_STEP)
    return np.asarray(((_CORNERS - steps.reshape(-1, 3, 2)) @ _TO_WEIGHTS[:2] + _TO_WEIGHTS[2]) @ triangles)


def _fits(pyramid: Pyramid, triangles: Floats, catalogue: TriangleCatalogue) -> Samples:
    """By triangle, blur and face."""
    return np.asarray(
        np.einsum("ns,bfs->nbf", _unit(_sampled(pyramid, triangles)[:, _NUMBER]), catalogue.numbers)
    )


def _named(corners: Floats, fits: Samples, catalogue: TriangleCatalogue) -> Triangle:
    blur, face = divmod(int(fits.argmax()), fits.shape[1])
    likeness = catalogue.numbers[blur] @ catalogue.numbers[blur, face]
    leads = np.delete((fits[blur, face] - fits[blur]) / np.maximum(1 - likeness, 0.02), face)
    return Triangle(catalogue.names[face], corners, float(fits[blur, face]), float(leads.min()))
