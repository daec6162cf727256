"""Settles who is who: joins strands into one track for each hand, the surest joins first. Pure."""

import cmath
import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations, takewhile

import numpy as np
from numpy.typing import NDArray

from companion.vision.hands.detection import UNDER_MM
from companion.vision.hands.strands import PLAIN_MISFIT, RESTING_MM_S, SAME_HEADING, Sighting
from companion.vision.hands.views import Places

AWAY_MM = 90  # guessed: knuckles so far beyond the pieces are those of a hand that waits
COAST_S = 0.25  # guessed: a moving hand that was not seen for longer may be anywhere
_OTHER_SKIN = 35.0  # guessed, in levels: one hand in two lights differs by less


@dataclass(eq=False)
class Track:
    """A strand, or several that are one hand."""

    sightings: list[Sighting]
    """In order of time. Views in which the hand was hidden have none."""
    skin: NDArray[np.float32] = field(repr=False)
    ended_at: float | None = None
    strands: list["Track"] = field(default_factory=list, repr=False)
    """Those that it was joined from."""

    @property
    def believed(self) -> list[Sighting]:
        """Without the last ones, if they only moved and matched badly. Those may be of another hand."""
        doubted = takewhile(
            lambda seen: not (seen.fitted or seen.rests or seen.misfit < PLAIN_MISFIT), self.sightings[:0:-1]
        )
        return self.sightings[: len(self.sightings) - len(list(doubted))]

    def at(self, time: float) -> Sighting | None:
        """Where it was in a view, seen or hidden."""
        if self.ended_at is not None and self.ended_at < time:
            return None
        count = bisect_right(self.sightings, time, key=lambda seen: seen.time)
        return self.sightings[count - 1] if count else None


def beyond_mm(place: complex, pieces: Places) -> float:
    """How much further out a place lies than the pieces do."""
    offset = place - pieces.mean()
    return float(abs(offset) - ((pieces - pieces.mean()) * np.exp(-1j * np.angle(offset))).real.max())


def heading_for(track: Track, others: Sequence[Track], pieces: Places) -> NDArray[np.bool_]:
    """If a hand was lost as it flew fingers first, and was not found again: the pieces that it may have landed on."""
    *earlier, last = track.believed
    # Its very last step is often a slip, as another hand comes over it.
    way = _velocity(
        [*([seen for seen in earlier if last.time - seen.time > COAST_S / 3] or earlier)[-1:], last]
    )
    lost = not track.sightings[-1].rests and abs(way) > RESTING_MM_S and (way / last.hand.palm).real > 0
    if not lost or beyond_mm(track.sightings[-1].hand.knuckles, pieces) > AWAY_MM:
        return np.zeros(len(pieces), bool)
    reach_mm = abs(way) * COAST_S / 2 + last.hand.size_mm + UNDER_MM

    def is_ahead(places: Places) -> NDArray[np.bool_]:
        along = (places - last.hand.knuckles) / way * abs(way)
        return np.asarray(
            (along.real > 0) & (along.real < reach_mm) & (np.abs(along.imag) < last.hand.size_mm)
        )

    found_again = any(
        abs(cmath.phase(seen.hand.palm / last.hand.palm)) < SAME_HEADING and is_ahead(seen.hand.joints).any()
        for other in others
        # What the network saw beside it before then is another hand.
        if not any(seen.fitted and 0 <= last.time - seen.time < COAST_S for seen in other.sightings)
        and other is not track
        for seen in other.sightings
        if 0 < seen.time - last.time < 2 * COAST_S
    )
    return is_ahead(pieces) & (not found_again)


def joined(strands: Sequence[Track]) -> list[Track]:
    costs = {pair: _cost(*pair) for pair in permutations(strands, 2)}
    following: dict[Track, Track] = {}
    for earlier, later in sorted((pair for pair in costs if costs[pair] < 1), key=costs.__getitem__):
        if earlier not in following and later not in following.values():
            following[earlier] = later
    tracks = []
    for strand in (strand for strand in strands if strand not in following.values()):
        track = Track(list(strand.sightings), strand.skin, strand.ended_at, [strand])
        while strand in following:
            strand = following[strand]
            track.sightings = [seen for seen in track.sightings if seen.time < strand.sightings[0].time]
            last, first = track.sightings[-1], strand.sightings[0]
            lay_still = last.hand.is_same(first.hand) and first.time - last.time > COAST_S
            offset = (
                last.travel - first.travel + (0 if lay_still else first.hand.knuckles - last.hand.knuckles)
            )
            track.sightings += [seen.shifted(offset) for seen in strand.sightings]
            track.ended_at = strand.ended_at
            track.strands.append(strand)
        tracks.append(track)
    return tracks


def _cost(earlier: Track, later: Track) -> float:
    """Of taking one strand to go on as another. From 1, they are two hands."""
    first = later.sightings[0]
    if earlier.sightings[0].time >= first.time or earlier.sightings[-1].time > first.time + COAST_S:
        return math.inf
    if _seen_apart(earlier, later):
        return math.inf
    count = bisect_left(earlier.sightings, first.time, key=lambda seen: seen.time)
    last, velocities = earlier.sightings[count - 1], [_velocity(earlier.sightings[:count][-2:])]
    gap_s = first.time - last.time
    if gap_s > COAST_S:  # only a hand that lay hidden all the while is still there
        if (earlier.ended_at or math.inf) < first.time - COAST_S:
            return math.inf
        velocities = [0j]
    else:
        velocities += [_velocity(later.sightings[:2])]
        velocities += [sum(velocities) / 2]
    fast = max(map(abs, velocities)) > RESTING_MM_S
    off = min(last.hand.moved(each * gap_s).palms_from(first.hand) for each in velocities) / (
        1 if fast else 0.5
    )
    turn = abs(cmath.phase(first.hand.palm / last.hand.palm)) / (2 * SAME_HEADING)
    return math.hypot(off, turn, float(np.abs(earlier.skin - later.skin).mean()) / (2 * _OTHER_SKIN))


def _seen_apart(earlier: Track, later: Track) -> bool:
    """The network saw the earlier one in another place, when it had seen the later one already."""
    since = next((seen.time for seen in later.sightings if seen.fitted), math.inf)
    pairs = ((seen, later.at(seen.time)) for seen in earlier.sightings if seen.fitted and seen.time >= since)
    return any(
        other and other.time == seen.time and not seen.hand.is_same(other.hand) for seen, other in pairs
    )


def _velocity(pair: Sequence[Sighting]) -> complex:
    return (pair[1].travel - pair[0].travel) / (pair[1].time - pair[0].time) if len(pair) == 2 else 0j
