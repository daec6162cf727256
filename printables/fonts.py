"""The embedded fonts, and what they can show."""

from enum import Enum
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from printables.errors import PrintError


class Font(Enum):
    """Roboto has Latin, Greek and Cyrillic. The title font has Latin only, so users' text avoids it."""

    BODY = ("font_roboto", "Roboto-Regular")
    BOLD = ("font_roboto", "Roboto-Bold")
    ITALIC = ("font_roboto", "Roboto-Italic")
    TITLE = ("font_fredoka_one", "FredokaOne-Regular")

    @property
    def file(self) -> Path:
        package, name = self.value
        spec = find_spec(package)
        if spec is None or spec.origin is None:
            raise PrintError(f"The font package {package} is missing. Install the companion again.")
        return Path(spec.origin).parent / "files" / f"{name}.ttf"


@cache
def loaded(font: Font) -> TTFont:
    face = TTFont(font.value[1], str(font.file))
    pdfmetrics.registerFont(face)
    return face


def text_width(text: str, font: Font, size: float) -> float:
    """The width of a line, in the unit of `size`."""
    return loaded(font).stringWidth(text, size)


def can_print(letter: str, font: Font) -> bool:
    return ord(letter) in loaded(font).face.charToGlyph and letter.isprintable()


def require_printable(text: str, font: Font) -> None:
    missing = [letter for letter in dict.fromkeys(text) if not can_print(letter, font)]
    if missing:
        raise PrintError(
            f"The kit's font cannot print {', '.join(map(repr, missing))} in {text!r}. "
            "Use Latin, Greek or Cyrillic letters, or leave it blank and write it by hand."
        )
