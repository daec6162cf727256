"""A camera's lens: how it bends straight lines, and the file that keeps it."""

import json
import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.errors import CalibrationError

LENS_FORMAT = 1

Points = NDArray[np.float64]
Size = tuple[int, int]

_MAX_FILE_BYTES = 100_000
_MAX_SIDE_PX = 65_535
_SAME_SHAPE = 0.005  # of the aspect ratio: 854×480 passes for 16:9
_WIDEST_RAY = 4.0  # the tangent of 76°, more than any lens sees that is not a fisheye
_RAY_STEPS = 4000


@dataclass(frozen=True)
class Lens:
    """A pinhole with square pixels and radial distortion. Undistorting keeps its centre and focal length."""

    size: Size
    """Width and height of the pictures that it holds for."""
    focal_px: float
    centre: tuple[float, float]
    radial: tuple[float, float]
    """k1 and k2, as in OpenCV. A ray at tangent r from the axis lands at r · (1 + k1 r² + k2 r⁴)."""

    @classmethod
    def load(cls, path: Path) -> "Lens":
        fields = _read_fields(path)
        try:
            width, height = _pair(fields, "size")
            if not all(side.is_integer() and 1 <= side <= _MAX_SIDE_PX for side in (width, height)):
                raise ValueError("size is not a picture's width and height")
            size, focal_px = (int(width), int(height)), _number(fields.get("focal_px"), "focal_px")
            lens = cls(size, focal_px, _pair(fields, "centre"), _pair(fields, "radial"))
            if not lens.is_sound:
                raise ValueError("its numbers describe no real lens")
        except ValueError as error:
            raise _damaged(path, str(error)) from None
        return lens

    def save(self, path: Path) -> None:
        fields = {"size": self.size, "focal_px": self.focal_px, "centre": self.centre, "radial": self.radial}
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.parent / f"{path.name}.part"  # a full disk must not cost the lens that was there
        try:
            draft.write_text(json.dumps({"format": LENS_FORMAT, **fields}) + "\n", encoding="utf-8")
            draft.replace(path)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise CalibrationError(f"{path} cannot be saved: {error.strerror}.") from None

    @property
    def is_sound(self) -> bool:
        """Whether each pixel, out to the picture's corners, comes from exactly one ray."""
        (width, height), (x, y) = self.size, self.centre
        if not (0 < x < width and 0 < y < height and self.focal_px > 0):
            return False
        return bool(self._radii[1][-1] >= math.hypot(max(x, width - x), max(y, height - y)))

    def fitted_to(self, size: Size) -> "Lens":
        """The same lens for pictures of the same view that are scaled, or turned on their side."""
        width, height = self.size
        if size == self.size:
            return self
        if (size[0] > size[1]) != (width > height) and _same_shape(size, (height, width)):
            # Which way the camera was turned is not known, so the middle is the best guess at the centre.
            return replace(self, size=(height, width), centre=((height - 1) / 2, (width - 1) / 2)).fitted_to(
                size
            )
        if not _same_shape(size, self.size):
            raise CalibrationError(
                f"The lens was measured on {width}×{height} pictures and does not fit {size[0]}×{size[1]}. "
                "Calibrate at this size, or do without the lens."
            )
        scale = size[0] / width
        x, y = ((place + 0.5) * scale - 0.5 for place in self.centre)
        return Lens(size, self.focal_px * scale, (x, y), self.radial)

    def undistort_points(self, points: ArrayLike) -> Points:
        """Where a perfect lens would show these pixels. Any shape whose last axis is x, y."""
        ideal, seen = self._radii
        return self._move(points, seen, ideal)

    def distort_points(self, points: ArrayLike) -> Points:
        """Where this lens shows points of the undistorted picture."""
        return self._move(points, *self._radii)

    def undistort(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """The picture with straight lines, at the same size. A wide lens loses its rim."""
        if pixels.shape[1::-1] != self.size:
            return self.fitted_to((pixels.shape[1], pixels.shape[0])).undistort(pixels)
        straight = cv2.remap(pixels, *self._maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return cast(NDArray[np.uint8], straight)

    @property
    def matrix(self) -> Points:
        """The camera matrix, as OpenCV takes it."""
        return np.array([[self.focal_px, 0, self.centre[0]], [0, self.focal_px, self.centre[1]], [0, 0, 1]])

    @cached_property
    def _maps(self) -> tuple[cv2.typing.MatLike, cv2.typing.MatLike]:
        bend = np.array([*self.radial, 0, 0])
        return cv2.initUndistortRectifyMap(self.matrix, bend, np.eye(3), self.matrix, self.size, cv2.CV_16SC2)

    @cached_property
    def _radii(self) -> tuple[Points, Points]:
        """Ideal and seen distances from the centre, for as far as both grow.

        A table, since cv2.undistortPoints stops after five steps and is pixels out in a wide lens's corners.
        """
        ideal = np.linspace(0, _WIDEST_RAY, _RAY_STEPS + 1)[1:]
        seen = ideal * (1 + self.radial[0] * ideal**2 + self.radial[1] * ideal**4)
        end = max(1, int(np.logical_and.accumulate(np.diff(seen, prepend=0) > 0).sum()))
        return ideal[:end] * self.focal_px, seen[:end] * self.focal_px

    def _move(self, points: ArrayLike, before: Points, after: Points) -> Points:
        offsets = np.asarray(points, np.float64) - self.centre
        radii = np.linalg.norm(offsets, axis=-1, keepdims=True)
        return cast(Points, offsets * np.interp(radii, before, after / before) + self.centre)


def _same_shape(one: Size, other: Size) -> bool:
    return math.isclose(one[0] * other[1], one[1] * other[0], rel_tol=_SAME_SHAPE)


def _damaged(path: Path, fault: str) -> CalibrationError:
    return CalibrationError(
        f"The lens file {path} is damaged: {fault}. Run `companion calibrate` again, or pass `--lens none`."
    )


def _read_fields(path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_FILE_BYTES)
    except OSError as error:
        raise CalibrationError(f"The lens file {path} cannot be opened: {error.strerror}.") from None
    if not content.strip(b"\0 \r\n"):  # a power cut leaves zeros
        raise _damaged(path, "it is empty")
    try:
        fields = json.loads(content)  # from bytes, it finds the encoding and any BOM
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith("{"):
            raise _damaged(path, _fault_in_words(error)) from None
        fields = None
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or type(fields.get("format")) is not int or fields["format"] < 1:
        if b"focal_px" in content:
            raise _damaged(path, "part of it cannot be read")
        raise CalibrationError(f"{path} is not a lens file. `companion calibrate` makes one.")
    if fields["format"] > LENS_FORMAT:
        raise CalibrationError(f"{path} comes from a newer companion. Update this one, or calibrate again.")
    return fields


def _fault_in_words(error: json.JSONDecodeError) -> str:
    """The parser's own words name what it expected next, which is seldom what is wrong."""
    if "}" not in error.doc:
        return "it is cut short"
    if comma := re.search(r",\s*[,}\]]", error.doc):
        return f"line {len(error.doc[: comma.start() + 1].splitlines())} has a stray comma"
    return f"line {error.lineno} cannot be read"


def _number(value: object, name: str) -> float:
    if value is None:
        raise ValueError(f"{name} is missing")
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e9:
        raise ValueError(f"{name} is not a number of a likely size")
    return float(value)


def _pair(fields: dict[str, object], name: str) -> tuple[float, float]:
    values = fields.get(name)
    if not isinstance(values, list) or len(values) != 2:
        raise ValueError(f"{name} is not two numbers")
    return _number(values[0], name), _number(values[1], name)
