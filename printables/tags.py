"""QR tags. Each names its game, the kit's format and its piece: `PL1:VENT`."""

import re
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote, unquote

import segno

from printables import outlines
from printables.pen import WHITE, Pen

QUIET_MODULES = (
    2  # of white around a tag; the standard's four would crowd the art, and decoders need only one
)

_TAG = re.compile(r"([A-Z]{2})([1-9][0-9]{0,2}):([A-Z0-9-]{1,60})(?::([A-Za-z0-9%._~-]{1,600}))?")


@dataclass(frozen=True)
class Tag:
    game: str
    """Two capitals."""
    format: int
    piece: str
    """Capitals, digits and hyphens, which QR packs tightest."""
    label: str = ""
    """Any text, such as a player's name. It is stored as ASCII, since decoders guess at other encodings."""

    def __str__(self) -> str:
        return f"{self.game}{self.format}:{self.piece}" + (
            f":{quote(self.label, safe='')}" if self.label else ""
        )


def parse_tag(text: str) -> Tag | None:
    """The tag that a QR code holds, or None if it is somebody else's code."""
    found = _TAG.fullmatch(text)
    return Tag(found[1], int(found[2]), found[3], unquote(found[4] or "")) if found else None


def draw_tag(pen: Pen, tag: Tag, x: float, y: float, size: float) -> None:
    """Draws the code and its white surround in a square of `size` with its top left at `x`, `y`."""
    rows = segno.make_qr(str(tag), error="M").matrix
    across = len(rows) + 2 * QUIET_MODULES
    runs = []
    for top, row in enumerate(rows, QUIET_MODULES):
        left = QUIET_MODULES
        for dark, modules in groupby(row):
            length = len(list(modules))
            if dark:
                runs.append(outlines.rect(left, top, length, 1))
            left += length
    with pen.at(x, y, size / across):
        pen.draw(outlines.rect(0, 0, across, across, 1.5), WHITE)
        pen.draw(" ".join(runs), "#000000")
