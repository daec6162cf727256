"""Checked decoding of QR codes."""

from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp

from companion.media.frame import Pixels, Point
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import Face
from companion.vision.pieces.quads import SQUARE

_CROP_PX = 128  # four pixels to a module of the smallest code


@dataclass(frozen=True)
class Code:
    text: str
    at: Point


def decode_codes(grey: Pixels) -> list[Code]:
    codes = []
    for code in zxingcpp.read_barcodes(grey, formats=zxingcpp.barcode_formats_from_str("QRCode")):
        first, last = code.position.top_left, code.position.bottom_right
        codes.append(Code(code.text, ((first.x + last.x) / 2, (first.y + last.y) / 2)))
    return codes


def decode_on_face(pyramid: Pyramid, face: Face, start: float, end: float) -> str | None:
    """The code in a square part of a face, given in frame sides from its centre along both axes."""
    on_crop = (SQUARE - start) / (end - start) * _CROP_PX
    warp = cv2.getPerspectiveTransform(face.corners.astype(np.float32), on_crop.astype(np.float32))
    crop = cv2.warpPerspective(pyramid[0], warp, (_CROP_PX, _CROP_PX), flags=cv2.INTER_CUBIC)
    return next((code.text for code in decode_codes(np.asarray(crop, np.uint8))), None)
