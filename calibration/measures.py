"""What dark-framed square tiles in a picture reveal about the camera and the light."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.lens import Points

# A profile crosses a tile's edge from this far outside to this far inside, in tile sides.
# That takes in the white margin, the frame and the light gap within it.
_OUTSIDE, _INSIDE = 0.04, 0.11
_ACROSS_STEPS = 31
_ALONG = np.linspace(0.2, 0.8, 12)
_CLIPPED = 250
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


def tilt_degrees(tiles: Points) -> float:
    """From how squares are squashed. Averaging the squash with its direction cancels the corners' errors."""
    axes = _axes(tiles)
    shapes = axes @ axes.transpose(0, 2, 1)
    least, most = np.linalg.eigvalsh(
        np.median(shapes / shapes.trace(axis1=1, axis2=2)[:, None, None], axis=0)
    )
    return math.degrees(math.acos(math.sqrt(max(least, 0) / most)))


def measure_edges(grey: NDArray[np.uint8], tiles: Points) -> Edges:
    following, opposite, before = (np.roll(tiles, -steps, axis=1) for steps in (1, 2, 3))
    along = _ALONG[:, None, None, None]
    on_edge = tiles + along * (following - tiles)
    inwards = before + along * (opposite - before) - on_edge
    depths = np.linspace(-_OUTSIDE, _INSIDE, _ACROSS_STEPS)
    places = (on_edge[..., None, :] + depths[:, None] * inwards[..., None, :]).astype(np.float32)
    samples = cv2.remap(
        grey.astype(np.float32), places.reshape(-1, _ACROSS_STEPS, 2), np.empty(0), cv2.INTER_CUBIC,
        borderMode=cv2.BORDER_REPLICATE,
    )  # fmt: skip
    profiles = np.asarray(samples, np.float64).reshape(places.shape[:-1]).mean(axis=0)  # tile × side × depth
    step_px = np.linalg.norm(inwards, axis=-1).mean(axis=0) * (depths[1] - depths[0])
    slopes = np.abs(profiles[..., 2:] - profiles[..., :-2]).max(axis=2) / (2 * step_px)
    paper, ink = profiles.max(axis=2), profiles.min(axis=2)
    blur_px = (paper - ink) / (math.sqrt(2 * math.pi) * np.maximum(slopes, 1e-6))
    return Edges(np.median(paper, axis=1).clip(0, 255), ink.max(axis=1), np.median(blur_px, axis=1))


def burnt_out_spots(grey: NDArray[np.uint8], tiles: Points) -> Points:
    """The centres of pure white patches among the tiles that are large enough to hide one."""
    scale = min(1.0, _SURVEY_TILE_PX / float(np.median(narrowest_px(tiles))))
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    among_tiles = np.zeros(small.shape, np.uint8)
    cv2.fillConvexPoly(among_tiles, cv2.convexHull((tiles.reshape(-1, 2) * scale).astype(np.int32)), 1)
    _, _, stats, centres = cv2.connectedComponentsWithStats(among_tiles * (small >= _CLIPPED))
    return np.array(centres[1:][stats[1:, cv2.CC_STAT_AREA] >= _SURVEY_TILE_PX**2 / 2] / scale, np.float64)


def _axes(tiles: Points) -> Points:
    """Each tile's two mean sides, as the columns of a 2 × 2 matrix."""
    a, b, c, d = tiles.transpose(1, 0, 2)
    return np.stack([(b - a + c - d) / 2, (d - a + c - b) / 2], axis=2)
