"""Where a track stayed, and when it came there. A hand that pats, bounces, creeps or flattens has stayed. Pure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from companion.vision.hands.detection import Hand
from companion.vision.hands.strands import HALF_MISFIT, RESTING_MM_S, Sighting, speed
from companion.vision.hands.tracks import Track
from companion.vision.hands.views import Places

_STAY_MM = 32.0  # guessed: half of the way to the next piece
FLYING_MM_S = 450.0  # guessed: a slap that slides on the table is slower
_SMOOTH_STEP_S = 0.05  # guessed: over a longer step between views, a hand's speed cannot be interpolated
# Guessed: a drift is measured over this, and the fits of the first such spell say how a hand lies.
SPELL_S = 0.2
_DROP_MM = 6.0  # guessed: a hand that comes down from a wait shifts by more than this within a spell


@dataclass(frozen=True, eq=False)
class Contact:
    """A hand that stays in one place, on the table or over it."""

    track: Track
    hand: Hand
    approach: tuple[Sighting, ...]
    """Its way here, up to the first view in which it rests."""
    stay: tuple[Sighting, ...]
    """From that view on."""
    onward: tuple[Sighting, ...]
    moving_at: float | None
    """When it had surely not landed. None if it was never seen to come."""
    landed_at: float
    still_at: float
    left_by: float | None
    moves_again: bool = False
    """It drops to another place close by, which is a contact too. So this may have been a wait in the air."""

    @property
    def last_in_flight(self) -> Hand | None:
        """Its last fit before it came to rest, moved there. Its fingers may have shown then, and not since."""
        fits = [seen for seen in self.approach if seen.fitted and seen.time > self.landed_at - SPELL_S / 2]
        return fits[-1].hand.moved(self.stay[1].travel - fits[-1].travel) if fits else None

    def hand_at(self, time: float) -> Hand:
        """`hand`, moved as the track had moved by then."""
        fitted = next(seen for seen in self.stay if seen.hand is self.hand)
        return self.hand.moved((self.track.at(time) or fitted).travel - fitted.travel)


def contacts_of(track: Track, now: float) -> Iterator[Contact]:
    seen, first = track.sightings, 0
    while first + 1 < len(seen):
        if speed(seen[first], seen[first + 1]) >= RESTING_MM_S:
            first += 1
            continue
        end = first + 2
        while end < len(seen) and abs(seen[end].travel - seen[first + 1].travel) < _STAY_MM:
            end += 1
        last = max(
            place for place in range(first + 1, end) if speed(*seen[place - 1 : place + 1]) < RESTING_MM_S
        )
        still_at, left_by = seen[last].time, seen[last + 1].time if last + 1 < len(seen) else track.ended_at
        if last + 1 == len(seen):  # it lies hidden
            still_at = now if left_by is None else (still_at + left_by) / 2
        elif end == len(seen) and track.ended_at is None:
            left_by = None
        stay, onward = tuple(seen[first : last + 1]), tuple(seen[last + 1 :])
        approach, times = tuple(seen[: first + 1]), (*_landing(seen[: first + 2]), still_at, left_by)
        contact = Contact(track, _as_it_lies(stay), approach, stay, onward, *times)
        if drop := _drop_in(stay):
            yield replace(
                contact, stay=stay[: drop[0] + 1], hand=_as_it_lies(stay[: drop[0] + 1]), moves_again=True
            )
            approach, stay = (*approach, *stay[1 : drop[1] + 1]), stay[drop[1] :]
            times = stay[0].time - _SMOOTH_STEP_S, stay[0].time, still_at, left_by
            contact = Contact(track, _as_it_lies(stay), approach, stay, onward, *times)
        yield contact
        first = end


def course_of(sightings: Sequence[Sighting]) -> tuple[NDArray[np.float64], Places]:
    """The times and travels of those in which the hand showed well enough to be placed to a millimetre."""
    clear = [seen for seen in sightings if seen.misfit < HALF_MISFIT]
    return np.array([seen.time for seen in clear]), np.array([seen.travel for seen in clear], complex)


def _drop_in(stay: Sequence[Sighting]) -> tuple[int, int] | None:
    """Where a brisk move begins and ends after which a hand lies still, if that may be its coming down."""
    times, places = np.array([seen.time for seen in stay]), np.array([seen.travel for seen in stay])
    brisk = np.flatnonzero(np.abs(np.diff(places)) > 1.5 * _DROP_MM / SPELL_S * np.diff(times)) + 1
    for end in brisk[brisk > 2].tolist():
        start = max(1, int(np.searchsorted(times, times[end] - SPELL_S)) - 1)
        after = places[end : np.searchsorted(times, times[end] + 1.5 * SPELL_S)]
        if times[-1] - times[end] < SPELL_S or np.abs(after - places[end]).max() > _DROP_MM / 4:
            continue
        if np.abs(places[[1, start]] - places[end]).min() > _DROP_MM:
            return start, end
        # One that comes down where it waited rises first. A hand that pats begins at once.
        begins = int(brisk[brisk > 2][0]) - 1
        if (
            times[begins] - times[0] > 2 * SPELL_S
            and np.abs(places[begins:end] - places[end]).max() > _DROP_MM
        ):
            return begins, end
    return None


def _as_it_lies(stay: Sequence[Sighting]) -> Hand:
    """From its first sharp fit, before another hand covers it."""
    early = [seen for seen in stay if seen.time <= stay[0].time + SPELL_S]
    return next((seen.hand for seen in (*early[1:], early[0]) if seen.fitted), early[-1].hand)


def _landing(sightings: Sequence[Sighting]) -> tuple[float | None, float]:
    """When a hand was last too fast to be down, and when it came to rest. Its last step is at rest."""
    rested_at = sightings[-2].time
    if len(sightings) < 3:
        return None, rested_at
    steps = [((a.time + b.time) / 2, speed(a, b)) for a, b in pairwise(sightings[-8:])][::-1]
    steps[0] = min(steps[0][0], rested_at + _SMOOTH_STEP_S / 2), steps[0][1]  # frames may be lost after it
    times, speeds = [time for time, _ in steps], np.maximum.accumulate([each for _, each in steps])
    landed_at = max(float(np.interp(RESTING_MM_S, speeds, times)), rested_at - _SMOOTH_STEP_S / 2)
    # The doubt outgrows a long step, since a hand that is nearly down seems to rest in it.
    unseen_s = max(1.5 * (rested_at - sightings[-3].time - _SMOOTH_STEP_S), _SMOOTH_STEP_S / 4)
    # A slide only slows down, so a hand that was gathering speed was still in the air.
    peak = next(
        (one for (_, one), (_, earlier) in pairwise(steps) if earlier < one > 2 * RESTING_MM_S), FLYING_MM_S
    )
    moving_at = min(float(np.interp(min(FLYING_MM_S, 0.9 * peak), speeds, times)), landed_at - unseen_s)
    if len(steps) > 2:  # it may have kept its speed until the table stopped it in mid-step
        moving_at = min(
            moving_at, sightings[-3].time + (rested_at - sightings[-3].time) * speeds[1] / speeds[2]
        )
    if sightings[-1].misfit > HALF_MISFIT and not sightings[-1].fitted:  # it may have gone on under cover
        landed_at = sightings[-1].time
    return float(moving_at), landed_at
