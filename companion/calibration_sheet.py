"""The calibration sheet as a page of any kit."""

from calibration import sheet
from printables import outlines
from printables.kit import AREA_WIDTH_MM, Kit, Piece
from printables.pen import Pen

_MARGIN_MM = 6.0
_HOW_TO = (
    "Only for a camera that bends straight lines. Tape this page to a book or a tray, so that it lies flat. "
    "Film it for 20 seconds, or take 12 photos: tilt it each way, and bring it into every corner of the "
    "picture. Then run: companion calibrate FILES"
)


def calibration_sheet() -> Piece:
    width, height = (squares * sheet.SQUARE_MM + 2 * _MARGIN_MM for squares in (sheet.COLUMNS, sheet.ROWS))
    return Piece("calibration-sheet", "calibration-sheet", width, height, _draw)


def add_calibration_page(kit: Kit) -> None:
    piece = calibration_sheet()
    pen = kit.new_page("Calibration sheet (optional)", "Do not cut it. Most cameras need no calibration.")
    kit.place(piece, (AREA_WIDTH_MM - piece.width) / 2, 0)
    pen.paragraph(_HOW_TO, 0, piece.height + 1, AREA_WIDTH_MM, 3, max_height=10)


def _draw(pen: Pen) -> None:
    with pen.at(_MARGIN_MM, _MARGIN_MM):
        pen.draw(" ".join(outlines.rect(*box) for box in sheet.black_boxes()), "#000000")
