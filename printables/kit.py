"""A kit: pieces laid out on pages, written as kit.pdf and kit.json."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from io import BytesIO
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from printables import outlines
from printables.fonts import Font, loaded
from printables.pen import CUT_GREY, INK, Pen

KIT_JSON_FORMAT = 1

# One area serves both papers. It leaves 10 mm at A4's sides, and 14 mm at Letter's foot, where inkjets grip.
AREA_WIDTH_MM = 190.0
AREA_HEIGHT_MM = 248.0
_AREA_TOP_MM = 17.4
_RULER_MM = 50


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size_mm(self) -> tuple[float, float]:
        return (210.0, 297.0) if self is Paper.A4 else (215.9, 279.4)


@dataclass(frozen=True)
class Piece:
    name: str
    kind: str
    width: float
    height: float
    draw: Callable[[Pen], None]
    """Draws the piece in millimetres from its own top left."""
    details: Mapping[str, object] = field(default_factory=dict)
    """More fields for its entry in kit.json."""


def pieces_to_a_page(piece: Piece) -> int:
    return int(AREA_WIDTH_MM // piece.width) * int(AREA_HEIGHT_MM // piece.height)


class Kit:
    """Pages are added in order. On each, the pen's origin is the top left of the printable area."""

    pen: Pen

    def __init__(self, title: str, paper: Paper) -> None:
        self._title = title
        self._width, self._height = paper.size_mm
        self._left = (self._width - AREA_WIDTH_MM) / 2
        self._pdf = BytesIO()
        self._canvas = Canvas(
            self._pdf,
            pagesize=(self._width * mm, self._height * mm),
            invariant=True,
            initialFontName=loaded(Font.BODY).fontName,  # type: ignore[arg-type]  # the stubs are wrong
        )
        self._canvas.setTitle(title)
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._entries: list[dict[str, object]] = []
        self._paper, self._draws_pieces = paper, True
        self.pages = 0

    def pages_for(self, add: Callable[["Kit"], None]) -> int:
        """How many pages `add` takes. It is tried on a scrap kit, which leaves the pieces blank to save time."""
        trial = Kit(self._title, self._paper)
        trial._draws_pieces = False
        add(trial)
        return trial.pages

    def new_page(self, heading: str, note: str = "") -> Pen:
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        self.pen = Pen(self._canvas, self._height)
        self._canvas.translate(self._left, _AREA_TOP_MM)
        room = AREA_WIDTH_MM - _RULER_MM - 6
        self.pen.text(f"{self._title} · {self.pages} · {heading}", 0, -6.4, 3.8, Font.BOLD, max_width=room)
        self.pen.text(note, 0, -2.4, 2.7, max_width=room)
        self._draw_ruler()
        return self.pen

    def place(self, piece: Piece, x: float, y: float) -> None:
        """Draws a piece on the current page and lists it in kit.json."""
        if min(x, y, AREA_WIDTH_MM - x - piece.width, AREA_HEIGHT_MM - y - piece.height) < -0.01:
            raise ValueError(f"{piece.name} lies outside the printable area")
        if self._draws_pieces:
            with self.pen.at(x, y):
                piece.draw(self.pen)
        box = [round(value, 3) for value in (self._left + x, _AREA_TOP_MM + y, piece.width, piece.height)]
        entry = {"name": piece.name, "kind": piece.kind, "page": self.pages, "box_mm": box}
        self._entries.append({**entry, **piece.details})

    def place_grid(
        self, pieces: Sequence[Piece], top: float = 0, left: float | None = None, columns: int = 0
    ) -> float:
        """Lays pieces of one size edge to edge, so that they share straight cuts. Returns the y below them.

        Unless told otherwise, it centres as many columns as fit.
        """
        width, height = pieces[0].width, pieces[0].height
        columns = columns or int(AREA_WIDTH_MM // width)
        left = (AREA_WIDTH_MM - columns * width) / 2 if left is None else left
        corners = [(left + i % columns * width, top + i // columns * height) for i in range(len(pieces))]
        for piece, corner in zip(pieces, corners, strict=True):
            self.place(piece, *corner)
        cuts = " ".join(outlines.rect(*corner, width, height) for corner in corners)
        self.pen.draw(cuts, stroke=CUT_GREY, width=0.15)
        return corners[-1][1] + height

    def add_sheets(self, heading: str, note: str, pieces: Sequence[Piece]) -> float:
        """Fills as many new pages as pieces of one size need. Returns the y below them on the last."""
        to_a_page = pieces_to_a_page(pieces[0])
        for first in range(0, len(pieces), to_a_page):
            self.new_page(heading, note)
            bottom = self.place_grid(pieces[first : first + to_a_page])
        return bottom

    def save(self, folder: Path, details: Mapping[str, object] | None = None) -> Path:
        """Writes kit.pdf and kit.json, with `details` beside its pieces. Returns the PDF's path."""
        self._canvas.save()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "kit.pdf").write_bytes(self._pdf.getvalue())
        listing = {"format": KIT_JSON_FORMAT, "pages": self.pages, "pieces": self._entries, **(details or {})}
        (folder / "kit.json").write_text(json.dumps(listing, indent=1) + "\n", encoding="utf-8")
        return folder / "kit.pdf"

    def _draw_ruler(self) -> None:
        with self.pen.at(AREA_WIDTH_MM - _RULER_MM, -2.6):
            ticks = [outlines.line((x, 0), (x, -1.2 if x % 10 else -2.4)) for x in range(0, _RULER_MM + 1, 5)]
            self.pen.draw(" ".join([outlines.line((0, 0), (_RULER_MM, 0)), *ticks]), stroke=INK, width=0.2)
            self.pen.text(
                f"At 100%, this ruler is {_RULER_MM} mm long", _RULER_MM / 2, -4, 2.7, align="centre"
            )
