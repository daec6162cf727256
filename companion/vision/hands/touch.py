"""When a hand landed, and whether it did. One camera cannot see height, so both come from how it moved."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from companion.vision.hands.pursuit import RESTING_MM_S, Sighting
from companion.vision.hands.views import Places

_FLYING_MM_S = 450.0  # a slap that slides on the table is slower
_SMOOTH_STEP_S = 0.05  # over a longer step between views, a hand's speed cannot be interpolated
_UNSEEN_STEPS = 1.5  # the doubt outgrows a long step, since a hand that is nearly down seems to rest in it
_STEADY_S = 0.8  # this much of a stop says whether a hand is down; later it may shift
_WOBBLE_S = 0.07  # a hand that is down may wobble, which averaging over this either way evens out
_DRIFT_MM_S = 5.0  # a hand in the air drifts faster than this, and one on the table slower
_BRAKING_MM_S2, _BRAKING_S = 5000.0, 0.15  # the table stops a hand more suddenly, and muscles less so
_SHORTEST_HOVER_S = 0.22  # a slide on the table is over sooner
# The log-odds that a hand which stops is down, and what braking and each second of steadiness add at most.
_DOWN_ODDS, _BRAKING_ODDS, _STEADY_ODDS_S = 2.4, 1.2, 32.0
_PINNED_ODDS = 1.5  # a hand in the air is mostly above the one that comes, or makes way for it


def speed(before: Sighting, after: Sighting) -> float:
    return abs(after.travel - before.travel) / (after.time - before.time)


def landing(sightings: Sequence[Sighting]) -> tuple[float | None, float]:
    """When a hand was last too fast to be down, and when it came to rest. Its last step is at rest."""
    rested_at = sightings[-2].time
    if len(sightings) < 3:
        return None, rested_at
    steps = [((a.time + b.time) / 2, speed(a, b)) for a, b in pairwise(sightings[-8:])][::-1]
    steps[0] = min(steps[0][0], rested_at + _SMOOTH_STEP_S / 2), steps[0][1]  # frames may be lost after it
    times, speeds = [time for time, _ in steps], np.maximum.accumulate([each for _, each in steps])
    landed_at = max(float(np.interp(RESTING_MM_S, speeds, times)), rested_at - _SMOOTH_STEP_S / 2)
    unseen_s = max(_UNSEEN_STEPS * (rested_at - sightings[-3].time - _SMOOTH_STEP_S), _SMOOTH_STEP_S / 4)
    moving_at = min(float(np.interp(_FLYING_MM_S, speeds, times)), landed_at - unseen_s)
    if len(steps) > 2:  # it may have kept its speed until the table stopped it in mid-step
        moving_at = min(
            moving_at, sightings[-3].time + (rested_at - sightings[-3].time) * speeds[1] / speeds[2]
        )
    return float(moving_at), landed_at


def chance_down(approach: Sequence[Sighting], rest: Sequence[Sighting], *, pinned: bool = False) -> float:
    """It is `pinned` if another hand came over it and stayed there."""
    odds = _DOWN_ODDS + _PINNED_ODDS * pinned
    if len(last := [seen for seen in approach if seen.time > approach[-1].time - _BRAKING_S]) > 1:
        braking = 2 * speed(last[0], last[-1]) / (last[-1].time - last[0].time)
        odds += _BRAKING_ODDS * _evidence(braking / _BRAKING_MM_S2)
    rest = [seen for seen in rest if seen.plain and seen.time <= rest[0].time + _STEADY_S]
    times, places = _smoothed(rest)
    if lag := len(times) // 3:
        # A median, so that a slide at the start, a lift at the end or a passing hand does not count.
        drifts = np.abs(places[lag:] - places[:-lag]) / np.maximum(times[lag:] - times[:-lag], 1e-3)
        clarity = np.array([seen.clarity for seen in rest])
        watched_s = max(np.ptp(times) - _WOBBLE_S / 2, 0) * np.minimum(clarity[lag:], clarity[:-lag]).mean()
        odds -= _STEADY_ODDS_S * watched_s * _evidence(float(np.median(drifts)) / _DRIFT_MM_S)
    return 1 / (1 + math.exp(-odds))


def steady_from(rest: Sequence[Sighting]) -> float | None:
    """If a hand drifts for a while and then holds still, as when it comes straight down, the time of that."""
    times, places = _smoothed(rest)
    for time, place in zip(times.tolist(), places, strict=True):
        after = (times >= time) & (times <= time + _STEADY_S)
        if np.abs(places[after] - place).max() < _DRIFT_MM_S * _STEADY_S / 3:
            lasts = min(time - rest[0].time, np.ptp(times[after])) > _SHORTEST_HOVER_S
            return time if lasts else None
    return None


def _smoothed(sightings: Sequence[Sighting]) -> tuple[NDArray[np.float64], Places]:
    clean = [seen for seen in sightings if seen.plain]
    times = np.array([seen.time for seen in clean])
    weights = np.abs(times - times[:, None]) <= min(_WOBBLE_S, len(times) and np.ptp(times) / 3)
    weights = weights / weights.sum(1, keepdims=True)
    return weights @ times, weights @ np.array([seen.travel for seen in clean], complex)


def _evidence(ratio: float) -> float:
    """From -1 for a third or less, to 1 for three times or more."""
    return math.log(min(max(ratio, 1 / 3), 3), 3)
