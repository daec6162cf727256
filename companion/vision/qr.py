"""Checked decoding of QR codes with zbar. Without its library, nothing is decoded and the rest still works."""

import logging
from dataclasses import dataclass
from functools import cache
from types import ModuleType

import cv2
import numpy as np

from companion.vision.faces import Face
from companion.vision.frame import Pixels, Point
from companion.vision.pyramid import Pyramid
from companion.vision.quads import SQUARE

_CROP_PX = 128  # four pixels to a module of the smallest code, which suits zbar


@dataclass(frozen=True)
class Code:
    text: str
    at: Point


@cache
def _zbar() -> ModuleType | None:
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):  # Windows raises OSError when the library's own runtime is missing
        logging.getLogger(__name__).warning(
            "The zbar library is missing, so player cards cannot be scanned. Everything else works. To add it: "
            "`sudo apt install libzbar0` on Linux, `brew install zbar` on macOS, "
            "or the Visual C++ 2013 Redistributable on Windows."
        )
        return None
    module: ModuleType = pyzbar
    return module


def decode_codes(grey: Pixels) -> list[Code]:
    zbar = _zbar()
    if zbar is None:
        return []
    codes = []
    for code in zbar.decode(grey, symbols=[zbar.ZBarSymbol.QRCODE]):  # other kinds flood standard error
        left, top, width, height = code.rect
        codes.append(Code(code.data.decode(errors="replace"), (left + width / 2, top + height / 2)))
    return codes


def decode_on_face(pyramid: Pyramid, face: Face, start: float, end: float) -> str | None:
    """The code in a square part of a face, given in frame sides from its centre along both axes."""
    on_crop = (SQUARE - start) / (end - start) * _CROP_PX
    warp = cv2.getPerspectiveTransform(face.corners.astype(np.float32), on_crop.astype(np.float32))
    crop = cv2.warpPerspective(pyramid[0], warp, (_CROP_PX, _CROP_PX), flags=cv2.INTER_CUBIC)
    return next((code.text for code in decode_codes(np.asarray(crop, np.uint8))), None)
