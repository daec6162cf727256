"""Leaves out frames that only repeat the one before, as capture programs store them to fill 30 a second.

A repeat looks just like a table on which nothing moves. What gives it away is the motion on both sides of it.
"""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Floats
from companion.media.frame import Frame, Pixels

_SIZE_PX = (256, 144)  # frames are compared at this size, where a finger is three pixels wide
_MOVED_LEVELS = 12  # noise and compression change a pixel by less
_MOVING_PX = 8  # a moving finger changes at least this many pixels
_NOISY_LEVELS = 0.5  # a sensor's noise changes a new frame by more on average, unless it is compressed away
_QUIETER = 8  # a repeat changes this many times less than the frames around it
_LONGEST_RUN_S = 0.12  # repeats are held back this long, which covers 8 frames a second
# A picture that stops dead and starts again with so much motion was frozen, since hands start gently.
_FROZEN_PX = 150


@dataclass(frozen=True)
class Change:
    moved_px: int = 0
    mean_levels: float = 0.0

    @property
    def moves(self) -> bool:
        return self.moved_px >= _MOVING_PX

    def dwarfs(self, other: "Change") -> bool:
        if self.mean_levels >= max(_NOISY_LEVELS, _QUIETER * other.mean_levels):
            return True
        return (
            self.moved_px >= max(_MOVING_PX, _QUIETER * other.moved_px) and other.mean_levels < _NOISY_LEVELS
        )


def thumbnail(pixels: Pixels) -> Pixels:
    small = cv2.resize(pixels, _SIZE_PX)
    return np.asarray(cv2.extractChannel(small, 1) if small.ndim == 3 else small, np.uint8)


def change_between(before: Pixels, after: Pixels) -> Change:
    """Two thumbnails."""
    difference = cv2.absdiff(before, after)
    return Change(int(np.count_nonzero(difference > _MOVED_LEVELS)), cv2.mean(difference)[0])


def shift_between(before: Pixels, after: Pixels) -> Floats:
    """How far most of a thumbnail has moved, in shares of its width and its height."""
    size = before.shape[::-1]
    window = cv2.createHanningWindow(size, cv2.CV_32F)
    return np.asarray(
        np.divide(cv2.phaseCorrelate(before.astype(np.float32), after.astype(np.float32), window)[0], size)
    )


def without_repeats(
    frames: Iterable[Frame], note: Callable[[float, Pixels], None] = lambda time, small: None
) -> Generator[Frame, None, None]:
    """A longer run has been passed on before it is known to be one. The frame after it has `frozen_since`.

    `note` gets the time and the thumbnail of every frame.
    """
    before, last_new, new_at, quiet = None, Change(), 0.0, Change()
    held: list[Frame] = []
    was_quiet = stirred = False
    for frame in frames:
        small = thumbnail(frame.planes.luma)
        note(frame.time, small)
        change, before = change_between(small if before is None else before, small), small
        resumed = was_quiet and change.dwarfs(quiet)
        if last_new.dwarfs(change) and (held or not resumed):
            held.append(frame)
            quiet, was_quiet, stirred = change, True, stirred or change.moves
            if frame.time - new_at > _LONGEST_RUN_S:
                yield from held
                held = []
            continue
        yield from () if resumed else held
        frozen = resumed and not (held or stirred) and change.moved_px >= last_new.moved_px >= _FROZEN_PX
        yield frame.at(frame.time, new_at) if frozen else frame
        last_new, new_at, held, was_quiet, stirred = change, frame.time, [], False, False
    yield from held
