"""Hands in a view, each as its 21 joints. A head, a sleeve or a shadow is none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.media.frame import Pixels
from companion.vision.hands.mediapipe import LANDMARK_CROP_PX, PALM_CROP_PX, find_landmarks, find_palms
from companion.vision.hands.views import Places, View

WRIST = 0
DIGITS = np.arange(1, 21).reshape(5, 4)
"""The joints of the thumb and of each finger, from its root to its tip."""
KNUCKLES = DIGITS[1:, 0]

# All guessed, from the sizes of hands and from what the networks made of simulated ones.
_PALM_MM = (42, 140)  # from wrist to knuckle: a small child's on the table, and a tall man's in the air
_USUAL_PALM_MM = 76  # between a child's and a grown-up's
_CROP_PALMS = 3.1  # the side of the crop that the landmark network expects round a hand
_HOPEFUL = 0.2  # a network's score that is worth a closer look
_MIN_PRESENCE = 0.7  # a sleeve or a tile seldom gets a higher score
REACH_MM = 100  # from a hand's middle to that of a piece that it touches
UNDER_MM = 30  # a hand lies over a piece if a joint is this near to its middle
_SAME_PALMS = 0.4  # two fits of one hand put its wrist and knuckles closer together than this
# The palm network sees differently at each size and turn. The last crop finds fists and hands that are cut off.
SEARCH_SIDES_MM = (440, 400j, -440, 340j)
_WELL_LIT = 230  # the level of white paper


@dataclass(frozen=True, eq=False)
class Hand:
    joints: Places
    presence: float
    """The network's belief that this is a hand."""

    @property
    def wrist(self) -> complex:
        return complex(self.joints[WRIST])

    @cached_property
    def knuckles(self) -> complex:
        """Their middle."""
        return complex(self.joints[KNUCKLES].mean())

    @property
    def palm(self) -> complex:
        """The way from the wrist to the knuckles."""
        return self.knuckles - self.wrist

    @cached_property
    def size_mm(self) -> float:
        """The length of its palm, or what its fingers imply if a cuff or a sleeve hides the true wrist."""
        return max(abs(self.palm), float(np.abs(self.joints[DIGITS[1:, -1]] - self.knuckles).max()))

    @property
    def thumb_palms(self) -> float:
        """How far the thumb lies clockwise of the little finger in the picture, as a left hand's does."""
        return float(((self.joints[DIGITS[0, 1]] - self.joints[KNUCKLES[-1]]) / self.palm).imag)

    def moved(self, shift: complex) -> "Hand":
        return replace(self, joints=self.joints + shift)

    def palms_from(self, other: "Hand") -> float:
        """How far apart two hands lie, in lengths of a palm. Fingers may share a place, and palms do not."""
        return (abs(self.wrist - other.wrist) + abs(self.knuckles - other.knuckles)) / 2 / self.size_mm

    def is_same(self, other: "Hand") -> bool:
        return self.palms_from(other) < _SAME_PALMS


def pieces_under(hand: Hand, pieces: Places, reach: float = 1) -> NDArray[np.bool_]:
    """A larger `reach` allows for a fit that falls short of the fingertips."""
    parts = np.append(hand.joints, hand.wrist + hand.palm / 2)
    return np.asarray(np.abs(pieces - parts[:, None]).min(0) < reach * UNDER_MM)


def find_hands(
    view: View,
    spots: Places,
    known: Sequence[Hand] = (),
    side: complex = SEARCH_SIDES_MM[0],
    reach_mm: float = REACH_MM,
) -> list[Hand]:
    """The hands that reach some spots, which lie close together, but for those that are known."""
    centre, hands = complex(spots.mean()), list[Hand]()
    for palm in find_palms(_exposed(view.crop(centre, side, PALM_CROP_PX)), _HOPEFUL):
        guess = _guess(centre + side * palm.wrist, centre + side * palm.knuckle, spots)
        if np.abs(spots - guess.knuckles - guess.palm / 3).min() < reach_mm:
            hands += filter(None, [_new_hand(view, guess, [*known, *hands])])
    return hands


def hand_along(view: View, spot: complex, way: complex, known: Sequence[Hand]) -> Hand | None:
    """One whose fingers are on a spot, and whose arm leads off that way."""
    knuckles = spot + way * 0.7 * _USUAL_PALM_MM
    return _new_hand(view, _guess(knuckles + way * _USUAL_PALM_MM, knuckles, np.array([spot])), known)


def _new_hand(view: View, guess: Hand, known: Sequence[Hand]) -> Hand | None:
    if any(map(guess.is_same, known)):
        return None
    hand = fit_at(view, guess)
    if (
        hand.presence > _HOPEFUL
        and hand.palms_from(guess) > _SAME_PALMS / 2
        and not any(map(hand.is_same, known))
    ):
        hand = fit_at(view, hand)  # the first crop was askew
    return hand if _is_sound(hand) and not any(map(hand.is_same, known)) else None


def _exposed(crop: Pixels) -> Pixels:
    """As if its middle were well lit, since the networks have seen few dim pictures. The rim may be in the sun."""
    rim = len(crop) // 5
    gain = min(_WELL_LIT / (float(crop[rim:-rim:4, rim:-rim:4].max()) + 1), 4)
    return np.asarray(cv2.convertScaleAbs(crop, alpha=gain), np.uint8) if gain > 1 else crop


def _guess(wrist: complex, knuckle: complex, spots: Places) -> Hand:
    """The palm network often places a pointing hand well, and gets its size and heading wrong."""
    if abs(knuckle - wrist) < _PALM_MM[0]:
        middle = (wrist + knuckle) / 2
        way = np.exp(1j * np.angle(spots[np.abs(spots - middle).argmin()] - middle)) * _USUAL_PALM_MM / 2
        wrist, knuckle = middle - way, middle + way
    return Hand(np.array([wrist, *[knuckle] * DIGITS.size]), 0)


def refit(view: View, guess: Hand) -> Hand | None:
    """The hand that lies about where `guess` does."""
    hand = fit_at(view, guess)
    return hand if _is_sound(hand) and guess.palms_from(hand) < 2 * _SAME_PALMS else None


def fit_at(view: View, guess: Hand) -> Hand:
    side = 1j * np.exp(1j * np.angle(guess.palm)) * guess.size_mm * _CROP_PALMS
    joints, presence = find_landmarks(_exposed(view.crop(guess.knuckles, side, LANDMARK_CROP_PX)))
    return Hand(guess.knuckles + side * joints, presence)


def _is_sound(hand: Hand) -> bool:
    return hand.presence > _MIN_PRESENCE and _PALM_MM[0] < hand.size_mm < _PALM_MM[1]
