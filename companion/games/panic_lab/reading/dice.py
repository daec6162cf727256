"""Finds the tops of the dice, whatever their size."""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence

import cv2
import numpy as np

from calibration.plane import Floats, Plane, fit_squares
from companion.vision.dice.cubes import die_of, tops
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import Face, match_faces, one_at_each_place
from companion.vision.pieces.matches import SURE_SCORE
from companion.vision.pieces.quads import SQUARE, clockwise
from companion.vision.pieces.search import pale_quads, search_quads
from ..kit.format import BLANK_DICE_MM, DIE_MM, die_frame_mm
from ..rules.chase import DICE
from .bystanders import off_pages
from .faces import DIE_FACES, dice_catalogue
from .finding import Tiles, corners_of

CUBES_MM = (DIE_MM, *BLANK_DICE_MM[::-1])
"""From the largest, which is the quickest to search for."""
SMALLEST_FRAME_PX = 13  # under this, a face has too few pixels to tell it from a knot in the wood
CLEAR_FRAME_PX = 16  # from here, a face is still read through a webcam's blur and at a slant
# A face of few pixels is matched by chance more easily: its side in pixels, and the score that it needs.
_SURE_SCORES = ((SMALLEST_FRAME_PX, 26), (0.86, SURE_SCORE))
# Each harder than the last: how many tiles beyond the ring, how many frames, and whether other guesses are added.
_SEARCHES = ((-0.5, 16, False), (-1.2, 16, True), (2.4, 40, True))
_HOPEFUL_SCORE = 0.6  # a frame that is a tenth of a side out still matches this well
_SHIFTED_QUADS, _SHIFT_SIDES = 8, 0.15


def find_dice(
    pyramid: Pyramid, tiles: Tiles, outlined: Sequence[Face] = (), cubes_mm: Collection[float] = CUBES_MM
) -> list[Face]:
    """The top of every die in and around the ring. It searches for `cubes_mm`, and for the sizes that it comes on."""
    plane, places = tiles.plane, tiles.layout.places
    faces = [face for face in outlined if _is_die(face) and not _lies_on(face, tiles.faces)]
    found = _in_play(pyramid, tiles, die_tops(pyramid, plane, faces))
    waiting = [
        (search, cube_mm)
        for search, cube_mm in itertools.product(_SEARCHES, readable_cubes(plane, tiles.layout.centre))
        if cube_mm in cubes_mm and (search is _SEARCHES[0] or cube_mm == DIE_MM)
    ]
    done: set[tuple[tuple[float, int, bool], float]] = set()
    while not done or {die_of(face) for face in found} != DICE.keys():
        # Dice come in sets, so the size of one that is found is searched for first.
        likely = itertools.product(_SEARCHES, [cube_of(face, plane) for face in found])
        job = next((job for job in (*likely, *waiting) if job not in done), None)
        if job is None:
            break
        done.add(job)
        (margin_tiles, most, harder), cube_mm = job
        margin = margin_tiles * tiles.size.tile_mm
        box, taken = (
            np.array([places.min(0) - margin, places.max(0) + margin]),
            corners_of([*tiles.faces, *found]),
        )
        quads = search_quads(pyramid, plane, box, die_frame_mm(cube_mm), cube_mm, most, taken)
        quads = _with_more(quads, pyramid, plane, box, taken, cube_mm) if harder else quads
        if more := die_faces(pyramid, quads):
            faces = one_at_each_place([*faces, *more])
            found = _in_play(pyramid, tiles, die_tops(pyramid, plane, faces))
    return found


def find_dice_in(
    pyramid: Pyramid, plane: Plane, box: Floats, taken: Floats, cubes_mm: Iterable[float], *, expected: bool
) -> list[Face]:
    """Dice of these sizes in a box on the table, but for any on the quadrilaterals that are `taken`.

    It looks harder if a die is `expected` there, or once it has found one.
    """
    faces: list[Face] = []
    for cube_mm in cubes_mm:
        quads = search_quads(pyramid, plane, box, die_frame_mm(cube_mm), cube_mm, 24, taken)
        if expected or die_faces(pyramid, quads):
            faces += die_faces(pyramid, _with_more(quads, pyramid, plane, box, taken, cube_mm))
    return off_pages(pyramid, die_tops(pyramid, plane, one_at_each_place(faces)))


def frame_px(plane: Plane, at: Floats, cube_mm: float) -> float:
    """The side of the frame on a die that lies at a place."""
    return float(fit_squares(plane.to_picture(at + SQUARE * die_frame_mm(cube_mm), cube_mm))[0])


def readable_cubes(plane: Plane, at: Floats, least_px: float = SMALLEST_FRAME_PX) -> list[float]:
    return [cube_mm for cube_mm in CUBES_MM if frame_px(plane, at, cube_mm) >= least_px]


def dice_in_reach(tiles: Tiles) -> str:
    """Which dice the camera can read well from where it is. Empty if it can read them all."""
    clear = readable_cubes(tiles.plane, tiles.layout.centre, CLEAR_FRAME_PX)
    if len(clear) == len(CUBES_MM):
        return ""
    return (
        f"From here the camera needs dice of {clear[-1]} mm or more."
        if clear
        else "The camera is too far for any dice."
    )


def cube_of(face: Face, plane: Plane) -> float:
    """The size of die on which this would be a top, in mm."""
    on_table_mm = float(fit_squares(plane.to_table(face.corners))[0])
    return min(
        CUBES_MM, key=lambda mm: abs(on_table_mm * (1 - mm / plane.camera_height) / die_frame_mm(mm) - 1)
    )


def die_tops(pyramid: Pyramid, plane: Plane, faces: Sequence[Face]) -> list[Face]:
    cubes_mm = {face: cube_of(face, plane) for face in faces}
    return [
        top
        for cube_mm in set(cubes_mm.values())
        for top in tops(pyramid, plane, faces, dice_catalogue(), cube_mm, die_frame_mm(cube_mm))
        if cubes_mm[top] == cube_mm
    ]


def die_faces(pyramid: Pyramid, quads: Floats) -> list[Face]:
    """A small face starts further from its frame, in sides, so those that show promise are aligned twice."""
    hopeful = [face for face in match_faces(pyramid, quads, dice_catalogue()) if face.score > _HOPEFUL_SCORE]
    faces = match_faces(pyramid, clockwise(corners_of(hopeful)), dice_catalogue()) if hopeful else []
    return [face for face in one_at_each_place([*hopeful, *faces]) if _is_die(face)]


def _in_play(pyramid: Pyramid, tiles: Tiles, dice: Sequence[Face]) -> list[Face]:
    """A die may roll out of the ring. But out there may also be a page of the kit, or a screen that shows dice."""
    ring = cv2.convexHull(np.array([tile.at for tile in tiles.faces], np.float32))
    inside = [die for die in dice if cv2.pointPolygonTest(ring, die.at, False) >= 0]
    names = {die_of(die) for die in inside}

    def is_pictured(die: Face) -> bool:
        nearest = min([*tiles.faces, *tiles.bystanders], key=lambda tile: math.dist(tile.at, die.at))
        is_odd_double = die_of(die) in names and not any(
            _is_as_large(die, each, tiles.plane) for each in inside
        )
        return is_odd_double or nearest in tiles.bystanders

    return [*inside, *off_pages(pyramid, [die for die in dice if die not in inside and not is_pictured(die)])]


def _is_as_large(die: Face, other: Face, plane: Plane) -> bool:
    return cube_of(die, plane) == cube_of(other, plane)


def _is_die(face: Face) -> bool:
    return (
        face.name in DIE_FACES
        and face.sure
        and face.side_px >= SMALLEST_FRAME_PX
        and bool(face.score >= np.interp(face.side_px, *_SURE_SCORES))
    )


def _lies_on(face: Face, tiles: Sequence[Face]) -> bool:
    return any(math.dist(face.at, tile.at) < tile.side_px / 2 for tile in tiles)


def _with_more(
    quads: Floats, pyramid: Pyramid, plane: Plane, box: Floats, taken: Floats, cube_mm: float
) -> Floats:
    """A straight edge of the art can pass for one side of the frame, and pull the search off it."""
    best = quads[:_SHIFTED_QUADS]
    edges = [_SHIFT_SIDES * (best[:, corner] - best[:, corner - 1])[:, None] for corner in range(4)]
    around = [box[0] - cube_mm, box[1] + cube_mm]
    pale = pale_quads(pyramid, plane, around, cube_mm, die_frame_mm(cube_mm), cube_mm)
    apart = np.linalg.norm(pale.mean(1)[:, None] - taken.mean(1), axis=2).min(1, initial=np.inf)
    pale = pale[apart > np.linalg.norm(pale[:, 0] - pale[:, 1], axis=1) / 2]
    return np.concatenate([quads, pale, *(best + edge for edge in edges)])
