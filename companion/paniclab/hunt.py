"""A round while it is open: from the roll to its end."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.paniclab.hands import Hand
from companion.paniclab.rounds import RingTile, Round
from companion.paniclab.rules import Roll
from companion.paniclab.words import tile_in_words
from companion.vision.watch import Watch

_QUICKEST_CHASE_S = 0.4  # a hand that lands sooner after a die has turned over was on its way already
_MYSTERY_SHARE = 0.12  # of a tile: a fingertip's worth
_LAY_THERE_S = 0.55  # what is still so soon after the roll lay there when the dice stopped


@dataclass
class Hunt:
    rolled_at: float
    roll: Roll | None
    unread: str | None
    ring: tuple[RingTile, ...]
    thrown: bool
    """Dice that were not seen to be thrown make a round only if a claim follows."""
    turned_over: bool = False
    """One die changed the roll after the others had come to rest."""
    doubts: dict[str, float] = field(default_factory=dict)
    """Each reason why a hand may have been missed, and since when."""
    _excused: set[int] = field(default_factory=set)

    def doubt(self, reason: str, time: float) -> None:
        self.doubts.setdefault(reason, time)

    def note_mysteries(self, watch: Watch) -> None:
        """A tile may look different because a die fell on it or a hand pushed it. Anything else may be a hand."""
        self._excused.update(watch.under_arms.nonzero()[0].tolist())
        for tile in (watch.unexplained[: len(self.ring)] > _MYSTERY_SHARE).nonzero()[0].tolist():
            if watch.sight.time - self.rolled_at < _LAY_THERE_S:
                self._excused.add(tile)
            if tile not in self._excused:
                where = tile_in_words(self.ring[tile].tile)
                self.doubt(f"Something lay on {where}, and the camera could not follow it.", watch.sight.time)

    def round_until(self, end: float, hands: Sequence[Hand]) -> Round:
        stops = tuple(
            hand.stop()
            for hand in hands
            if self.rolled_at < hand.stay.landed_at <= end
            and hand.tiles
            and len(hand.misfits) == len(self.ring)
        )
        blind = next((reason for reason, since in self.doubts.items() if since < end), None)
        if self.turned_over and any(stop.landed_at - self.rolled_at < _QUICKEST_CHASE_S for stop in stops):
            blind = "A die turned over while a hand was on its way."
        return Round(self.rolled_at, end, self.ring, self.roll, stops, blind, self.unread)
