"""A line of text on a picture, in any script.

What our own font lacks is drawn from the system's fonts, which are also where the page's browser finds it.
"""

import unicodedata
from functools import cache, lru_cache
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring

from PIL import Image, ImageDraw, ImageFont
from resvg_py import svg_to_bytes

from printables.fonts import Font, can_print

Colour = tuple[int, int, int]  # blue, green, red

_BASELINE, _HEIGHT = 1.15, 1.6  # in letter sizes, with room for the tallest scripts
_WIDEST_LETTER = 3  # in letter sizes
_OURS = "ours"


def write(
    page: Image.Image, text: str, at: tuple[float, float], size: int, colour: Colour, font: Font = Font.BOLD
) -> None:
    """`at` is the middle of the line's left end. The page's channels are blue, green and red."""
    x, top = at[0], round(at[1] - size * _HEIGHT / 2)
    for script, run in _runs(text, font):
        if script == _OURS:
            ImageDraw.Draw(page).text((x, top + size * _BASELINE), run, colour, _face(font, size), "ls")
        else:
            drawn = _from_system(run, size, colour, font)
            page.paste(drawn, (round(x), top), drawn)
        x += width_of(run, size, font)


def width_of(text: str, size: int, font: Font = Font.BOLD) -> float:
    return sum(
        _face(font, size).getlength(run) if script == _OURS else _system_width(run, font) * size
        for script, run in _runs(text, font)
    )


def lines_of(text: str, width: float, size: int, font: Font) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size, font) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(256)
def _runs(text: str, font: Font) -> list[tuple[str, str]]:
    """Stretches of one script each, since resvg finds a font only for such a stretch."""
    runs: list[tuple[str, str]] = []
    for letter in text:
        kind = unicodedata.category(letter)
        if runs and (kind[0] == "M" or kind == "Cf"):
            script = runs[-1][0]  # marks and joiners belong to the sign before
        elif can_print(letter, font):
            script = _OURS
        else:
            script = unicodedata.name(letter, "?").split()[0] if kind[0] == "L" else "sign"
        if len(runs) > 1 and runs[-1][1] == " " and runs[-2][0] == script:
            letter = runs.pop()[1] + letter  # the words of an Arabic name run from right to left too
        runs.append((script, runs.pop()[1] + letter if runs and runs[-1][0] == script else letter))
    return runs


@cache
def _face(font: Font, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.file, max(1, size))


@lru_cache(256)
def _system_width(run: str, font: Font) -> float:
    """In letter sizes."""
    size = 40
    return _from_system(run, size, (0, 0, 0), font).width / size


@lru_cache(256)
def _from_system(run: str, size: int, colour: Colour, font: Font) -> Image.Image:
    width, height = _WIDEST_LETTER * size * len(run), round(_HEIGHT * size)
    sheet = Element("svg", xmlns="http://www.w3.org/2000/svg", width=str(width), height=str(height))
    look = {"font-size": str(size), "font-weight": "bold" if font is Font.BOLD else "normal"}
    SubElement(sheet, "text", look, y=str(size * _BASELINE), fill=f"rgb{colour[::-1]}").text = run
    png = svg_to_bytes(tostring(sheet, "unicode"), font_files=[str(font.file)], font_family="Roboto")
    red, green, blue, alpha = Image.open(BytesIO(png)).split()
    right = (alpha.getbbox() or (0, 0, 0, 0))[2]
    return Image.merge("RGBA", (blue, green, red, alpha)).crop((0, 0, right + size // 16 + 1, height))
