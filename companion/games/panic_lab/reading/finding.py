"""Finds the kit's tiles in a picture, quickly at first and then wherever something is lacking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.lens import Lens
from calibration.plane import Floats, Plane, fit_plane, square_misfits
from companion.media.frame import Pixels
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import Face, find_faces, match_faces, one_at_each_place, outline_level
from companion.vision.pieces.qr import decode_on_face
from companion.vision.pieces.search import search_quads
from ..kit.format import KIT_FORMATS, Size, tile_tag
from ..rules.chase import TILES, Variant
from .bystanders import in_play
from .faces import catalogue, tile_catalogue
from .ring import RingLayout, lay_out

MIN_TILES_FOR_PLANE = 4
_MAX_TILE_MISFIT = 0.15  # of a tile's side: a curled tile is off by less, one in a hand by more
_FEW_TILES = 10  # fewer tiles suggest a close-up, whose frames need a coarser level
_MIN_TAG_TILE_PX = 170  # a tile's side at which its tag has two pixels to a module
_TAG_BOX = (0.11, 0.44)  # where the tag lies on a face, along both axes
_TILE_OF_TAG = {str(tile_tag(tile, each)): tile for tile in TILES for each in KIT_FORMATS}


@dataclass(frozen=True)
class Tiles:
    plane: Plane
    faces: tuple[Face, ...]
    """Those in the ring, clockwise in the picture."""
    layout: RingLayout
    mirrored: bool
    size: Size
    bystanders: tuple[Face, ...] = ()
    """Tiles on a screen or an uncut page."""


def outlined_faces(pyramid: Pyramid) -> list[Face]:
    """The quick way first, and slower ones for as long as the tiles make no whole game."""
    usual = outline_level(pyramid)
    faces = find_faces(pyramid, catalogue(), usual, faint=False)
    for level in (usual, usual - 1, usual + 1):
        tiles = Counter(face.name for face in ring_tiles(faces))
        if any(tiles == Counter(variant.tiles) for variant in Variant):
            break
        if level >= 0 and (level <= usual or tiles.total() < _FEW_TILES):
            faces = one_at_each_place([*faces, *find_faces(pyramid, catalogue(), level)])
    return faces


def sure_tiles(faces: Sequence[Face]) -> list[Face]:
    return [face for face in faces if face.sure and face.name in TILES]


def ring_tiles(faces: Sequence[Face]) -> list[Face]:
    """The sure tiles, without those on a screen or an uncut page."""
    return in_play(sure_tiles(faces))


def find_tiles(pyramid: Pyramid, outlined: Sequence[Face], lens: Lens | None) -> Tiles | None:
    """The tiles, or None if too few are in view to place the table."""
    faces, seen = ring_tiles(outlined), sure_tiles(outlined)
    if len(faces) < MIN_TILES_FOR_PLANE:
        return None
    size = Size.SMALL if sum(face.drawing == Size.SMALL for face in faces) > len(faces) / 2 else Size.STANDARD
    tiles = arranged(faces, fit_plane(corners_of(faces), size.frame_mm, pyramid.size, lens), size)
    for _ in range(3):  # each find places the table better
        if tiles is None or len(tiles.faces) >= len(Variant.FULL.tiles):
            break
        seen = one_at_each_place([*seen, *_search_for_more(pyramid, tiles, seen)])
        if (more := in_play(seen)) == faces:
            break
        faces = more
        if len(faces) < MIN_TILES_FOR_PLANE:
            return None
        tiles = arranged(faces, fit_plane(corners_of(faces), size.frame_mm, pyramid.size, lens), size)
    return tiles and replace(
        tiles,
        faces=tuple(_checked_by_tag(pyramid, face) for face in tiles.faces),
        bystanders=tuple(face for face in seen if face not in faces),
    )


def tiles_in_place(pixels: Pixels, places: Mapping[int, Floats], size: Size) -> dict[int, Face]:
    """The tile that lies on or just beside each of some outlines, wherever one does."""
    if not places:
        return {}
    quads = np.array(list(places.values()))
    side_px = float(np.linalg.norm(quads[:, 0] - quads[:, 1], axis=1).max())
    faces = match_faces(Pyramid.around(pixels, quads.reshape(-1, 2), side_px), quads, tile_catalogue(size))
    return {
        index: face
        for face in sure_tiles(faces)
        for index, quad in places.items()
        if np.linalg.norm(quad.mean(0) - face.at) < face.side_px / 2
    }


def corners_of(faces: Sequence[Face]) -> Floats:
    return np.array([face.corners for face in faces])


def arranged(faces: Sequence[Face], plane: Plane, size: Size) -> Tiles | None:
    level = plane.to_table(corners_of(faces))
    misfit = square_misfits(level, size.frame_mm)
    mirrored = sum(face.mirrored for face in faces) > len(faces) / 2
    lying = [i for i, face in enumerate(faces) if misfit[i] < _MAX_TILE_MISFIT and face.mirrored == mirrored]
    if len(lying) < MIN_TILES_FOR_PLANE:
        return None
    layout = lay_out(level[lying].mean(1), size.tile_mm)
    return Tiles(plane, tuple(faces[lying[index]] for index in layout.order), layout, mirrored, size)


def _search_for_more(pyramid: Pyramid, tiles: Tiles, known: Sequence[Face]) -> list[Face]:
    places, lacking = tiles.layout.places, len(Variant.FULL.tiles) - len(tiles.faces)
    margin = tiles.size.tile_mm * min(0.5 + lacking / 3, 5)
    box = [places.min(0) - margin, places.max(0) + margin]
    quads = search_quads(
        pyramid, tiles.plane, box, tiles.size.frame_mm, most=10 + 3 * lacking, taken=corners_of(known)
    )
    return sure_tiles(match_faces(pyramid, quads, tile_catalogue(tiles.size)))


def _checked_by_tag(pyramid: Pyramid, face: Face) -> Face:
    """A decoded tag outranks a match."""
    if face.side_px < _MIN_TAG_TILE_PX:
        return face
    return replace(face, name=_TILE_OF_TAG.get(decode_on_face(pyramid, face, *_TAG_BOX) or "", face.name))
