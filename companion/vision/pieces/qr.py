"""Checked decoding of QR codes, from enlarged crops: on a whole frame zbar is slow, and misses small codes."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats
from companion.media.frame import Pixels
from companion.vision.imaging import masks
from companion.vision.imaging.pyramid import Pyramid, level_for
from companion.vision.pieces.decoders import Code, decoder
from companion.vision.pieces.faces import Face
from companion.vision.pieces.quads import SQUARE

_TAG_CROP_PX = 128  # four pixels to a module of the smallest code
_WHOLE_PX = 700  # a code that is held up to the lens is read in the largest level that is no wider than this
_SURVEY_PX = 1300  # and smaller codes are looked for in this one
_BUSY_WINDOW_PX = 9  # a few modules; an edge or a line of text is narrower
_BUSY_SHARE = 0.45  # of the busiest print in view; measured on simulated cards
_MIN_BUSY_LEVELS = 20  # grey levels between neighbours, which a table's grain does not reach
_MOST_PATCHES = 40  # bounds the work on a checked cloth
_PATCH_PX = 130  # a patch's shorter side is brought to this, which is about five pixels to a module
_PATCH_MARGIN = 0.3  # of that side: a code's large corner squares are less busy than the rest
_SHARPENING_PX = 3.0  # about half a module: it undoes some of a camera's blur


def decode_codes(grey: Pixels, taken: Sequence[ArrayLike] = ()) -> list[Code]:
    """Every code in a picture. Small ones are not looked for within the outlines that are `taken`."""
    pyramid = Pyramid(grey)
    level = _level_within(pyramid, _WHOLE_PX)
    codes = [
        Code(code.text, (code.at[0] * 2**level, code.at[1] * 2**level)) for code in _decode(pyramid[level])
    ]
    for warp, size in _busy_patches(pyramid, taken):
        for code in _decode_patch(pyramid, warp, size):
            x, y = (warp @ (*code.at, 1)).tolist()
            apart_px = float(np.linalg.norm(warp[0, :2])) * _PATCH_PX / 4
            if not any(old.text == code.text and math.dist(old.at, (x, y)) < apart_px for old in codes):
                codes.append(Code(code.text, (x, y)))
    return codes


def decode_on_face(pyramid: Pyramid, face: Face, start: float, end: float) -> str | None:
    """The code in a square part of a face, given in frame sides from its centre along both axes."""
    on_crop = (SQUARE - start) / (end - start) * _TAG_CROP_PX
    warp = cv2.getPerspectiveTransform(face.corners.astype(np.float32), on_crop.astype(np.float32))
    crop = cv2.warpPerspective(pyramid[0], warp, (_TAG_CROP_PX, _TAG_CROP_PX), flags=cv2.INTER_CUBIC)
    return next((code.text for code in decoder()(np.asarray(crop, np.uint8))), None)


def _decode(grey: Pixels) -> list[Code]:
    """Cameras may mirror, and not every release of zbar tries that itself."""
    return decoder()(grey) or [
        Code(code.text, (code.at[1], code.at[0])) for code in decoder()(np.ascontiguousarray(grey.T))
    ]


def _decode_patch(pyramid: Pyramid, warp: Floats, size: tuple[int, int]) -> list[Code]:
    level = level_for(float(np.linalg.norm(warp[0, :2])))
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(
        pyramid[level], warp / 2**level, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    sharp = cv2.addWeighted(patch, 2.5, cv2.GaussianBlur(patch, (0, 0), _SHARPENING_PX), -1.5, 0)
    return _decode(np.asarray(sharp, np.uint8)) or decoder()(np.asarray(patch, np.uint8))


def _busy_patches(pyramid: Pyramid, taken: Sequence[ArrayLike]) -> Iterator[tuple[Floats, tuple[int, int]]]:
    """For each area of dense black and white: the matrix from an upright crop to the picture, and the crop's size."""
    level = _level_within(pyramid, _SURVEY_PX)
    steps = cv2.morphologyEx(pyramid[level], cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    for outline in taken:
        cv2.fillConvexPoly(steps, np.rint(np.divide(outline, 2**level)).astype(np.int32), 0)
    busy = cv2.blur(steps, (_BUSY_WINDOW_PX, _BUSY_WINDOW_PX))
    dense = masks.above(busy, max(_MIN_BUSY_LEVELS, _BUSY_SHARE * float(busy.max())))
    solid = masks.grown(masks.shrunk(dense, _BUSY_WINDOW_PX // 2), _BUSY_WINDOW_PX // 2)
    for outline in sorted(masks.parts(solid), key=cv2.contourArea, reverse=True)[:_MOST_PATCHES]:
        centre, sides, degrees = cv2.minAreaRect(outline)
        # A long area, such as cards that touch, is not enlarged beyond the size of three codes.
        step_px = max(min(sides), max(sides) / 3) / _PATCH_PX
        width, height = (round(side / step_px + 2 * _PATCH_MARGIN * _PATCH_PX) for side in sides)
        cos, sin = step_px * math.cos(math.radians(degrees)), step_px * math.sin(math.radians(degrees))
        turn = np.array([[cos, -sin], [sin, cos]])
        yield np.column_stack([turn, centre - turn @ (width / 2, height / 2)]) * 2**level, (width, height)


def _level_within(pyramid: Pyramid, width_px: int) -> int:
    return max(0, math.ceil(math.log2(max(pyramid.size) / width_px)))
