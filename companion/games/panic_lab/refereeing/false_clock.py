"""Whether a film was sped up or slowed down without saying so. Every limit that a ruling uses is a true time.

No one sign refuses a film, since families differ. The limits were measured on simulated games and on one real
film of hands over a board. A film at twice or half its speed passes for that of quick or slow players.
"""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from companion.media.pace import Pace
from ..rules.rounds import Round

_MIN_BURSTS = 25  # a round has about 40
# The upper quartile of the movements' lengths is 0.15 to 0.4 s in ordinary films, and over 0.6 s at a quarter speed.
_FLEETING_S, _BRIEF_S, _DRAWN_OUT_S = 0.12, 0.14, 0.55
_LEAPING_SHARE = (
    0.2  # a time-lapse has over 0.23, and a shaking camera, whose movements are as brief, under 0.13
)
_PLAIN_STAY_S = 0.9  # guessed: at four times the speed, hands would have had to stay for most of four seconds
_QUICKEST_CHASE_S = (
    0.6  # guessed: nobody reads four dice, follows the ring and reaches in less, round after round
)
# In their last moments, thrown dice sweep 14% to 24% of the ring, and 1% to 4% at a quarter speed.
_LAST_ROLL_S, _CREEPING_SHARE = 0.8, 0.05


class FalseClock(StrEnum):
    SPED_UP = "sped-up"
    SLOWED = "slowed"

    @property
    def reason(self) -> str:
        return _REASONS[self]


_REASONS = {
    FalseClock.SPED_UP: (
        "The film is a time-lapse or was sped up: arms leap about faster than people move, so its clock is false. "
        "Film at the normal speed, or give `companion referee` the true one, such as --speed 2."
    ),
    FalseClock.SLOWED: (
        "The film is in slow motion: dice and arms move too slowly, so its clock is false. "
        "Use the camera's original file, or give `companion referee` the true speed, such as --speed 0.25."
    ),
}


def false_clock(pace: Pace, rounds: Sequence[Round], size: tuple[int, int]) -> FalseClock | None:
    """`pace` has seen the film in which `rounds` were found, and `size` is its width and height."""
    bursts_s = pace.bursts_s()
    if len(bursts_s) < _MIN_BURSTS:
        return None
    long_move_s = float(np.percentile(bursts_s, 75))
    if long_move_s >= _DRAWN_OUT_S and _dice_creep(pace, rounds, size):
        return FalseClock.SLOWED
    if pace.leaping_share >= _LEAPING_SHARE and (
        (long_move_s <= _FLEETING_S and not _hands_stay(rounds))
        or (long_move_s <= _BRIEF_S and _too_quick(rounds))
    ):
        return FalseClock.SPED_UP
    return None


def _dice_creep(pace: Pace, rounds: Sequence[Round], size: tuple[int, int]) -> bool:
    """Gravity and friction stop dice as quickly for calm players as for lively ones."""
    shares = [
        pace.swept_share(
            np.divide([tile.at for tile in each.ring], size), each.rolled_at - _LAST_ROLL_S, each.rolled_at
        )
        for each in rounds
    ]
    thrown = [share for share in shares if share]  # the first dice may just lie there
    return bool(thrown) and bool(np.median(thrown) < _CREEPING_SHARE)


def _hands_stay(rounds: Sequence[Round]) -> bool:
    stayed = [any(stop.still_at - stop.landed_at >= _PLAIN_STAY_S for stop in each.stops) for each in rounds]
    return sum(stayed) > len(stayed) / 2


def _too_quick(rounds: Sequence[Round]) -> bool:
    chases_s = [min(stop.landed_at for stop in each.stops) - each.rolled_at for each in rounds if each.stops]
    return len(chases_s) > 1 and bool(np.median(chases_s) < _QUICKEST_CHASE_S)
