"""The fourth stage: one track for each hand, from where it rested or came in."""

from collections import deque
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from companion.vision.hands.attention import Attention, Look
from companion.vision.hands.cover import TOUCHED_SHARE, Cover
from companion.vision.hands.detection import Hand, find_hands
from companion.vision.hands.pursuit import RESTING_MM_S, Pursuit, Sighting
from companion.vision.hands.views import Places, View

AWAY_MM = 90  # knuckles so far beyond the pieces are those of a hand that waits

_HISTORY_S, _HISTORY_VIEWS = 1.5, 60  # a reach and the search for its hand fit in this
_COAST_S = 0.25  # a moving hand that was not seen for longer may be anywhere
_TRUST_S = 0.5  # a track is believed for this long without the network
_UNDER_MM = 30  # a hand lies over a piece if a joint is this near to its middle


@dataclass(eq=False)
class Track:
    number: int
    sightings: list[Sighting]
    """In order of time. Views in which the hand was hidden have none, and a long rest keeps few."""
    pursuit: Pursuit = field(repr=False)
    ended_at: float | None = None

    @property
    def hand(self) -> Hand:
        return self.sightings[-1].hand

    def at(self, time: float) -> Sighting | None:
        """Where it was in a view, seen or hidden."""
        if self.ended_at is not None and self.ended_at <= time:
            return None
        return next((sighting for sighting in reversed(self.sightings) if sighting.time <= time), None)

    def add(self, sighting: Sighting) -> None:
        lately = self.sightings[-2 * _HISTORY_VIEWS :]
        if len(lately) == 2 * _HISTORY_VIEWS and all(seen.rests for seen in lately):
            del self.sightings[-_HISTORY_VIEWS]
        self.sightings.append(sighting)


def pieces_under(hand: Hand, pieces: Places) -> NDArray[np.bool_]:
    return _distances(hand, pieces) < _UNDER_MM


def _distances(hand: Hand, pieces: Places) -> NDArray[np.float64]:
    """From each piece's middle to the nearest part of a hand."""
    return np.asarray(np.abs(pieces - np.append(hand.joints, hand.wrist + hand.palm / 2)[:, None]).min(0))


def beyond_mm(place: complex, pieces: Places) -> float:
    """How much further out a place lies than the pieces do."""
    offset = place - pieces.mean()
    return float(abs(offset) - ((pieces - pieces.mean()) * np.exp(-1j * np.angle(offset))).real.max())


class Tracker:
    """Finds hands where pieces are newly hidden, traces each back through the last views, and follows it on."""

    def __init__(self, pieces: Places) -> None:
        self.pieces = pieces
        self.tracks: list[Track] = []
        """Those that go on, and those that have lately ended."""
        self.history: deque[tuple[View, Cover]] = deque(maxlen=_HISTORY_VIEWS)
        self.last_look: tuple[View, Places, list[Hand]] | None = None
        self._attention, self._numbers = Attention(pieces), count(1)

    @property
    def live(self) -> list[Track]:
        return [track for track in self.tracks if track.ended_at is None]

    def see(self, view: View, cover: Cover, since: float) -> None:
        """New hands are looked for in the views from `since` on."""
        self.history.append((view, cover))
        while view.time - self.history[0][0].time > _HISTORY_S:
            self.history.popleft()
        self.tracks = [t for t in self.tracks if t.ended_at is None or view.time - t.ended_at < _HISTORY_S]
        for track in self.live:
            self._follow(track, view, cover)
        explained = np.zeros(len(self.pieces), bool)
        for track in self.live:
            explained |= pieces_under(track.hand, self.pieces) & track.pursuit.last.fitted
        self._attention.note(cover, explained, self.history[0][0].time)
        if since <= view.time and (look := self._attention.next_look(since)):
            self._look(look)

    def unsee(self, since: float) -> None:
        """The views after that time only repeated it, so no hand was seen to rest in them."""
        while len(self.history) > 1 and self.history[-1][0].time > since:
            self.history.pop()
        for track in self.live:
            track.sightings = [seen for seen in track.sightings if seen.time <= since] or track.sightings[:1]
            if len(track.sightings) < 2 or not track.sightings[-1].rests:
                track.ended_at = since
                self._attention.doubt(pieces_under(track.hand, self.pieces))

    def _follow(self, track: Track, view: View, cover: Cover) -> None:
        pursuit = track.pursuit
        if sighting := pursuit.step(view):
            track.add(sighting)
        last, plain = pursuit.last, bool(sighting and sighting.plain)
        if not last.fitted and view.time - pursuit.fitted_at > _TRUST_S:
            ended = True
        elif not last.rests:
            ended = view.time - last.time > _COAST_S
        elif (reaches := _distances(last.hand, self.pieces)).min() < _UNDER_MM:
            # A hand that rests on a piece stays there, whatever hides it, until the piece shows again.
            ended = not plain and bool(cover.hidden[reaches.argmin()] < TOUCHED_SHARE)
        else:
            ended = not plain or beyond_mm(last.hand.knuckles, self.pieces) > AWAY_MM
        if ended and not last.rests:  # it may have landed just where it was lost
            self._attention.doubt(pieces_under(last.hand, self.pieces))
        if ended:
            track.ended_at = view.time

    def _look(self, look: Look) -> None:
        history = list(self.history)
        time = max(look.time, history[-1][0].time - _HISTORY_S / 2)  # this leaves views to trace it through
        index = int(np.abs([view.time - time for view, _ in history]).argmin())
        view = history[index][0]
        sightings = (track.at(view.time) for track in self.tracks)
        known = [seen.hand for seen in sightings if seen and seen.fitted and seen.time == view.time]
        before = next((v for v, _ in reversed(history) if v.time < look.bare_at - _COAST_S), history[0][0])
        hands = find_hands(view, look.spots, known, look.attempt, before)
        self.last_look = view, look.spots, hands
        for hand in hands:
            track = self._traced_back(hand, [earlier for earlier, _ in history[: index + 1]])
            for later in history[index + 1 :]:
                if track.ended_at is None:
                    self._follow(track, *later)

    def _traced_back(self, hand: Hand, views: list[View]) -> Track:
        """A new track, or an old one that the hand turns out to have come along."""
        back = Pursuit(views[-1], Sighting(views[-1].time, hand, 0j, rests=False, misfit=0, fitted=True))
        trace, elder = [back.last], self._met(back.last)
        for view in reversed(views[:-1]):
            if elder or back.last.time - view.time > _COAST_S:
                break
            if not (seen := back.step(view)):
                continue
            trace.append(seen)
            elder = self._met(seen)
            waits = seen.rests and beyond_mm(seen.hand.knuckles, self.pieces) > AWAY_MM
            if waits or (not seen.fitted and back.fitted_at - view.time > _TRUST_S):
                break
        met, found = trace[-1], trace[0]
        elder = elder or self._met(met, hidden_too=True)
        velocity = (found.travel - trace[1].travel) / (found.time - trace[1].time) if len(trace) > 1 else None
        trace[0] = replace(found, rests=velocity is not None and abs(velocity) < RESTING_MM_S)
        if elder and self._lies_elsewhere(elder, trace[0]):  # the trace has strayed onto another hand
            elder, trace = None, trace[:-1] or trace
        if elder is None:
            self.tracks.append(Track(next(self._numbers), trace[::-1], Pursuit(views[-1], found, velocity)))
            return self.tracks[-1]
        before = [seen for seen in elder.sightings if seen.time <= met.time]
        offset = before[-1].travel - met.travel
        elder.sightings = [seen for seen in before if seen.time < met.time]
        elder.sightings += [seen.shifted(offset) for seen in reversed(trace)]
        elder.pursuit, elder.ended_at = Pursuit(views[-1], found.shifted(offset), velocity), None
        return elder

    def _met(self, seen: Sighting, *, hidden_too: bool = False) -> Track | None:
        """Another hand may lie just over one that is hidden, so those are a last resort."""
        for track in self.tracks:
            other = track.at(seen.time)
            shows = other and other.time == seen.time and (other.plain or not other.rests)
            if other and (shows or hidden_too) and other.hand.is_same(seen.hand):
                return track
        return None

    @staticmethod
    def _lies_elsewhere(track: Track, seen: Sighting) -> bool:
        other = track.at(seen.time)
        return bool(other and other.rests and other.fitted and not other.hand.is_same(seen.hand))
