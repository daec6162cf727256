"""Whether a hand that stays somewhere is down. One camera cannot see height, so each sign has a bounded say. Pure.

The signs are log-odds. Their sizes are guessed, and their scales were measured on simulated hands.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from companion.vision.hands.contacts import SPELL_S, Contact, course_of
from companion.vision.hands.detection import Hand
from companion.vision.hands.strands import speed

_PRIOR = 0.6  # with no sign either way, a hand is not down surely enough to pay for it
_DRIFT_SCALE = ((2.5, 6, 12, 20), (3.4, 0, -1.8, -3.6))  # in mm a second
_SETTLING_S = 0.04  # a stay begins with the end of a slide, and ends with the start of leaving
_FULL_SAY_S = 0.18  # steadiness that was watched for less says less
_DESCENT_SCALE = ((-0.01, 0.09), (-0.3, 0.8))  # a hand that comes down from its reach shrinks by about 8%
_FALL_S = (0.07, 0.22)  # before its landing, a hand is then still high
_BRAKING_S = 0.055  # so long before it rests, a hand that the table will stop is still fast
_BRAKING_SCALE = ((250, 800), (-0.6, 0.9))  # in mm a second. Muscles can stop a hand sharply too
_PAT_MM = 4.0  # a hand that goes so far and is back where it was has the table as its floor
_PAT_SIGN = 2.5  # it outweighs the drift that patting looks like
_HELD_SCALE = ((0.5, 1.4), (0.0, 1.3))  # in seconds: who claims keeps their hand there until the verdict
_WITHDRAWN_SIGN = -0.8  # who only hovered takes their hand back
_PINNED_SIGN = 2.5  # a hand seldom stays in the air under another
_CAME_DOWN_LATER_SCALE = ((0.15, 0.3), (-5.5, -2.5))  # by the seconds before it did: a mere pause is no touch


class Signs(NamedTuple):
    steadiness: float
    descent: float
    braking: float
    patting: float
    held: float
    pinned: float
    came_down_later: float


def chance_down(contact: Contact, crossed_at: float = math.inf, *, pinned: bool = False) -> float:
    return 1 / (1 + math.exp(-_PRIOR - sum(signs(contact, crossed_at, pinned=pinned))))


def signs(contact: Contact, crossed_at: float, *, pinned: bool) -> Signs:
    """From `crossed_at` another hand is over or under it, and seems to pull it along. If over, it is `pinned`."""
    since = contact.landed_at + _SETTLING_S
    until = min(crossed_at, math.inf if contact.left_by is None else contact.still_at - _SETTLING_S)
    times, places = course_of([seen for seen in contact.stay if since < seen.time < until])
    steadiness = patting = 0.0
    if len(times) > 1:
        span_s = min(SPELL_S, times[-1] - times[0])
        starts = times[times + span_s <= times[-1] + 1e-6]
        drifts = np.abs(np.interp(starts + span_s, times, places) - np.interp(starts, times, places)) / span_s
        steadiness = float(np.interp(drifts, *_DRIFT_SCALE).mean()) * min(
            1, (times[-1] - times[0]) / _FULL_SAY_S
        )
        patting = _PAT_SIGN * _pats(times, places)
    stayed_s = contact.still_at - contact.landed_at
    held = float(np.interp(stayed_s, *_HELD_SCALE))
    held = held if contact.left_by is None or stayed_s > _HELD_SCALE[0][1] + SPELL_S else _WITHDRAWN_SIGN
    return Signs(
        steadiness,
        _descent(contact),
        _braking(contact),
        patting,
        held,
        _PINNED_SIGN * pinned,
        float(np.interp(contact.stay[-1].time - contact.landed_at, *_CAME_DOWN_LATER_SCALE))
        * (contact.moves_again and not pinned),  # under another hand, it only seems to move
    )


def _pats(times: np.ndarray, places: np.ndarray) -> bool:
    """A drift in the air is far too slow to go out and back within two spells."""
    for first in range(len(times)):
        away = np.abs(places[first : np.searchsorted(times, times[first] + 2 * SPELL_S)] - places[first])
        if (np.maximum.accumulate(away) > np.maximum(_PAT_MM, 4 * away)).any():
            return True
    return False


def _descent(contact: Contact) -> float:
    early, late = (contact.landed_at - before_s for before_s in _FALL_S[::-1])
    high = [_size(seen.hand) for seen in contact.approach if seen.fitted and early < seen.time < late]
    low = [
        _size(seen.hand) for seen in contact.stay if seen.fitted and seen.time < contact.landed_at + SPELL_S
    ]
    return float(np.interp(np.median(high) / np.mean(low) - 1, *_DESCENT_SCALE)) if high and low else 0


def _braking(contact: Contact) -> float:
    steps = list(pairwise(contact.approach))
    if len(steps) < 2:
        return 0
    times, speeds = [(a.time + b.time) / 2 for a, b in steps], [speed(*step) for step in steps]
    return float(np.interp(np.interp(contact.landed_at - _BRAKING_S, times, speeds), *_BRAKING_SCALE))


def _size(hand: Hand) -> float:
    """Of the joints that do not move as the fingers bend."""
    return float(hand.joints[[0, 1, 2, 5, 6, 9, 10, 13, 14, 17]].std())
