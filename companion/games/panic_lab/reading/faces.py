"""The faces of every kit format as the reader knows them.

Each format's new faces are stored as one picture, so that reading needs no PDF work, and so that a change to
the art cannot silently orphan the kits that people have printed: a test compares the two.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from companion.media.frame import Pixels
from companion.vision.pieces.catalogue import Catalogue
from ..kit.format import Size
from ..rules.chase import DICE, MAX_PLAYERS, TILES

DIE_FACES = tuple(face for faces in DICE.values() for face in faces)
CUFFS = tuple(str(number) for number in range(1, MAX_PLAYERS + 1))

DECOYS = ("token", "qr-corner")
"""Things of the kit's that would pass for a small die if the reader did not know them."""

_NEW_LABS = tuple(f"{tile}#2" for tile in TILES if tile.startswith("lab:"))
_NEW_DICE = tuple(f"{face}#2" for face in DIE_FACES)
_TILES = {
    Size.STANDARD: (*TILES, *_NEW_LABS),
    Size.SMALL: tuple(f"{tile}#{Size.SMALL}" for tile in TILES),
}
ATLASES = {1: (*TILES, *DIE_FACES, *CUFFS), 2: (*_NEW_LABS, *_TILES[Size.SMALL], *_NEW_DICE, *DECOYS)}
"""The keys of the faces in each format's picture, from the top."""


@cache
def catalogue() -> Catalogue:
    """All that may lie on the table."""
    return _catalogue_of((*_TILES[Size.STANDARD], *_TILES[Size.SMALL], *DIE_FACES, *_NEW_DICE, *DECOYS))


@cache
def tile_catalogue(size: Size) -> Catalogue:
    return _catalogue_of(_TILES[size])


@cache
def dice_catalogue() -> Catalogue:
    return _catalogue_of((*DIE_FACES, *_NEW_DICE, *DECOYS))


@cache
def cuff_catalogue() -> Catalogue:
    return _catalogue_of(CUFFS)


@cache
def stored_faces() -> dict[str, Pixels]:
    faces: dict[str, Pixels] = {}
    for kit_format, keys in ATLASES.items():
        stored = np.frombuffer(files(__package__).joinpath(f"faces-{kit_format}.png").read_bytes(), np.uint8)
        atlas = np.asarray(cv2.imdecode(stored, cv2.IMREAD_GRAYSCALE), np.uint8)
        faces |= zip(keys, np.split(atlas, len(keys)), strict=True)
    return faces


def _catalogue_of(keys: Iterable[str]) -> Catalogue:
    return Catalogue({key: stored_faces()[key] for key in keys})
