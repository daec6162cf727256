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
_SHARPNESS_SIDE_PX = (
    540  # a copy with this shorter side has little noise, and still shows a blur that matters
)
_TRIAL_BLUR_PX = 2.0
_MIN_EDGE_SLOPE = 2.0  # grey levels a pixel, after the trial blur: a bare table has no edge so steep
_SURVEY_TILE_PX = 8  # glare is looked for in a copy of the picture with tiles of this size


@dataclass(frozen=True)
class Edges:
    """One value for each tile."""

    paper: Points
    ink: Points
    """Grey levels of the white beside the frame, and of the frame on its palest side."""
    blur_px: Points
    """The standard deviation of the Gaussian blur that would make the edge as soft."""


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
    misfits = np.linalg.norm(_unexplained() @ profiles.mean(axis=1).T, axis=1)
    sides_px = np.sqrt(np.abs(np.linalg.det(_axes(tiles))))
    paper, ink = np.median(on_tile.max(axis=2), axis=1), on_tile.min(axis=2).max(axis=1)
    return Edges(paper, ink, _BLURS[misfits.argmin(axis=0)] * sides_px)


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
    """The blur of the steepest edges, over the picture's shorter side, or None if it has no edges.

    It needs no tiles: a little more blur flattens a sharp edge far more than a soft one.
    """
    scale = min(1.0, _SHARPNESS_SIDE_PX / min(grey.shape))
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    if min(small.shape) < 2:
        return None
    steepest, flattened = (
        float(np.percentile(np.hypot(*np.gradient(picture)), 99.8))
        for picture in (small, cv2.GaussianBlur(small, (0, 0), _TRIAL_BLUR_PX))
    )
    if flattened < _MIN_EDGE_SLOPE or steepest <= flattened:
        return None
    return _TRIAL_BLUR_PX / math.sqrt((steepest / flattened) ** 2 - 1) / int(min(small.shape))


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
