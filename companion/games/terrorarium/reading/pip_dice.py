"""Ordinary dice on a Terrorarium table, which is full of other small squares with dots in them."""

import math

import cv2
import numpy as np

from calibration.plane import Floats
from companion.media.frame import Pixels, Point
from companion.vision.dice.pips import read_pip_dice
from companion.vision.pieces.quads import SQUARE
from ..kit.format import AREAS, WHOLE_BOARD
from .dice import KitDie
from .sheets import Sheets
from .table import BoardReading

_DIE_MM = (9.0, 32.0)
# From a face's centre, in its sides: over the whole piece.
_CARD_REACH, _DIE_REACH, _MARKER_REACH = (1.6, 1.1, 0.6)


def pip_dice(pixels: Pixels, reading: BoardReading, sheets: Sheets) -> list[KitDie]:
    """Those beside the board, and those on a space that holds something which was not read."""
    pieces = [
        *((card.corners, _CARD_REACH) for card in reading.cards),
        *((die.corners, _DIE_REACH) for die in reading.dice),
        *((marker.corners, _MARKER_REACH) for marker in reading.markers),
        *((face.corners, _MARKER_REACH) for face in reading.faces),
    ]
    disturbed = [sheets.outline(AREAS[space]) for space in reading.unknown]
    return [
        KitDie("d6", die.value, die.at + SQUARE * die.side_px)
        for die in read_pip_dice(pixels)
        if _DIE_MM[0] < die.side_px / sheets.px_per_mm < _DIE_MM[1]
        and all(
            math.dist(die.at, face.mean(0)) > reach * math.dist(face[0], face[1]) for face, reach in pieces
        )
        and (
            not _holds(sheets.outline(WHOLE_BOARD), die.at)
            or any(_holds(space, die.at) for space in disturbed)
        )
    ]


def _holds(outline: Floats, point: Point) -> bool:
    return cv2.pointPolygonTest(outline.astype(np.float32), point, measureDist=False) > 0
