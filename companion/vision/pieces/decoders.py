"""The QR decoder: pyzbar, or zxing-cpp on a system where libzbar does not load."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from companion.errors import INSTALL_THE_RUNTIME
from companion.media.frame import Pixels, Point

NO_DECODER = "QR tags cannot be read, so player cards do not work. " + (
    INSTALL_THE_RUNTIME if sys.platform == "win32" else "Install zbar."
)


@dataclass(frozen=True)
class Code:
    text: str
    at: Point


Decoder = Callable[[Pixels], list[Code]]
"""It takes a grey picture."""


@cache
def decoder() -> Decoder:
    """With neither library it reads nothing, and says so once: tiles and dice are known by their art."""
    for load in (load_pyzbar, load_zxing):
        try:
            return load()
        except (ImportError, OSError):  # ctypes raises the second for a DLL whose runtime is missing
            continue
    print(NO_DECODER, file=sys.stderr)
    return lambda grey: []


def load_pyzbar() -> Decoder:
    from pyzbar import pyzbar

    def decode(grey: Pixels) -> list[Code]:
        # Asked for other kinds of code too, zbar floods standard error and may abort.
        symbols = pyzbar.decode(grey, [pyzbar.ZBarSymbol.QRCODE])
        return [Code(each.data.decode(errors="replace"), _middle(each.polygon)) for each in symbols]

    return decode


def load_zxing() -> Decoder:
    import zxingcpp

    def decode(grey: Pixels) -> list[Code]:
        codes = zxingcpp.read_barcodes(grey, formats=zxingcpp.barcode_formats_from_str("QRCode"))
        return [
            Code(
                code.text,
                _middle([(at.x, at.y) for at in (code.position.top_left, code.position.bottom_right)]),
            )
            for code in codes
        ]

    return decode


def _middle(corners: list[Point]) -> Point:
    x, y = np.mean(corners, 0).tolist()
    return x, y
