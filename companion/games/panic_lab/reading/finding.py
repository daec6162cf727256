"""Finds the kit's tiles and dice in a picture, quickly at first and then wherever something is lacking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.lens import Lens
from calibration.plane import Floats, Plane, fit_plane, square_misfits
from companion.media.frame import Pixels
from companion.vision.dice.cubes import die_of, tops
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import Face, find_faces, match_faces, one_at_each_place, outline_level
from companion.vision.pieces.qr import decode_on_face
from companion.vision.pieces.search import pale_quads, search_quads
from ..kit.format import DIE_MM, TILE_MM, tile_tag
from ..rules.chase import DICE, TILES, Variant
from .faces import DIE_FACES, DIE_FRAME_MM, TILE_FRAME_MM, catalogue
from .ring import RingLayout, lay_out

MIN_TILES_FOR_PLANE = 4
_MAX_TILE_MISFIT = 0.15  # of a tile's side: a curled tile is off by less, one in a hand by more
_FEW_TILES = 10  # fewer tiles suggest a close-up, whose frames need a coarser level
_DICE_MARGIN_MM = 150  # how far outside the ring a die is looked for
# Each harder than the last: how far beyond the ring, how many frames, and whether other guesses are added.
_DICE_SEARCHES = ((-TILE_MM / 2, 16, False), (-1.2 * TILE_MM, 16, True), (_DICE_MARGIN_MM, 40, True))
_SHIFTED_QUADS, _SHIFT_SIDES = 8, 0.15
_MIN_TAG_TILE_PX = 170  # a tile's side at which its tag has two pixels to a module
_TAG_BOX = (0.11, 0.43)  # where the tag lies on a face, along both axes
_TILE_OF_TAG = {str(tile_tag(tile)): tile for tile in TILES}


@dataclass(frozen=True)
class Tiles:
    plane: Plane
    faces: tuple[Face, ...]
    """Those in the ring, clockwise in the picture."""
    layout: RingLayout
    mirrored: bool


def outlined_faces(pyramid: Pyramid) -> list[Face]:
    """The quick way first, and slower ones for as long as the tiles make no whole game."""
    usual = outline_level(pyramid)
    faces = find_faces(pyramid, catalogue(), usual, faint=False)
    for level in (usual, usual - 1, usual + 1):
        tiles = Counter(face.name for face in sure_tiles(faces))
        if any(tiles == Counter(variant.tiles) for variant in Variant):
            break
        if level >= 0 and (level <= usual or tiles.total() < _FEW_TILES):
            faces = one_at_each_place([*faces, *find_faces(pyramid, catalogue(), level)])
    return faces


def sure_tiles(faces: Sequence[Face]) -> list[Face]:
    return [face for face in faces if face.sure and face.name in TILES]


def find_tiles(pyramid: Pyramid, outlined: Sequence[Face], lens: Lens | None) -> Tiles | None:
    """The tiles, or None if too few are in view to place the table."""
    faces = sure_tiles(outlined)
    if len(faces) < MIN_TILES_FOR_PLANE:
        return None
    tiles = arranged(faces, fit_plane(_corners(faces), TILE_FRAME_MM, pyramid.size, lens))
    for _ in range(3):  # each find places the table better
        if tiles is None or len(tiles.faces) >= len(Variant.FULL.tiles):
            break
        more = one_at_each_place([*faces, *_search_for_more(pyramid, tiles, faces)])
        if len(more) == len(faces):
            break
        faces = more
        tiles = arranged(faces, fit_plane(_corners(faces), TILE_FRAME_MM, pyramid.size, lens))
    return tiles and replace(tiles, faces=tuple(_checked_by_tag(pyramid, face) for face in tiles.faces))


def tiles_in_place(pixels: Pixels, places: Mapping[int, Floats]) -> dict[int, Face]:
    """The tile that lies on or just beside each of some outlines, wherever one does."""
    if not places:
        return {}
    quads = np.array(list(places.values()))
    side_px = float(np.linalg.norm(quads[:, 0] - quads[:, 1], axis=1).max())
    faces = match_faces(Pyramid.around(pixels, quads.reshape(-1, 2), side_px), quads, catalogue())
    return {
        index: face
        for face in sure_tiles(faces)
        for index, quad in places.items()
        if np.linalg.norm(quad.mean(0) - face.at) < face.side_px / 2
    }


def find_dice(pyramid: Pyramid, tiles: Tiles, outlined: Sequence[Face] = ()) -> list[Face]:
    """The top of every die in and around the ring."""
    plane, places = tiles.plane, tiles.layout.places
    faces = [face for face in outlined if face.name in DIE_FACES and face.sure]
    found = die_tops(pyramid, plane, faces)
    for margin, most, harder in _DICE_SEARCHES:
        box = np.array([places.min(0) - margin, places.max(0) + margin])
        taken = _corners([*tiles.faces, *found])
        quads = search_quads(pyramid, plane, box, DIE_FRAME_MM, DIE_MM, most, taken)
        quads = _with_more(quads, pyramid, plane, box, taken) if harder else quads
        faces = one_at_each_place([*faces, *die_faces(pyramid, quads)])
        found = die_tops(pyramid, plane, faces)
        if {die_of(face) for face in found} == DICE.keys():
            break
    return found


def find_dice_in(pyramid: Pyramid, plane: Plane, box: Floats, taken: Floats, *, expected: bool) -> list[Face]:
    """The dice in a box on the table, but for any on the quadrilaterals that are `taken`.

    It looks harder if a die is `expected` there, or once it has found one.
    """
    quads = search_quads(pyramid, plane, box, DIE_FRAME_MM, DIE_MM, 24, taken)
    faces = [] if expected else die_faces(pyramid, quads)
    if expected or faces:
        faces = die_faces(pyramid, _with_more(quads, pyramid, plane, box, taken))
    return die_tops(pyramid, plane, faces)


def die_tops(pyramid: Pyramid, plane: Plane, faces: Sequence[Face]) -> list[Face]:
    return tops(pyramid, plane, faces, catalogue(), DIE_MM, DIE_FRAME_MM)


def die_faces(pyramid: Pyramid, quads: Floats) -> list[Face]:
    return [face for face in match_faces(pyramid, quads, catalogue()) if face.name in DIE_FACES and face.sure]


def _with_more(quads: Floats, pyramid: Pyramid, plane: Plane, box: Floats, taken: Floats) -> Floats:
    """The dark panel behind a white arrow can pass for one side of the frame, and pull the search off it."""
    best = quads[:_SHIFTED_QUADS]
    edges = [_SHIFT_SIDES * (best[:, corner] - best[:, corner - 1])[:, None] for corner in range(4)]
    pale = pale_quads(pyramid, plane, [box[0] - DIE_MM, box[1] + DIE_MM], DIE_MM, DIE_FRAME_MM, DIE_MM)
    apart = np.linalg.norm(pale.mean(1)[:, None] - taken.mean(1), axis=2).min(1, initial=np.inf)
    pale = pale[apart > np.linalg.norm(pale[:, 0] - pale[:, 1], axis=1) / 2]
    return np.concatenate([quads, pale, *(best + edge for edge in edges)])


def _corners(faces: Sequence[Face]) -> Floats:
    return np.array([face.corners for face in faces])


def arranged(faces: Sequence[Face], plane: Plane) -> Tiles | None:
    level = plane.to_table(_corners(faces))
    misfit = square_misfits(level, TILE_FRAME_MM)
    mirrored = sum(face.mirrored for face in faces) > len(faces) / 2
    lying = [i for i, face in enumerate(faces) if misfit[i] < _MAX_TILE_MISFIT and face.mirrored == mirrored]
    if len(lying) < MIN_TILES_FOR_PLANE:
        return None
    layout = lay_out(level[lying].mean(1))
    return Tiles(plane, tuple(faces[lying[index]] for index in layout.order), layout, mirrored)


def _search_for_more(pyramid: Pyramid, tiles: Tiles, known: Sequence[Face]) -> list[Face]:
    places, lacking = tiles.layout.places, len(Variant.FULL.tiles) - len(tiles.faces)
    margin = TILE_MM * min(0.5 + lacking / 3, 5)
    box = [places.min(0) - margin, places.max(0) + margin]
    quads = search_quads(
        pyramid, tiles.plane, box, TILE_FRAME_MM, most=10 + 3 * lacking, taken=_corners(known)
    )
    return sure_tiles(match_faces(pyramid, quads, catalogue()))


def _checked_by_tag(pyramid: Pyramid, face: Face) -> Face:
    """A decoded tag outranks a match."""
    if face.side_px < _MIN_TAG_TILE_PX:
        return face
    return replace(face, name=_TILE_OF_TAG.get(decode_on_face(pyramid, face, *_TAG_BOX) or "", face.name))
