"""Tries the referee on the clips of a warm-up, and learns the seats from them.

The page and `replay-disputes` both run this on the same clips, and so get the same counts.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.lens import Lens
from companion.records.clips import Clip
from ..reading.bareness import BareTiles
from ..rules.judging import blind_claims
from ..rules.rounds import Round, Seat, Verdict
from ..rules.seats import MIN_SEAT_GAP_HOURS, hours_apart
from ..rules.stories import STAY_S
from ..rules.warm_up import Call, Kind, Result, blind_ruling, result_of, stand_in
from .referee import Referee


@dataclass(frozen=True)
class Tried:
    """One call, and what the referee made of it."""

    call: Call
    called_at: float
    """On the clock of its clip."""
    result: Result
    verdict: Verdict | None = None
    reason: str = ""


class Trial:
    """Give it the calls in order. A player's first slap teaches their seat, and the later calls test it."""

    def __init__(self, cuffs: Sequence[int | None], lens: Lens | None) -> None:
        self._cuffs, self._lens = cuffs, lens
        self._bearings: dict[int, list[float]] = {}

    @property
    def hours(self) -> dict[int, float]:
        """The seats that are known. Of two that came out as one place, neither is."""
        means = {player: _mean_hour(bearings) for player, bearings in self._bearings.items()}
        return {
            player: hour
            for player, hour in means.items()
            if sum(hours_apart(hour, other) < MIN_SEAT_GAP_HOURS for other in means.values()) == 1
        }

    def take(self, call: Call, called_at: float, clip: Clip) -> Tried:
        hours = self.hours
        seated = all(player in hours for player in call.players)
        seats = [Seat(stand_in(player), hour, self._cuffs[player]) for player, hour in hours.items()]
        round_ = self._watch(clip, called_at, seats if seated else [])
        if round_ is None:
            return Tried(call, called_at, Result.NO_TABLE)
        result = result_of(call, round_, _lasting_cover(round_, clip, called_at), seated=seated)
        if call.kind is Kind.SLAP and result is not Result.WRONG_PLAYER:
            self._learn(call.players[0], round_)
        _, ruling = blind_ruling(round_)
        return Tried(call, called_at, result, ruling.verdict, ruling.reason)

    def _watch(self, clip: Clip, called_at: float, seats: Sequence[Seat]) -> Round | None:
        referee, opened = Referee(seats, self._lens and self._lens.fitted_to(clip.size)), False
        for frame in clip.frames(clip.start):
            referee.see(frame)
            if frame.time >= called_at and not opened:
                referee.open_round()
                opened = True
        return next((round_ for round_ in referee.close_round() if round_.ring), None)

    def _learn(self, player: int, round_: Round) -> None:
        """Only from a lone hand, which must be the called player's."""
        stops = [claim.stop for claim in blind_claims(round_)]
        if len(stops) == 1 and stops[0].bearing is not None:
            self._bearings.setdefault(player, []).append(stops[0].bearing)


def _lasting_cover(round_: Round, clip: Clip, called_at: float) -> list[float]:
    """The most of each tile that was hidden for as long as a claim takes."""
    frames = (frame for frame in clip.frames(called_at) if frame.time >= called_at)
    if (first := next(frames, None)) is None:
        return [0.0] * len(round_.ring)
    bare = BareTiles(round_.ring, first.pixels)
    seen = [(frame.time, bare.cover(frame.pixels)) for frame in frames]
    spans = [[cover for time, cover in seen if 0 <= time - since <= STAY_S] for since, _ in seen]
    lasting = [np.min(span, 0) for span in spans if len(span) > 1] or [cover for _, cover in seen]
    return [float(most) for most in np.max([np.zeros(len(round_.ring)), *lasting], 0)]


def _mean_hour(hours: Sequence[float]) -> float:
    mean = cmath.phase(sum(cmath.rect(1, hour * cmath.tau / 12) for hour in hours))
    return round(mean * 12 / cmath.tau % 12, 1) or 12
