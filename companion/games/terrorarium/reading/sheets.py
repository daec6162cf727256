"""Where each of the board's sheets lies. They are taped by hand, so each is placed by its own corner tags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.lens import Lens
from calibration.plane import Floats, Plane, fit_plane
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.imaging.steadying import mapped
from companion.vision.pieces.catalogue import Catalogue
from companion.vision.pieces.faces import Face, match_faces
from companion.vision.pieces.quads import SQUARE, clockwise
from ..kit.format import CORNER_MM, SHEETS, WHOLE_BOARD, corner_at, sheet_at
from ..rules.board import BOARD, Box
from .faces import CORNER_FRAME_MM

_TAGS = {
    f"corner:{sheet}:{corner}": np.add(corner_at(sheet, corner), CORNER_MM / 2) + SQUARE * CORNER_FRAME_MM
    for sheet in SHEETS
    for corner in range(4)
}
"""Each tag's frame on the board."""

_MIN_TAGS = 3
_MAX_SLIDE_MM = 40  # a tag further than this from its place on the whole board is not part of that board
_TAG_SPAN_MM = BOARD.sheet_mm[0] - CORNER_MM


@dataclass(frozen=True)
class Sheets:
    plane: Plane
    mirrored: bool
    tags: tuple[Face, ...]
    whole: Floats
    """The homography from the board to the table, as if no sheet had slid."""
    placed: Mapping[int, Floats]
    """The same for each sheet that shows a tag. Any other number, such as 0, stands for the whole board."""

    def to_picture(self, sheet: int, points: ArrayLike) -> Floats:
        return self.plane.to_picture(self.to_table(sheet, points))

    def to_table(self, sheet: int, points: ArrayLike) -> Floats:
        return mapped(self.placed.get(sheet, self.whole), points)

    def to_board(self, sheet: int, pixels: ArrayLike) -> Floats:
        return mapped(np.linalg.inv(self.placed.get(sheet, self.whole)), self.plane.to_table(pixels))

    def outline(self, box: Box) -> Floats:
        """The corners of a part of the board, in pixels."""
        sheet = 0 if box == WHOLE_BOARD else sheet_at(box[:2])
        return self.to_picture(sheet, np.add(box[:2], (SQUARE + 0.5) * box[2:]))

    @property
    def px_per_mm(self) -> float:
        return self.plane.focal / self.plane.camera_height


def find_sheets(
    pyramid: Pyramid, faces: Sequence[Face], catalogue: Catalogue, lens: Lens | None
) -> Sheets | None:
    """None if too few tags are in view to place the board. `faces` come best first."""
    sheets = _place(_tags(faces), pyramid.size, lens)
    for _ in range(2):  # each tag that is found places its sheet better
        if sheets is None or len(sheets.tags) == len(_TAGS):
            break
        lacking = _TAGS.keys() - {tag.name for tag in sheets.tags}
        expected = np.array([sheets.to_picture(_sheet_of(name), _TAGS[name]) for name in sorted(lacking)])
        more = _tags([*sheets.tags, *match_faces(pyramid, clockwise(expected), catalogue)])
        if len(more) == len(sheets.tags):
            break
        sheets = _place(more, pyramid.size, lens)
    return sheets


def _sheet_of(tag: str) -> int:
    return int(tag.split(":")[1])


def _tags(faces: Sequence[Face]) -> list[Face]:
    return list({face.name: face for face in reversed(faces) if face.sure and face.name in _TAGS}.values())


def _place(tags: Sequence[Face], size: tuple[int, int], lens: Lens | None) -> Sheets | None:
    mirrored = sum(tag.mirrored for tag in tags) > len(tags) / 2
    tags = _on_one_board([tag for tag in tags if tag.mirrored == mirrored])
    if len(tags) < _MIN_TAGS:
        return None
    by_sheet = {sheet: [tag for tag in tags if _sheet_of(tag.name) == sheet] for sheet in SHEETS}
    squares = [square for own in by_sheet.values() if len(own) == 4 for square in _large_squares(own)]
    if len(squares) > 2:
        plane = fit_plane(np.array(squares), _TAG_SPAN_MM, size, lens)
    else:
        plane = fit_plane(np.array([tag.corners for tag in tags]), CORNER_FRAME_MM, size, lens)
    whole = _similarity(_on_board(tags), plane.to_table(_in_picture(tags)), mirrored)
    placed = {sheet: _place_sheet(own, plane, whole, mirrored) for sheet, own in by_sheet.items() if own}
    return Sheets(plane, mirrored, tuple(tags), whole, placed)


def _on_one_board(tags: Sequence[Face]) -> list[Face]:
    """Without those of a spare sheet that lies beside it."""
    if len(tags) < _MIN_TAGS:
        return []
    _, fitting = cv2.findHomography(_in_picture(tags), _on_board(tags), cv2.RANSAC, _MAX_SLIDE_MM)
    return [tag for tag, fits in zip(tags, np.reshape(fitting, (-1, 4)), strict=True) if fits.all()]


def _large_squares(tags: Sequence[Face]) -> list[Floats]:
    """A sheet is stiff, so squares between its tags tell the table's plane far better than the tags do."""
    to_picture = cv2.findHomography(_on_board(tags), _in_picture(tags))[0]
    top, bottom = (_TAGS[f"corner:{_sheet_of(tags[0].name)}:{corner}"].mean(0) for corner in (0, 2))
    centres = (top + _TAG_SPAN_MM / 2, bottom - _TAG_SPAN_MM / 2)
    return [mapped(to_picture, centre + SQUARE * _TAG_SPAN_MM) for centre in centres]


def _place_sheet(tags: Sequence[Face], plane: Plane, whole: Floats, mirrored: bool) -> Floats:
    printed, seen = _on_board(tags), plane.to_table(_in_picture(tags))
    if len(tags) == 4:
        return np.asarray(cv2.findHomography(printed, seen)[0], np.float64)
    if len(tags) == 3:
        affine = np.linalg.lstsq(np.column_stack([printed, np.ones(len(printed))]), seen)[0]
        return np.vstack([affine.T, (0, 0, 1)])
    if len(tags) == 2:
        return _similarity(printed, seen, mirrored)
    x, y = (seen - mapped(whole, printed)).mean(0)  # one small tag cannot tell the turn of a whole sheet
    return np.asarray(np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) @ whole)


def _on_board(tags: Sequence[Face]) -> Floats:
    return np.concatenate([_TAGS[tag.name] for tag in tags])


def _in_picture(tags: Sequence[Face]) -> Floats:
    return np.concatenate([tag.corners for tag in tags])


def _similarity(source: Floats, target: Floats, mirrored: bool) -> Floats:
    flip = -1 if mirrored else 1
    turn, shift = np.polyfit(source @ (1, flip * 1j), target @ (1, 1j), 1)
    return np.array(
        [[turn.real, -flip * turn.imag, shift.real], [turn.imag, flip * turn.real, shift.imag], [0, 0, 1]]
    )
