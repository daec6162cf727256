"""What the printed kit and its reader agree on. A change here is a new kit format."""

import zlib
from dataclasses import dataclass

from printables.outlines import PenPoint
from printables.solids import ICOSAHEDRON, OCTAHEDRON, Solid
from printables.tags import Tag
from ..rules.board import BOARD, Box
from ..rules.state import PARKING

GAME = "TR"
KIT_FORMAT = 1

# Each framed piece's side, and the white margin between its edge and its frame.
MARKER_MM, MARKER_MARGIN_MM = 23.5, 1.5
CORNER_MM, CORNER_MARGIN_MM = BOARD.corner_mm, 1.25
CARD_FACE_MM, CARD_FACE_MARGIN_MM = 42.0, 2.0
CUBE_MM, CUBE_MARGIN_MM = 35.0, 2.0

SHEETS = range(1, 7)
"""In reading order: 1 to 3 along the top."""

BOARD_MM = (BOARD.sheet_mm[0] * BOARD.sheets[0], BOARD.sheet_mm[1] * BOARD.sheets[1])
WHOLE_BOARD: Box = (0, 0, *BOARD_MM)
AREAS = {PARKING: BOARD.parking} | {space.number: space.box for space in BOARD.spaces}
"""Where markers stand. Each lies on one sheet."""

CORNER_CODES = (
    *(0x13BB, 0x31EE, 0x18F7, 0x039D, 0x28BF, 0x10ED, 0x13F5, 0x063B),
    *(0x191D, 0x02EB, 0x11D3, 0x20FC, 0x0BCC, 0x197E, 0x154E, 0x0B39),
    *(0x0BF2, 0x1DC7, 0x39D9, 0x1CDE, 0x12E6, 0x20D7, 0x27EA, 0x1F8D),
)
"""The 4 by 4 blocks in each sheet's corners, clockwise from its top left; bit 0 is the top left block.

However two of them are turned or mirrored, at least 4 blocks differ.
"""


def sheet_box(sheet: int) -> Box:
    row, column = divmod(sheet - 1, BOARD.sheets[0])
    width, height = BOARD.sheet_mm
    return column * width, row * height, width, height


def sheet_at(point: PenPoint) -> int:
    width, height = BOARD.sheet_mm
    return 1 + int(point[0] // width) + BOARD.sheets[0] * int(point[1] // height)


def corner_at(sheet: int, corner: int) -> PenPoint:
    """The top left of a corner tag, on the board."""
    x, y, width, height = sheet_box(sheet)
    return x + (width - CORNER_MM) * (corner in (1, 2)), y + (height - CORNER_MM) * (corner in (2, 3))


def piece_tag(name: str) -> Tag:
    """`TR1:MONSTER-OLD-SMOKY`. Another script would make the code too fine, so a checksum stands in."""
    kind, _, which = name.partition(":")
    short = which if which.isascii() else f"{zlib.crc32(which.encode()):08x}"
    return Tag(GAME, KIT_FORMAT, f"{kind}-{short}".upper())


@dataclass(frozen=True)
class TriangleDie:
    name: str
    solid: Solid
    edge_mm: float
    values: tuple[int, ...]
    """One for each of the solid's faces."""


WINDOW = 0.8
"""A triangular face is a light window in a dark rim. This is the window's side, in edges."""

D4 = TriangleDie("d4", OCTAHEDRON, 44.0, (4, 1, 3, 2, 4, 2, 1, 3))
D20 = TriangleDie(
    "d20", ICOSAHEDRON, 42.0, (3, 4, 14, 5, 20, 8, 10, 2, 6, 9, 18, 17, 7, 16, 1, 13, 11, 19, 15, 12)
)
