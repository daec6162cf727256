"""Paces the warm-up by the frames: it calls when the tiles are bare, and goes on when the hand has been down."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.media.frame import Frame
from ..reading.bareness import BareTiles
from ..rules.rounds import RingTile
from ..rules.warm_up import COVERED, Call, Kind

# All of these are guessed, for a child who has to hear the call and find the tile.
LEAD_IN_S = 0.8  # of bare tiles before a call, in which the referee reads the ring
_CLEARING_S = 4.0  # tiles that stay hidden for longer have moved, or the camera has
_HELD_S = {Kind.SLAP: 1.0, Kind.HOVER: 1.0, Kind.PILE: 2.2}
_TAPPED_S = 0.25  # a hand that was on the tile this long and has left will not come back
_ELSEWHERE_S = 2.5  # a hand that lies on another tile this long is not searching
_PATIENCE_S = 9.0


@dataclass(frozen=True)
class Answered:
    call: Call
    called_at: float


class Caller:
    def __init__(self, calls: Sequence[Call], ring: Sequence[RingTile]) -> None:
        self.calls, self._ring = calls, ring
        self.number = 0
        """Of the call that is open or comes next."""
        self.called_at: float | None = None
        """None while the hands are to go back."""
        self._bare: BareTiles | None = None
        self._bare_at = np.zeros(len(ring))
        self._cleared_from = self._hidden_at = self._longest_s = 0.0

    @property
    def done(self) -> bool:
        return self.number == len(self.calls)

    def see(self, frame: Frame) -> Answered | None:
        if self._bare is None:
            self._bare = BareTiles(self._ring, frame.pixels)
            self._cleared_from = self._hidden_at = frame.time
        hidden = self._bare.cover(frame.pixels) >= COVERED
        self._bare_at[~hidden] = frame.time
        self._hidden_at = frame.time if hidden.any() else self._hidden_at
        if self.called_at is None:
            if frame.time - self._hidden_at >= LEAD_IN_S or frame.time - self._cleared_from >= _CLEARING_S:
                self._bare, self.called_at = BareTiles(self._ring, frame.pixels), frame.time
                self._bare_at[:], self._longest_s = frame.time, 0
            return None
        if not self._is_over(frame.time, self.called_at):
            return None
        answered = Answered(self.calls[self.number], self.called_at)
        self.number, self.called_at = self.number + 1, None
        self._cleared_from = self._hidden_at = frame.time
        return answered

    def _is_over(self, now: float, called_at: float) -> bool:
        call, hidden_s = self.calls[self.number], now - self._bare_at
        on_tile_s = max(s for s, place in zip(hidden_s, self._ring, strict=True) if place.tile == call.tile)
        self._longest_s = max(self._longest_s, on_tile_s)
        if on_tile_s:
            return bool(on_tile_s >= _HELD_S[call.kind])
        left = self._longest_s >= _TAPPED_S and now > self._hidden_at
        return left or hidden_s.max() >= _ELSEWHERE_S or now - called_at >= _PATIENCE_S
