"""Frames in, rounds out. It goes by the frames and their times alone, so its rounds do not depend on its pace."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from calibration.lens import Lens
from companion.media.frame import Frame
from companion.vision.hands.mediapipe import load_networks
from ..reading.seating import seat_for_stranger
from ..reading.table import TableReading, roll_of, with_dice
from ..rules.chase import Roll
from ..rules.judging import ends_at, likely_claims
from ..rules.reasons import Trouble
from ..rules.rounds import RingTile, Round, Seat
from ..rules.stories import chance_stayed
from .following import RingFollower
from .framing import Framing
from .hands import Hands
from .throws import Throw

_SHORTEST_STEP_S = 0.019  # guessed: of 60 frames a second, every other one is enough to time a landing
_IDLE_STEP_S = 0.06  # guessed: between rounds there is only a throw to look out for
_SHORTEST_HUNT_S = 0.8  # guessed: dice that lay for less, with no claim, were only on their way
_QUICKEST_CHASE_S = (
    0.4  # guessed: a hand that lands sooner after a die has turned over was on its way already
)
_GATHERING_S = (
    0.7  # guessed: a hand that pauses over the ring so shortly before the dice go was going for them
)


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
    hands: Hands
    thrown: bool
    turned_over: bool = False
    """One die changed the roll after the others had come to rest."""
    called: bool = False
    """It has no dice."""
    ends_at: float = math.inf


class Referee:
    """Call `see` with each frame in order, and give each `Round` to `judge`.

    Without seats, players are named after where their arms come from. Raises `InputError` if the hand models are
    not there and cannot be fetched.
    """

    def __init__(self, seats: Sequence[Seat] = (), lens: Lens | None = None) -> None:
        load_networks()
        self.seats = seats
        self.handicaps_ms: Mapping[str, int] = {}
        """A round stays open for as long as they can change it."""
        self.alone = False
        """With nobody else to hunt on, a wrong claim ends the round too."""
        self.strangers: list[Seat] = []
        """Without seats, one for each place that a claim has come from."""
        self.follower = RingFollower(lens)
        self._hunt: _Hunt | None = None
        self._now = self._overrun_at = -math.inf

    @property
    def table(self) -> TableReading | None:
        """The latest reading of the table, with the dice that are in view."""
        reading, dice = self.follower.reading, self.follower.dice
        return with_dice(reading, dice.in_view if dice else ()) if reading and reading.tiles else reading

    @property
    def hands(self) -> Hands | None:
        """Those of the open round."""
        return self._hunt.hands if self._hunt else None

    @property
    def turned_hours(self) -> float:
        """How far the picture has turned clockwise since the first frame. `seats` stay in that frame's hours."""
        return self.follower.turned_hours

    @property
    def players(self) -> list[str]:
        """Those with a seat or, without seats, everyone whose hand has stopped on a tile."""
        return [seat.name for seat in self.seats or self.strangers]

    def see(self, frame: Frame) -> list[Rolled | Round]:
        step_s = _SHORTEST_STEP_S if self._hunt else _IDLE_STEP_S
        if 0 < frame.time - self._now < step_s and frame.frozen_since is None and not frame.overrun:
            return []
        follower, hunt, self._now = self.follower, self._hunt, frame.time
        self._overrun_at = frame.time if frame.overrun else self._overrun_at
        throw = follower.see(frame, busy=bool(hunt and hunt.hands.busy))
        if hunt:
            self._examine(hunt, frame)
        events = []
        if throw and follower.framing and not (hunt and hunt.called):
            events = self._after_throw(throw, follower.framing)
        if (hunt := self._hunt) and frame.time >= hunt.ends_at:
            events += self._close(hunt.ends_at)
        return events

    def open_round(self) -> None:
        """Opens a round now, with no dice. Only `close_round` ends it."""
        if framing := self.follower.framing:
            round_ = Round(self._now, self._now, self.follower.ring, None, ())
            self._hunt = _Hunt(round_, framing, Hands(self._now), thrown=True, called=True)

    def close_round(self, *, asked: bool = False) -> list[Round]:
        """Ends the open round now. If the players have `asked`, even the shortest hunt makes a round."""
        return self._close(self._now, asked=asked)

    def _spoil_round(self, trouble: Trouble) -> None:
        if self._hunt:
            self._hunt.round = replace(self._hunt.round, upset=trouble)

    def _examine(self, hunt: _Hunt, frame: Frame) -> None:
        follower = self.follower
        if frame.frozen_since is not None:
            hunt.hands.unsee(frame.frozen_since)
        if follower.unseen_since is not None:
            hunt.hands.veils.lose(len(follower.ring), follower.unseen_since, frame.time)
        if hunt.round.ring is not follower.ring:
            if not self._hands_are_down(hunt):
                hunt.round = replace(hunt.round, ring=follower.ring)
            elif follower.rearranged:
                self._spoil_round(Trouble.TILES_MOVED)
        if not (follower.watch and follower.in_sight and follower.framing):
            return
        if hunt.hands.see(follower.watch, follower.framing, cuffs=self._cuffs):
            hunt.ends_at = ends_at(self._told(hunt, self._now), self.handicaps_ms, alone=self.alone)
        same_picture = hunt.framing.plane is follower.framing.plane
        if hunt.round.ring is follower.ring and not (hunt.hands.landings and same_picture):
            hunt.framing = follower.framing

    def _after_throw(self, throw: Throw, framing: Framing) -> list[Rolled | Round]:
        roll, unread = roll_of(throw.dice)
        hunt, events = self._hunt, list[Rolled | Round]()
        fresh = Round(throw.rested_at, throw.rested_at, self.follower.ring, roll, (), unread=unread or None)
        if throw.whole or hunt is None:
            events += self._close(throw.earlier_seen_at, _GATHERING_S)
            hunt = self._begin(fresh, framing, thrown=throw.whole)
        elif roll is None or roll == hunt.round.roll:
            return []
        elif not self._hands_are_down(hunt):
            turned_over, hunt = hunt.round.roll is not None, self._begin(fresh, framing, thrown=hunt.thrown)
            hunt.turned_over = turned_over
        elif hunt.round.roll is None:
            hunt.round = replace(hunt.round, roll=roll, unread=None)
        else:  # it was knocked over, or turned while frames were lost
            self._spoil_round(Trouble.DIE_CHANGED)
            return []
        ring = hunt.framing.ring(hunt.round.ring)
        return [*events, Rolled(hunt.round.rolled_at, hunt.round.roll, ring, hunt.thrown)]

    def _begin(self, round_: Round, framing: Framing, *, thrown: bool) -> _Hunt:
        self._hunt = _Hunt(round_, framing, Hands(round_.rolled_at), thrown)
        for since, until in self.follower.gaps:
            self._hunt.hands.veils.lose(len(round_.ring), since, until)
        return self._hunt

    @property
    def _cuffs(self) -> bool:
        return any(seat.cuff for seat in self.seats)

    def _told(self, hunt: _Hunt, until: float) -> Round:
        for landing in () if self.seats else hunt.hands.landings:
            claims = landing.on_tiles.sum() * landing.down > 0.5 and landing.contact.landed_at <= until
            if claims and (stranger := seat_for_stranger(landing.bearing, self.strangers)):
                self.strangers.append(stranger)
        return hunt.hands.told(replace(hunt.round, ended_at=until), until, self.seats or self.strangers)

    def _hands_are_down(self, hunt: _Hunt) -> bool:
        """Or have been, for as long as a claim takes."""
        hunt.hands.finish(cuffs=self._cuffs)
        stops, rolled_at = self._told(hunt, self._now).stops, hunt.round.rolled_at
        return any(stop.over_a_tile and stop.down * chance_stayed(stop, rolled_at) > 0.5 for stop in stops)

    def _close(self, end: float, gathering_s: float = 0, *, asked: bool = False) -> list[Round]:
        hunt, self._hunt = self._hunt, None
        if hunt is None:
            return []
        hunt.hands.finish(cuffs=self._cuffs)
        round_, rolled_at = self._told(hunt, end - gathering_s), hunt.round.rolled_at
        round_ = replace(round_, ended_at=max(end, rolled_at), ring=hunt.framing.ring(round_.ring))
        if hunt.turned_over and any(stop.landed_at - rolled_at < _QUICKEST_CHASE_S for stop in round_.stops):
            round_ = replace(round_, upset=Trouble.DIE_TURNED_LATE)
        if self._overrun_at >= rolled_at:
            round_ = replace(round_, upset=Trouble.OVERLOADED)
        claimed = likely_claims(round_) or (
            not round_.roll and any(stop.over_a_tile for stop in round_.stops)
        )
        hunted = hunt.thrown and (asked or hunt.called or end - rolled_at >= _SHORTEST_HUNT_S)
        return [round_] if claimed or hunted else []
