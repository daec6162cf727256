"""The board, in mm from its top left."""

from collections.abc import Collection
from itertools import product

from printables import outlines
from printables.fonts import Font
from printables.frames import draw_framed
from printables.kit import Piece
from printables.outlines import PenPoint
from printables.pen import INK, WHITE, Pen
from printables.tags import draw_tag
from ...rules.board import BOARD, Box, Path, Space
from ...rules.cards import WEEK_DAYS
from ...rules.state import PARKING, ROUNDS_A_DAY
from .. import format
from ..format import BOARD_MM, CORNER_MM, MARKER_MM, SHEETS, sheet_box
from . import brush as c
from .brush import Brush
from .gallery import draw_picture
from .places import SIGNS
from .runes import RUNE_TINTS

_LAWN, _GRAVEL = "#dff0cc", "#f3dfb4"
_HEADER_MM = 14.5
# A space's ground and its signs: pale beside a marker, yet clear enough for a camera to miss when covered.
_OUTER_COLOURS, _INNER_COLOURS = ("#fff8dc", "#e3c273"), ("#f3effc", "#c6b9e6")
_PARKING_COLOURS = ("#eef0f4", "#b9bfcc")


def whole_board() -> Piece:
    return Piece("board", "board", *BOARD_MM, lambda pen: _draw_park(pen, SHEETS))


def board_sheet(sheet: int) -> Piece:
    x, y, width, height = sheet_box(sheet)

    def draw(pen: Pen) -> None:
        with pen.inside(outlines.rect(0, 0, width, height)), pen.at(-x, -y):
            _draw_park(pen, [sheet])
            for corner in range(4):
                with pen.at(*format.corner_at(sheet, corner)):
                    corner_tag(sheet, corner).draw(pen)
            _draw_label(pen, sheet)

    return Piece(str(sheet), "board-sheet", width, height, draw, {"on_board_mm": [x, y]})


def corner_tag(sheet: int, corner: int) -> Piece:
    code = format.CORNER_CODES[4 * (sheet - 1) + corner]
    blocks = [
        outlines.rect(bit % 4 * 19 - 38, bit // 4 * 19 - 38, 19, 19) for bit in range(16) if code >> bit & 1
    ]

    def draw(pen: Pen) -> None:
        pen.draw(outlines.rect(0, 0, CORNER_MM, CORNER_MM, 1.5), WHITE)
        draw_framed(pen, CORNER_MM, format.CORNER_MARGIN_MM, lambda pen: pen.draw(" ".join(blocks), c.PINE))

    return Piece(f"corner:{sheet}:{corner}", "corner", CORNER_MM, CORNER_MM, draw)


def slots(space: Space) -> list[PenPoint]:
    """The centres of the nine places for markers."""
    x, top = space.centre[0], space.box[1] + _HEADER_MM
    return [
        (x + column * MARKER_MM, top + (row + 0.5) * MARKER_MM)
        for row, column in product(range(3), (-1, 0, 1))
    ]


def draw_rune_sign(pen: Pen, rune: int, x: float, y: float, radius: float = 7.5) -> None:
    with pen.at(x, y, radius / 7.5):
        pen.draw(outlines.circle(0, 0, 7.5), RUNE_TINTS[rune - 1], INK, 0.5)
        draw_picture(pen, f"rune:{rune}", -0.3, -0.4, 10.2)
        pen.draw(outlines.circle(5.2, 5.2, 2.6), WHITE, INK, 0.35)
        pen.text(str(rune), 5.2, 6.6, 4, Font.TITLE, align="centre")


def draw_space(pen: Pen, space: Space) -> None:
    x, y, width, _ = space.box
    ground, sign = _OUTER_COLOURS if space.outer else _INNER_COLOURS
    pen.draw(outlines.rect(*space.box, 5), ground, c.BARK if space.outer else c.PLUM, 0.7)
    pen.draw(outlines.circle(x + 8.5, y + 7.8, 6), INK)
    pen.text(str(space.number), x + 8.5, y + 10.5, 7.6, Font.TITLE, WHITE, "centre")
    pen.text(space.name, x + 16.5, y + 10, 6, Font.TITLE, max_width=width - (31 if space.outer else 20))
    if space.outer:
        draw_picture(pen, "tourists:3", x + width - 7.6, y + 7.8, 10.5)
    for slot in slots(space):
        _draw_sign(pen, space.number, slot, sign)


def _draw_sign(pen: Pen, space: int, at: PenPoint, colour: str) -> None:
    filled, lined = SIGNS[space]
    with pen.at(*at, 0.85):
        pen.draw(filled, colour)
        pen.draw(lined, stroke=colour, width=2.2)


def _draw_park(pen: Pen, sheets: Collection[int]) -> None:
    pen.draw(outlines.rect(*format.WHOLE_BOARD), _LAWN)
    _draw_bushes(pen)
    routes = " ".join(_route(path) for path in BOARD.paths)
    pen.draw(routes, stroke=c.BARK, width=10)
    pen.draw(routes, stroke=_GRAVEL, width=8.8)
    for space in BOARD.spaces:
        if format.sheet_at(space.centre) in sheets:
            draw_space(pen, space)
    for path in BOARD.paths:
        if format.sheet_at(path.rune_at) in sheets:
            draw_rune_sign(pen, path.rune, *path.rune_at)
    if format.sheet_at(BOARD.track[:2]) in sheets:
        _draw_track(pen, BOARD.track)
        pen.text("TERRORARIUM", BOARD_MM[0] / 2, 17, 13.5, Font.TITLE, c.PLUM, "centre")
    if format.sheet_at(BOARD.parking[:2]) in sheets:
        _draw_parking(pen, BOARD.parking)


def _route(path: Path) -> str:
    start, end = (BOARD.space(number).centre for number in path.ends)
    return outlines.line(start, path.rune_at, end)


def _draw_bushes(pen: Pen) -> None:
    for place, x in enumerate((66, 86, 106, 262, 296, 452, 472, 492)):
        with pen.at(x, 253 if place % 2 else 228, 0.3, flip=place % 3 == 0):
            brush = Brush(pen)
            brush.cloud(c.LIME, (-16, 6, 12), (0, -4, 16), (17, 6, 11), (0, 9, 11))
            if place % 3 == 1:
                brush.eye(-6, 0, 5)
                brush.eye(6, 0, 5)


def _draw_track(pen: Pen, box: Box) -> None:
    x, y, width, height = box
    pen.draw(outlines.rect(*box, 5), WHITE, INK, 0.7)
    across, down = (width - 4) / WEEK_DAYS, (height - _HEADER_MM - 2) / ROUNDS_A_DAY
    for day in range(WEEK_DAYS):
        middle = x + 2 + (day + 0.5) * across
        pen.text(f"Day {day + 1}", middle, y + 10, 5.6, Font.TITLE, align="centre")
        for hour, tint in enumerate(("#fff3c4", "#ffdfc2", "#dcd8f5")):
            level = y + _HEADER_MM + (hour + 0.5) * down
            pen.draw(outlines.circle(middle, level, 10.4), tint, INK, 0.3)
            pen.text(str(day * ROUNDS_A_DAY + hour + 1), middle, level + 3, 8.5, Font.TITLE, align="centre")


def _draw_parking(pen: Pen, box: Box) -> None:
    x, y, width, height = box
    pen.draw(outlines.rect(*box, 5), _PARKING_COLOURS[0], INK, 0.7)
    pen.text("Parking Lot", x + 6, y + 10, 6, Font.TITLE)
    pen.text("Knocked-out keepers miss a turn here", x + width - 6, y + 9.5, 4, align="right")
    for row, words in enumerate(("Knocked out this round", "Back next round")):
        top = y + _HEADER_MM + row * (height - _HEADER_MM) / 2
        for bay in range(6):
            _draw_sign(pen, PARKING, (x + 17 + 26 * bay, top + 18), _PARKING_COLOURS[1])
        pen.text(words, x + 7, top + 3.6, 3.6, Font.BOLD)


def _draw_label(pen: Pen, sheet: int) -> None:
    """In the band along the board's top or bottom edge."""
    x, y, width, _ = sheet_box(sheet)
    top = 3.5 if y == 0 else BOARD_MM[1] - 19.5
    draw_tag(pen, format.piece_tag(f"sheet:{sheet}"), x + width - CORNER_MM - 18, top, 16)
    for other in SHEETS:
        row, column = divmod(other - 1, BOARD.sheets[0])
        cell = outlines.rect(x + CORNER_MM + 3 + 5 * column, top + 1.5 + 6.5 * row, 5, 6.5)
        pen.draw(cell, c.PLUM if other == sheet else WHITE, INK, 0.25)
