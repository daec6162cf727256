"""Things on a family's table that belong to no game."""

from collections.abc import Callable
from functools import cache

from companion.simulation.sprites import Sprite
from printables import outlines
from printables.kit import Piece
from printables.pen import INK, WHITE, Pen
from printables.raster import render_piece
from printables.tags import Tag, draw_tag


def _mug(pen: Pen) -> None:
    pen.draw(outlines.rect(70, 35, 38, 14, 6), "#d8dde6")
    for radius, colour in ((42, "#e9edf3"), (37, "#aab0ba"), (33, "#3d2414")):
        pen.draw(outlines.circle(42, 42, radius), colour)


def _phone(pen: Pen) -> None:
    pen.draw(outlines.rect(0, 0, 72, 148, 9), "#1b1c20")
    pen.draw(outlines.rect(3, 5, 66, 138, 6), "#2c3340")


def _leaflet(pen: Pen) -> None:
    pen.draw(outlines.rect(0, 0, 74, 105), "#fff6d8")
    pen.text("Pizza night", 37, 16, 10, fill="#b3261e", align="centre")
    draw_tag(pen, Tag("ZZ", 9, "TWO-FOR-ONE"), 7, 30, 60)


def _coaster(pen: Pen) -> None:
    """Framed like a tile, to tempt a reader."""
    pen.draw(outlines.rect(0, 0, 66, 66, 3), WHITE)
    pen.draw(outlines.rect(5, 5, 56, 56, 2), stroke=INK, width=4)
    pen.draw(outlines.circle(33, 33, 17), "#4f9d69")


def _pencil(pen: Pen) -> None:
    pen.draw(outlines.rect(0, 0, 140, 8), "#f2b705")
    pen.draw(outlines.polygon([(140, 0), (158, 4), (140, 8)]), "#e3c49b")


def _cut(width: float, height: float, draw: Callable[[Pen], None]) -> Sprite:
    return Sprite.printed(
        render_piece(Piece("", "", width, height, draw), 3, transparent=True), (width, height)
    )


@cache
def household_things() -> tuple[Sprite, ...]:
    sizes = {_leaflet: (74, 105), _coaster: (66, 66), _mug: (108, 84), _phone: (72, 148), _pencil: (158, 8)}
    return tuple(_cut(*size, draw) for draw, size in sizes.items())


@cache
def napkin() -> Sprite:
    """Just large enough to hide a tile."""
    return _cut(74, 74, lambda pen: pen.draw(outlines.rect(0, 0, 74, 74, 2), "#cfe3ee"))
