"""The faces that we printed, prepared for matching at several degrees of blur."""

from collections.abc import Mapping
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.media.frame import Pixels
from companion.vision.imaging.levels import smoothing

Samples = NDArray[np.float32]

PATCH = 42  # samples across a face: about as many pixels as a tile has at 640×480
REACH = 0.525  # how far a patch reaches from the centre, in frame sides: just into the white margin
ART = slice(5, PATCH - 5)  # the samples that show the art and none of the frame
BLURS = (0.6, 1.0, 1.5, 2.1, 2.8)  # Gaussian sigmas in samples, from a sharp tile to a far, soft die
POSES = 8  # four turns, plain and mirrored
BARE_FRAME = -1

_STEP = 2 * REACH / PATCH
FROM_PATCH = np.array([[_STEP, 0, _STEP / 2 - REACH], [0, _STEP, _STEP / 2 - REACH], [0, 0, 1]])
"""From a sample's column and row to its place on a face whose frame spans -0.5 to 0.5."""


# Shadows and glare are broad, and large shapes would drown the detail that tells faces apart.
_BROAD = {size: smoothing(size, 4.0) for size in (PATCH, ART.stop - ART.start)}


def detail(patches: Samples) -> Samples:
    """Square patches (n, s, s) without their broad shading, as rows of length one."""
    broad = _BROAD[patches.shape[-1]]
    rows = (patches - broad @ patches @ broad.T).reshape(len(patches), patches.shape[-1] ** 2)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-3))


def halved(art: Samples) -> Samples:
    """Rows of `detail` of the art, at half the size each way. That is enough for a rough match, and far quicker."""
    side = ART.stop - ART.start
    squares = art.reshape(-1, side, side)
    squares = squares[:, ::2] + squares[:, 1::2]
    rows = (squares[..., ::2] + squares[..., 1::2]).reshape(len(art), side**2 // 4)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-3))


def face_picture(piece: Pixels, margin: float, size: int = 2 * PATCH) -> Pixels:
    """The part of a rendered square piece that a catalogue needs. `margin` is a share of the piece's side."""
    grey = piece if piece.ndim == 2 else cv2.cvtColor(piece, cv2.COLOR_BGR2GRAY)
    spare = round(len(grey) * (0.5 - REACH * (1 - 2 * margin)))
    grey = np.pad(grey, max(0, -spare), constant_values=255)
    grey = grey[spare:-spare, spare:-spare] if spare > 0 else grey
    return np.asarray(cv2.resize(grey, (size, size), interpolation=cv2.INTER_AREA), np.uint8)


class Templates:
    """Every face at one blur. Row `POSES * face + pose` of `art` is a face in a pose."""

    def __init__(self, sharp: Samples, blur: float) -> None:
        blurring = smoothing(PATCH, blur)
        self.upright: Samples = blurring @ sharp @ blurring.T
        self.whole = detail(self.upright)
        self._solvers: dict[int, Samples] = {}
        art = self.upright[:, ART, ART]
        poses = [np.rot90(side, -turn, (1, 2)) for side in (art, art[:, :, ::-1]) for turn in range(4)]
        self.art = detail(np.stack(poses, 1).reshape(-1, *art.shape[1:]))
        self.rough_art = halved(self.art)

    @cached_property
    def likeness(self) -> Samples:
        """How each upright face correlates with every face in every pose."""
        return self.art[::POSES] @ self.art.T

    def solver(self, face: int) -> Samples:
        """The matrix from a patch's detail to its gain and its warp, for a face or for `BARE_FRAME`."""
        if face not in self._solvers:
            self._solvers[face] = _solver(self._bare_frame() if face == BARE_FRAME else self.upright[face])
        return self._solvers[face]

    def _bare_frame(self) -> Samples:
        average = self.upright.mean(0)
        return np.asarray(np.mean([np.rot90(average, turn) for turn in range(4)], 0))


def _solver(picture: Samples) -> Samples:
    down, right = (slope.ravel() / _STEP for slope in np.gradient(picture))
    y, x = np.indices((PATCH, PATCH)).reshape(2, -1) * _STEP + FROM_PATCH[0, 2]
    outward = right * x + down * y
    changes = [
        picture.ravel(),
        right * x,
        right * y,
        right,
        down * x,
        down * y,
        down,
        -outward * x,
        -outward * y,
    ]
    planes = np.reshape(changes, (-1, PATCH, PATCH))
    basis = (planes - _BROAD[PATCH] @ planes @ _BROAD[PATCH].T).reshape(len(changes), -1)
    solver = np.linalg.inv(basis @ basis.T) @ basis
    return np.asarray(solver / np.linalg.norm(solver[0]), np.float32)  # so that the gain is a correlation


class Catalogue:
    """Named faces, each from `face_picture`. A face with several drawings has a key `NAME#DRAWING` for each."""

    def __init__(self, pictures: Mapping[str, Pixels]) -> None:
        self.names, _, self.drawings = zip(*(key.partition("#") for key in pictures), strict=True)
        self.namesakes = np.equal.outer(self.names, np.repeat(self.names, POSES))
        """For each face, the rows of the templates that have its name."""
        shrunk = [
            cv2.resize(picture, (PATCH, PATCH), interpolation=cv2.INTER_AREA) for picture in pictures.values()
        ]
        self._sharp = np.array(shrunk, np.float32)
        self._templates: dict[int, Templates] = {}

    def at_blur(self, level: int) -> Templates:
        if level not in self._templates:
            self._templates[level] = Templates(self._sharp, BLURS[level])
        return self._templates[level]
