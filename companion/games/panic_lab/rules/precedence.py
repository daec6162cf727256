"""Which of two right hands was first: by the clock, and in a pile by witnesses that must agree. Pure."""

from dataclasses import dataclass

from .reasons import Testimony, Witness
from .rounds import Round, Stop

MIN_LEAD_S = 0.045  # guessed: two hands' ways of slowing down, and a rolling shutter, differ by up to a frame
CLEAR_LEAN = 2.0  # log-odds that the witnesses need between them. Measured: see `scripts/benchmark piles`
_SPEAKS = 0.5  # guessed: a witness that leans less than this has seen nothing worth a word
_MOST_REST_LEAN = 4.0  # guessed: a hand may have waited in the air, so no gap in time settles a pile alone


@dataclass(frozen=True)
class Precedence:
    """Of one hand over another."""

    testimonies: tuple[Testimony, ...]
    timed: bool
    """The clock puts it first, by a lead that can be stated."""
    under: bool
    """It was seen to lie below."""

    @property
    def holds(self) -> bool:
        return self.timed or self.under


def precedence(round_: Round, one: Stop, other: Stop, head_start_s: float) -> Precedence:
    """`head_start_s` is what the handicaps give `one`. The bottom of a pile outranks the clock unless they differ."""
    lead_s = other.landed_at - one.landed_at + head_start_s
    later = other if lead_s > 0 else one
    leads = lead_s / max(MIN_LEAD_S, later.landed_at - later.moving_at)
    rest = Testimony(Witness.REST, round(min(max(leads, -_MOST_REST_LEAN), _MOST_REST_LEAN), 2))
    pixels = () if head_start_s else _pixels_on(round_, one, other)
    if not pixels:
        return Precedence((rest,), timed=leads >= 1, under=False)
    pixel_lean = sum(testimony.lean for testimony in pixels)
    agreeing = sum(testimony.lean > _SPEAKS for testimony in (rest, *pixels))
    clear = rest.lean + pixel_lean >= CLEAR_LEAN and (agreeing > 1 or pixel_lean > -_SPEAKS)
    return Precedence((rest, *pixels), timed=clear and leads >= 1, under=clear and pixel_lean > _SPEAKS)


def _pixels_on(round_: Round, one: Stop, other: Stop) -> tuple[Testimony, ...]:
    for overlap in round_.overlaps:
        first, second = (round_.stops[place] for place in overlap.stops)
        if {id(first), id(second)} == {id(one), id(other)}:
            sign = 1 if first is one else -1
            return tuple(Testimony(each.witness, sign * each.lean) for each in overlap.testimonies)
    return ()
