"""The labs and dice as format 1 drew them, for spares. Its other faces are those of today."""

from printables import outlines
from printables.pen import INK, WHITE, Pen
from . import faces
from .amoebas import draw_silhouette

_LAB_COLOURS = {"red": "#f0372b", "blue": "#1546c2", "yellow": "#ffd91f"}


def draw_tile_art(pen: Pen, tile: str) -> None:
    if not tile.startswith("lab:"):
        faces.draw_tile_art(pen, tile)
        return
    with pen.at(-13, 16.5, 0.88):
        _draw_glassware(pen, tile.removeprefix("lab:"))
    with pen.at(-2, 2):
        white = outlines.curved_arrow(33, -82, 4, 7.5, 15)
        pen.draw(white, stroke=INK, width=4.65)
        pen.draw(white, WHITE)
        pen.draw(outlines.curved_arrow(33, -96, -163, 8.5, 17), INK)


def draw_die_art(pen: Pen, face: str) -> None:
    match face.split(":"):
        case ["lab", lab, direction]:
            with pen.at(0, 17.5, 0.9):
                _draw_glassware(pen, lab)
            clockwise = direction == "clockwise"
            if clockwise:
                pen.draw(outlines.rect(-39, -39, 78, 32, 8), INK)
            with pen.at(0, 22, flip=not clockwise):
                pen.draw(outlines.curved_arrow(49, -129, -46, 11, 23), WHITE if clockwise else INK)
        case ["colour", colour]:
            faces.draw_paint(pen, colour)
        case ["shape", shape]:
            draw_silhouette(pen, shape, faces.TEAL)
        case [_, pattern]:
            faces.draw_swatch(pen, pattern, outlines.circle(0, 0, 38))


def _draw_glassware(pen: Pen, lab: str) -> None:
    faces.draw_glassware(pen, lab, _LAB_COLOURS[lab])
