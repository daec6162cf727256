"""The kit's calibration sheet. People keep their sheets, so these numbers never change.

It is a ChArUco board: the markers name each corner, so the sheet may hang out of the picture,
and that is how the picture's corners get measured.
"""

from functools import cache

import cv2
import numpy as np

COLUMNS, ROWS = 7, 9
SQUARE_MM = 25.0
_MARKER_MM = 18.0
_MARKER_CELLS = 6  # four bits and a black border

BlackBox = tuple[float, float, float, float]


@cache
def board() -> cv2.aruco.CharucoBoard:
    markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    return cv2.aruco.CharucoBoard((COLUMNS, ROWS), SQUARE_MM, _MARKER_MM, markers)


def black_boxes() -> list[BlackBox]:
    """All that is inked, as x, y, width and height in millimetres from the top left."""
    boxes = [
        (column * SQUARE_MM, row * SQUARE_MM, SQUARE_MM, SQUARE_MM)
        for row in range(ROWS)
        for column in range(row % 2, COLUMNS, 2)
    ]
    cell = _MARKER_MM / _MARKER_CELLS
    for number, corners in enumerate(board().getObjPoints()):
        left, top, _ = np.asarray(corners)[0].tolist()
        rows, columns = (board().getDictionary().generateImageMarker(number, _MARKER_CELLS) == 0).nonzero()
        boxes += [(left + x * cell, top + y * cell, cell, cell) for x, y in zip(columns, rows, strict=True)]
    return boxes
