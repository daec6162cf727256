"""Drawing on a PDF page in millimetres, with y running down from the top left."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from printables.errors import PrintError
from printables.fonts import Font, loaded, require_printable, text_width

INK = "#16142b"
WHITE = "#ffffff"
CUT_GREY = "#a8a8b0"
LINE_SPACING = 1.3  # in font sizes

_NON_ZERO = 1  # ReportLab's fill rule by which shapes that overlap in one outline leave no hole

Align = Literal["left", "centre", "right"]
_ALIGN_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Pen:
    """Draws on the canvas's current page. Colours are "#rrggbb", and font sizes are millimetres too."""

    def __init__(self, canvas: Canvas, page_height_mm: float) -> None:
        self._canvas = canvas
        canvas.transform(mm, 0, 0, -mm, 0, page_height_mm * mm)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)

    def draw(
        self,
        outline: str,
        fill: str | None = None,
        stroke: str | None = None,
        width: float = 0.5,
        dash: Sequence[float] = (),
    ) -> None:
        """Fills and strokes an outline from `printables.outlines`."""
        canvas = self._canvas
        if fill:
            canvas.setFillColor(HexColor(fill))
        if stroke:
            canvas.setStrokeColor(HexColor(stroke))
            canvas.setLineWidth(width)
            canvas.setDash(list(dash))
        canvas.drawPath(
            self._path(outline), stroke=int(bool(stroke)), fill=int(bool(fill)), fillMode=_NON_ZERO
        )

    @contextmanager
    def at(
        self, x: float, y: float, scale: float = 1, turn: float = 0, *, flip: bool = False
    ) -> Iterator[None]:
        """Moves the origin, then turns clockwise in degrees, scales, and flips left to right."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(-scale if flip else scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def inside(self, outline: str) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.clipPath(self._path(outline), stroke=0, fill=0, fillMode=_NON_ZERO)
        yield
        self._canvas.restoreState()

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        font: Font = Font.BODY,
        fill: str = INK,
        align: Align = "left",
        max_width: float | None = None,
    ) -> None:
        """One line with its baseline at `y`, made smaller if it would pass `max_width`. Never read as markup."""
        require_printable(text, font)
        width = text_width(text, font, size)
        if max_width is not None and width > max_width:
            size, width = size * max_width / width, max_width
        with self.at(x - width * _ALIGN_SHIFT[align], y):
            self._canvas.scale(1, -1)
            self._canvas.setFillColor(HexColor(fill))
            self._canvas.setFont(loaded(font).fontName, size)
            self._canvas.drawString(0, 0, text)

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float,
        font: Font = Font.BODY,
        fill: str = INK,
        align: Align = "left",
        max_height: float | None = None,
    ) -> float:
        """Wrapped text with its top left at `x`, `y`. Returns the y below it, and refuses to pass `max_height`."""
        lines = wrap(text, width, size, font)
        height = len(lines) * size * LINE_SPACING
        if max_height is not None and height > max_height:
            raise PrintError(f"This text is too long for its place: {text!r}.")
        for row, words in enumerate(lines):
            baseline = y + size * (1 + row * LINE_SPACING)
            self.text(words, x + width * _ALIGN_SHIFT[align], baseline, size, font, fill, align, width)
        return y + height

    def _path(self, outline: str) -> PDFPathObject:
        path = self._canvas.beginPath()
        here = [0.0, 0.0]
        for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", outline):
            n = [float(number) for number in arguments.replace(",", " ").split()]
            match command, len(n):
                case "M", 2:
                    path.moveTo(*n)
                case "L", 2:
                    path.lineTo(*n)
                case "C", 6:
                    path.curveTo(*n)
                case "Q", 4:
                    leave = [(end + 2 * pull) / 3 for end, pull in zip(here, n[:2], strict=True)]
                    arrive = [(end + 2 * pull) / 3 for end, pull in zip(n[2:], n[:2], strict=True)]
                    path.curveTo(*leave, *arrive, *n[2:])
                case "Z", 0:
                    path.close()
                case _:
                    raise ValueError(f"Not an absolute M, L, Q, C or Z step: {command}{arguments}")
            here = n[-2:] or here
        return path


def wrap(text: str, width: float, size: float, font: Font = Font.BODY) -> list[str]:
    return list(simpleSplit(text, loaded(font).fontName, size, width))
