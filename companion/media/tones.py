"""HDR pictures, which phones film by default, as an ordinary screen should show them."""

from functools import cache
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.media.frame import Pixels

PQ, HLG = 16, 18  # FFmpeg's AVColorTransferCharacteristic
HDR_TRANSFERS = (PQ, HLG)

_WHITE_SIGNAL = {PQ: 0.58, HLG: 0.75}  # where white paper lies, by ITU-R BT.2408
_KNEE = (
    0.6  # of white paper's light: brighter tones are pressed together, so that highlights keep some detail
)
_SCREEN_GAMMA = 2.4
# A square root and a table are far quicker than a power.
_LEVEL_OF_ROOT = np.rint(255 * (np.arange(256) / 255) ** (2 / _SCREEN_GAMMA)).astype(np.uint8)
# From BT.2020's primaries to BT.709's, in BGR order.
_TO_BT709 = np.array([[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]])
_STRIP_ROWS = 32  # so that the steps between stay in the processor's cache


def tone_mapped(pixels: Pixels, transfer: int) -> Pixels:
    """`pixels` are BGR in BT.2020, still coded by one of `HDR_TRANSFERS`."""
    shown = np.empty_like(pixels)
    for top in range(0, len(pixels), _STRIP_ROWS):
        rows = slice(top, top + _STRIP_ROWS)
        light = cv2.transform(cv2.LUT(pixels[rows], _lights(transfer)), _TO_BT709)
        roots = cv2.convertScaleAbs(cv2.sqrt(np.maximum(light, 0, out=light)), alpha=255)
        shown[rows] = cast(Pixels, cv2.LUT(roots, _LEVEL_OF_ROOT))
    return shown


@cache
def _lights(transfer: int) -> NDArray[np.float32]:
    """For each level, the share of an ordinary screen's white."""
    *lights, white = _light(np.append(np.arange(256) / 255, _WHITE_SIGNAL[transfer]), transfer)
    light = np.array(lights) / white
    over = np.maximum(light - _KNEE, 0)
    light = np.minimum(light, _KNEE) + (1 - _KNEE) * over / (over + 1 - _KNEE)
    return np.asarray(light, np.float32)


def _light(signal: NDArray[np.float64], transfer: int) -> NDArray[np.float64]:
    """What an HDR screen would give off, by the curves of ITU-R BT.2100."""
    if transfer == HLG:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        return np.asarray(np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2)
    root = signal ** (1 / 78.84375)
    return np.asarray(
        (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    )
