"""Markers, the faces of dice, and the framed picture that each card carries."""

from printables import outlines
from printables.fonts import Font
from printables.frames import draw_framed
from printables.kit import Piece
from printables.pen import INK, WHITE, Pen
from printables.solids import TRIANGLE_HEIGHT
from .. import format
from ..format import D4, TriangleDie
from . import brush as c
from .brush import Brush
from .gallery import draw_picture

KIND_COLOURS = {"character": c.NAVY, "monster": c.WINE, "equipment": c.PINE, "event": c.PLUM}
_MARKER_GROUNDS = {"avatar": "#dff3ff", "monster": WHITE, "tourists": "#fff6cf"}
_PICTURE_MM = 40


def picture(name: str) -> Piece:
    """A picture with no frame, for the page."""
    middle = _PICTURE_MM / 2
    return Piece(
        name,
        "picture",
        _PICTURE_MM,
        _PICTURE_MM,
        lambda pen: draw_picture(pen, name, middle, middle, _PICTURE_MM),
    )


def marker(name: str) -> Piece:
    def draw(pen: Pen) -> None:
        ground = _MARKER_GROUNDS[name.partition(":")[0]]
        draw_framed(
            pen, format.MARKER_MM, format.MARKER_MARGIN_MM, lambda pen: draw_picture(pen, name), ground
        )

    return Piece(name, "marker", format.MARKER_MM, format.MARKER_MM, draw)


def round_token() -> Piece:
    def draw(pen: Pen) -> None:
        with pen.at(format.MARKER_MM / 2, format.MARKER_MM / 2, format.MARKER_MM / 84):
            Brush(pen).star(0, 0, 38, c.ORANGE, 14, 0.84)
            pen.text("NOW", 0, 7.5, 21, Font.TITLE, align="centre")

    return Piece("round", "token", format.MARKER_MM, format.MARKER_MM, draw)


def card_face(name: str) -> Piece:
    """Its ribbon parts it from the marker with the same picture."""
    kind = name.partition(":")[0]

    def art(pen: Pen) -> None:
        draw_picture(pen, name, 0, -7, 65)
        pen.draw(outlines.rect(-38, 27, 76, 11.5, 3), KIND_COLOURS[kind])
        pen.text(kind.upper(), 0, 35.8, 8.6, Font.TITLE, WHITE, "centre")

    def draw(pen: Pen) -> None:
        draw_framed(pen, format.CARD_FACE_MM, format.CARD_FACE_MARGIN_MM, art)

    return Piece(name, "card-face", format.CARD_FACE_MM, format.CARD_FACE_MM, draw)


def cube_face(die: str, value: int) -> Piece:
    """`die` is `rune` or `d6`."""

    def art(pen: Pen) -> None:
        if die == "rune":
            draw_picture(pen, f"rune:{value}", -8, -8, 62)
            pen.draw(outlines.circle(26, 26, 12.5), INK)
            pen.text(str(value), 26, 33.5, 21, Font.TITLE, WHITE, "centre")
        else:
            pen.text(str(value), 0, 24, 84, Font.TITLE, c.NAVY, "centre")
            pen.draw(
                " ".join(outlines.circle(12 * pip - 6 * (value - 1), 34, 4.4) for pip in range(value)), c.WINE
            )

    return Piece(
        f"{die}:{value}",
        "die-face",
        format.CUBE_MM,
        format.CUBE_MM,
        lambda pen: draw_framed(pen, format.CUBE_MM, format.CUBE_MARGIN_MM, art),
    )


def triangle_face(die: TriangleDie, value: int) -> Piece:
    def triangle(side: float) -> str:
        return outlines.polygon(
            [outlines.polar(side * TRIANGLE_HEIGHT * 2 / 3, turn) for turn in (-90, 30, 150)]
        )

    def draw(pen: Pen) -> None:
        with pen.at(die.edge_mm / 2, die.edge_mm * TRIANGLE_HEIGHT * 2 / 3, die.edge_mm / 100):
            pen.draw(triangle(100), "#3d0c1c" if die is D4 else "#1d1648")
            pen.draw(triangle(100 * format.WINDOW), WHITE)
            if die is D4:  # an egg about to hatch, which parts it from the d20's 1 to 4
                pen.draw("M 0 -25 C 10 -25 17 -6 17 3 C 17 23 -17 23 -17 3 C -17 -6 -10 -25 0 -25 Z", c.WINE)
                pen.text(str(value), 0, 12, 36, Font.TITLE, WHITE, "centre")
            elif value < 10:
                pen.text(f"{value}", 0, 12, 42, Font.TITLE, align="centre")
            else:
                pen.text(str(value), 0, 16.5, 33, Font.TITLE, align="centre", max_width=36)
            if value in (6, 9):
                pen.draw(outlines.line((-10, 16), (10, 16)), stroke=INK, width=3)

    return Piece(f"{die.name}:{value}", "die-face", die.edge_mm, die.edge_mm * TRIANGLE_HEIGHT, draw)
