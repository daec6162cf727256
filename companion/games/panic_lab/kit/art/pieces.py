"""Each printed piece of Panic Lab."""

from collections.abc import Callable

from printables import outlines
from printables.fonts import Font
from printables.frames import draw_framed
from printables.kit import Piece
from printables.pen import CUT_GREY, INK, Pen
from printables.tags import draw_tag
from ...rules.chase import AMOEBAS
from .. import format
from ..format import CUFF_MM, DIE_MARGIN_MM, DIE_MM, NEWEST, Edition, Size
from . import dice, format_1
from . import faces as art
from .amoebas import draw_amoeba

TOKEN_MM = 20.0
_TAG_CORNER, _TAG_SPAN = 13, 28  # in the art's units: 16 mm with its white surround
_FORMAT_1_STICKER_MM = 29.0


def tile(name: str, edition: Edition = NEWEST) -> Piece:
    side, tag = edition.size.tile_mm, format.tile_tag(name, edition.format)

    def face(pen: Pen) -> None:
        (format_1 if edition.format == 1 else art).draw_tile_art(pen, name)
        if edition.size is Size.SMALL:
            # One camera cannot see how large a tile is, so a box round the tag tells it.
            pen.draw(outlines.rect(12.5, 12.5, 33, 33, 3), INK)
            draw_tag(pen, tag, 17, 17, 26)
        else:
            draw_tag(pen, tag, _TAG_CORNER, _TAG_CORNER, _TAG_SPAN)

    return _framed(name, "tile", side, side * format.TILE_MARGIN_SHARE, face)


def die_face(name: str, edition: Edition = NEWEST) -> Piece:
    return _framed(name, "die-face", DIE_MM, DIE_MARGIN_MM, _die_art(name, edition))


def sticker(name: str, cube_mm: int, edition: Edition = NEWEST) -> Piece:
    side, margin = round(cube_mm * format.STICKER_SHARE, 1), format.STICKER_MARGIN_SHARE
    if edition.format == 1:
        side, margin = _FORMAT_1_STICKER_MM, DIE_MARGIN_MM / DIE_MM
    return _framed(name, "sticker", side, side * margin, _die_art(name, edition))


def _die_art(name: str, edition: Edition) -> Callable[[Pen], None]:
    return lambda pen: (format_1 if edition.format == 1 else dice).draw_die_art(pen, name)


def _framed(name: str, kind: str, side: float, margin: float, face: Callable[[Pen], None]) -> Piece:
    return Piece(name, kind, side, side, lambda pen: draw_framed(pen, side, margin, face))


def cuff(number: int) -> Piece:
    return _framed(
        str(number), "cuff", CUFF_MM, format.CUFF_MARGIN_MM, lambda pen: art.draw_player_number(pen, number)
    )


def token() -> Piece:
    def draw(pen: Pen) -> None:
        with pen.at(TOKEN_MM / 2, TOKEN_MM / 2, (TOKEN_MM - 2) / 100):
            art.draw_token_art(pen)

    return Piece("token", "token", TOKEN_MM, TOKEN_MM, draw)


def player_card(number: int, name: str = "", edition: Edition = NEWEST) -> Piece:
    def draw(pen: Pen) -> None:
        draw_tag(pen, format.player_tag(number, name, edition.format), 46, 2, 45)
        with pen.at(12, 13, 0.2):
            art.draw_player_number(pen, number)
        with pen.at(34, 14, 0.25):
            draw_amoeba(pen, *AMOEBAS[3 * number % len(AMOEBAS)].removeprefix("amoeba:").split("-"))
        pen.text(name, 24, 35, 7, Font.BOLD, align="centre", max_width=40)
        pen.draw(outlines.line((4, 37.5), (44, 37.5)), stroke=CUT_GREY, width=0.3)
        pen.text("Show this at your seat to join", 24, 43.5, 2.8, align="centre")

    return Piece(str(number), "player-card", 93, 49, draw)
