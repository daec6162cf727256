"""Frames in, rounds out. It never looks ahead, so a file and a live camera run the same code."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from calibration.lens import Lens
from companion.media.frame import Frame
from companion.vision.hands.mediapipe import load_networks
from ..reading.table import TableReading, roll_of, with_dice
from ..rules.chase import Roll
from ..rules.judging import likely_claims
from ..rules.reasons import Trouble
from ..rules.rounds import RingTile, Round, Seat, Stop
from ..rules.stories import ROUND_TAIL_S, STAY_S
from .following import RingFollower
from .framing import Framing
from .hands import Hands
from .throws import Throw

_SHORTEST_HUNT_S = 0.8  # dice that lay for less, with no claim, were only on their way
_HANDS_KEPT_S = 10.0  # a throw is known within this, so older hands belong to no round
_JUDGED_EVERY_S = 0.25
_QUICKEST_CHASE_S = 0.4  # a hand that lands sooner after a die has turned over was on its way already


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
    """A round while it is open."""

    round: Round
    """Its ring is in the steady picture."""
    framing: Framing
    """From before the first hand landed."""
    thrown: bool
    turned_over: bool = False
    """One die changed the roll after the others had come to rest."""
    look_at: float = 0.0
    """When to ask next whether the round is over."""


class Referee:
    """Call `see` with each frame in order, and give each `Round` to `judge`.

    Without seats, players are named after where their arms come from. Raises `InputError` if the hand models are
    not there and cannot be fetched.
    """

    def __init__(self, seats: Sequence[Seat] = (), lens: Lens | None = None) -> None:
        load_networks()
        self.seats = seats
        self.alone = False
        """With nobody else to hunt on, a wrong claim ends the round too."""
        self.follower = RingFollower(lens)
        self._hands = Hands()
        self._hunt: _Hunt | None = None
        self._now = 0.0

    @property
    def table(self) -> TableReading | None:
        """The latest reading of the table, with the dice that are in view."""
        reading, dice = self.follower.reading, self.follower.dice
        return with_dice(reading, dice.in_view if dice else ()) if reading and reading.tiles else reading

    @property
    def turned_hours(self) -> float:
        """How far the picture has turned clockwise since the first frame. `seats` stay in that frame's hours."""
        return self.follower.turned_hours

    @property
    def strangers(self) -> Sequence[Seat]:
        """Without seats, one for each place that a claim has come from."""
        return self._hands.strangers

    @property
    def players(self) -> list[str]:
        """Those with a seat or, without seats, everyone whose hand has stopped on a tile."""
        return [seat.name for seat in self.seats or self._hands.strangers]

    def see(self, frame: Frame) -> list[Rolled | Round]:
        follower, hunt, self._now = self.follower, self._hunt, frame.time
        throw = follower.see(frame, hunt.round.rolled_at if hunt else math.inf)
        if follower.unseen_since is not None:
            self._hands.veils.lose(len(follower.ring), follower.unseen_since, frame.time)
        if follower.watch and follower.steady and follower.framing:
            self._hands.see(follower.watch, follower.steady, follower.framing, self.seats)
        self._hands.forget(hunt.round.rolled_at if hunt else frame.time - _HANDS_KEPT_S)
        if hunt and hunt.round.ring is not follower.ring:
            if not self._hands_are_down(hunt):
                hunt.round = replace(hunt.round, ring=follower.ring)
            elif follower.rearranged:
                hunt.round = replace(hunt.round, upset=Trouble.TILES_MOVED)
        if hunt and follower.framing and hunt.round.ring is follower.ring:
            landed = self._hands.landed_between(hunt.round.rolled_at, frame.time)
            hunt.framing = (
                hunt.framing if landed and hunt.framing.plane is follower.framing.plane else follower.framing
            )
        events = self._after_throw(throw, follower.framing) if throw and follower.framing else []
        if (hunt := self._hunt) and frame.time >= hunt.look_at:
            end = self._decided_end(hunt)
            hunt.look_at = min(end, frame.time + _JUDGED_EVERY_S)
            events += self._close(end) if frame.time >= end else []
        return events

    def open_round(self) -> None:
        """Opens a round now, with no dice. Only `close_round` or a throw ends it."""
        if self.follower.framing:
            self._hunt = _Hunt(
                Round(self._now, self._now, self.follower.ring, None, ()), self.follower.framing, True
            )

    def close_round(self) -> list[Round]:
        """Ends the open round now: the players give up, or the video is over."""
        return self._close(self._now)

    def _after_throw(self, throw: Throw, framing: Framing) -> list[Rolled | Round]:
        roll, unread = roll_of(throw.dice)
        hunt, events = self._hunt, list[Rolled | Round]()
        fresh = Round(throw.rested_at, throw.rested_at, self.follower.ring, roll, (), unread=unread or None)
        if throw.whole or hunt is None:
            # A hand that pauses over the ring on its way to the dice claims nothing.
            events += self._close(throw.earlier_seen_at, gathering_s=0.7)
            hunt = self._hunt = _Hunt(fresh, framing, throw.whole)
        elif roll is None:
            return []
        elif self._hands_are_down(hunt):
            if hunt.round.roll is not None:
                if roll != hunt.round.roll:  # it was knocked over, or turned while frames were lost
                    hunt.round = replace(hunt.round, upset=Trouble.DIE_CHANGED)
                return []
            hunt.round = replace(hunt.round, roll=roll, unread=None)
        elif roll == hunt.round.roll:
            return []
        else:
            hunt = self._hunt = _Hunt(fresh, framing, hunt.thrown, turned_over=hunt.round.roll is not None)
        return [
            *events,
            Rolled(hunt.round.rolled_at, hunt.round.roll, hunt.framing.ring(hunt.round.ring), hunt.thrown),
        ]

    def _stops(self, hunt: _Hunt, until: float) -> tuple[Stop, ...]:
        stops = self._hands.stops(hunt.round.rolled_at, until, self.seats)
        return tuple(stop for stop in stops if max(stop.tiles) < len(hunt.round.ring))

    def _hands_are_down(self, hunt: _Hunt) -> bool:
        """Or have been, for as long as a claim takes."""
        return any(
            stop.over_a_tile
            and stop.down > 0.5
            and (stop.left_by is None or stop.still_at - stop.landed_at >= STAY_S)
            for stop in self._stops(hunt, self._now)
        )

    def _decided_end(self, hunt: _Hunt) -> float:
        """Infinite until it is near."""
        if not self._hands.landed_between(hunt.round.rolled_at, self._now + _JUDGED_EVERY_S - ROUND_TAIL_S):
            return math.inf
        claims = likely_claims(replace(hunt.round, ended_at=self._now, stops=self._stops(hunt, self._now)))
        ending = (
            claim.stop
            for claim in claims
            if claim.right or (self.alone and claim.stop.still_at - claim.stop.landed_at >= 0.7)
        )
        return next((stop.landed_at + ROUND_TAIL_S for stop in ending), math.inf)

    def _close(self, end: float, gathering_s: float = 0) -> list[Round]:
        hunt, self._hunt = self._hunt, None
        if hunt is None:
            return []
        rolled_at = hunt.round.rolled_at
        stops = self._stops(hunt, end - gathering_s)
        unseen = self._hands.unseen(rolled_at, end - gathering_s, self.follower.watch)
        round_ = replace(hunt.round, ended_at=max(end, rolled_at), stops=stops, unseen=unseen)
        round_ = replace(round_, ring=hunt.framing.ring(round_.ring))
        if hunt.turned_over and any(stop.landed_at - rolled_at < _QUICKEST_CHASE_S for stop in stops):
            round_ = replace(round_, upset=Trouble.DIE_TURNED_LATE)
        claimed = likely_claims(round_) or (not round_.roll and any(stop.over_a_tile for stop in stops))
        return [round_] if claimed or (hunt.thrown and end - rolled_at >= _SHORTEST_HUNT_S) else []
