"""A printed kit, cut up to lie on the table."""

from pathlib import Path

from companion.simulation.sprites import Sprite
from printables.raster import cut_out


class Pieces:
    """The pieces of a saved kit, from its real PDF."""

    def __init__(self, folder: Path, px_per_mm: float = 5, *, grey: bool = False) -> None:
        self._pieces = [
            (piece.kind, piece.name, Sprite.printed(piece.picture, piece.size_mm, grey=grey))
            for piece in cut_out(folder, px_per_mm)
        ]

    def of_kind(self, kind: str) -> list[tuple[str, Sprite]]:
        """Names and pictures, in the order of kit.json."""
        return [(name, sprite) for its_kind, name, sprite in self._pieces if its_kind == kind]

    def get(self, kind: str, name: str) -> Sprite:
        return dict(self.of_kind(kind))[name]
