"""Fold-up dice."""

from collections.abc import Sequence

from printables import outlines
from printables.fonts import Font
from printables.kit import Kit, Piece
from printables.outlines import PenPoint
from printables.pen import CUT_GREY, INK, Pen

TAB_MM = 8.0  # wide enough for a glue stick
_FOLD_DASH_MM = (1.2, 1.2)

# A cross lying on its side, in faces: a row of four, then the flaps above and below its second face.
_CUBE_CELLS = ((0, 1), (1, 1), (2, 1), (3, 1), (1, 0), (1, 2))
_CUBE_OUTLINE = (
    *((0, 1), (1, 1), (1, 0), (2, 0), (2, 1), (3, 1), (4, 1)),
    *((4, 2), (3, 2), (2, 2), (2, 3), (1, 3), (1, 2), (0, 2)),
)
_CUBE_TABBED_EDGES = (0, 4, 5, 6, 7, 8, 12)  # one of each pair of edges that meet
_CUBE_INNER_FOLDS = (((1, 1), (1, 2)), ((2, 1), (2, 2)), ((3, 1), (3, 2)), ((1, 1), (2, 1)), ((1, 2), (2, 2)))


def draw_fold(pen: Pen, start: PenPoint, end: PenPoint) -> None:
    pen.draw(outlines.line(start, end), stroke=CUT_GREY, width=0.15, dash=_FOLD_DASH_MM)


def draw_net_outline(pen: Pen, corners: Sequence[PenPoint], tabbed_edges: Sequence[int]) -> None:
    """The cut line around a net whose corners run clockwise. Edge i leaves corner i."""
    cut: list[PenPoint] = []
    for edge, (start, end) in enumerate(zip(corners, [*corners[1:], corners[0]], strict=True)):
        cut.append(start)
        if edge not in tabbed_edges:
            continue
        along = complex(*end) - complex(*start)
        step = along / abs(along) * TAB_MM
        shoulders = [complex(*start) + step * (1.1 - 1j), complex(*end) + step * (-1.1 - 1j)]
        tips = [(tip.real, tip.imag) for tip in shoulders]
        cut += tips
        pen.draw(outlines.polygon([start, *tips, end]), "#ececf0")
        draw_fold(pen, start, end)
    pen.draw(outlines.polygon(cut), stroke=INK, width=0.2)


def place_cube(kit: Kit, label: str, faces: Sequence[Piece], x: float, y: float) -> float:
    """Lays out a net four faces and a tab wide, and three high. Returns the y below it.

    Faces 0 and 2, 1 and 3, and 4 and 5 end up opposite each other.
    """
    side = faces[0].width

    def on_page(cell: PenPoint) -> PenPoint:
        return x + cell[0] * side, y + cell[1] * side

    for face, cell in zip(faces, _CUBE_CELLS, strict=True):
        kit.place(face, *on_page(cell))
    for start, end in _CUBE_INNER_FOLDS:
        draw_fold(kit.pen, on_page(start), on_page(end))
    draw_net_outline(kit.pen, [on_page(corner) for corner in _CUBE_OUTLINE], _CUBE_TABBED_EDGES)
    kit.pen.text(label, x + 2 * side + 8, y + 12, 6, Font.TITLE)
    return y + 3 * side
