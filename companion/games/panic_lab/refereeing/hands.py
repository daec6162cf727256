"""The hands of a round: from the tracks of the camera to the stops and veils that the judge is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.media.frame import Frame
from companion.vision.hands.contacts import Contact, contacts_of, distinct
from companion.vision.hands.cover import Cover
from companion.vision.hands.tracks import Track
from companion.vision.hands.watch import HandWatch
from ..reading.aiming import tile_chances
from ..reading.seating import Bearing, bearing_of, cuff_on, owner_chances, seat_for_stranger
from ..rules.rounds import Seat, Stop, Unseen
from .framing import Framing
from .stops import hands_beneath, stop_of
from .veils import Veils

_CUFF_SOUGHT_S, _CUFF_EVERY_S = 1.0, 0.3  # another hand may hide a cuff just after its landing
_FINGERTIP_SHARE = 0.03  # of a tile: a fingertip that is as grey as the art beneath it changes no more
_NOTED_EVERY_S = 0.15  # contacts are worked out from whole tracks, which is too slow for every frame


@dataclass
class _Followed:
    """A track, and what was noted of it while the frames were at hand."""

    watch: HandWatch
    framing: Framing
    moments: dict[float, tuple[Cover, Framing]]
    """For the start of each contact, the cover and the framing soon after it."""
    cuff: int | None = None
    cuff_sought_at: float = -np.inf
    contacts: Sequence[Contact] = ()
    settled: bool = False
    """The track has ended, and `contacts` are final."""


class Hands:
    def __init__(self) -> None:
        self.strangers: list[Seat] = []
        """Where no seats are given, one for each place that hands have come from."""
        self.veils = Veils()
        self._followed: dict[Track, _Followed] = {}
        self._now = self.noted_at = -np.inf

    def see(self, watch: HandWatch, frame: Frame, framing: Framing, seats: Sequence[Seat]) -> None:
        self.veils.see(watch.cover, framing.size.tile_mm)
        for track in watch.tracker.tracks:
            self._followed.setdefault(track, _Followed(watch, framing, {})).framing = framing
        for track, followed in self._followed.items():
            if followed.watch is not watch and track.ended_at is None:
                track.ended_at = followed.watch.view.time
        self._now = frame.time
        if abs(frame.time - self.noted_at) >= _NOTED_EVERY_S:
            self._note_contacts()
            for track, followed in self._followed.items():
                self._look_for_cuff(track, followed, frame, seats)

    def _note_contacts(self) -> None:
        self.noted_at = self._now
        for track, followed in self._followed.items():
            if not (followed.settled and track.ended_at is not None):
                contacts = contacts_of(track, self._now, followed.watch.tracker.tracks)
                followed.contacts = [c for c in contacts if c.still_at - c.landed_at >= 0.065]
                followed.settled = track.ended_at is not None
                for rested_at in {
                    contact.rested_at for contact in followed.contacts
                } - followed.moments.keys():
                    followed.moments[rested_at] = followed.watch.cover_at(rested_at), followed.framing

    def forget(self, before: float) -> None:
        self.veils.forget(before)
        self._followed = {
            track: followed
            for track, followed in self._followed.items()
            if (track.ended_at or np.inf) > before
        }

    def landed_between(self, since: float, until: float) -> bool:
        return any(since < c.landed_at <= until for each in self._followed.values() for c in each.contacts)

    def stops(self, since: float, until: float, seats: Sequence[Seat]) -> tuple[Stop, ...]:
        if self.noted_at != self._now:
            self._note_contacts()
        contacts, stops = distinct(c for each in self._followed.values() for c in each.contacts), []
        for contact in contacts:
            followed = self._followed[contact.track]
            if not since < contact.landed_at <= until:
                continue
            cover, framing = followed.moments[contact.rested_at]
            tiles, layer = followed.watch.tracker.pieces, hands_beneath(contact, contacts)
            touched = np.minimum(cover.hidden / _FINGERTIP_SHARE, 1)
            on_tiles = tile_chances(contact.hand, framing.plane, tiles, framing.size.tile_mm, layer) * touched
            # A hand that was never seen to come may have lain there since its tile last showed.
            moving_at = contact.moving_at or min(contact.landed_at, float(cover.bare_at[on_tiles.argmax()]))
            bearing = bearing_of(contact.hand, contact.approach, tiles)
            bearing = replace(bearing, hour=(bearing.hour - framing.turned_hours) % 12)
            claims = on_tiles.sum() * contact.down > 0.5
            if claims and not seats and (stranger := seat_for_stranger(bearing, self.strangers)):
                self.strangers.append(stranger)
            owners = _owners(bearing, followed.cuff, seats or self.strangers)
            if stop := stop_of(contact, moving_at, on_tiles, owners, framing):
                stops.append(replace(stop, bearing=round(bearing.body_hour, 2)))
        return tuple(stops)

    def unseen(self, since: float, until: float, watch: HandWatch | None) -> tuple[Unseen, ...]:
        veils = self.veils.unexplained(
            list(self._followed), watch.tracker.pieces if watch else np.empty(0, complex)
        )
        return tuple(unseen for unseen in veils if unseen.until > since and unseen.since < until)

    def _look_for_cuff(self, track: Track, followed: _Followed, frame: Frame, seats: Sequence[Seat]) -> None:
        watch, landings = followed.watch, [c.landed_at for c in followed.contacts if c.left_by is None]
        due = landings and followed.cuff_sought_at + _CUFF_EVERY_S < frame.time < landings[0] + _CUFF_SOUGHT_S
        if due and not followed.cuff and any(seat.cuff for seat in seats):
            followed.cuff, followed.cuff_sought_at = (
                cuff_on(track.hand, watch.overhead.plane, frame.pixels),
                frame.time,
            )


def _owners(bearing: Bearing, cuff: int | None, seats: Sequence[Seat]) -> dict[str, float]:
    if wearers := [seat.name for seat in seats if cuff and seat.cuff == cuff]:
        return {wearers[0]: 1.0}
    chances = owner_chances(bearing, seats).tolist() if seats else []
    return {seat.name: chance for seat, chance in zip(seats, chances, strict=True)}
