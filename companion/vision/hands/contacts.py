"""The fifth stage: where and when a track stopped, and the chance that the hand was then down."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from companion.vision.hands.detection import Hand
from companion.vision.hands.pursuit import PLAIN_MISFIT, RESTING_MM_S, Sighting
from companion.vision.hands.touch import chance_down, landing, speed, steady_from
from companion.vision.hands.tracks import Track

_LEFT_MM = 15.0  # a hand that is down shifts by less than this
_SURELY_DOWN = 0.95  # such a hand was only nudged if it then shifts a little
_REFOUND_S = 0.15  # a hand that is lost at rest is found again within this
_VOUCHED_S, _UNSEEN_SHARE = 0.3, 0.4  # this share of unseen stops so soon after a fit are hands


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


def contacts_of(track: Track, now: float, others: Sequence[Track] = ()) -> Iterator[Contact]:
    seen, first = track.sightings, 0
    while first + 1 < len(seen):
        if not _comes_to_rest(seen[first : first + 3]):
            first += 1
            continue
        end = first + 2
        while end < len(seen) and abs(seen[end].travel - seen[first + 1].travel) < _LEFT_MM:
            end += 1
        left_by = seen[end].time if end < len(seen) else track.ended_at
        still_at = max(b.time for a, b in pairwise(seen[first:end]) if speed(a, b) < RESTING_MM_S)
        rest = [each for each in seen[first + 1 : end] if each.time <= still_at]
        crossed_at = _crossed_at(rest, [other for other in others if other is not track])
        # If it is hidden now, it still lies there, unless it has gone on under another track.
        if (
            end == len(seen)
            and still_at == seen[-1].time
            and not any(_sets_out_from(seen[-1], t) for t in others)
        ):
            still_at = now if left_by is None else (still_at + left_by) / 2
        yield from _contacts_in(track, tuple(seen[: first + 1]), rest, crossed_at, still_at, left_by)
        first = end


def _comes_to_rest(sightings: Sequence[Sighting]) -> bool:
    """One still step may be a bad match, if the hand is plainly seen to go on in the next."""
    first, second, *third = sightings
    goes_on = any(each.misfit < PLAIN_MISFIT and speed(second, each) >= RESTING_MM_S for each in third)
    return speed(first, second) < RESTING_MM_S and not goes_on


def _sets_out_from(last: Sighting, track: Track) -> bool:
    """Another hand would have come from elsewhere."""
    first, latest = track.sightings[0], track.sightings[-1]
    starts_there = abs(first.time - last.time) < _REFOUND_S and first.hand.is_same(last.hand)
    return starts_there and not latest.hand.is_same(last.hand)


def _crossed_at(rest: Sequence[Sighting], others: Sequence[Track]) -> float:
    """When another hand first moved over a resting one. That seems to pull it along, which is no drift."""
    moving = (seen for other in others for seen in other.sightings if not seen.rests)
    during = (seen for seen in moving if rest[0].time <= seen.time <= rest[-1].time)
    return min((seen.time for seen in during if _touch(rest[0].hand, seen.hand)), default=math.inf)


def _contacts_in(
    track: Track,
    way: tuple[Sighting, ...],
    rest: Sequence[Sighting],
    crossed_at: float,
    still_at: float,
    left_by: float | None,
) -> Iterator[Contact]:
    hand, trust = next((seen.hand for seen in (*rest[2::-1], *rest) if seen.fitted), None), 1.0
    if hand is None:  # one that slides under another is followed to its stop, but cannot be made out there
        fits = [seen for seen in way if seen.fitted and seen.time > rest[0].time - _VOUCHED_S]
        if not (
            fits and (abs(fits[-1].travel - rest[0].travel) < _LEFT_MM or any(seen.plain for seen in rest))
        ):
            return
        hand, trust = replace(rest[0].hand, presence=0), _UNSEEN_SHARE
    else:  # a track that never matches well may have stuck, and the hand gone on
        trust = _UNSEEN_SHARE + (1 - _UNSEEN_SHARE) * max(seen.clarity for seen in rest)
    moving_at, landed_at = landing([*way, rest[0]])
    whole, rest = rest, [seen for seen in rest if seen.time < crossed_at]
    steady_at = steady_from(rest)
    before = [seen for seen in rest if steady_at is None or seen.time < steady_at]
    pinned = crossed_at + _VOUCHED_S < still_at and not whole[-1].plain
    down = chance_down(way, before, pinned=pinned)
    if steady_at is None and len(rest) < len(whole):  # a crossing hand can feign drift, but not steadiness
        down = max(down, chance_down(way, whole))
    if steady_at is None or down > _SURELY_DOWN:
        yield Contact(track, hand, way, moving_at, landed_at, still_at, left_by, trust * down)
        return
    yield Contact(track, hand, way, moving_at, landed_at, steady_at, steady_at, trust * down)
    down = trust * chance_down((), rest[len(before) :])
    yield Contact(track, hand, (*way, *before), steady_at - _REFOUND_S, steady_at, still_at, left_by, down)


def distinct(contacts: Iterable[Contact]) -> list[Contact]:
    """In order of landing. A hand that two tracks found, or that shifted where it lay, has one contact."""
    kept: list[Contact] = []
    for contact in sorted(contacts, key=lambda contact: contact.landed_at):
        for place, other in enumerate(kept):
            overlap = contact.landed_at < other.still_at + _REFOUND_S
            if overlap and other.hand.is_same(contact.hand) and not _came_apart(other, contact):
                kept[place] = _as_one(other, contact)
                break
        else:
            kept.append(contact)
    return [_timed_by_those_beneath(contact, kept) for contact in kept]


def _timed_by_those_beneath(contact: Contact, others: Sequence[Contact]) -> Contact:
    """A hand that was never seen to come had not landed while one that it now hides still showed."""
    if contact.moving_at is not None:
        return contact
    shown_at = [
        seen.time
        for other in others
        if other.landed_at < contact.landed_at < other.still_at and _touch(other.hand, contact.hand)
        if (under := other.track.at(contact.landed_at + _REFOUND_S)) and not under.plain
        for seen in other.track.sightings
        if other.landed_at < seen.time < contact.landed_at and seen.misfit < PLAIN_MISFIT
    ]
    return replace(contact, moving_at=max(shown_at, default=None))


def _touch(one: Hand, other: Hand) -> bool:
    return bool(abs(one.joints[:, None] - other.joints).min() < _LEFT_MM)


def _came_apart(first: Contact, second: Contact) -> bool:
    """Whether they were seen in different places at once, as two hands of a pile were, or one hovered."""
    if first.track is second.track:
        return first.down < _SURELY_DOWN
    pairs = ((first.track.at(seen.time), seen) for seen in second.approach if seen.fitted)
    return any(one and one.time == other.time and one.hand.palms_from(other.hand) > 1 for one, other in pairs)


def _as_one(first: Contact, second: Contact) -> Contact:
    last = max(first, second, key=lambda contact: contact.still_at)
    best = max(first, second, key=lambda contact: (contact.moving_at is not None, -contact.approach[0].time))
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
