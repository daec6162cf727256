"""A printed kit, cut up to lie on the table."""

import json
from pathlib import Path

from PIL import ImageOps

from companion.simulation.sprites import Sprite
from printables.raster import CutOut, cut_out

_BLANK_DIE = "#ece6d8"


class Pieces:
    """The pieces of a saved kit, from its real PDF."""

    def __init__(self, folder: Path, px_per_mm: float = 5, *, grey: bool = False) -> None:
        self._cube_mm = json.loads((folder / "kit.json").read_text(encoding="utf-8")).get("dice_mm")
        self._pieces = [
            (piece.kind, piece.name, Sprite.printed(piece.picture, piece.size_mm, grey=grey))
            for piece in map(self._glued, cut_out(folder, px_per_mm))
        ]

    def die_faces(self) -> list[tuple[str, Sprite]]:
        """The sides of blank dice with their stickers, if the kit was printed for those."""
        return self.of_kind("sticker" if self._cube_mm else "die-face")

    def of_kind(self, kind: str) -> list[tuple[str, Sprite]]:
        """Names and pictures, in the order of kit.json."""
        return [(name, sprite) for its_kind, name, sprite in self._pieces if its_kind == kind]

    def get(self, kind: str, name: str) -> Sprite:
        return dict(self.of_kind(kind))[name]

    def _glued(self, piece: CutOut) -> CutOut:
        if piece.kind != "sticker" or not self._cube_mm:
            return piece
        border = round(piece.picture.width * (self._cube_mm / piece.size_mm[0] - 1) / 2)
        side = ImageOps.expand(piece.picture, border, _BLANK_DIE)
        return CutOut(piece.name, piece.kind, (self._cube_mm, self._cube_mm), side)
