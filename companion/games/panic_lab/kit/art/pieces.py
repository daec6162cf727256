"""Each printed piece of Panic Lab."""

from printables import outlines
from printables.fonts import Font
from printables.frames import draw_framed
from printables.kit import Piece
from printables.pen import CUT_GREY, Pen
from printables.tags import draw_tag
from ...rules.chase import AMOEBAS
from .. import format
from ..format import CUFF_MM, DIE_MM, TILE_MARGIN_MM, TILE_MM
from . import faces as art
from .amoebas import draw_amoeba

STICKER_MM = 29.0  # fits a blank 30 mm cube
TOKEN_MM = 23.0
_TAG_CORNER, _TAG_SPAN = 13, 28  # in the art's units: 16 mm with its white surround


def tile(name: str) -> Piece:
    def face(pen: Pen) -> None:
        art.draw_tile_art(pen, name)
        draw_tag(pen, format.tile_tag(name), _TAG_CORNER, _TAG_CORNER, _TAG_SPAN)

    return Piece(name, "tile", TILE_MM, TILE_MM, lambda pen: draw_framed(pen, TILE_MM, TILE_MARGIN_MM, face))


def die_face(name: str, kind: str = "die-face", size: float = DIE_MM) -> Piece:
    def draw(pen: Pen) -> None:
        draw_framed(pen, size, format.DIE_MARGIN_MM * size / DIE_MM, lambda pen: art.draw_die_art(pen, name))

    return Piece(name, kind, size, size, draw)


def sticker(name: str) -> Piece:
    return die_face(name, "sticker", STICKER_MM)


def cuff(number: int) -> Piece:
    def draw(pen: Pen) -> None:
        draw_framed(pen, CUFF_MM, format.CUFF_MARGIN_MM, lambda pen: art.draw_player_number(pen, number))

    return Piece(str(number), "cuff", CUFF_MM, CUFF_MM, draw)


def token() -> Piece:
    def draw(pen: Pen) -> None:
        with pen.at(TOKEN_MM / 2, TOKEN_MM / 2, (TOKEN_MM - 2) / 100):
            art.draw_token_art(pen)

    return Piece("token", "token", TOKEN_MM, TOKEN_MM, draw)


def player_card(number: int, name: str = "") -> Piece:
    def draw(pen: Pen) -> None:
        draw_tag(pen, format.player_tag(number, name), 46, 2, 45)
        with pen.at(12, 13, 0.2):
            art.draw_player_number(pen, number)
        with pen.at(34, 14, 0.25):
            draw_amoeba(pen, *AMOEBAS[3 * number % len(AMOEBAS)].removeprefix("amoeba:").split("-"))
        pen.text(name, 24, 35, 7, Font.BOLD, align="centre", max_width=40)
        pen.draw(outlines.line((4, 37.5), (44, 37.5)), stroke=CUT_GREY, width=0.3)
        pen.text("Show this at your seat to join", 24, 43.5, 2.8, align="centre")

    return Piece(str(number), "player-card", 93, 49, draw)
