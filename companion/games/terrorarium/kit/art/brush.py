"""The cartoon style: flat colours in an ink outline. Pictures stay within 39 units of the origin."""

from collections.abc import Callable

from printables import outlines
from printables.outlines import PenPoint
from printables.pen import INK, WHITE, Pen

# Dark and light colours are far apart in grey, which is all that the camera and some printers have.
NAVY, PLUM, PINE, BARK = "#23366f", "#4b2178", "#14573a", "#5a3520"
WINE, SLATE = "#8c1530", "#464b5e"
RED, BLUE, GREEN, ORANGE = "#e2392f", "#2f7fd6", "#3fa548", "#f58a24"
LIME, YELLOW, PINK, SKY = "#b8e64c", "#ffd83a", "#ffa9c0", "#a9e0f7"
CREAM, STEEL, TAN, LILAC = "#fff4d0", "#c9d0da", "#d9a566", "#c9aef0"
PALE_SKIN, GOLD_SKIN, BROWN_SKIN = "#ffd9b8", "#f0bd88", "#9a5f38"

_OUTLINE = 1.6


class Brush:
    def __init__(self, pen: Pen) -> None:
        self.pen = pen

    def shape(self, outline: str, fill: str) -> None:
        self.pen.draw(outline, fill, INK, _OUTLINE)

    def line(self, outline: str, colour: str = INK, width: float = _OUTLINE) -> None:
        self.pen.draw(outline, stroke=colour, width=width)

    def limb(self, outline: str, colour: str, width: float) -> None:
        self.line(outline, INK, width + 2 * _OUTLINE)
        self.line(outline, colour, width)

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self.shape(outlines.circle(x, y, radius), fill)

    def oval(self, x: float, y: float, rx: float, ry: float, fill: str) -> None:
        self.shape(outlines.ellipse(x, y, rx, ry), fill)

    def box(self, x: float, y: float, width: float, height: float, fill: str, radius: float = 2) -> None:
        self.shape(outlines.rect(x, y, width, height, radius), fill)

    def dots(self, fill: str, *dots: tuple[float, float, float]) -> None:
        self.pen.draw(" ".join(outlines.circle(*dot) for dot in dots), fill)

    def cloud(self, fill: str, *puffs: tuple[float, float, float]) -> None:
        """Discs that share one outline."""
        self.dots(INK, *((x, y, radius + _OUTLINE) for x, y, radius in puffs))
        self.dots(fill, *puffs)

    def eye(self, x: float, y: float, radius: float, look: PenPoint = (0.25, 0.1)) -> None:
        self.pen.draw(outlines.circle(x, y, radius), WHITE, INK, min(_OUTLINE, radius / 4))
        x, y = x + look[0] * radius, y + look[1] * radius
        self.dots(INK, (x, y, radius * 0.48))
        self.dots(WHITE, (x - radius * 0.17, y - radius * 0.17, radius * 0.15))

    def teeth(self, start: PenPoint, end: PenPoint, count: int, length: float) -> None:
        """They hang down from a gum that runs left to right, and point up from one that runs back."""
        step = (complex(*end) - complex(*start)) / count
        for tooth in range(count):
            root = complex(*start) + step * tooth
            corners = (root, root + step / 2 + step / abs(step) * length * 1j, root + step)
            self.pen.draw(outlines.polygon([(c.real, c.imag) for c in corners]), WHITE, INK, 0.8)

    def star(
        self, x: float, y: float, radius: float, fill: str, points: int = 5, waist: float = 0.48
    ) -> None:
        corners = [
            outlines.polar(radius * (waist if step % 2 else 1), 180 * step / points - 90, (x, y))
            for step in range(2 * points)
        ]
        self.shape(outlines.polygon(corners), fill)


Picture = Callable[[Brush], None]
