"""Counts the arms that reach a spot, from what has changed round it. It needs no network, and no skin colour."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.vision.hands.cover import run_lengths
from companion.vision.hands.detection import Hand
from companion.vision.hands.imprints import colour_levels, unlikeness
from companion.vision.hands.views import View

_WAYS = np.exp(2j * np.pi * np.arange(48) / 48)
_RADII_MM = np.arange(45, 170, 15)  # from the knuckles to the forearm of a hand whose fingers are on the spot
_CHANGE = 16.0  # guessed, in levels: mostly of colour, since a shadow only darkens
_ARM_SHARE = 0.7  # guessed: along an arm, this share of the way has changed
_SHADOW_ANGLE = (
    0.9  # guessed, in radians: what lies closer beside a known arm may be its sleeve or its shadow
)
_WRIST_WAYS = 2  # guessed: a child's wrist is this many of the ways wide
_WIDEST_WAYS = 11  # guessed: a spread hand and its arm take fewer, and a head beside the spot more
_HAND_WIDTH_MM = 110  # guessed: with the thumb out. A head is twice as wide


class Surroundings(NamedTuple):
    ways: list[complex]
    """From the spot along each new thing that may be an arm and is no known hand, the plainest first."""
    arms: list[complex]
    """Those that are as wide as a wrist, and show for most of the way. The others may be slivers of anything."""
    changed: float
    """The share of all ways on which something unknown lies. An arm takes a sixth, and a head half."""


def surroundings(view: View, befores: Sequence[View], spot: complex, known: Sequence[Hand]) -> Surroundings:
    """Only what differs from all `befores` is new, since one of them may show a hand that has gone."""
    places = spot + _WAYS[:, None] * _RADII_MM
    change = colour_levels(view, places) - np.array([colour_levels(before, places) for before in befores])
    green = change[..., 1]
    shade = np.where(green < 0, 0.9, 0.6).astype(np.float32) * green
    changed = np.minimum(np.min([*map(unlikeness, change, shade)], 0) / _CHANGE, 1)
    shown = view.shows(places)
    for hand in known:
        shown &= ~in_line_with(hand, places)
    shares = (changed * shown).sum(1) / np.maximum(shown.sum(1), len(_RADII_MM) / 3)
    shares = (shares + np.roll(shares, 1) + np.roll(shares, -1)) / 3
    found = Surroundings([], [], float(np.mean(shares > _ARM_SHARE)))
    widths = run_lengths((shares > _ARM_SHARE).astype(np.float64))
    while shares.max() > _ARM_SHARE:
        near = np.abs(np.angle(_WAYS / _WAYS[shares.argmax()])) < np.pi / 4
        arm = near & (shares > _ARM_SHARE)
        found.ways.append(complex(np.exp(1j * np.angle(_WAYS[arm] @ shares[arm]))))
        alone = all(abs(np.angle(found.ways[-1] / -hand.palm)) > _SHADOW_ANGLE for hand in known)
        narrow = widths[shares.argmax()] <= _WIDEST_WAYS
        if alone and narrow and np.count_nonzero(arm & (shown.mean(1) > 0.6)) >= _WRIST_WAYS:
            found.arms.append(found.ways[-1])
        shares[near] = 0
    return found


def in_line_with(hand: Hand, places: np.ndarray) -> np.ndarray:
    """Under a hand or its forearm."""
    along = (places - hand.knuckles) / hand.palm * abs(hand.palm)
    return np.asarray((along.real < hand.size_mm) & (np.abs(along.imag) < _HAND_WIDTH_MM / 2))
