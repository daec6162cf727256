"""Faces that are in view and not in play: those on a screen that shows the table, or on a page that is not cut up."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from calibration.plane import Floats
from companion.vision.dice.cubes import die_of
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import Face, match_faces
from companion.vision.pieces.quads import clockwise
from ..kit.format import DIE_MM, TILE_MARGIN_SHARE, die_frame_mm
from ..rules.chase import Variant
from .faces import dice_catalogue

# From a frame to the next on a page, in sides of the frame. A sticker's is within 6% of a die's.
_TILE_PITCH, _DIE_PITCH = 1 / (1 - 2 * TILE_MARGIN_SHARE), DIE_MM / die_frame_mm(DIE_MM)
_IN_LINE_SIDES = 0.12  # a corner of the next face on a page is off by less, even at a slant
_NEIGHBOUR_SIDES = 2.0  # tiles that are nearer than this lie side by side
# How much the logarithm of a tile's size may change on one table: at once, and with each side of distance.
_SIZE_STEP, _SIZE_SLOPE = 0.15, 0.08  # a camera 14 tiles away at 50° gives the second
_MOST_SPARES = 2  # groups that share more tiles than one kit has of them are two kits, or one and its picture
_WHOLE_KIT = Counter(Variant.FULL.tiles)


def in_play(tiles: Sequence[Face]) -> list[Face]:
    """The tiles that can belong to one ring. Of several rings it takes the largest: a screen's is a smaller copy."""
    if not tiles:
        return []
    loose = [tile for tile, uncut in zip(tiles, _on_pages(tiles), strict=True) if not uncut]
    return max(_groups(loose), key=lambda group: sum(tile.side_px**2 for tile in group), default=[])


def off_pages(pyramid: Pyramid, dice: Sequence[Face]) -> list[Face]:
    """Leaves out each face that has another of the same die level beside it, as in a net or a row of stickers."""
    if not dice:
        return []
    quads = np.array([die.corners for die in dice])
    beside = quads[:, None] + _DIE_PITCH * _steps(quads)[:, :, None]
    found = [
        face
        for face in match_faces(pyramid, clockwise(beside.reshape(-1, 4, 2)), dice_catalogue())
        if face.sure
    ]
    return [
        die
        for die, places in zip(dice, beside, strict=True)
        if not any(die_of(face) == die_of(die) and _lies_at(face, places) for face in found)
    ]


def _lies_at(face: Face, places: Floats) -> bool:
    """Whether it has the shape of one of these quadrilaterals, in any turn, and lies on it."""
    shifts = places.mean(1) - face.at
    off = np.linalg.norm((places - shifts[:, None])[:, :, None] - face.corners, axis=3).min(2).max(1)
    return bool((np.maximum(off, np.linalg.norm(shifts, axis=1) / 2) < _IN_LINE_SIDES * face.side_px).any())


def _steps(quads: Floats) -> Floats:
    """One side's length to the right, down, left and up, as the art stands: (n, 4, 2)."""
    edges = np.roll(quads, -1, 1) - quads
    return np.asarray((edges - np.roll(edges, 2, 1)) / 2)


def _on_pages(tiles: Sequence[Face]) -> NDArray[np.bool_]:
    """A page has all its tiles the same way up, in rows and columns. No ring has a block of four like that."""
    quads, sides = np.array([tile.corners for tile in tiles]), np.array([tile.side_px for tile in tiles])
    right, down = (
        np.abs((quads + _TILE_PITCH * step[:, None])[:, None] - quads).max((2, 3))
        < _IN_LINE_SIDES * sides[:, None]
        for step in _steps(quads).swapaxes(0, 1)[:2]
    )
    on_page, joined = np.asarray(((right @ down) & (down @ right)).any(1)), right | down | right.T | down.T
    while (more := (joined @ on_page) & ~on_page).any():
        on_page |= more
    return on_page


def _groups(tiles: Sequence[Face]) -> list[list[Face]]:
    """Joins the nearest tiles first. Across a gap, it joins only what one kit on one table could show."""
    places, sides = (
        np.reshape([tile.at for tile in tiles], (-1, 2)),
        np.array([tile.side_px for tile in tiles]),
    )
    firsts, seconds = np.triu_indices(len(tiles), 1)
    apart = np.linalg.norm(places[firsts] - places[seconds], axis=1) / np.maximum(
        sides[firsts], sides[seconds]
    )
    steps = np.abs(np.log(sides[firsts] / sides[seconds]))
    side_by_side = (apart < _NEIGHBOUR_SIDES) & (steps < _SIZE_STEP)
    on_one_table = steps < _SIZE_STEP + _SIZE_SLOPE * apart
    if on_one_table.all() and _spares(tiles) <= _MOST_SPARES:
        return [list(tiles)]
    group_of = list(range(len(tiles)))
    kept_apart: list[tuple[int, int]] = []
    for pair in np.argsort(apart).tolist():
        first, second = int(firsts[pair]), int(seconds[pair])
        both = {group_of[first], group_of[second]}
        if len(both) == 1 or any({group_of[one], group_of[other]} == both for one, other in kept_apart):
            continue
        joined = [tile for tile, group in zip(tiles, group_of, strict=True) if group in both]
        if side_by_side[pair] or (on_one_table[pair] and _spares(joined) <= _MOST_SPARES):
            group_of = [min(both) if group in both else group for group in group_of]
        else:
            kept_apart.append((first, second))
    return [
        [tile for tile, its in zip(tiles, group_of, strict=True) if its == group] for group in set(group_of)
    ]


def _spares(tiles: Sequence[Face]) -> int:
    return (Counter(tile.name for tile in tiles) - _WHOLE_KIT).total()
