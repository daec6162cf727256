"""Which markers stand on which space."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.plane import Floats, square_misfits
from companion.media.frame import Point
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.catalogue import Catalogue
from companion.vision.pieces.faces import Face, match_faces, one_at_each_place
from companion.vision.pieces.search import search_quads
from ..kit.format import AREAS, BOARD_MM, MARKER_MM, WHOLE_BOARD, sheet_at
from ..rules.board import BOARD, Box
from .cover import PrintedLook, look_at
from .faces import MARKER_FRAME_MM, MARKER_KINDS
from .sheets import Sheets

_MAX_MISFIT = 0.14  # of a marker's side: a curled one is off by less, one in a hand by more
_OVERHANG_MM = 6.0  # how far outside a space a marker's centre may be; spaces are 20 mm apart
_MIN_PRINT_SEEN = 0.25  # a shadow leaves more than this share of the print's contrast
_MIN_USUAL_PRINT = 0.25  # under this, glare has washed out the whole board


@dataclass(frozen=True, eq=False)
class Marker:
    name: str
    space: int | None
    """`PARKING` for the parking lot, and None between the spaces."""
    corners: Floats


def read_markers(
    pyramid: Pyramid, sheets: Sheets, faces: Sequence[Face], catalogue: Catalogue
) -> tuple[list[Marker], frozenset[int]]:
    """The markers on the board, and the spaces that may hold more than was read."""
    lying = _lying(sheets, faces)
    looks = {space: _look(pyramid, sheets, box, lying) for space, box in AREAS.items()}
    for space, box in AREAS.items():
        while (look := looks[space]) and look.strange_ink:
            more = one_at_each_place([*lying, *_search(pyramid, sheets, box, lying, catalogue)])
            if len(more) <= len(lying):
                break
            lying = more
            looks[space] = _look(pyramid, sheets, box, lying)
    places = [(face, place) for face in lying if (place := _on_board(sheets, face))]
    markers = [
        Marker(face.name, _area_at(place), face.corners)
        for face, place in places
        if _outside(BOARD.track, place)
    ]
    return markers, _doubtful(looks)


def _lying(sheets: Sheets, faces: Sequence[Face]) -> list[Face]:
    markers = [face for face in faces if face.sure and face.name.startswith(MARKER_KINDS)]
    corners = np.reshape([face.corners for face in markers], (-1, 4, 2))
    misfits = square_misfits(sheets.plane.to_table(corners), MARKER_FRAME_MM)
    return [face for face, misfit in zip(markers, misfits, strict=True) if misfit < _MAX_MISFIT]


def _look(pyramid: Pyramid, sheets: Sheets, box: Box, lying: Sequence[Face]) -> PrintedLook | None:
    corner = sheets.to_picture(sheet_at(box[:2]), box[:2])
    reach = 2 * max(box[2:]) * sheets.px_per_mm
    return look_at(
        pyramid, sheets, box, [face.corners for face in lying if math.dist(face.at, corner) < reach]
    )


def _search(
    pyramid: Pyramid, sheets: Sheets, box: Box, known: Sequence[Face], catalogue: Catalogue
) -> list[Face]:
    x, y, width, height = box
    corners = sheets.to_table(sheet_at((x, y)), [(x + a, y + b) for a in (0, width) for b in (0, height)])
    around = [corners.min(0) - MARKER_MM / 2, corners.max(0) + MARKER_MM / 2]
    taken = np.reshape([face.corners for face in known], (-1, 4, 2))
    quads = search_quads(pyramid, sheets.plane, around, MARKER_FRAME_MM, taken=taken if known else None)
    return _lying(sheets, match_faces(pyramid, quads, catalogue))


def _doubtful(looks: dict[int, PrintedLook | None]) -> frozenset[int]:
    prints = np.concatenate([[1.0], *(look.print_seen for look in looks.values() if look)])
    least = _MIN_PRINT_SEEN * max(float(np.median(prints)), _MIN_USUAL_PRINT)
    return frozenset(
        number
        for number, look in looks.items()
        if not look or look.strange_ink or (look.print_seen < least).any()
    )


def _on_board(sheets: Sheets, face: Face) -> Point | None:
    """None for a marker beside the board, in the supply."""
    roughly = sheets.to_board(0, face.at)
    x, y = sheets.to_board(sheet_at(tuple(np.clip(roughly, 0, np.subtract(BOARD_MM, 1)))), face.at)
    return None if _outside(WHOLE_BOARD, (x, y)) else (x, y)


def _area_at(place: Point) -> int | None:
    return next((number for number, box in AREAS.items() if _outside(box, place) < _OVERHANG_MM), None)


def _outside(box: Box, place: Point) -> float:
    x, y, width, height = box
    return max(0, x - place[0], place[0] - x - width, y - place[1], place[1] - y - height)
