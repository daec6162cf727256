"""Which tile a hand is on: the one under the middle of its fingers, or under the tip of a pointing one."""

import math

import numpy as np

from calibration.plane import Floats, Plane
from companion.vision.hands.detection import DIGITS, KNUCKLES, WRIST, Hand
from companion.vision.hands.views import Places, as_places, as_points

# All guessed.
HAND_HEIGHT_MM = 18  # a hand that lies flat is this thick, and so is each layer of a pile

# How far from a tile's middle fingers that go for it are usually seen: by the model's error, and by the player's.
_FIT_MM, _AIM_TILES = 10.0, 0.2
_OFF_EDGE_MM = 15.0  # fingers so far beyond a tile's edge are as likely beside the ring as on it
_UNSEEN_FINGER = 0.02  # the chance that a hand which is fitted as a fist has a finger out, under another hand
_POINTING_PALMS = (0.3, 0.6)  # a finger that outreaches the others by the second is surely pointing


def tile_chances(hand: Hand, plane: Plane, tiles: Places, tile_mm: float, layer: int = 0) -> Floats:
    """What they lack of 1 is the chance that it is beside the ring. `layer` counts the hands beneath it."""
    height = HAND_HEIGHT_MM * (1 + layer)
    joints = as_places(plane.to_table(plane.to_picture(as_points(hand.joints)), height))
    usual_mm = math.hypot(_FIT_MM, _AIM_TILES * tile_mm)

    def fit(aim: complex, spread_mm: float = usual_mm) -> Floats:
        """How much better each tile fits an aim than the bare table does."""
        off_mm = tile_mm / 2 + _OFF_EDGE_MM
        return np.asarray(np.exp((off_mm**2 - np.abs(tiles - aim) ** 2) / (2 * spread_mm**2)))

    spread_mm = usual_mm if hand.presence else 2 * usual_mm  # it was only followed here
    by_fingers = _shares(np.sum([weight * fit(aim, spread_mm) for aim, weight in _aims(joints)], axis=0))
    # Where the middle of the fingers is beside the ring, the palm or the fingertips say which tile was meant.
    palm = (joints[WRIST] + 2 * joints[KNUCKLES].mean()) / 3
    unseen_tip = 2 * joints[KNUCKLES].mean() - joints[WRIST]
    otherwise = _shares((fit(palm) + fit(_foremost(joints)[0])) / 2 + _UNSEEN_FINGER * fit(unseen_tip))
    return np.asarray(by_fingers + (1 - by_fingers.sum()) * otherwise)


def aim_of(hand: Hand) -> complex:
    return max(_aims(hand.joints), key=lambda aim: aim[1])[0]


def chance_pointing(hand: Hand) -> float:
    return _aims(hand.joints)[1][1]


def _aims(joints: Places) -> list[tuple[complex, float]]:
    """The middle of the fingers and the foremost tip, each with the chance that it is what the hand aims."""
    tip, lead_palms = _foremost(joints)
    pointing = float(np.interp(lead_palms, _POINTING_PALMS, (0.01, 0.9)))
    return [(complex(joints[DIGITS[1:4]].mean()), 1 - pointing), (tip, pointing)]


def _foremost(joints: Places) -> tuple[complex, float]:
    """The fingertip that reaches furthest, and by how much it outreaches the two shortest."""
    fingers = joints[DIGITS[1:]]
    reach = ((fingers[:, -1] - fingers[:, 0]) / (joints[KNUCKLES].mean() - joints[WRIST])).real
    return complex(fingers[reach.argmax(), -1]), float(reach.max() - np.sort(reach)[:2].mean())


def _shares(fits: Floats) -> Floats:
    return np.asarray(fits / (1 + fits.sum()))
