"""Seats, as hours of the picture."""

import math
from collections.abc import Iterable, Sequence

from companion.errors import InputError
from companion.paniclab.rounds import Seat
from companion.paniclab.rules import MAX_PLAYERS

MIN_SEAT_GAP_HOURS = 0.5  # 15°: closer than this, two people do not fit side by side


def parse_seats(typed: Sequence[str]) -> list[Seat]:
    """From `NAME=OCLOCK` each. The Nth seat wears cuff N."""
    if len(typed) > MAX_PLAYERS:
        raise InputError(f"Panic Lab is for up to {MAX_PLAYERS} players, and {len(typed)} seats were given.")
    seats: list[Seat] = []
    for cuff, text in enumerate(typed, 1):
        name, _, hour = (part.strip() for part in text.rpartition("="))
        seat = Seat(name, _hour(hour), cuff)
        if not name or not 0 <= seat.oclock <= 12:
            raise InputError(f"{text!r} is not a seat. Give a name and an hour up to 12, such as Ana=4.5.")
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
        return float(hours) + float(minutes or 0) / 60
    except ValueError:
        return float("nan")


def oclock(offset: Iterable[float]) -> float:
    """A direction in the picture as an hour from 0 to 12."""
    right, down = offset
    return math.degrees(math.atan2(right, -down)) / 30 % 12


def hours_apart(first: float, second: float) -> float:
    return abs((first - second + 6) % 12 - 6)
