"""The fifth stage: where and when a track stopped, and the chance that the hand was then down."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from companion.vision.hands.detection import Hand
from companion.vision.hands.pursuit import RESTING_MM_S, Sighting
from companion.vision.hands.tracks import Track

_FLYING_MM_S = 450.0  # a slap that slides on the table is slower
_REFOUND_S = 0.15  # a hand that is lost at rest is found again within this
_LEFT_MM = 15.0  # a hand that is down shifts by less
_SMOOTH_STEP_S = 0.05  # over a longer step between views, a hand's speed cannot be interpolated
_STEADY_S = 0.8  # of a stop say whether the hand is down; later it may shift its weight
_WOBBLE_S = 0.07  # a hand that is down may wobble, which averaging over this either way evens out
_DRIFT_MM_S = 7.0  # nobody holds a hand steadier in the air, and the table holds it far steadier
_BRAKING_MM_S2 = 5000.0  # the table stops a hand more suddenly than this, and muscles less so


@dataclass(frozen=True, eq=False)
class Contact:
    """A hand at rest."""

    track: Track
    hand: Hand
    approach: tuple[Sighting, ...]
    """Its way here, up to the first view in which it rests."""
    moving_at: float | None
    """When it had surely not landed. None if it was never seen to come."""
    landed_at: float
    still_at: float
    left_by: float | None
    down: float
    """The chance that it touches, and does not hover."""

    @property
    def rested_at(self) -> float:
        """The time of the first view in which it rests."""
        return self.approach[-1].time


def contacts_of(track: Track, now: float) -> list[Contact]:
    seen, contacts, first = track.sightings, [], 0
    while first + 1 < len(seen):
        if _speed(seen[first], seen[first + 1]) >= RESTING_MM_S:
            first += 1
            continue
        end = first + 2
        while end < len(seen) and abs(seen[end].travel - seen[first + 1].travel) < _LEFT_MM:
            end += 1
        left_by = seen[end].time if end < len(seen) else track.ended_at
        still_at = max(b.time for a, b in pairwise(seen[first:end]) if _speed(a, b) < RESTING_MM_S)
        if end == len(seen) and still_at == seen[-1].time:  # if it is hidden now, it still lies there
            still_at = now if left_by is None else max(still_at, (still_at + left_by) / 2)
        rest = seen[first + 1 : end]
        if hand := next((each.hand for each in (*rest[2::-1], *rest, seen[first]) if each.fitted), None):
            moving_at, landed_at = _landing(seen[: first + 2])
            down = _chance_down(seen[: first + 1], [each for each in rest if each.time <= still_at])
            contacts.append(Contact(track, hand, tuple(seen[: first + 1]), moving_at, landed_at, still_at, left_by, down))
        first = end
    return contacts


def distinct(contacts: Iterable[Contact]) -> list[Contact]:
    """In order of landing. A hand that two tracks found, or one lost and found again, has one contact."""
    kept: list[Contact] = []
    for contact in sorted(contacts, key=lambda contact: contact.landed_at):
        for place, other in enumerate(kept):
            overlap = contact.landed_at < other.still_at + (_REFOUND_S if contact.moving_at is None else 0)
            if overlap and other.hand.is_same(contact.hand):
                kept[place] = _as_one(other, contact)
                break
        else:
            kept.append(contact)
    return kept


def _as_one(first: Contact, second: Contact) -> Contact:
    last = max(first, second, key=lambda contact: contact.still_at)
    best = max(first, second, key=lambda contact: (contact.moving_at is not None, len(contact.approach)))
    # Two tracks that both saw it come may disagree on when.
    both = first.moving_at is not None and second.moving_at is not None
    agree = both and second.landed_at - first.landed_at < _REFOUND_S
    timed = first if first.moving_at is not None else best
    return replace(
        best,
        moving_at=timed.moving_at,
        landed_at=second.landed_at if agree else timed.landed_at,
        still_at=last.still_at,
        left_by=last.left_by,
        down=max(first.down, second.down),
    )


def _speed(before: Sighting, after: Sighting) -> float:
    return abs(after.travel - before.travel) / (after.time - before.time)


def _landing(sightings: Sequence[Sighting]) -> tuple[float | None, float]:
    """When a hand was last too fast to be down, and when it came to rest. Its last step is at rest."""
    rested_at = sightings[-2].time
    if len(sightings) < 3:
        return None, rested_at
    steps = [((a.time + b.time) / 2, _speed(a, b)) for a, b in pairwise(sightings[-8:])][::-1]
    times, speeds = [time for time, _ in steps], np.maximum.accumulate([speed for _, speed in steps])
    landed_at = max(float(np.interp(RESTING_MM_S, speeds, times)), rested_at - _SMOOTH_STEP_S / 2)
    unseen_s = max(rested_at - sightings[-3].time - _SMOOTH_STEP_S, _SMOOTH_STEP_S / 4)
    return min(float(np.interp(_FLYING_MM_S, speeds, times)), landed_at - unseen_s), landed_at


def drift_mm_s(rest: Sequence[Sighting]) -> tuple[float, float]:
    """A median, so that a slide at the start, a lift at the end or a passing hand does not count."""
    steady = [each for each in rest if each.time <= rest[0].time + _STEADY_S]
    if len(steady) < 3:
        return _DRIFT_MM_S, 0
    times, places = np.array([each.time for each in steady]), np.array([each.travel for each in steady])
    weights = np.abs(times - times[:, None]) <= min(_WOBBLE_S, np.ptp(times) / 3)
    times, places, lag = weights @ times / weights.sum(1), weights @ places / weights.sum(1), len(steady) // 3
    speeds = np.abs(places[lag:] - places[:-lag]) / np.maximum(times[lag:] - times[:-lag], 1e-3)
    return float(np.median(speeds)), steady[-1].time - steady[0].time


def braking_mm_s2(approach: Sequence[Sighting]) -> float:
    last = [each for each in approach if each.time > approach[-1].time - 0.15]
    if len(last) < 2:
        return _BRAKING_MM_S2
    return 2 * abs(last[-1].travel - last[0].travel) / (last[-1].time - last[0].time) ** 2


def _chance_down(approach: Sequence[Sighting], rest: Sequence[Sighting]) -> float:
    """Odds from how the hand stopped, and from how still it then was, which counts for more the longer it lay."""
    drift, span_s = drift_mm_s(rest)
    steadiness = float(np.clip(-math.log(drift / _DRIFT_MM_S + 1e-3), -1.2, 1.2))
    suddenness = float(np.clip(math.log(braking_mm_s2(approach) / _BRAKING_MM_S2 + 1e-3), -1.2, 1.2))
    return 1 / (1 + math.exp(-(1 + 2 * suddenness + 12 * span_s * steadiness)))
