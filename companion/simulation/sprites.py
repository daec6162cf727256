"""Pictures with see-through parts, and how one is painted on a plane in front of the camera."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL.Image import Image

from calibration.plane import Floats

PixelBox = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_PAPER_WHITE, _INK_BLACK = 236, 26  # grey levels of a home print in a well exposed picture
_OVERSAMPLING = 1.25  # texels to a pixel: fewer would blur, and above two a bilinear warp aliases
_BAND_PX = 96  # a slanting arm is painted in bands, to skip the empty corners of its box


@dataclass(frozen=True, eq=False)
class Sprite:
    pixels: MatLike
    """BGRA, with the colours already multiplied by alpha."""
    size_mm: tuple[float, float]
    _shrunk: dict[tuple[int, int], MatLike] = field(default_factory=dict, repr=False)

    @classmethod
    def printed(cls, picture: Image, size_mm: tuple[float, float], *, grey: bool = False) -> "Sprite":
        """A drawing as it comes out of a home printer. Its transparent parts are cut away."""
        rgba = np.asarray(picture.convert("LA" if grey else "RGBA").convert("RGBA"))
        ink = (_PAPER_WHITE - _INK_BLACK) / 255
        colours = cv2.convertScaleAbs(cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGR), alpha=ink, beta=_INK_BLACK)
        return cls.masked(colours, rgba[..., 3], size_mm)

    @classmethod
    def masked(cls, colours: MatLike, alpha: MatLike, size_mm: tuple[float, float]) -> "Sprite":
        """From BGR and alpha, both from 0 to 255."""
        straight = np.dstack([colours, alpha]).clip(0, 255).astype(np.uint8)
        return cls(cv2.cvtColor(straight, cv2.COLOR_RGBA2mRGBA), size_mm)

    def texture(self, width_px: float, height_px: float) -> MatLike:
        """Shrunk to suit the size at which it will show, in steps so that few sizes are kept."""
        height, width = self.pixels.shape[:2]
        size = _stepped(width_px, width), _stepped(height_px, height)
        if size not in self._shrunk:
            self._shrunk[size] = cv2.resize(self.pixels, size, interpolation=cv2.INTER_AREA)
        return self._shrunk[size]


def _stepped(shown_px: float, most: int) -> int:
    return min(most, round(2 ** (math.ceil(2 * math.log2(max(shown_px, 2) * _OVERSAMPLING)) / 2)))


def texels_to_fractions(texture: MatLike) -> Floats:
    height, width = texture.shape[:2]
    return np.array([[1 / width, 0, 0.5 / width], [0, 1 / height, 0.5 / height], [0, 0, 1]])


def plane(matrix: Floats, corner: Floats, across: Floats, down: Floats) -> Floats:
    """The homography from fractions of a rectangle in space to pixels."""
    return np.asarray(matrix @ np.vstack([np.column_stack([across, down, corner]), [0, 0, 1]]))


def outline(homography: Floats, size: tuple[float, float] = (1, 1), margin: float = 0) -> Floats:
    """The corners of a rectangle, clockwise from its top left, where a homography puts them."""
    low, right, bottom = -margin, size[0] + margin, size[1] + margin
    corners = np.array([[low, low, 1], [right, low, 1], [right, bottom, 1], [low, bottom, 1]]) @ homography.T
    return np.asarray(corners[:, :2] / corners[:, 2:])


def box_around(points: Floats, canvas: MatLike, margin: float = 1) -> PixelBox | None:
    xs, ys = points.T.tolist()
    left, right = max(0, math.floor(min(xs) - margin)), min(canvas.shape[1], math.ceil(max(xs) + margin + 1))
    top, bottom = max(0, math.floor(min(ys) - margin)), min(canvas.shape[0], math.ceil(max(ys) + margin + 1))
    return (left, top, right, bottom) if left < right and top < bottom else None


def blend(canvas: MatLike, layer: MatLike) -> None:
    uncovered = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2BGR)
    cv2.add(cv2.multiply(canvas, uncovered, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), canvas)


def paint(
    canvas: MatLike, sprite: Sprite, homography: Floats, sweep: Floats | None = None, brightness: float = 1
) -> list[PixelBox]:
    """Paints a sprite whose fractions the homography takes to pixels. Returns the boxes that changed.

    `sweep` is how far it moves while the shutter is open, in fractions of itself.
    """
    corners = outline(homography)
    if box_around(corners, canvas) is None:
        return []
    texture = sprite.texture(math.dist(corners[0], corners[1]), math.dist(corners[0], corners[3]))
    homography = homography @ texels_to_fractions(texture)
    if brightness != 1:
        texture = cv2.transform(texture, np.diag([brightness, brightness, brightness, 1]))
    if sweep is not None:
        texture, (left, top) = _smeared(texture, sweep * texture.shape[1::-1])
        homography = homography @ [[1, 0, -left], [0, 1, -top], [0, 0, 1]]
    boxes = _bands(outline(homography, (texture.shape[1], texture.shape[0]), 1), canvas)
    for left, top, right, bottom in boxes:
        into_box = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ homography
        blend(
            canvas[top:bottom, left:right],
            cv2.warpPerspective(texture, into_box, (right - left, bottom - top)),
        )
    return boxes


def _smeared(texture: MatLike, sweep: Floats) -> tuple[MatLike, Floats]:
    """Motion blur by averaging with ever closer copies. Also returns where the old top left now lies."""
    corner = np.zeros(2)
    while np.abs(sweep := sweep / 2).max() >= 0.75:
        dx, dy = np.rint(sweep).astype(int).tolist()
        top, bottom, left, right = max(dy, 0), max(-dy, 0), max(dx, 0), max(-dx, 0)
        ahead = cv2.copyMakeBorder(texture, top, bottom, left, right, cv2.BORDER_CONSTANT)
        behind = cv2.copyMakeBorder(texture, bottom, top, right, left, cv2.BORDER_CONSTANT)
        texture = cv2.addWeighted(ahead, 0.5, behind, 0.5, 0)
        corner += abs(dx) / 2, abs(dy) / 2
    return texture, corner


def _bands(corners: Floats, canvas: MatLike) -> list[PixelBox]:
    box = box_around(corners, canvas)
    if box is None:
        return []
    left, top, right, bottom = box
    if bottom - top < 2 * _BAND_PX:
        return [box]
    edges = list(pairwise([*corners.tolist(), corners[0].tolist()]))
    bands = []
    for low, high in pairwise([*range(top, bottom, _BAND_PX), bottom]):
        xs = [x for (x, y), _ in edges if low <= y <= high]
        for (x0, y0), (x1, y1) in edges:
            xs += [x0 + (x1 - x0) * (y - y0) / (y1 - y0) for y in (low, high) if (y0 < y) != (y1 < y)]
        if xs and (start := max(left, int(min(xs)))) < (end := min(right, int(max(xs)) + 2)):
            bands.append((start, low, end, high))
    return bands


def cast_shadow(canvas: MatLike, shapes: list[Floats], softness_px: float, depth: float) -> list[PixelBox]:
    """Darkens convex shapes given by points in pixels, drawn small since the edge is soft anyway."""
    box = box_around(np.concatenate(shapes), canvas, 2.5 * softness_px + 1)
    if box is None:
        return []
    left, top, right, bottom = box
    step = max(1, int(softness_px))
    light = np.full(((bottom - top) // step + 1, (right - left) // step + 1), 255, np.uint8)
    for shape in shapes:
        sixteenths = np.rint(((shape - (left, top) + 0.5) / step - 0.5) * 16).astype(np.int32)
        cv2.fillConvexPoly(light, cv2.convexHull(sixteenths), round(255 * (1 - depth)), cv2.LINE_AA, 4)
    soft = cv2.resize(cv2.GaussianBlur(light, (0, 0), softness_px / step), None, fx=step, fy=step)
    shade = cv2.cvtColor(soft[: bottom - top, : right - left], cv2.COLOR_GRAY2BGR)
    cv2.multiply(canvas[top:bottom, left:right], shade, canvas[top:bottom, left:right], 1 / 255)
    return [box]
