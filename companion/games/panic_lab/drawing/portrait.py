"""A picture by which a person in a video is known: the table, with their hand ringed."""

import numpy as np

from companion.media.frame import Pixels
from companion.records.clips import Clip
from companion.vision.imaging.annotating import YELLOW, Annotator
from ..rules.rounds import Round, Stop

_SETTLED_S = 0.15  # so long after its landing, a hand is no longer blurred


def plainness(stop: Stop, round_: Round) -> float:
    """Higher for a landing that is surely one person's, among few other hands."""
    return stop.player_chances[0] * stop.down * stop.over_a_tile - len(round_.stops) / 100


def portrait(stop: Stop, clip: Clip, size: tuple[int, int]) -> Pixels:
    marker = Annotator(clip.frame_at(min(stop.landed_at + _SETTLED_S, stop.still_at), size))
    joints = np.concatenate(stop.fingers or [[stop.at]])
    turn = np.linspace(0, 2 * np.pi, 40)
    radius = 1.3 * np.linalg.norm(joints - joints.mean(0), axis=1).max()
    marker.outline(joints.mean(0) + radius * np.c_[np.cos(turn), np.sin(turn)], YELLOW, bold=True)
    return marker.finished(1)
