"""Frames in, rounds out. It never looks ahead, so a file and a live camera run the same code."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from calibration.lens import Lens
from companion.paniclab import seating
from companion.paniclab.following import Follower
from companion.paniclab.hands import Hand, place_hand
from companion.paniclab.judging import RIGHT_STAY_S, ROUND_TAIL_S, WRONG_STAY_S, claims_of
from companion.paniclab.reading import TableReading, roll_of, with_dice
from companion.paniclab.rounds import RingTile, Round, Seat
from companion.paniclab.rules import Roll
from companion.paniclab.throws import Throw
from companion.paniclab.words import tile_in_words
from companion.vision.frame import Frame
from companion.vision.pyramid import Pyramid
from companion.vision.watch import Watch

_SHORTEST_HUNT_S = 0.8  # dice that lay for less, with no claim, were only on their way
_QUICKEST_CHASE_S = 0.4  # a hand that lands sooner after a die has turned over was on its way already
_MYSTERY_SHARE = 0.12  # of a tile: a finger's worth
_MYSTERY_AFTER_S = 0.55  # from the roll: what is still by then lay there when the dice stopped
_HANDS_KEPT_S = 10.0  # a throw is known within this, so older hands belong to no round


@dataclass(frozen=True)
class Rolled:
    """The dice have come to rest. Another before the round's end replaces this one."""

    rolled_at: float
    roll: Roll | None
    ring: tuple[RingTile, ...]
    thrown: bool = True
    """False if the dice merely lie there. They make a round only if a claim follows."""


@dataclass
class _Hunt:
    rolled_at: float
    roll: Roll | None
    unread: str | None
    needs_a_claim: bool
    """The dice were not seen to be thrown, so without a claim this is no round."""
    turned_over: bool = False
    blind: str | None = None
    ring: tuple[RingTile, ...] = ()
    mysteries: dict[int, float] = field(default_factory=dict)
    """For each tile, when something came to lie on it that was not made out as a hand."""
    excused: set[int] = field(default_factory=set)
    """Tiles that may look different for a known reason: a die fell on them, or a hand pushed them."""


class Referee:
    """Call `see` with each frame in order, and give each `Round` to `judge`.

    Without seats, players are named after where their arms come from.
    """

    def __init__(self, seats: Sequence[Seat] = (), lens: Lens | None = None) -> None:
        self.seats = seats
        self._strangers: list[Seat] = []
        self._follower = Follower(lens)
        self._hunt: _Hunt | None = None
        self._hands: list[Hand] = []
        self._now = 0.0

    @property
    def table(self) -> TableReading | None:
        """The latest reading of the table, with the dice that are in view."""
        reading, dice = self._follower.reading, self._follower.dice
        return with_dice(reading, dice.in_view if dice else ()) if reading and reading.tiles else reading

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats or self._strangers]

    def see(self, frame: Frame) -> list[Rolled | Round]:
        follower = self._follower
        watch = follower.watch
        follower.hands_down = any(hand.stay.left_by is None for hand in self._hands_in_hunt())
        throw = follower.see(frame)
        events: list[Rolled | Round] = []
        if follower.rearranged and self._hunt:
            self._hunt.blind = "The tiles were moved during the round." if self._hands_in_hunt() else None
        if follower.watch is not watch:
            self._lose_hands(frame.time)
        self._now = frame.time
        if follower.watch and follower.lost_since is None:
            self._add_hands(follower.watch, frame)
            self._note_mysteries(follower.watch)
        if throw:
            events += self._after_throw(throw)
        if self._hunt and (end := self._decided_end()) is not None and frame.time >= end:
            events += self._close(end)
        return events

    def close_round(self) -> list[Round]:
        """Ends the open round now: the players give up, or the video is over."""
        return self._close(self._now)

    def _lose_hands(self, time: float) -> None:
        """The camera's view has changed, so the hands that are down cannot be followed further."""
        hidden = (
            sum(place.tile is None for place in self._follower.reading.ring) if self._follower.reading else 0
        )
        down = [hand for hand in self._hands_in_hunt() if hand.stay.left_by is None]
        if self._hunt and (down or (hidden and self._follower.watch)):
            self._hunt.blind = "The camera lost sight of the table while hands were down. Keep it steady."
        for hand in self._hands:
            hand.stay.left_by = hand.stay.left_by or time

    def _add_hands(self, watch: Watch, frame: Frame) -> None:
        oldest = self._hunt.rolled_at if self._hunt else frame.time - _HANDS_KEPT_S
        self._hands = [hand for hand in self._hands if hand.stay.landed_at >= oldest]
        for stay in watch.begun:
            down = [hand for hand in self._hands if hand.stay.left_by is None]
            hand = place_hand(stay, watch.overhead, self._follower.places, down)
            if hand.tiles:
                hand.players = self._owners(hand, watch, frame)
                self._hands.append(hand)

    def _note_mysteries(self, watch: Watch) -> None:
        if hunt := self._hunt:
            hunt.excused.update(watch.under_arms.nonzero()[0].tolist())
            for tile in (watch.unexplained > _MYSTERY_SHARE).nonzero()[0].tolist():
                if self._now - hunt.rolled_at < _MYSTERY_AFTER_S:
                    hunt.excused.add(tile)
                if tile not in hunt.excused:
                    hunt.mysteries.setdefault(tile, self._now)

    def _owners(self, hand: Hand, watch: Watch, frame: Frame) -> tuple[str, ...]:
        hour = seating.arm_oclock(hand.stay.arm, watch.overhead, self._follower.places)
        if not self.seats and (stranger := seating.seat_for_stranger(hour, self._strangers)):
            self._strangers.append(stranger)
        seats = self.seats or self._strangers
        if seating.cuff_could_decide(hour, seats):
            cuff = seating.cuff_on(hand.stay.arm, watch.overhead, Pyramid(frame.pixels))
            if wearers := [seat.name for seat in seats if cuff and seat.cuff == cuff]:
                return (wearers[0],)
        return tuple(seat.name for seat in seating.likely_seats(hour, seats))

    def _after_throw(self, throw: Throw) -> list[Rolled | Round]:
        roll, unread = roll_of(throw.dice)
        hunt, events = self._hunt, list[Rolled | Round]()
        if throw.whole or hunt is None:
            if hunt:  # a hand that pauses over the ring on its way to the dice claims nothing
                late = throw.earlier_seen_at - WRONG_STAY_S
                self._hands = [
                    hand for hand in self._hands if not late < hand.stay.landed_at < throw.rested_at
                ]
            events += self._close(throw.earlier_seen_at)
            hunt = self._hunt = _Hunt(throw.rested_at, roll, unread or None, needs_a_claim=not throw.whole)
        elif roll is None:
            return []
        elif any(hand.stay.still_at - hand.stay.landed_at >= RIGHT_STAY_S for hand in self._hands_in_hunt()):
            if hunt.roll is not None:
                return []  # a die that is knocked over in the scramble changes nothing
            hunt.roll, hunt.unread = roll, None
        else:
            hunt.turned_over = hunt.roll not in (None, roll)
            hunt.rolled_at, hunt.roll, hunt.unread = throw.rested_at, roll, None
        hunt.ring = self._follower.ring
        return [*events, Rolled(hunt.rolled_at, hunt.roll, hunt.ring, not hunt.needs_a_claim)]

    def _hands_in_hunt(self) -> list[Hand]:
        return [hand for hand in self._hands if self._hunt and hand.stay.landed_at > self._hunt.rolled_at]

    def _round(self, hunt: _Hunt, end: float) -> Round:
        stops = tuple(
            hand.stop() for hand in self._hands_in_hunt() if hand.stay.landed_at <= end and hand.tiles
        )
        blind = hunt.blind
        if hunt.turned_over and any(stop.landed_at - hunt.rolled_at < _QUICKEST_CHASE_S for stop in stops):
            blind = "A die turned over while a hand was on its way."
        for tile, since in hunt.mysteries.items():
            if since < end and tile < len(hunt.ring):
                blind = f"Something lay on {tile_in_words(hunt.ring[tile].tile)}, and the camera could not follow it."
        return Round(hunt.rolled_at, end, hunt.ring, hunt.roll, stops, blind, hunt.unread)

    def _decided_end(self) -> float | None:
        if not self._hunt or not self._hands:
            return None
        right = [claim for claim in claims_of(self._round(self._hunt, self._now)) if claim.right]
        return right[0].stop.landed_at + ROUND_TAIL_S if right else None

    def _close(self, end: float) -> list[Round]:
        if self._hunt is None:
            return []
        hunt = self._hunt
        round_ = self._round(hunt, max(end, hunt.rolled_at))
        self._hunt = None
        claimed = claims_of(round_) if round_.roll else round_.stops
        if not claimed and (hunt.needs_a_claim or end - hunt.rolled_at < _SHORTEST_HUNT_S):
            return []
        return [round_]
