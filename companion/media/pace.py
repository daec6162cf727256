"""When and where things move in a film, from its thumbnails: the evidence on whether its clock is true."""

import math
from array import array

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.plane import Floats
from companion.media.frame import Pixels

_CELLS = (64, 36)  # a die is a cell or two, and a camera's trembling far less
_REGIONS = (4, 3)  # each holds about one player's arm
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_NOISE_LEVELS = 4  # noise and compression change a cell by less
_MOVED_LEVELS = 12
_SHORTEST_STEP_S = 0.03  # a quicker film is measured at 30 frames a second
_LONGEST_S = 1200  # a film's start shows its pace, so no more is kept: this takes 12 MB
_STILL_LEVELS = 0.02  # of a region, on average: a frame that changes less is a repeat, or nothing moves
_BURST_LEVELS_A_SECOND = 8  # a hand that crosses a region in two seconds changes it faster
_BURST_SHARE = 1 / 3  # a burst lasts while its motion is above this share of its peak
_LONGEST_REPEAT_S = 0.3  # slow motion that was made by repeating frames stands still for less than this


class Pace:
    """Call `see` with each frame's `thumbnail`, in order."""

    def __init__(self) -> None:
        self._before: Pixels | None = None
        self._seen_at = self._first_at = -math.inf
        self._times, self._motion, self._moved = array("d"), array("f"), bytearray()
        self._all_levels = self._leapt_levels = 0.0

    @property
    def leaping_share(self) -> float:
        """How much of all the change was by things that went further than a cell in one step. Shaking does not."""
        return self._leapt_levels / max(self._all_levels, 1)

    def see(self, time: float, small: Pixels) -> None:
        self._first_at = time if self._before is None else self._first_at
        if time - self._seen_at < _SHORTEST_STEP_S or time - self._first_at > _LONGEST_S:
            return
        cells = np.asarray(cv2.resize(small, _CELLS, interpolation=cv2.INTER_AREA), np.uint8)
        before, self._before, self._seen_at = self._before, cells, time
        if before is None:
            return
        gain = cv2.mean(cells)[0] / max(cv2.mean(before)[0], 1)  # a lamp's flicker is no movement
        expected = cv2.convertScaleAbs(before, alpha=gain)
        change = cv2.absdiff(expected, cells)
        near = np.clip(cells, cv2.erode(expected, _NEIGHBOURS), cv2.dilate(expected, _NEIGHBOURS))
        self._all_levels += _above_noise(change)
        self._leapt_levels += _above_noise(cv2.absdiff(near, cells))
        motion = np.maximum(np.subtract(change, _NOISE_LEVELS, dtype=np.float32), 0)
        self._times.append(time)
        self._motion.frombytes(cv2.resize(motion, _REGIONS, interpolation=cv2.INTER_AREA).tobytes())
        self._moved += np.packbits(change > _MOVED_LEVELS).tobytes()

    def bursts_s(self) -> Floats:
        """How long each movement lasted, in each region of the picture. An arm's takes as long near as far."""
        times, motion = np.array(self._times), np.reshape(self._motion, (-1, math.prod(_REGIONS)))
        new = ~_repeats(times, motion.max(1, initial=0) > _STILL_LEVELS)
        times, motion = times[new], motion[new]
        rates = motion[1:] / np.diff(times)[:, None]
        return np.array([times[end] - times[start] for region in rates.T for start, end in _bursts(region)])

    def swept_share(self, outline: Floats, start: float, end: float) -> float:
        """The share of an area in which anything moved between two times. `outline` is in shares of the picture."""
        first, last = np.searchsorted(self._times, (start, end))
        steps = np.frombuffer(self._moved, np.uint8).reshape(-1, math.prod(_CELLS) // 8)[first:last]
        moved = np.unpackbits(np.bitwise_or.reduce(steps, axis=0)).reshape(_CELLS[::-1])
        hull = cv2.convexHull(np.rint(outline * _CELLS - 0.5).astype(np.int32))
        return float(moved[cv2.fillConvexPoly(np.zeros_like(moved), hull, 1) > 0].mean())


def _above_noise(change: cv2.typing.MatLike) -> float:
    return cv2.sumElems(cv2.threshold(change, _NOISE_LEVELS, 0, cv2.THRESH_TOZERO)[1])[0]


def _repeats(times: Floats, moves: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """If most movement comes in single steps, the still steps between them are repeated frames."""
    if np.sum(moves[:-1] & ~moves[1:]) <= moves.sum() / 2:
        return np.zeros_like(moves)
    moved_at = np.maximum.accumulate(np.where(moves, times, -np.inf))
    return np.asarray(~moves & (times - moved_at < _LONGEST_REPEAT_S))


def _bursts(rates: Floats) -> list[tuple[int, int]]:
    """The first step of each, and the first after it. A lesser peak on a burst's flank is part of it."""
    inner, bursts = rates[1:-1], []
    peaks = 1 + np.flatnonzero((inner > _BURST_LEVELS_A_SECOND) & (inner >= rates[:-2]) & (inner > rates[2:]))
    levels = rates.tolist()
    for peak in peaks.tolist():
        start, end, top = peak - 1, peak + 1, levels[peak]
        while start > 0 and _BURST_SHARE * top <= levels[start] <= top:
            start -= 1
        while end < len(levels) - 1 and _BURST_SHARE * top <= levels[end] <= top:
            end += 1
        if max(levels[start], levels[end]) < _BURST_SHARE * top:
            bursts.append((start + 1, end))
    return bursts
