"""Turns the contacts of hands into stops on tiles. It does not know which tile is the answer."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats
from companion.media.frame import Point
from companion.vision.hands.contacts import Contact
from companion.vision.hands.detection import DIGITS, WRIST, Hand
from companion.vision.hands.views import Places, as_points
from ..reading.aiming import aim_of
from ..rules.precedence import MIN_LEAD_S
from ..rules.rounds import Stop
from .framing import Framing

_NEGLIGIBLE = 0.004  # a reading with less chance is left out, whatever else may speak for it
_PILE_MM = 45  # of two hands that aim closer together than this, one lies on the other
_PATH_S = 1.0  # this much of a hand's way to its stop is kept as evidence
_MARGIN = 1.15  # a hand's outline is this much larger than the hull of its joints


def hands_beneath(contact: Contact, others: Sequence[Contact]) -> int:
    return sum(
        other.landed_at + MIN_LEAD_S < (contact.moving_at or 0)
        and other.still_at > contact.landed_at
        and other.down > 0.5
        and abs(aim_of(other.hand) - aim_of(contact.hand)) < _PILE_MM
        for other in others
    )


def stop_of(
    contact: Contact, moving_at: float, on_tiles: Floats, owners: dict[str, float], framing: Framing
) -> Stop | None:
    """None if it is surely beside the ring."""
    tiles = [int(tile) for tile in np.argsort(-on_tiles) if on_tiles[tile] > _NEGLIGIBLE]
    players = sorted((name for name in owners if owners[name] > _NEGLIGIBLE), key=lambda name: -owners[name])
    if not tiles:
        return None
    hand = contact.hand
    way = [seen.hand.knuckles for seen in contact.approach if seen.time > contact.landed_at - _PATH_S]
    return Stop(
        tuple(players),
        tuple(tiles),
        contact.landed_at,
        moving_at,
        contact.still_at,
        contact.left_by,
        in_picture([aim_of(hand)], framing)[0],
        outline=in_picture(_outline(hand), framing),
        player_chances=tuple(round(owners[name], 4) for name in players),
        tile_chances=tuple(round(float(on_tiles[tile]), 4) for tile in tiles),
        down=round(contact.down, 4),
        fingers=tuple(in_picture(hand.joints[[WRIST, *digit]], framing) for digit in DIGITS),
        path=in_picture(way, framing),
    )


def in_picture(places: ArrayLike, framing: Framing) -> tuple[Point, ...]:
    return framing.pixels(framing.plane.to_picture(as_points(places)))


def _outline(hand: Hand) -> Places:
    across = 0.4j * hand.thumb_palms * hand.palm
    rim = [hand.wrist + across, *hand.joints[[2, 4, 8, 12, 16, 20, 17]], hand.wrist - across]
    return np.asarray(hand.knuckles + _MARGIN * (np.array(rim) - hand.knuckles))
