"""Pixels from the same drawings that are printed."""

import json
import threading
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL.Image import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from printables.kit import Piece
from printables.pen import Pen

_ONE_AT_A_TIME = threading.RLock()  # PDFium is not thread-safe, even across documents


def render_page(pdf: Path | bytes, page: int, px_per_mm: float, *, transparent: bool = False) -> Image:
    """`page` counts from 1. The picture is RGB, or RGBA if transparent."""
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
        background = (255, 255, 255, 0 if transparent else 255)
        # Left to the garbage collector, these would be closed by any thread, and outside the lock.
        with (
            closing(document[page - 1]) as sheet,
            closing(sheet.render(scale=px_per_mm / mm, fill_color=background)) as bitmap,
        ):
            picture: Image = bitmap.to_pil().convert("RGBA" if transparent else "RGB")
    return picture


def render_piece(piece: Piece, px_per_mm: float, *, transparent: bool = False) -> Image:
    pdf = BytesIO()
    with _ONE_AT_A_TIME:
        canvas = Canvas(pdf, pagesize=(piece.width * mm, piece.height * mm))
        piece.draw(Pen(canvas, piece.height))
        canvas.save()
    return render_page(pdf.getvalue(), 1, px_per_mm, transparent=transparent)


@dataclass(frozen=True)
class CutOut:
    name: str
    kind: str
    size_mm: tuple[float, float]
    picture: Image


def cut_out(folder: Path, px_per_mm: float) -> list[CutOut]:
    """Every piece of a saved kit, cut from its PDF along the lines in kit.json."""
    entries = json.loads((folder / "kit.json").read_text(encoding="utf-8"))["pieces"]
    pages = {page: render_page(folder / "kit.pdf", page, px_per_mm) for page in {e["page"] for e in entries}}
    pieces = []
    for entry in entries:
        x, y, width, height = entry["box_mm"]
        left, top, right, bottom = (round(edge * px_per_mm) for edge in (x, y, x + width, y + height))
        picture = pages[entry["page"]].crop((left, top, right, bottom))
        pieces.append(CutOut(entry["name"], entry["kind"], (width, height), picture))
    return pieces
