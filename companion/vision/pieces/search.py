"""A search for frames of a known size on the table's plane.

It is slower than tracing outlines, and finds frames that are small, blurred, broken or partly covered.
"""

import math
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from cv2.typing import Rect
from numpy.typing import ArrayLike, NDArray

from calibration.plane import Floats, Plane
from companion.media.frame import Pixels
from companion.vision.imaging import masks
from companion.vision.imaging.pyramid import Pyramid, level_for
from companion.vision.pieces.quads import INNER_SIDE, SQUARE, clockwise

Response = NDArray[np.int16]

_SIDE_PX = 26  # the view is scaled so that a frame has this side: the margin beside it is just over a pixel
_TO_LINE_PX = _SIDE_PX * (1 + INNER_SIDE) / 4
_ALONG_LINE_PX = np.linspace(-0.8, 0.8, 5) * _TO_LINE_PX
_ALONG_BORDER_PX, _BORDER_PX = 11, 25  # how far samples reach from a side's middle, and from a frame's centre
_TURNS = np.radians(np.arange(0, 90, 10))  # alignment takes up the 5° that may be left
_MIN_SHARE_OF_INK = 0.15  # fainter print, beside the boldest in view, is too washed out to read
_MIN_SHARE_OF_BEST = 0.3  # a blurred or half-covered frame answers with about half of a clean one's strength
_MOST_BOXES = 60  # more are not worth searching one by one
_PALE_SHARE = 0.35  # a shaded margin is this share of the way from the table to white paper
_PALE_SIDES = (0.85, 1.35)  # of a square's true side: a die shows a little of its flank too


def search_quads(
    pyramid: Pyramid,
    plane: Plane,
    box: ArrayLike,
    side_mm: float,
    height_mm: float = 0,
    most: int = 12,
    taken: Floats | None = None,
) -> Floats:
    """The likeliest frames (n, 4, 2) whose centres lie in a box on the table, given as two corners in mm.

    None lies on the quadrilaterals of the picture that are `taken`.
    """
    mm_per_px = side_mm / _SIDE_PX
    first, last = np.asarray(box, np.float64)
    border = _BORDER_PX * mm_per_px
    view = level_view(pyramid, plane, first - border, last + border, mm_per_px, height_mm)
    curvatures = _curvatures(view)
    inside = slice(_BORDER_PX, -_BORDER_PX)
    contrast = cv2.boxFilter(np.abs(curvatures[0]), cv2.CV_32F, (_SIDE_PX, _SIDE_PX))[inside, inside]
    free = masks.above(contrast, _MIN_SHARE_OF_INK * contrast.max())
    if taken is not None:
        for quad in np.rint((plane.to_table(taken, height_mm) - first) / mm_per_px).astype(np.int32):
            cv2.fillConvexPoly(free, quad, 0)
            cv2.polylines(free, [quad], True, 0, _SIDE_PX - 4)  # no other frame's centre fits nearer
    boxes = _boxes_to_search(free)
    if not boxes:
        return np.empty((0, 4, 2))
    strip, starts = _side_by_side(curvatures, boxes)
    responses = np.array([_frame_response(strip, turn) for turn in _TURNS])
    strongest, usual = responses.max(0), np.median(contrast[::4, ::4])
    best, box_at = np.zeros_like(contrast), np.zeros_like(free)
    for number, ((left, top, width, height), start) in enumerate(zip(boxes, starts, strict=True)):
        area = np.s_[top : top + height, left : left + width]
        box_at[area] = number
        # Glare and shade weaken a frame.
        best[area] = (
            strongest[:height, start : start + width] / (contrast[area] + usual + 1) * (free[area] > 0)
        )
    peaks = (best == cv2.dilate(best, np.ones((7, 7), np.uint8))) & (best > _MIN_SHARE_OF_BEST * best.max())
    rows, columns = np.divmod(np.flatnonzero(peaks), peaks.shape[1])
    order = np.argsort(-best[rows, columns])[:most]
    rows, columns = rows[order], columns[order]
    lefts, tops, _, _ = np.array(boxes)[box_at[rows, columns]].T
    turns = _TURNS[responses[:, rows - tops, columns - lefts + starts[box_at[rows, columns]]].argmax(0)]
    corners = (SQUARE @ [1, 1j]) * side_mm * np.exp(1j * turns)[:, None]
    places = first + mm_per_px * np.stack([columns, rows], 1)
    return clockwise(
        plane.to_picture(places[:, None] + np.stack([corners.real, corners.imag], -1), height_mm)
    )


def pale_quads(
    pyramid: Pyramid, plane: Plane, box: ArrayLike, paper_mm: float, side_mm: float, height_mm: float
) -> Floats:
    """The frames of pale squares of paper on a darker table, found by the paper's outline.

    That is plain where a small frame, blurred between white paper and white art, is not.
    """
    first, last = np.asarray(box, np.float64)
    view = level_view(pyramid, plane, first, last, 1, height_mm)
    table, paper = np.percentile(view[::2, ::2], (50, 99.5))
    quads = []
    for outline in masks.parts(masks.above(view, table + _PALE_SHARE * (paper - table))):
        centre, sides, degrees = cv2.minAreaRect(outline)
        if _PALE_SIDES[0] * paper_mm < min(sides) <= max(sides) < _PALE_SIDES[1] * paper_mm:
            quads.append(first + cv2.boxPoints((centre, (side_mm, side_mm), degrees)))
    return clockwise(plane.to_picture(np.reshape(quads, (-1, 4, 2)), height_mm))


def level_view(
    pyramid: Pyramid, plane: Plane, low: Floats, high: Floats, mm_per_px: float, height: float
) -> Pixels:
    """A box of the table as seen from straight above."""
    stride = 8  # the mapping is smooth, so most of it can be interpolated
    columns, rows = np.ceil((high - low) / mm_per_px / stride).astype(int)
    x, y = ((np.arange(-1, count + 1) * stride + (stride - 1) / 2) * mm_per_px for count in (columns, rows))
    coarse = plane.to_picture(low + np.stack(np.meshgrid(x, y), -1), height).astype(np.float32)
    fine = np.asarray(cv2.resize(coarse, None, fx=stride, fy=stride), np.float32)[
        stride:-stride, stride:-stride
    ]
    step_px = float(np.median(np.linalg.norm(np.diff(coarse, axis=0), axis=2))) / stride
    return pyramid.sample(fine[..., 0], fine[..., 1], level_for(step_px))


def _boxes_to_search(free: Pixels) -> list[Rect]:
    """Most of a table is bare, so a few small boxes usually hold all that is free. Else one box holds it."""
    solid = masks.grown(masks.shrunk(free, 2), 2)
    whole, boxes = cv2.boundingRect(solid), [cv2.boundingRect(part) for part in masks.parts(solid)]
    is_less = len(boxes) <= _MOST_BOXES and math.prod(_strip_shape(boxes)) < math.prod(_strip_shape([whole]))
    return boxes if is_less else [whole]


def _strip_shape(boxes: Sequence[Rect]) -> tuple[int, int]:
    tallest = max((height for _, _, _, height in boxes), default=0)
    return tallest + 2 * _BORDER_PX, sum(width + 2 * _BORDER_PX for _, _, width, _ in boxes)


def _side_by_side(
    pictures: Sequence[Response], boxes: Sequence[Rect]
) -> tuple[list[Response], NDArray[np.intp]]:
    """The boxes of each picture in a row, with their borders, and the column at which each box starts."""
    strips = [np.zeros(_strip_shape(boxes), np.int16) for _ in pictures]
    starts = np.cumsum([0, *(width + 2 * _BORDER_PX for _, _, width, _ in boxes[:-1])])
    for (left, top, width, height), start in zip(boxes, starts, strict=True):
        for strip, picture in zip(strips, pictures, strict=True):
            part = picture[top : top + height + 2 * _BORDER_PX, left : left + width + 2 * _BORDER_PX]
            strip[: part.shape[0], start : start + part.shape[1]] = part
    return strips, starts


def _curvatures(view: Pixels) -> tuple[Response, Response, Response]:
    """Second derivatives: their mean, and the parts that go with the cosine and sine of twice a direction."""
    smooth = cv2.GaussianBlur(view.astype(np.int16) * 4, (3, 3), 0.6)
    xx, yy, xy = (cv2.Sobel(smooth, cv2.CV_16S, *order, scale=0.25) for order in ((2, 0), (0, 2), (1, 1)))
    return np.asarray(xx + yy, np.int16), np.asarray(xx - yy, np.int16), np.asarray(xy * 2, np.int16)


def _frame_response(curvatures: list[Response], turn: float) -> Response:
    """How strongly dark lines run along all four sides. The weakest side counts most."""
    mean, cosine, sine = curvatures
    steered = np.asarray(cv2.addWeighted(cosine, np.cos(2 * turn), sine, np.sin(2 * turn), 0), np.int16)
    sides = []
    for ridges, normal in ((mean + steered, turn), (mean - steered, turn + np.pi / 2)):
        first, *along, across = _offsets(normal)
        lines = _shifted(ridges, first, _ALONG_BORDER_PX).copy()
        for offset in along:
            lines += _shifted(ridges, offset, _ALONG_BORDER_PX)
        lines >>= 3  # keeps the sums within 16 bits
        sides += [_shifted(lines, sign * across, _BORDER_PX - _ALONG_BORDER_PX) for sign in (1, -1)]
    total, weakest = sides[0] + sides[1], np.minimum(sides[0], sides[1])
    for side in sides[2:]:
        total += side
        np.minimum(weakest, side, out=weakest)
    weakest <<= 3
    total += weakest
    return total


@cache
def _offsets(normal: float) -> list[complex]:
    """Whole pixels along a line, then from a frame's centre to that line, each as nearly on it as can be."""
    axis = np.arange(-_BORDER_PX, _BORDER_PX + 1)
    pixels = (axis + 1j * axis[:, None]).ravel()
    turned = pixels * np.exp(-1j * normal)
    wanted = [*(1j * _ALONG_LINE_PX), _TO_LINE_PX]
    return [
        pixels[(3 * np.abs((turned - to).real) + np.abs((turned - to).imag) ** 2 / 2).argmin()]
        for to in wanted
    ]


def _shifted(picture: Response, by: complex, border: int) -> Response:
    x, y = border + round(by.real), border + round(by.imag)
    return picture[y : y + picture.shape[0] - 2 * border, x : x + picture.shape[1] - 2 * border]
