"""How often a camera brings something new, and how much it shakes, over its last frames."""

from collections import deque
from itertools import accumulate, pairwise

import numpy as np

from companion.media.frame import Frame, Pixels
from companion.media.repeats import change_between, shift_between, thumbnail

_FRAMES = 240  # three seconds of the quickest camera
_MOVING_STEPS = 12  # this many steps with motion are enough to tell the frame rate


class Pulse:
    def __init__(self, frames: int = _FRAMES) -> None:
        self._noted: deque[tuple[float, Pixels, tuple[int, ...]]] = deque(maxlen=frames)

    def note(self, frame: Frame) -> None:
        self._noted.append((frame.time, thumbnail(frame.planes.luma), frame.size))

    def read(self) -> tuple[list[float], list[float]]:
        """Times with the spacing of new frames, and how far the picture moved from each frame to the next.

        Repeats cannot be told from new frames while nothing moves, so steps with motion count where there are any.
        """
        steps, moving, jolts_px = [], [], []
        for (earlier, before, _), (later, after, size) in pairwise(list(self._noted)):
            moves = change_between(before, after).moves
            steps.append(later - earlier)
            moving += [later - earlier] * moves
            jolts_px.append(float(np.linalg.norm(shift_between(before, after) * size)) if moves else 0)
        return list(accumulate(moving if len(moving) >= _MOVING_STEPS else steps, initial=0.0)), jolts_px
