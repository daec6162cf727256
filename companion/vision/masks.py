"""Masks: pictures that are 0 or 255, which OpenCV and the bitwise operators both take."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.vision.frame import Pixels

_SPECK_PX = 30  # an area that noise and compression can make


def of(flags: NDArray[np.bool_]) -> Pixels:
    return np.negative(flags.view(np.uint8))


def above(levels: MatLike, floor: MatLike | float) -> Pixels:
    return of(np.greater(levels, floor))


def below(levels: MatLike, ceiling: MatLike | float) -> Pixels:
    return of(np.less(levels, ceiling))


def grown(mask: Pixels, by_px: int) -> Pixels:
    return np.asarray(cv2.dilate(mask, np.ones((2 * by_px + 1, 2 * by_px + 1), np.uint8)), np.uint8)


def shrunk(mask: Pixels, by_px: int) -> Pixels:
    return np.asarray(cv2.erode(mask, np.ones((2 * by_px + 1, 2 * by_px + 1), np.uint8)), np.uint8)


def rim(mask: Pixels, width_px: int) -> Pixels:
    """Whatever lies outside a mask, or near its edge or the picture's."""
    return grown(np.pad(~mask, 1, constant_values=255), width_px)[1:-1, 1:-1]


def majority(mask: Pixels, window_px: int) -> Pixels:
    return above(cv2.blur(mask, (window_px, window_px)), 127)


def pixels_in(mask: Pixels) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and the columns."""
    return np.divmod(np.flatnonzero(mask.view(np.bool_)), mask.shape[1])


def share_along(mask: Pixels, start: complex, end: complex) -> float:
    """How much of a line lies in a mask."""
    line = np.zeros_like(mask)
    cv2.line(line, (round(start.real), round(start.imag)), (round(end.real), round(end.imag)), 255)
    return cv2.countNonZero(line & mask) / max(cv2.countNonZero(line), 1)


def parts(mask: Pixels) -> list[NDArray[np.int32]]:
    """The outline of each connected part."""
    return [
        np.asarray(part) for part in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    ]


def filled(outlines: list[NDArray[np.int32]], like: Pixels) -> Pixels:
    mask = np.zeros_like(like)
    cv2.drawContours(mask, outlines, -1, 255, cv2.FILLED)
    return mask


def apart_from(covered: Pixels, attached: Pixels, largest_px: float = np.inf) -> Pixels:
    """What is covered by specks, or by things up to an area that do not touch `attached`."""
    joined = grown(covered, 2)
    loose = []
    for part in parts(joined):
        x, y, width, height = cv2.boundingRect(part)
        box = np.s_[y : y + height, x : x + width]
        if cv2.contourArea(part) < largest_px:
            inside = filled([part - (x, y)], joined[box])
            speck = cv2.countNonZero(inside & covered[box]) < _SPECK_PX
            if speck or not cv2.countNonZero(inside & attached[box]):
                loose.append(part)
    return covered & filled(loose, covered)
