"""One picture taken with hands still on the tiles: the tiles under them, and whose way each arm leads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.media.frame import Frame, Pixels, Point
from companion.vision.hands.detection import SEARCH_SIDES_MM, Hand, find_hands, pieces_under
from companion.vision.hands.views import View, as_places, as_points
from companion.vision.imaging.overhead import Overhead
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import Face
from companion.vision.pieces.partly import find_partly_hidden
from ..rules.chase import Variant
from ..rules.rounds import RingTile
from .aiming import aim_of, tile_chances
from .faces import tile_catalogue
from .finding import Tiles
from .seating import bearing_of

_MAX_HIDDEN = 10  # with more, the ring is out of view rather than under hands
_VIEW_MARGIN_MM = 300
_SERVED_MM = 160  # one search serves the tiles within this
_TOUCHED_SCORE_DROP = 0.05  # a fingertip costs a tile about this much of its match


@dataclass(frozen=True)
class StillHand:
    index: int
    """The place in the ring of the tile that it lies on."""
    oclock: int
    """Where its arm comes from."""
    at: Point


def partly_hidden_tiles(pyramid: Pyramid, tiles: Tiles, unseen: Sequence[int]) -> list[Face]:
    """`unseen` counts the tiles that are lacking after each seen one."""
    if not 0 < sum(unseen) <= _MAX_HIDDEN:
        return []
    game = next(variant for variant in Variant if len(variant.tiles) == len(tiles.faces) + sum(unseen))
    lacking = Counter(game.tiles) - Counter(face.name for face in tiles.faces)
    found = [
        find_partly_hidden(
            pyramid,
            tiles.plane,
            place,
            tiles.size.frame_mm,
            tile_catalogue(tiles.size),
            lacking,
            mirrored=tiles.mirrored,
        )
        for after, count in enumerate(unseen)
        for place in tiles.layout.between(after, count)
    ]
    faces = [face for face in found if face]
    return [] if Counter(face.name for face in faces) - lacking else faces


def hands_on_ring(
    pixels: Pixels, tiles: Tiles, ring: Sequence[RingTile]
) -> tuple[tuple[StillHand, ...], set[int]]:
    """The hands on tiles, and the places in the ring that any arm lies over."""
    corners = np.array([place.corners for place in ring])
    least = np.median([face.score for face in tiles.faces]) - _TOUCHED_SCORE_DROP
    whole = np.array([face.at for face in tiles.faces if face.score > least])
    clear = np.linalg.norm(corners.mean(1)[:, None] - whole, axis=2).min(1) < 1
    if clear.all():
        return (), set()
    places = tiles.plane.to_table(corners.mean(1))
    box = [places.min(0) - _VIEW_MARGIN_MM, places.max(0) + _VIEW_MARGIN_MM]
    view = View.of(Frame(pixels, 0), Overhead(tiles.plane, box, (pixels.shape[1], pixels.shape[0])))
    spots, found = as_places(places), list[Hand]()
    for side in SEARCH_SIDES_MM:
        waiting = ~clear
        while waiting.any():
            near = waiting & (np.abs(spots - spots[waiting.argmax()]) < _SERVED_MM)
            found += find_hands(view, spots[near], found, side)
            waiting &= ~near
    hands, under = [], set[int]()
    for hand in found:
        under |= set(np.flatnonzero(pieces_under(hand, spots) & ~clear).tolist())
        chances = tile_chances(hand, tiles.plane, spots, tiles.size.tile_mm) * ~clear
        if chances.sum() > 0.5:
            hour = round(bearing_of(hand, (), spots).body_hour) or 12
            x, y = tiles.plane.to_picture(as_points(aim_of(hand))).round(1).tolist()
            hands.append(StillHand(int(chances.argmax()), hour, (x, y)))
    return tuple(hands), under
