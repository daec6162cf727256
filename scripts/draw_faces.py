"""Draws the newest format's picture of faces, which the Panic Lab reader matches against."""

from pathlib import Path

import numpy as np
from PIL import Image

from companion.games.panic_lab.kit import format
from companion.games.panic_lab.kit.art import pieces
from companion.games.panic_lab.reading import faces
from companion.vision.pieces.catalogue import face_picture
from printables.raster import render_piece


def draw_face(key: str) -> np.ndarray:
    name, _, drawing = key.partition("#")
    if name == "qr-corner":
        modules = np.pad(
            np.pad(np.pad(np.zeros((3, 3), np.uint8), 1, constant_values=255), 1), 1, constant_values=255
        )
        return face_picture(np.kron(modules, np.ones((40, 40), np.uint8)), 1 / len(modules))
    if name == "token":
        piece, margin = pieces.token(), 0.1
    elif name in faces.DIE_FACES:
        piece, margin = pieces.die_face(name), format.DIE_MARGIN_MM / format.DIE_MM
    else:
        edition = format.SMALL if drawing == format.Size.SMALL else format.NEWEST
        piece, margin = pieces.tile(name, edition), format.TILE_MARGIN_SHARE
    return face_picture(np.array(render_piece(piece, 800 / piece.width).convert("L")), margin)


if __name__ == "__main__":
    atlas = np.vstack([draw_face(key) for key in faces.ATLASES[format.KIT_FORMAT]])
    Image.fromarray(atlas).save(
        Path(faces.__file__).with_name(f"faces-{format.KIT_FORMAT}.png"), optimize=True
    )
