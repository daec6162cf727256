"""What dark-framed square tiles in a picture reveal about the camera and the light."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.lens import Points

# Depths into a tile from its frame's outer edge, in sides of the frame.
_BANDS = (-0.045, 0.0, 0.07)  # where the white margin, the frame and the light gap within it begin
_DEPTHS = np.linspace(-0.1, 0.11, 36)
_BLURS = np.geomspace(0.001, 0.08, 60)
_ALONG = np.linspace(0.2, 0.8, 12)
_CLIPPED = 250
_PAPER_SIDES = 1.3  # of a frame: as far as a tile's white margin reaches
_SHARPNESS_SIDE_PX = 540  # a copy with this shorter side has little noise, and shows a blur that matters
_CORNER_WINDOW_PX = 20
_MIN_CORNER = (
    0.075  # of the brightest tone. Measured: wood and felt have under 0.075, and a badly shaken ring 0.095
)
_DIRECTIONS = np.radians(np.arange(0, 180, 15))
_SURVEY_TILE_PX = 8  # glare is looked for in a copy of the picture with tiles of this size


@dataclass(frozen=True)
class Edges:
    """One value for each tile."""

    paper: Points
    ink: Points
    """Grey levels of the white beside the frame, and of the frame on its darkest side.

    Glare veils a whole tile, where a finger or a shaken camera pales only some of its sides.
    """
    tone: Points
    """The mean grey level across the frame. Blur spreads light about, and only glare adds to it."""
    blur_px: Points
    """The standard deviation of the Gaussian blur that would make the softer pair of sides as soft."""


def narrowest_px(tiles: Points) -> Points:
    """Each tile's width in the direction in which it is most foreshortened."""
    return np.array(np.linalg.svd(_axes(tiles), compute_uv=False)[:, 1], np.float64)


def room_in_tiles(tiles: Points, size: tuple[int, ...]) -> Points:
    """From each tile's centre to the nearest edge of a picture of that width and height."""
    centres = tiles.mean(axis=1)
    room_px = np.minimum(centres, np.subtract(size, centres))
    return np.asarray((room_px / np.linalg.norm(_axes(tiles), axis=2)).min(axis=1), np.float64)


def tilt_degrees(tiles: Points) -> float:
    """From how squares are squashed. Averaging the squash with its direction cancels the corners' errors."""
    axes = _axes(tiles)
    shapes = axes @ axes.transpose(0, 2, 1)
    least, most = np.linalg.eigvalsh(
        np.median(shapes / shapes.trace(axis1=1, axis2=2)[:, None, None], axis=0)
    )
    return math.degrees(math.acos(math.sqrt(max(least, 0) / most)))


def measure_edges(grey: NDArray[np.uint8], tiles: Points) -> Edges:
    profiles = _profiles(grey, tiles)
    on_tile = profiles[..., _BANDS[0] <= _DEPTHS]
    opposite_sides = (profiles[:, :2] + profiles[:, 2:]).reshape(-1, len(_DEPTHS)) / 2
    blurs = _BLURS[np.linalg.norm(_unexplained() @ opposite_sides.T, axis=1).argmin(axis=0)].reshape(-1, 2)
    sides_px = np.sqrt(np.abs(np.linalg.det(_axes(tiles))))
    paper, ink = np.median(on_tile.max(axis=2), axis=1), on_tile.min(axis=(1, 2))
    return Edges(paper, ink, profiles.mean(axis=(1, 2)), blurs.max(axis=1) * sides_px)


def _profiles(grey: NDArray[np.uint8], tiles: Points) -> Points:
    """Brightness across the frames, as tile × side × depth."""
    following, opposite, before = (np.roll(tiles, -steps, axis=1) for steps in (1, 2, 3))
    along = _ALONG[:, None, None, None]
    on_edge = tiles + along * (following - tiles)
    inwards = before + along * (opposite - before) - on_edge
    places = on_edge[..., None, :] + _DEPTHS[:, None] * inwards[..., None, :]
    x, y = places.reshape(-1, len(_DEPTHS), 2).astype(np.float32).transpose(2, 0, 1)
    samples = cv2.remap(grey, x, y, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(samples.reshape(places.shape[:-1]).mean(axis=0), np.float64)


@cache
def _unexplained() -> Points:
    """For each blur, the matrix that takes from a profile all that four blurred bands can account for."""
    steps = np.vectorize(math.erf)((_DEPTHS[:, None] - _BANDS) / (math.sqrt(2) * _BLURS[:, None, None]))
    bands = np.concatenate([steps, np.ones_like(steps[..., :1])], axis=2)
    return np.asarray(np.eye(len(_DEPTHS)) - bands @ np.linalg.pinv(bands), np.float64)


def blur_share(grey: NDArray[np.uint8]) -> float | None:
    """The blur in the worst direction, over the picture's shorter side, or None if nothing in it has corners.

    It needs no tiles. Round a corner, edges run both ways, so a sharp picture is steep in every direction there.
    Poor focus flattens them all, and a shaken camera those that cross its way.
    """
    scale = min(1.0, _SHARPNESS_SIDE_PX / min(grey.shape))
    if min(grey.shape) < _CORNER_WINDOW_PX:
        return None
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    coarse = cv2.pyrDown(cv2.pyrDown(small)).astype(np.float32)
    corners = np.sqrt(np.abs(cv2.cornerMinEigenVal(coarse, 5)))
    if corners.max() <= _MIN_CORNER * float(coarse.max()):
        return None
    near = cv2.resize((corners > corners.max() / 2).astype(np.uint8), small.shape[::-1]) > 0
    across, down = (cv2.Scharr(small, cv2.CV_32F, *order, scale=1 / 32)[near] for order in ((1, 0), (0, 1)))
    slopes = np.abs(np.outer(np.cos(_DIRECTIONS), across) + np.outer(np.sin(_DIRECTIONS), down))
    steepest = float(np.percentile(slopes, 99.7, axis=1).min())
    contrast = float(np.ptp(np.percentile(small[near], (2, 98))))
    return contrast / max(steepest, 1e-3) / math.sqrt(math.tau) / int(min(small.shape))


def burnt_out_spots(grey: NDArray[np.uint8], tiles: Points) -> Points:
    """The centres of pure white patches between the tiles that are large enough to hide a die."""
    scale = min(1.0, _SURVEY_TILE_PX / float(np.median(narrowest_px(tiles))))
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    among_tiles = np.zeros(small.shape, np.uint8)
    cv2.fillConvexPoly(among_tiles, cv2.convexHull((tiles.reshape(-1, 2) * scale).astype(np.int32)), 1)
    centres = tiles.mean(axis=1, keepdims=True)
    for paper in centres + _PAPER_SIDES * (tiles - centres):
        cv2.fillConvexPoly(among_tiles, np.round(paper * scale - 0.5).astype(np.int32), 0)
    burnt_out = among_tiles * (small >= _CLIPPED)
    if burnt_out.sum() > among_tiles.sum() / 2:  # a white cloth
        return np.empty((0, 2))
    _, _, stats, centres = cv2.connectedComponentsWithStats(burnt_out)
    return np.array(centres[1:][stats[1:, cv2.CC_STAT_AREA] >= _SURVEY_TILE_PX**2 / 2] / scale, np.float64)


def _axes(tiles: Points) -> Points:
    """Each tile's two mean sides, as the columns of a 2 × 2 matrix."""
    a, b, c, d = tiles.transpose(1, 0, 2)
    return np.stack([(b - a + c - d) / 2, (d - a + c - b) / 2], axis=2)
