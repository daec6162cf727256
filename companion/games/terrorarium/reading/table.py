"""All that one picture shows of a Terrorarium table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.lens import Lens
from calibration.plane import Floats, fit_squares
from companion.media.frame import Pixels
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.catalogue import Catalogue
from companion.vision.pieces.faces import Face, find_faces, one_at_each_place
from companion.vision.pieces.qr import decode_on_face
from companion.vision.pieces.quads import SQUARE
from ..kit.art.card_fronts import TAG_ON_FACE
from ..kit.format import AREAS, piece_tag
from ..rules.cards import Cards, standard_cards
from .dice import KitDie, dice_on_table
from .faces import CARD, CARD_FRAME_MM, card_names, catalogue
from .markers import Marker, read_markers
from .sheets import Sheets, find_sheets

_FINEST_LEVEL_PX = 2100  # at this width a marker has 35 px or more, if the whole board fills the picture
_MIN_CARD_SIZE = 0.85  # a speck of print can look like any blurred picture
_SMALLEST_CARD_PX = 36  # a lying card's picture, where the markers are only just large enough to read
_HELD_UP_SIZE = 1.2  # a card looks this much larger a sixth of the way up to the camera
_MIN_TAG_FACE_PX = 130  # a card's picture, when its tag has two pixels to a module


@dataclass(frozen=True, eq=False)
class SeenCard:
    name: str
    held_up: bool
    corners: Floats


@dataclass(frozen=True)
class BoardReading:
    sheets: Sheets | None
    """None if no board is in view."""
    markers: Sequence[Marker] = ()
    unknown: frozenset[int] = frozenset(AREAS)
    """The spaces that may hold more than was read."""
    cards: Sequence[SeenCard] = ()
    dice: Sequence[KitDie] = ()
    faces: Sequence[Face] = ()
    """Every framed face that was named, those of spare markers too."""

    def on(self, space: int | None) -> list[str]:
        return sorted(marker.name for marker in self.markers if marker.space == space)


def read_table(pixels: Pixels, cards: Cards | None = None, lens: Lens | None = None) -> BoardReading:
    names = card_names(cards or standard_cards())
    pyramid, known = Pyramid(pixels), catalogue(names)
    faces = _outlined(pyramid, known)
    sheets = find_sheets(pyramid, faces, known, lens)
    seen_cards = [
        SeenCard(_card_name(pyramid, face, names), size > _HELD_UP_SIZE, face.corners)
        for face in faces
        if face.sure and face.name.startswith(CARD) and (size := _card_size(face, sheets)) > _MIN_CARD_SIZE
    ]
    if sheets is None:
        return BoardReading(None, cards=seen_cards)
    markers, unknown = read_markers(pyramid, sheets, faces, known)
    dice = dice_on_table(pyramid, sheets.plane, sheets.mirrored, faces, known)
    return BoardReading(sheets, markers, unknown, seen_cards, dice, [face for face in faces if face.sure])


def _outlined(pyramid: Pyramid, known: Catalogue) -> list[Face]:
    """Small markers at the finest level, and a card that is held up to the lens at a coarse one."""
    finest = max(0, int(np.ceil(np.log2(max(pyramid.size) / _FINEST_LEVEL_PX))))
    return one_at_each_place(
        face for level in (finest, finest + 2) for face in find_faces(pyramid, known, level)
    )


def _card_size(face: Face, sheets: Sheets | None) -> float:
    """As a multiple of a lying card's."""
    if sheets is None:
        return face.side_px / _SMALLEST_CARD_PX
    sides, _ = fit_squares(sheets.plane.to_table(face.corners[None]))
    return float(sides[0] / CARD_FRAME_MM)


def _card_name(pyramid: Pyramid, face: Face, names: Sequence[str]) -> str:
    """A decoded tag outranks a match."""
    matched = face.name.removeprefix(CARD)
    if face.side_px < _MIN_TAG_FACE_PX:
        return matched
    to_picture = cv2.getPerspectiveTransform(SQUARE.astype(np.float32), face.corners.astype(np.float32))
    x, y, side = TAG_ON_FACE
    tag = cv2.perspectiveTransform((SQUARE * side + (x, y))[None], to_picture)[0]
    text = decode_on_face(pyramid, replace(face, corners=tag), -0.6, 0.6)
    return next((name for name in names if str(piece_tag(name)) == text), matched)
