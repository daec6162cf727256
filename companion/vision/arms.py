"""Finds the arms in an overhead view, by gathering the cells that agree on where a hand's fingers are.

Wrist and forearm vote too, so a hand is placed even where its fingers are hidden or have the table's colour.
Places and directions are complex numbers, in pixels of the view.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import masks
from companion.vision.arm_network import CELL_PX, Cells, as_input, look_for_arms
from companion.vision.fingers import Fingers, find_fingers
from companion.vision.frame import Pixels
from companion.vision.levels import Levels
from companion.vision.overhead import MM_PER_PX

Flags = NDArray[np.bool_]

SAME_HEADING_DEGREES = 11  # neighbours who reach for one tile differ by 20° or more
_BENT_WRIST_DEGREES = 50
_BENT_ELBOW_DEGREES = 80
_IN_LINE_DEGREES, _STRAIGHT_DEGREES = 15, 22
_SAME_POINT_PX = 18 / MM_PER_PX
_SPREADS = 2.5  # a vote is seldom out by more of them
_MIN_VOTERS = 16  # cells: a quarter of a small hand and its forearm
_MIN_UPPER_ARM = 30  # cells
_MIN_PRESENCE = 0.3  # the first network has vouched for it already
_PLAIN_PRESENCE = 0.75  # a piece of sleeve that passes for a hand gets less
_MAX_SEEDS = 150
_HAND_PX = 150 / MM_PER_PX  # from the fingers to the wrist
_HALF_HAND_PX = 100 / MM_PER_PX  # a spread thumb stays inside
_HALF_SLEEVE_PX = 85 / MM_PER_PX
_WIDENING = 0.06  # a sleeve nears the camera as it rises, and a heading is a few degrees out


@dataclass(frozen=True)
class Arm:
    fingers: Fingers
    point: complex
    """The fingers' likeliest place."""
    heading: complex
    """From the elbow to the hand, of length one."""
    root: complex
    """Where the arm is last seen towards the body."""
    root_heading: complex
    mask: Pixels
    """What shows of it."""

    def places(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.complex128]:
        """Pixels as the way ahead of the point (real), and to its side."""
        return np.asarray((xs + 1j * ys - self.point) / self.heading)


@dataclass(frozen=True)
class _Hand:
    point: complex
    heading: complex
    voters: Flags


def find_arms(levels: Levels, table: Levels, shown: Pixels) -> list[Arm]:
    """`levels` are those of a view, and `table` those of the same view with nobody in it."""
    planes = as_input(levels, table, shown)
    mask, cells = look_for_arms(planes, shown)
    seen = [(hand, find_fingers(planes, hand.point, hand.heading)) for hand in _hands(cells)]
    hands, fingers = list[_Hand](), list[Fingers]()
    for hand, found in sorted(seen, key=lambda pair: pair[1].spread_px):
        plausible = found.presence > _MIN_PRESENCE and _is_shown(found.likeliest, shown)
        # Two players who reach across the ring towards each other lay their arms side by side.
        plain = found.presence > _PLAIN_PRESENCE
        rivals = [other for other in hands if not (plain and (hand.heading / other.heading).real < 0)]
        if plausible and not any(_lies_along(hand, other, cells) for other in rivals):
            hands.append(hand)
            fingers.append(found)
    if not hands:
        return []
    misfits = np.array([_misfits(hand, cells) for hand in hands])
    owners = np.where(misfits.min(0) < np.inf, misfits.argmin(0), -1)
    upper_arms = [_upper_arm(hand, cells, owners == number, owners < 0) for number, hand in enumerate(hands)]
    for number, upper_arm in enumerate(upper_arms):
        owners[upper_arm] = number
    arms = []
    for number, own_mask in enumerate(_masks(cells, owners, len(hands), mask)):
        hand, own, upper_arm = hands[number], owners == number, upper_arms[number]
        if np.count_nonzero(own) >= _MIN_VOTERS:
            root, root_heading = _root(cells, upper_arm if upper_arm.any() else own, hand.heading)
            arms.append(
                Arm(fingers[number], fingers[number].likeliest, hand.heading, root, root_heading, own_mask)
            )
    return arms


def degrees_between(first: NDArray[np.complex128] | complex, second: complex) -> NDArray[np.float64]:
    return np.asarray(np.abs(np.angle(first * np.conj(second), deg=True)))


def _askew(headings: NDArray[np.complex128], heading: complex) -> NDArray[np.float64]:
    """In degrees, whichever way along its line each heading points."""
    return degrees_between(headings**2, heading**2) / 2


def _mean_heading(headings: NDArray[np.complex128], roughly: complex) -> complex:
    heading = _unit(np.sqrt((headings**2).sum()))
    return heading if (heading / roughly).real > 0 else -heading


def _unit(way: complex) -> complex:
    return complex(way / (abs(way) or 1))


def _hands(cells: Cells) -> list[_Hand]:
    """The best supported first."""
    hands: list[_Hand] = []
    free, weights = cells.nearness > 0.5, cells.spreads.astype(np.float64) ** -2
    ways = cells.headings
    alike = np.cos(np.radians(SAME_HEADING_DEGREES))
    reach = _SAME_POINT_PX + _SPREADS * cells.spreads
    while len(left := np.flatnonzero(free)) >= _MIN_VOTERS:
        seeds = left[:: len(left) // _MAX_SEEDS + 1]
        agree = np.abs(cells.votes[left] - cells.votes[seeds, None]) < reach[left]
        agree &= (ways[left] * ways[seeds, None].conj()).real > alike
        group = left[agree[(agree @ np.sqrt(weights[left])).argmax()]]
        free[group] = False
        for _ in range(2):
            point = complex(np.average(cells.votes[group], weights=weights[group]))
            heading = _unit(cells.headings[group].sum())
            near = np.abs(cells.votes - point) < reach
            closer = left[near[left] & ((ways[left] * heading.conjugate()).real > alike)]
            group = closer if len(closer) else group
        if len(group) < _MIN_VOTERS:
            if agree.sum(1).max() < _MIN_VOTERS:
                break
            continue
        voters = np.zeros_like(free)
        voters[group] = True
        hands.append(_Hand(point, heading, voters))
        # The cells of a hand that is bent at the wrist are less sure of the heading.
        in_hand = np.abs(cells.places - point) < _HAND_PX
        free &= ~(voters | near & in_hand & (degrees_between(ways, heading) < _BENT_WRIST_DEGREES))
    return hands


def _is_shown(place: complex, shown: Pixels) -> bool:
    """A sleeve that leaves the picture can pass for a forearm whose hand lies beyond the edge."""
    x, y = round(place.real), round(place.imag)
    return bool(0 <= x < shown.shape[1] and 0 <= y < shown.shape[0] and shown[y, x])


def _lies_along(hand: _Hand, other: _Hand, cells: Cells) -> bool:
    """Whether a hand's voters are only more of another's arm. Far from a hand, they may point either way."""
    own, others = (cells.places[each.voters].mean() for each in (hand, other))
    behind = -((own - other.point) / other.heading).real
    aside = abs(((own - others) / other.heading).imag)
    in_line = _askew(np.array(hand.heading), other.heading) < _IN_LINE_DEGREES
    return bool(in_line and behind > 0 and aside < _HALF_SLEEVE_PX / 2 + 2 * _WIDENING * behind)


def _misfits(hand: _Hand, cells: Cells) -> NDArray[np.float64]:
    """How unlike a part of this hand's arm each cell is. Infinite if it cannot be one."""
    places = (cells.places - hand.point) / hand.heading
    turned = _askew(cells.headings, hand.heading)
    astray = np.abs(cells.votes - hand.point) / (_SAME_POINT_PX + _SPREADS * cells.spreads)
    aside = np.abs(places.imag - places.imag[hand.voters].mean()) / (
        _HALF_SLEEVE_PX - _WIDENING * places.real.clip(max=0)
    )
    in_hand = (np.abs(places) < _HAND_PX) & (np.abs(places.imag) < _HALF_HAND_PX) & (astray < 2)
    in_line = (places.real < 0) & (aside < 1) & (turned < _STRAIGHT_DEGREES)
    misfits = turned / _STRAIGHT_DEGREES + np.where(cells.nearness > 0.5, astray, aside)
    return np.where(hand.voters | in_hand | in_line, misfits, np.inf)


def _upper_arm(hand: _Hand, cells: Cells, own: Flags, free: Flags) -> Flags:
    """The cells that go on from the far end of a straight part, round an elbow."""
    none = np.zeros_like(own)
    if np.count_nonzero(free) < _MIN_UPPER_ARM or not own.any():
        return none
    elbow, _ = _root(cells, own, hand.heading)
    free = free & (cells.nearness < 0.5) & (_askew(cells.headings, hand.heading) < _BENT_ELBOW_DEGREES)
    beside = free & (np.abs(cells.places - elbow) < _HALF_HAND_PX)
    if not beside.any():
        return none
    heading = _mean_heading(cells.headings[beside], hand.heading)
    places = (cells.places - cells.places[beside].mean()) / heading
    upper_arm = (
        free & (np.abs(places.imag) < _HALF_SLEEVE_PX) & (_askew(cells.headings, heading) < _STRAIGHT_DEGREES)
    )
    # Another's arm that only passes by goes on ahead too.
    passes = np.count_nonzero(upper_arm & (places.real > _HAND_PX)) > _MIN_VOTERS / 2
    return none if passes or np.count_nonzero(upper_arm) < _MIN_UPPER_ARM else upper_arm


def _root(cells: Cells, part: Flags, roughly: complex) -> tuple[complex, complex]:
    """The end of a straight part's middle line that is nearer the body, and the part's heading."""
    heading, middle = _mean_heading(cells.headings[part], roughly), complex(cells.places[part].mean())
    return middle + heading * float(((cells.places[part] - middle) / heading).real.min()), heading


def _masks(cells: Cells, owners: NDArray[np.intp], count: int, arms: Pixels) -> list[Pixels]:
    """Gives each pixel of the arms to the owner of most cells around it."""
    height, width = arms.shape
    shares = np.zeros((count + 1, -(-height // CELL_PX), -(-width // CELL_PX)), np.float32)
    shares[owners + 1, cells.rows, cells.columns] = 1
    numbers = np.argmax([cv2.GaussianBlur(share, (3, 3), 0) for share in shares], axis=0).astype(np.uint8)
    numbers = numbers.repeat(CELL_PX, 0).repeat(CELL_PX, 1)[:height, :width]
    return [arms & masks.of(numbers == number + 1) for number in range(count)]
