"""Seats, as hours of the picture."""

import math
import re
from collections.abc import Iterable, Sequence

from companion.errors import InputError
from .chase import MAX_PLAYERS
from .names import tidy_name, visible_text
from .rounds import Seat

MIN_SEAT_GAP_HOURS = 0.5  # 15°: closer than this, two people do not fit side by side
_BETWEEN_SEATS = re.compile(r"(=\s*[\d.,:]*\d)(?:\s*[,;]|\s)(?=.*=)")  # a comma may be a decimal one


def parse_seats(typed: Sequence[str]) -> list[Seat]:
    """From `NAME=OCLOCK` each, or from several with commas between. The Nth seat wears cuff N."""
    typed = [seat for text in typed for seat in _BETWEEN_SEATS.sub("\\1\n", visible_text(text)).split("\n")]
    if len(typed) > MAX_PLAYERS:
        raise InputError(f"Panic Lab is for up to {MAX_PLAYERS} players, and {len(typed)} seats were given.")
    seats: list[Seat] = []
    for cuff, text in enumerate(typed, 1):
        name, _, hour = (part.strip() for part in text.rpartition("="))
        hours = _hour(hour)
        if not name or not 0 <= hours < 13:
            raise InputError(f"{text!r} is not a seat. Give a name and an hour, such as Ana=4:30.")
        seat = Seat(tidy_name(name), hours - 12 if hours > 12 else hours, cuff)
        for other in seats:
            if other.name.casefold() == name.casefold():
                raise InputError(f"Two players are called {name}. Give each a name of their own.")
            if hours_apart(other.oclock, seat.oclock) < MIN_SEAT_GAP_HOURS:
                raise InputError(
                    f"{other.name} and {name} share a seat. Put them half an hour apart or more."
                )
        seats.append(seat)
    return seats


def _hour(typed: str) -> float:
    hours, _, minutes = typed.replace(",", ".").partition(":")
    try:
        return float(hours) + float(minutes or 0) / 60 if 0 <= float(minutes or 0) < 60 else math.nan
    except ValueError:
        return math.nan


def oclock(offset: Iterable[float]) -> float:
    """A direction in the picture as an hour from 0 to 12."""
    right, down = offset
    return math.degrees(math.atan2(right, -down)) / 30 % 12


def hours_apart(first: float, second: float) -> float:
    return abs((first - second + 6) % 12 - 6)
