"""Frames in, rounds out. It never looks ahead, so a file and a live camera run the same code."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.lens import Lens
from companion.paniclab.camera import seating
from companion.paniclab.camera.following import Follower
from companion.paniclab.camera.hands import Hand, likely_tiles, nearest_tile, place_hand, watched_chances
from companion.paniclab.camera.hunt import Hunt
from companion.paniclab.camera.reading import TableReading, roll_of, with_dice
from companion.paniclab.camera.throws import Throw
from companion.paniclab.judging import RIGHT_STAY_S, ROUND_TAIL_S, WRONG_STAY_S, claims_of
from companion.paniclab.rounds import RingTile, Round, Seat
from companion.paniclab.rules import Roll
from companion.vision.frame import Frame
from companion.vision.pyramid import Pyramid
from companion.vision.watch import Watch

_SHORTEST_HUNT_S = 0.8  # dice that lay for less, with no claim, were only on their way
_HANDS_KEPT_S = 10.0  # a throw is known within this, so older hands belong to no round
_LOST_SIGHT = "The camera lost sight of the table during the round. Keep it steady, and the light on."


@dataclass(frozen=True)
class Rolled:
    """The dice have come to rest. Another before the round's end replaces this one."""

    rolled_at: float
    roll: Roll | None
    ring: tuple[RingTile, ...]
    thrown: bool = True
    """False if the dice merely lie there. They make a round only if a claim follows."""


class Referee:
    """Call `see` with each frame in order, and give each `Round` to `judge`.

    Without seats, players are named after where their arms come from.
    """

    def __init__(self, seats: Sequence[Seat] = (), lens: Lens | None = None) -> None:
        self.seats = seats
        self._strangers: list[Seat] = []
        self._follower = Follower(lens)
        self._hunt: Hunt | None = None
        self._hands: list[Hand] = []
        self._now = 0.0

    @property
    def table(self) -> TableReading | None:
        """The latest reading of the table, with the dice that are in view."""
        reading, dice = self._follower.reading, self._follower.dice
        return with_dice(reading, dice.in_view if dice else ()) if reading and reading.tiles else reading

    @property
    def players(self) -> list[str]:
        """Those with a seat or, without seats, everyone whose arm has stopped on a tile."""
        return [seat.name for seat in self.seats or self._strangers]

    def see(self, frame: Frame) -> list[Rolled | Round]:
        follower, self._now = self._follower, frame.time
        watch, hands_down = follower.watch, any(hand.stay.left_by is None for hand in self._hands_in_hunt())
        throw = follower.see(frame, hands_down=hands_down)
        if self._hunt:
            self._check_sight(self._hunt, new_watch=follower.watch is not watch, hands_down=hands_down)
        if follower.watch is not watch:
            for hand in self._hands:
                hand.stay.left_by = hand.stay.left_by or frame.time
        if follower.watch and follower.lost_since is None:
            self._add_hands(follower.watch, frame)
            if self._hunt:
                self._hunt.note_mysteries(follower.watch, frame, self._hands)
                self._hunt.note_fingers(follower.watch, frame.time)
                for arm in follower.watch.stops.untimed:
                    chances = watched_chances(arm, follower.watch, follower.places)
                    self._hunt.note_untimed(likely_tiles(chances), frame.time)
                for intruder in follower.watch.intruders:
                    nearest = nearest_tile(intruder.point, follower.watch.overhead, follower.places)
                    self._hunt.note_intruder(follower.ring[nearest].tile, intruder.seen_at)
        events = self._after_throw(throw) if throw else []
        if (end := self._decided_end()) is not None and frame.time >= end:
            events += self._close(end)
        return events

    def close_round(self) -> list[Round]:
        """Ends the open round now: the players give up, or the video is over."""
        return self._close(self._now)

    def _check_sight(self, hunt: Hunt, *, new_watch: bool, hands_down: bool) -> None:
        follower = self._follower
        if follower.lost_since is not None:
            # A short loss is harmless if no hand was down before it, and none is after it.
            tiles_hidden = follower.reading is None or any(not place.tile for place in follower.reading.ring)
            if self._now - follower.lost_since > WRONG_STAY_S or (new_watch and (hands_down or tiles_hidden)):
                hunt.doubt(_LOST_SIGHT, follower.lost_since)
        elif new_watch and hands_down:
            hunt.doubt(_LOST_SIGHT, self._now)
        if not self._hands_in_hunt():
            hunt.ring = follower.ring
        elif follower.rearranged:
            hunt.doubt("The tiles were moved during the round.", self._now)

    def _add_hands(self, watch: Watch, frame: Frame) -> None:
        oldest = self._hunt.rolled_at if self._hunt else frame.time - _HANDS_KEPT_S
        self._hands = [hand for hand in self._hands if hand.stay.landed_at >= oldest]
        places = self._follower.places
        self._hands += [place_hand(stay, watch, places) for stay in watch.begun]
        for index, hand in enumerate(self._hands):
            if hand.arm is not hand.stay.arm and len(hand.chances) == len(places):  # it was seen better
                self._hands[index] = place_hand(hand.stay, watch, places)
        for hand in self._hands:
            if not hand.players and hand.stay.left_by is None and (hand.tiles or hand.borderline):
                hand.players = self._owners(hand, watch, frame)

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
        stays = [hand.stay for hand in self._hands_in_hunt()]
        if throw.whole or hunt is None:
            # A hand that pauses over the ring on its way to the dice claims nothing.
            late = throw.earlier_seen_at - WRONG_STAY_S
            self._hands = [hand for hand in self._hands if not late < hand.stay.landed_at < throw.rested_at]
            events += self._close(throw.earlier_seen_at)
            hunt = self._hunt = Hunt(throw.rested_at, roll, unread or None, self._follower.ring, throw.whole)
        elif roll is None:
            return []
        elif any(stay.left_by is None or stay.still_at - stay.landed_at >= RIGHT_STAY_S for stay in stays):
            if hunt.roll is not None:
                if roll != hunt.roll:  # knocked over in the scramble, or it turned while frames were lost
                    hunt.doubt("A die shows another face than when it was read.", throw.rested_at)
                return []
            hunt.roll, hunt.unread = roll, None
        else:
            turned_over = hunt.roll not in (None, roll)
            hunt = self._hunt = Hunt(
                throw.rested_at, roll, None, self._follower.ring, hunt.thrown, turned_over
            )
        return [*events, Rolled(hunt.rolled_at, hunt.roll, hunt.ring, hunt.thrown)]

    def _hands_in_hunt(self) -> list[Hand]:
        since = self._hunt.rolled_at if self._hunt else self._now
        return [hand for hand in self._hands if hand.players and hand.tiles and hand.stay.landed_at > since]

    def _decided_end(self) -> float | None:
        if not self._hunt or all(self._now < hand.stay.landed_at + ROUND_TAIL_S for hand in self._hands):
            return None
        right = [claim for claim in claims_of(self._hunt.round_until(self._now, self._hands)) if claim.right]
        return right[0].stop.landed_at + ROUND_TAIL_S if right else None

    def _close(self, end: float) -> list[Round]:
        hunt, self._hunt = self._hunt, None
        if hunt is None:
            return []
        round_ = hunt.round_until(max(end, hunt.rolled_at), self._hands)
        claimed = claims_of(round_) if round_.roll else round_.stops
        return [round_] if claimed or (hunt.thrown and end - hunt.rolled_at >= _SHORTEST_HUNT_S) else []
