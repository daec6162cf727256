"""Whether a space is in plain view: apart from the markers that were read, it must look as it was printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from cv2.typing import MatLike

from calibration.plane import Floats
from companion.vision.imaging.pyramid import Pyramid, level_for
from printables.raster import render_piece
from ..kit.art.park import whole_board
from ..kit.format import BOARD_MM, MARKER_MM, sheet_at
from ..rules.board import Box
from .faces import MARKER_FRAME_MM
from .sheets import Sheets

# The view has one pixel to the millimetre, so lengths here are both.
_BLUR_MM = 0.8
_SLACK_MM = 3  # how far from its place the print may be found: paper bows, and tags are small
_FRINGE_MM = 1.5  # around a marker: its blur, its shadow, and the error of its corners
_INK_SHARE = 0.6  # ink is darker than this share of the paper around it, and a shadow is not
_WIDEST_INK_MM = 15
_MIN_INK_MM2 = 10  # more than a crumb
_PATCH_MM = 15  # whatever hides a marker hides at least one whole patch
_MIN_EDGE = 0.04  # change of brightness in a millimetre: half of that at the edge of a printed sign
_MIN_EDGE_MM2 = 30  # a patch needs this much edge for its absence to show above noise


@dataclass(frozen=True)
class PrintedLook:
    strange_ink: bool
    """Something dark lies there that was not read."""
    print_seen: Floats
    """For each patch of the print that no marker hides, how strongly it shows: 1 as printed, 0 not at all."""


def look_at(pyramid: Pyramid, sheets: Sheets, box: Box, markers: Sequence[Floats]) -> PrintedLook | None:
    """None if that part of the board is not wholly in the picture. `markers` are frames in pixels."""
    sheet, (left, top, width, height) = sheet_at(box[:2]), map(int, box)
    xs, ys = (np.arange(-_SLACK_MM, size + _SLACK_MM) + 0.5 for size in (width, height))
    pixels = sheets.to_picture(sheet, np.dstack(np.meshgrid(left + xs, top + ys)))
    inner = pixels[_SLACK_MM:-_SLACK_MM, _SLACK_MM:-_SLACK_MM]
    if sheet not in sheets.placed or inner.min() < 0 or (inner.max((0, 1)) > pyramid.size).any():
        return None
    view = pyramid.sample(pixels[..., 0], pixels[..., 1], level_for(sheets.px_per_mm))
    seen = cv2.GaussianBlur(view.astype(np.float32), (0, 0), _BLUR_MM / 2) + 1
    bare = np.ones_like(seen)
    for frame in markers:
        corners = sheets.to_board(sheet, frame) - (left + xs[0], top + ys[0])
        hidden = (
            corners.mean(0) + (corners - corners.mean(0)) * (MARKER_MM + 2 * _FRINGE_MM) / MARKER_FRAME_MM
        )
        cv2.fillConvexPoly(bare, np.rint(hidden * 16).astype(np.int32), 0, shift=4)

    printed, pale = (plane[top : top + height, left : left + width] for plane in _printed_board())
    x, y = cv2.minMaxLoc(cv2.matchTemplate(_detail(seen) * bare, _detail(printed), cv2.TM_CCORR))[3]
    seen, bare = (plane[y : y + height, x : x + width] for plane in (seen, bare))
    ground = bare * pale
    return PrintedLook(_has_ink(cv2.divide(seen, printed), ground), _print_seen(seen, printed, ground))


def _detail(shades: MatLike) -> MatLike:
    """Clipped, so that ink counts for no more than a pale sign."""
    return np.clip(shades / cv2.blur(shades, (7, 7)) - 1, -0.1, 0.1)


@cache
def _printed_board() -> tuple[MatLike, MatLike]:
    """Its shades, and where it is clear of words and lines, which are too fine to compare."""
    sharp = np.array(render_piece(whole_board(), 2).convert("L"), np.float32)
    size = round(BOARD_MM[0]), round(BOARD_MM[1])
    shades, darkest = (
        cv2.resize(plane[: 2 * size[1], : 2 * size[0]], size, interpolation=cv2.INTER_AREA)
        for plane in (sharp, cv2.erode(sharp, np.ones((9, 9), np.uint8)))
    )
    return cv2.GaussianBlur(shades, (0, 0), _BLUR_MM) + 1, (darkest > _INK_SHARE * 255).astype(np.float32)


def _has_ink(light: MatLike, ground: MatLike) -> bool:
    around = np.ones((_WIDEST_INK_MM, _WIDEST_INK_MM), np.uint8)
    paper = cv2.morphologyEx(np.minimum(light, np.percentile(light, 85)), cv2.MORPH_CLOSE, around)
    return bool(ground[light < _INK_SHARE * paper].sum() >= _MIN_INK_MM2)


def _print_seen(seen: MatLike, printed: MatLike, ground: MatLike) -> Floats:
    """Judged edge by edge, since a shadow's own edge is soft and spoils only a few of them."""
    found, expected = (np.array(np.gradient(np.log(shades))) for shades in (seen, printed))
    steepness = np.square(expected).sum(0)
    edges = ground * (steepness > _MIN_EDGE**2)
    shown = np.clip((found * expected).sum(0) / (steepness + 1e-9), -0.3, 1) * edges
    total, count = (
        cv2.boxFilter(part, -1, (_PATCH_MM, _PATCH_MM), normalize=False, borderType=cv2.BORDER_CONSTANT)[
            ::3, ::3
        ]
        for part in (shown, edges)
    )
    return np.asarray(total[count >= _MIN_EDGE_MM2] / count[count >= _MIN_EDGE_MM2], np.float64)
