"""Draws the picture of faces that the Panic Lab reader matches against. Only a new kit format needs this."""

from pathlib import Path

import numpy as np
from PIL import Image

from companion.games.panic_lab.kit import format
from companion.games.panic_lab.kit.art import pieces
from companion.games.panic_lab.reading import faces
from companion.games.panic_lab.rules.chase import TILES
from companion.vision.pieces.catalogue import face_picture
from printables.raster import render_piece


def draw_atlas() -> np.ndarray:
    framed = [
        *((pieces.tile(name), format.TILE_MARGIN_MM) for name in TILES),
        *((pieces.die_face(name), format.DIE_MARGIN_MM) for name in faces.DIE_FACES),
        *((pieces.cuff(int(name)), format.CUFF_MARGIN_MM) for name in faces.CUFFS),
    ]
    return np.vstack(
        [
            face_picture(np.array(render_piece(piece, 800 / piece.width).convert("L")), margin / piece.width)
            for piece, margin in framed
        ]
    )


if __name__ == "__main__":
    Image.fromarray(draw_atlas()).save(Path(faces.__file__).with_name(faces.ATLAS), optimize=True)
