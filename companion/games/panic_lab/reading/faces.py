"""The faces of kit format 1 as the reader knows them.

They are stored as one picture, so that reading needs no PDF work, and so that a change to the art cannot
silently orphan the kits that people have printed: a test compares the two.
"""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from companion.vision.pieces.catalogue import Catalogue
from ..kit import format
from ..rules.chase import DICE, MAX_PLAYERS, TILES

DIE_FACES = tuple(face for faces in DICE.values() for face in faces)
CUFFS = tuple(str(number) for number in range(1, MAX_PLAYERS + 1))
NAMES = (*TILES, *DIE_FACES, *CUFFS)
ATLAS = "faces-1.png"

TILE_FRAME_MM = format.TILE_MM - 2 * format.TILE_MARGIN_MM
DIE_FRAME_MM = format.DIE_MM - 2 * format.DIE_MARGIN_MM


@cache
def catalogue() -> Catalogue:
    stored = np.frombuffer(files(__package__).joinpath(ATLAS).read_bytes(), np.uint8)
    atlas = np.asarray(cv2.imdecode(stored, cv2.IMREAD_GRAYSCALE), np.uint8)
    return Catalogue(dict(zip(NAMES, np.split(atlas, len(NAMES)), strict=True)))
