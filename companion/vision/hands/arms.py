"""Counts the arms that reach a spot, from what has changed round it. It needs no network, and no skin colour."""

from collections.abc import Sequence

import numpy as np

from companion.vision.hands.detection import Hand
from companion.vision.hands.imprints import colour_levels, unlikeness
from companion.vision.hands.views import View

_WAYS = np.exp(2j * np.pi * np.arange(48) / 48)
_RADII_MM = np.arange(45, 170, 15)  # from the knuckles to the forearm of a hand whose fingers are on the spot
_CHANGE = 16.0  # guessed, in levels: mostly of colour, since a shadow changes brightness alone
_ARM_SHARE = 0.7  # guessed: along an arm, this share of the way has changed
_HALF_HAND_MM = 55


def unknown_arms(view: View, before: View, spot: complex, known: Sequence[Hand]) -> list[complex]:
    """The way from the spot along each new thing that is as wide as an arm and is no `known` hand, plainest first."""
    places = spot + _WAYS[:, None] * _RADII_MM
    now, then = (colour_levels(each, places) for each in (view, before))
    change = now - then
    changed = np.minimum(unlikeness(change, 0.75 * change[..., 1]) / _CHANGE, 1)
    shown = view.shows(places)
    for hand in known:
        along = (places - hand.knuckles) / hand.palm * abs(hand.palm)
        changed[(along.real < hand.size_mm) & (np.abs(along.imag) < _HALF_HAND_MM)] = 0
    shares = (changed * shown).sum(1) / np.maximum(shown.sum(1), 2)
    shares = (shares + np.roll(shares, 1) + np.roll(shares, -1)) / 3
    ways = []
    while shares.max() > _ARM_SHARE:
        apart = np.abs(np.angle(_WAYS / _WAYS[shares.argmax()]))
        arm = (apart < np.pi / 4) & (shares > _ARM_SHARE)
        ways.append(complex(np.exp(1j * np.angle(_WAYS[arm] @ shares[arm]))))
        shares[apart < np.pi / 4] = 0
    return ways
