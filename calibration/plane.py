"""Where the table lies before the camera, found from squares of one size that lie on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.lens import Lens

Floats = NDArray[np.float64]

# What is assumed of an unknown camera where the squares cannot tell, as a value and its spread.
_USUAL_FOCAL, _FOCAL_SPREAD = 0.85, 0.35  # in picture widths, and as a logarithm: 45° to 80° of view
_CENTRE_SPREAD = 0.03  # in picture widths: only a cropped picture is far off centre
_BEND_SPREAD = 0.08  # of the radial term; webcams reach about 0.15
_CORNER_ERROR_MM = 0.4  # what a corner of an aligned face is good to
_USUAL_SHAPES = (16 / 9, 4 / 3, 3 / 2, 1, 3 / 4, 9 / 16)  # width over height, as cameras take pictures
# These three are logarithms of a squeeze, and are guessed.
_SQUEEZE_SPREAD = 1.0
_LEAST_SQUEEZE = 0.07  # less passes for a slight slant, and does no harm
_SAME_SHAPE = 0.04
_SQUARES_FOR_SQUEEZE = 10  # fewer cannot tell a squeeze from a slant
_PLAINLY_BETTER = 8  # in squared errors, which makes one fit some fifty times as likely as the other
_BEYOND_DOUBT = 30  # more than a zoom lens costs, which is what a slant needs to look like a squeeze
_LIKE_A_SHELF = 1.4  # a wider stretch is rare, and flattens squares the way that a camera on a shelf does
_WILD_ERRORS = 10  # times the usual error of a corner; a larger one says no more
_FIT_STEPS = 12
_SETTLED_STEP = 5e-3
_NUDGE = 1e-5
_TURNS = 1j ** np.arange(4)


@dataclass(frozen=True)
class Plane:
    """Maps between pixels and millimetres on the table, whose origin lies under the picture's centre."""

    lean: tuple[float, float]
    """The rotation from the camera to one that looks straight down, as x and y of a rotation vector."""
    camera_height: float
    focal: float
    centre: tuple[float, float]
    bend: float = 0.0
    lens: Lens | None = None
    squeeze: float = 1.0
    """The picture's width as a share of what square pixels would give."""

    @cached_property
    def _rotation(self) -> Floats:
        return _rotation(self.lean)

    @cached_property
    def nadir(self) -> Floats:
        """The point of the table that is straight below the camera."""
        axis = self._rotation[:, 2]
        return np.asarray(-self.camera_height * axis[:2] / axis[2])

    def slant(self, at: ArrayLike) -> float:
        """The angle from straight down, in degrees, at which the camera sees a point of the table."""
        return float(np.degrees(np.arctan2(np.linalg.norm(np.asarray(at) - self.nadir), self.camera_height)))

    def to_table(self, pixels: ArrayLike, height: float = 0) -> Floats:
        """Where the rays through pixels of shape (..., 2) meet a level `height` above the table."""
        points = np.asarray(pixels, np.float64) / (self.squeeze, 1)
        if self.lens:
            points = self.lens.undistort_points(points)
        slopes = _slopes((points - self.centre) / self.focal, self.bend, self._rotation)
        return np.asarray(self.nadir + (self.camera_height - height) * slopes)

    def to_picture(self, places: ArrayLike, height: ArrayLike = 0) -> Floats:
        """The pixels that show places of shape (..., 2), each at its `height` above the table."""
        depth = self.camera_height - np.asarray(height, np.float64)[..., None]
        rays = (np.asarray(places) - self.nadir) @ self._rotation[:2] + depth * self._rotation[2]
        ideal = rays[..., :2] / np.maximum(rays[..., 2:], 1.0)
        root = np.sqrt(np.maximum(1 - 4 * self.bend * np.square(ideal).sum(-1, keepdims=True), 0))
        points = self.centre + self.focal * 2 * ideal / (1 + root)
        if self.lens:
            points = self.lens.distort_points(points)
        return np.asarray(points * (self.squeeze, 1))


def fit_squares(corners: Floats) -> tuple[Floats, Floats]:
    """For quadrilaterals (..., 4, 2): the side of the square nearest each, and how far each corner is off."""
    points = corners[..., 0] + 1j * corners[..., 1]
    plain, mirrored = points @ _TURNS.conj() / 4, points @ _TURNS / 4
    clockwise = (np.abs(plain) >= np.abs(mirrored))[..., None]
    squares = np.where(clockwise, plain[..., None] * _TURNS, mirrored[..., None] * _TURNS.conj())
    off = points - points.mean(-1, keepdims=True) - squares
    return np.abs(squares[..., 0]) * np.sqrt(2), np.stack([off.real, off.imag], -1)


def square_misfits(corners: Floats, side: float) -> Floats:
    """How far quadrilaterals (n, 4, 2) are from being squares of a side, as shares of that side."""
    sides, off = fit_squares(corners)
    return np.asarray(np.maximum(np.abs(sides - side), np.abs(off).max((1, 2), initial=0)) / side)


def fit_plane(squares: Floats, side_mm: float, size: tuple[int, int], lens: Lens | None = None) -> Plane:
    """The plane on which quadrilaterals (n, 4, 2) in a picture of `size` are all squares of `side_mm`."""
    plane, misfit = _fit_plane(squares, side_mm, size, lens)
    width, height = squares.std(1).mean(0)
    looks_plain = abs(np.log(width / height)) < _LEAST_SQUEEZE and misfit < squares.size
    if lens or len(squares) < _SQUARES_FOR_SQUEEZE or looks_plain:
        return plane
    # A slant flattens squares too, but also makes the far ones smaller, unless the lens is a very long one.
    free, free_misfit = _fit_plane(squares, side_mm, size, None, width / height, free=True)
    squeezes = [size[0] / size[1] / shape for shape in _USUAL_SHAPES]
    usual = next((each for each in squeezes if abs(np.log(each / free.squeeze)) < _SAME_SHAPE), None)
    gain = _PLAINLY_BETTER if usual and usual < _LIKE_A_SHELF else _BEYOND_DOUBT
    if free_misfit > min(misfit - gain, 0.9 * misfit) or abs(np.log(free.squeeze)) < _LEAST_SQUEEZE:
        return plane
    return _fit_plane(squares, side_mm, size, None, usual or free.squeeze)[0]


def _fit_plane(
    squares: Floats,
    side_mm: float,
    stored: tuple[int, int],
    lens: Lens | None,
    squeeze: float = 1,
    *,
    free: bool = False,
) -> tuple[Plane, float]:
    """And how badly it fits the squares and what is assumed of cameras. If `free`, `squeeze` is a first guess."""
    squares, size = squares / (squeeze, 1), (stored[0] / squeeze, stored[1])
    width = max(size)
    focal = lens.focal_px if lens else _USUAL_FOCAL * width
    centre = np.array(lens.centre if lens else (size[0] / 2, size[1] / 2))
    squares = lens.undistort_points(squares) if lens else squares
    spreads = np.array([_FOCAL_SPREAD, _CENTRE_SPREAD, _CENTRE_SPREAD, _BEND_SPREAD]) / (100 if lens else 1)
    spreads = np.append(spreads, [_SQUEEZE_SPREAD] * free)
    count = 2 + len(spreads)

    def misfits(guesses: Floats) -> tuple[Floats, Floats]:
        """For rows of lean, log focal, centre, bend and log squeeze: errors, and the sides seen from a height of 1."""
        each = guesses[:, None]
        seen = (squares.reshape(-1, 2) - centre - width * each[..., 3:5]) / (focal * np.exp(each[..., 2:3]))
        if free:
            seen[..., :1] /= np.exp(each[..., 6:])
        rotations = np.array([_rotation(guess[:2]) for guess in guesses])
        sides, off = fit_squares(_slopes(seen, each[..., 5:6], rotations).reshape(len(guesses), -1, 4, 2))
        typical = sides.mean(1, keepdims=True)
        errors = np.hstack([off.reshape(len(guesses), -1), (sides - typical) * np.sqrt(2)])
        return np.hstack([errors / typical * side_mm / _CORNER_ERROR_MM, guesses[:, 2:] / spreads]), sides

    guess = np.zeros(count)
    guess[:2] = _lean_from_sizes(squares, centre, focal)
    for _ in range(_FIT_STEPS):
        errors, _ = misfits(guess + np.vstack([np.zeros(count), _NUDGE * np.eye(count)]))
        slopes = (errors[1:] - errors[0]) / _NUDGE
        weights = 1 / (1 + np.square(errors[0] / 3))  # a curled or lifted tile must not tip the table
        weights[-len(spreads) :] = 1
        step = np.linalg.solve(slopes * weights @ slopes.T + np.eye(count), -(slopes * weights) @ errors[0])
        guess += step * min(1, 0.3 / np.abs(step).max(initial=1e-9))
        if np.abs(step).max() < _SETTLED_STEP:
            break
    errors, sides = misfits(guess[None])
    height = side_mm / float(np.median(sides))
    x, y = centre + width * guess[3:5]
    more = float(np.exp(guess[6:].sum()))
    lean, focal = (guess[0], guess[1]), focal * np.exp(guess[2])
    plane = Plane(lean, height, focal, (x / more, y), guess[5], lens, float(squeeze * more))
    return plane, float(np.square(errors).clip(max=_WILD_ERRORS**2).sum())


def _rotation(lean: Iterable[float]) -> Floats:
    return np.asarray(cv2.Rodrigues(np.array([*lean, 0.0]))[0], np.float64)


def _slopes(seen: Floats, bend: Floats | float, rotation: Floats) -> Floats:
    """How far each ray runs sideways for each unit that it falls."""
    ideal = seen / (1 + bend * (np.square(seen[..., :1]) + np.square(seen[..., 1:])))
    rays = np.concatenate([ideal, np.ones_like(ideal[..., :1])], -1) @ np.swapaxes(rotation, -1, -2)
    return np.asarray(rays[..., :2] / rays[..., 2:])


def _lean_from_sizes(squares: Floats, centre: Floats, focal: float) -> Floats:
    """A first guess: the cube root of a square's area falls linearly towards the horizon."""
    across, along = squares[:, 2] - squares[:, 0], squares[:, 3] - squares[:, 1]
    nearness = np.cbrt(np.abs(across[:, 0] * along[:, 1] - across[:, 1] * along[:, 0]))
    rays = np.hstack([(squares.mean(1) - centre) / focal, np.ones((len(squares), 1))])
    down = np.linalg.solve(rays.T @ rays + np.diag([0.01, 0.01, 0]), rays.T @ nearness)
    slope = max(float(np.hypot(down[0], down[1])), 1e-9)
    return np.asarray(np.array([down[1], -down[0]]) / slope * min(np.arctan2(slope, down[2]), 1.0))
