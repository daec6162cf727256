"""Whose hand it is: by its cuff, or by the seat that it came from. It may be nobody's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats
from companion.vision.hands.detection import Hand
from companion.vision.hands.strands import RESTING_MM_S, Sighting, speed
from companion.vision.hands.tracks import AWAY_MM, beyond_mm
from companion.vision.hands.views import Places, View, as_points
from companion.vision.imaging.pyramid import Pyramid
from companion.vision.pieces.faces import find_faces
from ..kit.format import CUFF_MM
from ..rules.rounds import Seat
from ..rules.seats import hours_apart, oclock
from .faces import cuff_catalogue

# All guessed, and then tried on simulated players.
_BODY_BEYOND_RING_MM = 350  # this allows for the table's edge and half a body
# An arm usually comes from outside its shoulder, so the body is on the thumb's side. Or it comes straight on.
_ASIDE_HOURS, _ASIDE_SHARE = 0.8, 0.7
_PLAIN_THUMB_PALMS = 0.5  # a fit with a narrower hand may have its thumb on the wrong side
_STRAIGHT_WIDER = 1.3  # an arm that comes straight on may come from either shoulder
_SPREAD_HOURS = 0.28  # the place from which a player's hand sets out varies by this much
_HOURS_A_MM = 0.0007  # wrists and elbows bend, so a hand's line strays by this for each mm
_ONLOOKERS_AN_HOUR = 0.03  # the odds of an onlooker in any hour, against a player in their seat
_ELBOW_ROOM_HOURS = 1.45  # nobody sits closer to a player than this
_CUFF_BEHIND_WRIST_MM, _CUFF_LEEWAY_MM = 35, 45
_SMALLEST_CROP_PX, _CUFF_CROP_PX = 30, 200  # a cuff cannot be read in a smaller crop, and needs no larger


@dataclass(frozen=True)
class Bearing:
    """Where an arm comes from."""

    hour: float
    spread_hours: float
    clockwise: float
    """The chance that its thumb is on the clockwise side."""

    @property
    def body_hour(self) -> float:
        return (self.hour - (2 * self.clockwise - 1) * _ASIDE_HOURS * _ASIDE_SHARE) % 12

    def fit(self, hours: ArrayLike) -> Floats:
        """How well it fits a body at each of some hours, as a density."""
        off = (self.hour - np.asarray(hours)[:, None] + 6) % 12 - 6
        shares = _ASIDE_SHARE * self.clockwise, 1 - _ASIDE_SHARE, _ASIDE_SHARE * (1 - self.clockwise)
        widths = self.spread_hours * np.array([1, _STRAIGHT_WIDER, 1])
        spreads = (off - (_ASIDE_HOURS, 0, -_ASIDE_HOURS)) / widths
        # Student's t, since a hand is now and then fitted far worse than usual.
        return np.asarray((1 + spreads**2 / 8) ** -4.5 @ (0.39 * np.divide(shares, widths)))


def bearing_of(hand: Hand, approach: Sequence[Sighting], tiles: Places) -> Bearing:
    """From the way that the hand points, here and where it set out."""
    here, lever_mm = _line_back(hand.knuckles, -hand.palm, tiles, _BODY_BEYOND_RING_MM)
    here_spread = np.hypot(_SPREAD_HOURS, lever_mm * _HOURS_A_MM)
    fits = [seen.hand.thumb_palms for seen in approach if seen.fitted]
    side = 0.5 + 0.47 * float(np.clip(np.median([hand.thumb_palms] * 2 + fits) / _PLAIN_THUMB_PALMS, -1, 1))
    if (start := _start_of(hand, approach, tiles)) is None:
        return Bearing(here, float(here_spread), side)
    there, there_spread = start
    apart = (here - there + 6) % 12 - 6
    hour = there + apart * there_spread**2 / (there_spread**2 + here_spread**2)
    return Bearing(hour % 12, float(np.hypot(min(here_spread, there_spread), apart / 5)), side)


def _start_of(hand: Hand, approach: Sequence[Sighting], tiles: Places) -> tuple[float, float] | None:
    """The hour from which a hand set out, and how far out that may be."""
    inward = [
        seen.hand for seen in approach if ((tiles.mean() - seen.hand.knuckles) / seen.hand.palm).real > 0
    ]
    if waiting := [each for each in inward if beyond_mm(each.knuckles, tiles) > AWAY_MM][-12:]:
        start = max(waiting, key=lambda each: beyond_mm(each.knuckles, tiles))
        return _line_back(start.knuckles, -start.palm, tiles, _BODY_BEYOND_RING_MM)[0], _SPREAD_HOURS
    # It was lost on the way back. A reach is nearly straight and goes fingers first, unless it paused.
    way = approach[0].hand.knuckles - hand.knuckles if approach else 0j
    palms = -way / hand.palm
    if (
        palms.real < max(1, abs(palms.imag) / 2)
        or sum(speed(*step) < RESTING_MM_S for step in pairwise(approach)) > 2
    ):
        return None
    hour, lever_mm = _line_back(hand.knuckles + way, way, tiles, 2 * AWAY_MM)
    return hour, float(np.hypot(_SPREAD_HOURS, 2 * lever_mm * _HOURS_A_MM))


def _line_back(start: complex, way: complex, tiles: Places, beyond: float) -> tuple[float, float]:
    """The hour at which a line has come so far beyond the ring, and its length up to there."""
    lengths = np.arange(0, 2000, 10)
    line = start - tiles.mean() + way / abs(way) * lengths
    reach = ((tiles - tiles.mean())[:, None] * np.exp(-1j * np.angle(line))).real.max(0)
    end = np.argmax(np.abs(line) > reach + beyond)
    return oclock(as_points(line[end])), float(lengths[end])


def owner_chances(bearing: Bearing, seats: Sequence[Seat]) -> Floats:
    """For each seat. What they lack of 1 is the chance that it is somebody with no seat."""
    hours = np.arange(0, 12, 0.1)
    seated = np.array([seat.oclock for seat in seats])
    free = (np.abs((hours[:, None] - seated + 6) % 12 - 6) > _ELBOW_ROOM_HOURS).all(1)
    fits = bearing.fit(seated)
    return np.asarray(fits / (fits.sum() + _ONLOOKERS_AN_HOUR * 0.1 * bearing.fit(hours[free]).sum()))


def seat_for_stranger(bearing: Bearing, known: Sequence[Seat]) -> Seat | None:
    """A seat named after its hour, unless a known one is near."""
    hour = bearing.body_hour
    if any(hours_apart(seat.oclock, hour) < _ELBOW_ROOM_HOURS for seat in known):
        return None
    return Seat(f"{round(hour) or 12} o'clock", hour)


def cuff_on(hand: Hand, view: View) -> int | None:
    pixels, place = view.planes.luma, hand.wrist - hand.palm / abs(hand.palm) * _CUFF_BEHIND_WRIST_MM
    around = as_points(view.pixels_at(place + (_CUFF_LEEWAY_MM + CUFF_MM) * 1j ** np.arange(4)))
    around = around.clip(0, pixels.shape[1::-1]).astype(int)
    (left, top), (right, bottom) = around.min(0), around.max(0)
    if min(right - left, bottom - top) < _SMALLEST_CROP_PX:
        return None
    level = max(0, round(np.log2((right - left) / _CUFF_CROP_PX)))
    middle, rim = view.pixels_at(place + np.array([0, _CUFF_LEEWAY_MM])) - complex(left, top)
    numbers = [
        int(face.name)
        for face in find_faces(Pyramid(pixels[top:bottom, left:right]), cuff_catalogue(), level)
        if face.sure and abs(complex(*face.at) - middle) < abs(rim - middle)
    ]
    return numbers[0] if len(numbers) == 1 else None
