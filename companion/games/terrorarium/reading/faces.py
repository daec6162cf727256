"""The kit's faces as the reader knows them. They are drawn when needed, since a family may add cards."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from companion.media.frame import Pixels
from companion.vision.dice.polyhedra import DieShape
from companion.vision.dice.triangles import TriangleCatalogue
from companion.vision.pieces.catalogue import Catalogue, face_picture
from printables.kit import Piece
from printables.raster import render_piece
from ..kit import format
from ..kit.art import park, pieces
from ..kit.format import D4, D20, SHEETS
from ..rules.cards import Cards

MARKER_FRAME_MM = format.MARKER_MM - 2 * format.MARKER_MARGIN_MM
CORNER_FRAME_MM = format.CORNER_MM - 2 * format.CORNER_MARGIN_MM
CARD_FRAME_MM = format.CARD_FACE_MM - 2 * format.CARD_FACE_MARGIN_MM
CUBE_FRAME_MM = format.CUBE_MM - 2 * format.CUBE_MARGIN_MM

CARD = "card:"  # before a card's name in the catalogue, since a monster's marker has the same one
MARKER_KINDS = ("avatar:", "monster:", "tourists:")
CUBE_KINDS = ("d6:", "rune:")
SHAPES = {
    die.name: DieShape(die.solid, die.edge_mm, tuple(f"{die.name}:{value}" for value in die.values))
    for die in (D4, D20)
}
_DRAWN_PX = 200


def card_names(cards: Cards) -> tuple[str, ...]:
    decks: dict[str, Iterable[str]] = {
        "character": cards.characters,
        "monster": cards.monsters,
        "equipment": cards.equipment,
        "event": cards.events,
    }
    return tuple(f"{kind}:{name}" for kind, deck in decks.items() for name in deck)


@lru_cache(maxsize=3)
def catalogue(cards: tuple[str, ...]) -> Catalogue:
    """The board's tags, the dice with six sides, and the markers and cards for these `card_names`."""
    figures = [name for name in cards if name.startswith(("character:", "monster:"))]
    markers = [*(name.replace("character:", "avatar:") for name in figures), "tourists:1", "tourists:3"]
    corners = [park.corner_tag(sheet, corner) for sheet in SHEETS for corner in range(4)]
    cubes = [pieces.cube_face(die, value) for die in ("d6", "rune") for value in range(1, 7)]
    return Catalogue(
        _framed(corners, format.CORNER_MARGIN_MM)
        | _framed(cubes, format.CUBE_MARGIN_MM)
        | _framed([*map(pieces.marker, markers)], format.MARKER_MARGIN_MM)
        | _framed([*map(pieces.card_face, cards)], format.CARD_FACE_MARGIN_MM, CARD)
    )


@cache
def triangle_catalogue() -> TriangleCatalogue:
    faces = [pieces.triangle_face(die, value) for die in (D4, D20) for value in sorted(set(die.values))]
    return TriangleCatalogue({face.name: _grey(face) for face in faces}, format.WINDOW)


def _framed(faces: Sequence[Piece], margin_mm: float, prefix: str = "") -> dict[str, Pixels]:
    return {prefix + face.name: face_picture(_grey(face), margin_mm / face.width) for face in faces}


def _grey(piece: Piece) -> Pixels:
    return np.array(render_piece(piece, (_DRAWN_PX - 0.01) / piece.width).convert("L"))
