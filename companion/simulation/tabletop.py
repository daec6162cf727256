"""Table tops, and the flat things that lie on them."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from calibration.plane import Floats
from companion.media.frame import Point
from companion.simulation import sprites
from companion.simulation.camera import Camera, Light
from companion.simulation.sprites import PixelBox, Sprite

Paint = tuple[int, int, int]
"""Blue, green, red."""

_TOP_MM = 1000  # a made-up top's side, at a pixel to the millimetre; it repeats mirrored
_PLANK_MM = 143


@dataclass(frozen=True, eq=False)
class Top:
    pixels: MatLike
    """Any BGR picture. It is centred on the table, and repeats mirrored."""
    px_per_mm: float = 1.0


def mottle(
    rng: np.random.Generator, size: tuple[int, int], grain: tuple[float, float]
) -> NDArray[np.float32]:
    """Smooth noise of about unit strength, whose blotches are `grain` pixels wide and high."""
    coarse = rng.standard_normal((int(size[1] / grain[1]) + 2, int(size[0] / grain[0]) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), np.float32)


def _top_mottle(rng: np.random.Generator, width: float, height: float) -> NDArray[np.float32]:
    return mottle(rng, (_TOP_MM, _TOP_MM), (width, height))


def _dyed(colour: Paint, shade: MatLike) -> Top:
    return Top(cv2.merge([cv2.convertScaleAbs(shade, alpha=level) for level in colour]))


@lru_cache(maxsize=8)
def wood(colour: Paint = (92, 136, 182), seed: int = 0) -> Top:
    rng = np.random.default_rng(seed)
    rows = np.arange(_TOP_MM, dtype=np.float32)[:, None]
    planks = rng.standard_normal(_TOP_MM // _PLANK_MM + 1, np.float32)[rows.astype(int) // _PLANK_MM]
    rings = np.sin(rows / 2.6 + 4 * _top_mottle(rng, 420, 45) + 9 * planks)
    fibres = _top_mottle(rng, 45, 1.6) + _top_mottle(rng, 300, 14)
    return _dyed(colour, 1 + 0.045 * (planks + rings) + 0.03 * fibres - 0.25 * (rows % _PLANK_MM == 0))


@lru_cache(maxsize=8)
def cloth(colour: Paint = (84, 112, 58), check_mm: int = 0, seed: int = 0) -> Top:
    """Woven and a little creased. With `check_mm` it is gingham."""
    rng = np.random.default_rng(seed)
    weave = _top_mottle(rng, 9, 1.3) + _top_mottle(rng, 1.3, 9)
    shade = 1 + 0.03 * weave + 0.03 * _top_mottle(rng, 90, 220)
    if check_mm:
        stripes = 0.3 * (np.arange(_TOP_MM) // check_mm % 2).astype(np.float32)
        shade = shade * (1.3 - stripes - stripes[:, None])
    return _dyed(colour, shade)


@lru_cache(maxsize=8)
def plain(colour: Paint = (215, 218, 220)) -> Top:
    return Top(np.full((2, 2, 3), colour, np.uint8))


@dataclass(frozen=True)
class Flat:
    """A tile, a card or a sheet."""

    sprite: Sprite
    at: Point
    """Its centre."""
    turn: float = 0.0
    """Degrees clockwise."""
    height: float = 0.0
    """Above 0 it is held up, over any hand."""

    @property
    def corners(self) -> Floats:
        """Rows of x, y, z, clockwise from the sprite's top left."""
        width, height = self.sprite.size_mm
        spin = cmath.rect(0.5, math.radians(self.turn))
        offsets = np.array(
            [-width - height * 1j, width - height * 1j, width + height * 1j, height * 1j - width]
        )
        places = complex(*self.at) + spin * offsets
        return np.column_stack([places.real, places.imag, np.full(4, self.height)])

    def paint(self, canvas: MatLike, camera: Camera, _light: Light) -> list[PixelBox]:
        first, second, _, last = self.corners
        matrix = camera.matrix_near((*self.at, self.height))
        return sprites.paint(canvas, self.sprite, sprites.plane(matrix, first, second - first, last - first))


def paint_table(camera: Camera, top: Top, flats: Sequence[Flat]) -> MatLike:
    table_map = camera.table_map()
    height, width = top.pixels.shape[:2]
    to_texels = np.array([[top.px_per_mm, 0, width / 2], [0, top.px_per_mm, height / 2]])
    canvas = _sampled(top.pixels, cv2.transform(table_map, to_texels), cv2.BORDER_REFLECT)
    for flat in flats:
        _paint_flat(canvas, flat, camera, table_map)
    return canvas


def _paint_flat(canvas: MatLike, flat: Flat, camera: Camera, table_map: NDArray[np.float32]) -> None:
    """Pixel by pixel from the table, since a lens bends the edges of a large sheet."""
    corners = flat.corners
    shown = camera.project(np.vstack([corners, (corners + np.roll(corners, 1, axis=0)) / 2]))
    box = sprites.box_around(shown, canvas, 2)
    if box is None:
        return
    left, top, right, bottom = box
    texture = flat.sprite.texture(math.dist(shown[0], shown[1]), math.dist(shown[0], shown[3]))
    first, second, _, last = corners[:, :2]
    to_table = np.vstack([np.column_stack([second - first, last - first, first]), [0, 0, 1]])
    to_texels = np.linalg.inv(to_table @ sprites.texels_to_fractions(texture))[:2]
    texels = cv2.transform(table_map[top:bottom, left:right], to_texels)
    sprites.blend(canvas[top:bottom, left:right], _sampled(texture, texels, cv2.BORDER_CONSTANT))


def _sampled(picture: MatLike, texels: MatLike, border: int) -> MatLike:
    return cv2.remap(picture, texels[..., 0], texels[..., 1], cv2.INTER_LINEAR, borderMode=border)
