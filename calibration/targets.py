"""Finding a calibration target's corners in a picture."""

import re
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration import sheet
from calibration.errors import CalibrationError
from calibration.lens import Size

Grey = NDArray[np.uint8]
Corners = NDArray[np.float32]

_SEARCH_SIDE_PX = 1600  # larger pictures are searched at this size, and refined at their own
_MIN_SHEET_CORNERS = 12  # more than one row or column has, so they never lie on a line
_REFINE_UNTIL = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 40, 0.001)


@dataclass(frozen=True)
class TargetView:
    """One picture's sight of a target."""

    size: Size
    on_target: Corners
    """N × 3, in millimetres."""
    in_picture: Corners
    """N × 2, in pixels."""


@dataclass(frozen=True)
class KitSheet:
    def __str__(self) -> str:
        return "the kit's calibration sheet"

    def find(self, pixels: NDArray[np.uint8]) -> TargetView | None:
        grey, small = _greys(pixels)
        detector = cv2.aruco.CharucoDetector(sheet.board())
        for mirrored in (False, True):
            corners, numbers, _, _ = detector.detectBoard(cv2.flip(small, 1) if mirrored else small)
            if numbers is None or len(numbers) < _MIN_SHEET_CORNERS:
                continue
            found = np.array(corners, np.float32).reshape(-1, 2)
            if mirrored:
                found[:, 0] = small.shape[1] - 1 - found[:, 0]
            on_target = np.array(sheet.board().getChessboardCorners(), np.float32)[
                numbers.ravel().astype(int)
            ]
            return _refined(grey, small, on_target, found, reach=0.14)  # the gap beside each marker
        return None


@dataclass(frozen=True)
class Chessboard:
    columns: int
    rows: int
    """Both count inner corners, where four squares meet."""
    square_mm: float = 25.0

    @classmethod
    def parse(cls, typed: str, square_mm: float = 25.0) -> "Chessboard":
        found = re.fullmatch(r"\s*([0-9]{1,2})\s*[xX×*,]\s*([0-9]{1,2})\s*", typed)
        if not found or min(int(found[1]), int(found[2])) < 3:
            raise CalibrationError(f"{typed!r} is not a count of inner corners from 3 to 99, such as 9x6.")
        if not 1 <= square_mm <= 1000:
            raise CalibrationError(f"A square of {square_mm} mm is not between 1 and 1000 mm.")
        return cls(int(found[1]), int(found[2]), square_mm)

    def __str__(self) -> str:
        return f"a chessboard of {self.columns}×{self.rows} inner corners"

    def find(self, pixels: NDArray[np.uint8]) -> TargetView | None:
        grey, small = _greys(pixels)
        # OpenCV raises on a picture that is too small to hold it.
        if min(small.shape) < 8 * min(self.columns, self.rows):
            return None
        flags = cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_NORMALIZE_IMAGE | cv2.CALIB_CB_FAST_CHECK
        is_found, corners = cv2.findChessboardCorners(small, (self.columns, self.rows), flags=flags)
        if not is_found:
            return None
        grid = [(x, y, 0) for y in range(self.rows) for x in range(self.columns)]
        on_target = np.array(grid, np.float32) * np.float32(self.square_mm)
        return _refined(grey, small, on_target, np.array(corners, np.float32).reshape(-1, 2), reach=0.3)


Target = KitSheet | Chessboard


def _greys(pixels: NDArray[np.uint8]) -> tuple[Grey, Grey]:
    grey = cast(Grey, cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)) if pixels.ndim == 3 else pixels
    scale = _SEARCH_SIDE_PX / max(grey.shape)
    if scale >= 1:
        return grey, grey
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    return grey, cast(Grey, cv2.resize(grey, size, interpolation=cv2.INTER_AREA))


def _refined(grey: Grey, small: Grey, on_target: Corners, found: Corners, reach: float) -> TargetView:
    """Settles each corner in the full picture, looking `reach` of a square around it."""
    corners = ((found + 0.5) * np.divide(grey.shape, small.shape)[::-1] - 0.5).astype(np.float32)
    corners = np.clip(corners, 0, np.array(grey.shape[::-1], np.float32) - 1)
    gaps = np.linalg.norm(corners[:, None] - corners, axis=2)
    window = max(2, round(reach * float(np.sort(gaps)[:, 1].min())))
    settled = cv2.cornerSubPix(grey, corners, (window, window), (-1, -1), _REFINE_UNTIL)
    return TargetView((grey.shape[1], grey.shape[0]), on_target, np.array(settled, np.float32).reshape(-1, 2))
