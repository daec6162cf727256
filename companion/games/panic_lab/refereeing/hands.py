"""The hands of one round: from the examiner's strands to the stops, overlaps and veils that the judge is given."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations

from companion.vision.hands import overlaps
from companion.vision.hands.contacts import Contact, contacts_of
from companion.vision.hands.cover import Cover
from companion.vision.hands.detection import Hand, pieces_under
from companion.vision.hands.examiner import WINDOW_S, Examiner
from companion.vision.hands.tracks import COAST_S, Track, heading_for, joined
from companion.vision.hands.watch import KEPT_S, HandWatch
from ..reading.seating import cuff_on
from ..rules.reasons import Testimony, Witness
from ..rules.rounds import Overlap, Round, Seat, Unseen
from ..rules.stories import STAY_S
from .framing import Framing
from .stops import Landing, stop_of
from .veils import Veils, under_cover

_NOTED_EVERY_S = 0.2  # guessed: tracks are joined afresh each time, which is too slow for every frame
_ARRIVING_S = 0.12  # guessed: so long before it rests, a hand is already over the one beneath
# Guessed: after the landing; another hand may hide it, or it may be blurred.
_CUFF_SOUGHT_S = (0.0, 0.15, 0.4)


@dataclass
class _Notes:
    """What was read from the pixels round a contact, while its frames were kept."""

    cover: Cover
    framing: Framing
    cuff: int | None
    beneath: list[tuple["_Notes", overlaps.Leans]] = field(default_factory=list)
    """Each earlier contact that it overlaps, with what says that that one is the lower."""


class Hands:
    def __init__(self, since: float) -> None:
        self._since = self._noted_at = since
        self.veils = Veils()
        self.examiner: Examiner | None = None
        self._framing: Framing | None = None
        self._notes: dict[Hand, _Notes] = {}
        """By the hand of each contact, which stays the same object however strands are joined."""
        self._past: list[Landing] = []
        """Of hands that have gone."""
        self._present: list[Landing] = []
        self._vanished: dict[Hand, list[Unseen]] = {}
        """By its last sighting, where each hand that was lost in flight may lie."""

    @property
    def busy(self) -> bool:
        """Whether any hand is being followed."""
        return bool(
            self.examiner and any(strand.ended_at is None for strand in self.examiner.followed.strands)
        )

    @property
    def landings(self) -> list[Landing]:
        return sorted((*self._past, *self._present), key=lambda landing: landing.contact.landed_at)

    def see(self, watch: HandWatch, framing: Framing, *, cuffs: bool) -> bool:
        """Call it after each view. Returns whether `landings` are fresh."""
        if self.examiner is None or self.examiner.watch is not watch:
            self.finish(cuffs=cuffs)
            self._past, self._present = self.landings, []
            self.examiner = Examiner(watch, max(self._since, watch.kept[0].time - 1e-3))
        self._framing = framing
        for leftover in self.examiner.see():
            self.veils.see(leftover)
        if due := watch.view.time - self._noted_at >= _NOTED_EVERY_S:
            self._note(self.examiner, framing, 2 * WINDOW_S, cuffs=cuffs)
        return due

    def unsee(self, since: float) -> None:
        if self.examiner:
            self.examiner.unsee(since)

    def finish(self, *, cuffs: bool) -> None:
        """Examines the last views too, without waiting for those after them."""
        if self.examiner and self._framing:
            for leftover in self.examiner.see(lag_s=0):
                self.veils.see(leftover)
            self._note(self.examiner, self._framing, 0, cuffs=cuffs)

    def told(self, round_: Round, until: float, seats: Sequence[Seat]) -> Round:
        """The round with the hands that landed up to a time."""
        landings = [each for each in self.landings if round_.rolled_at < each.contact.landed_at <= until]
        stops = {landing: stop for landing in landings if (stop := stop_of(landing, seats, len(round_.ring)))}
        places = {id(self._notes.get(landing.contact.hand)): place for place, landing in enumerate(stops)}
        piles = [
            Overlap((places[id(earlier)], places[id(notes)]), _testimonies(leans))
            for notes in self._notes.values()
            for earlier, leans in notes.beneath
            if id(notes) in places and id(earlier) in places
        ]
        veils = chain(self.veils, *self._vanished.values())
        unseen = [each for each in veils if each.until > round_.rolled_at and each.since < until]
        unseen = [each for each in unseen if each.tiles[-1] < len(round_.ring)]
        return replace(round_, stops=tuple(stops.values()), overlaps=tuple(piles), unseen=tuple(unseen))

    def _note(self, examiner: Examiner, framing: Framing, wait_s: float, *, cuffs: bool) -> None:
        """A contact is noted once it is `wait_s` old, by when the hands round it have been found."""
        watch = examiner.watch
        now = self._noted_at = watch.view.time
        tracks = joined(examiner.followed.strands)
        contacts = [
            contact
            for track in tracks
            for contact in contacts_of(track, now)
            if contact.landed_at <= now - wait_s
            and contact.still_at - contact.landed_at > STAY_S / 3
            and pieces_under(contact.hand, watch.pieces, reach=2).any()
        ]
        contacts.sort(key=lambda contact: contact.landed_at)
        fresh = [contact for contact in contacts if contact.hand not in self._notes]
        for contact in fresh:
            views = (watch.nearest(contact.stay[0].time + later_s).view for later_s in _CUFF_SOUGHT_S)
            cuff = (
                next(filter(None, (cuff_on(contact.hand, view) for view in views)), None) if cuffs else None
            )
            self._notes[contact.hand] = _Notes(watch.nearest(contact.stay[1].time).cover, framing, cuff)
        for earlier, later in combinations(contacts, 2):
            if (earlier in fresh or later in fresh) and (leans := _overlap(watch, earlier, later, tracks)):
                self._notes[later.hand].beneath.append((self._notes[earlier.hand], leans))
        self._note_vanished(tracks, watch, now - wait_s)
        landings = [self._landing(contact, watch) for contact in contacts]
        if gone := [track for track in tracks if (track.ended_at or now) < now - KEPT_S]:
            self._past += [landing for landing in landings if landing.contact.track in gone]
            examiner.followed.strands = [
                each for each in examiner.followed.strands if not any(each in t.strands for t in gone)
            ]
        self._present = [landing for landing in landings if landing.contact.track not in gone]

    def _note_vanished(self, tracks: Sequence[Track], watch: HandWatch, until: float) -> None:
        for track in tracks:
            last = track.sightings[-1]
            if last.hand not in self._vanished and last.time + COAST_S < until - WINDOW_S:
                ahead = heading_for(track, tracks, watch.pieces)
                covers = [kept.cover for kept in watch.between(last.time + COAST_S, math.inf)]
                self._vanished[last.hand] = under_cover(ahead, covers, track.believed[-1].time)

    def _landing(self, contact: Contact, watch: HandWatch) -> Landing:
        notes = self._notes[contact.hand]
        layer = sum(sum(leans) > 0 for _, leans in notes.beneath)
        above = [
            (other, leans) for other in self._notes.values() for each, leans in other.beneath if each is notes
        ]
        crossed_at = min((other.cover.time - _ARRIVING_S for other, _ in above), default=math.inf)
        pinned = any(sum(leans) > 0 for _, leans in above) or any(
            sum(leans) < 0 for _, leans in notes.beneath
        )
        tiles = watch.pieces.copy()
        return Landing(contact, tiles, notes.framing, notes.cover, notes.cuff, layer, crossed_at, pinned)


def _overlap(
    watch: HandWatch, earlier: Contact, later: Contact, tracks: Sequence[Track]
) -> overlaps.Leans | None:
    time = later.stay[1].time
    if earlier.track is later.track or earlier.still_at < time:
        return None
    view = watch.nearest(time).view
    # A third hand that is still moving, or only just down, lies above both.
    others = (track for track in tracks if track not in (earlier.track, later.track))
    thirds = ((track.at(view.time), track.at(later.landed_at)) for track in others)
    above = [now.hand for now, then in thirds if now and now.time == view.time and not (then and then.rests)]
    return overlaps.leans(view, earlier.hand_at(view.time), later.hand_at(view.time), above)


def _testimonies(leans: overlaps.Leans) -> tuple[Testimony, ...]:
    return tuple(Testimony(Witness(witness), lean) for witness, lean in leans._asdict().items())
