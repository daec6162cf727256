"""Turns the contact of a hand into a stop on a tile. It does not know which tile is the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats
from companion.media.frame import Point
from companion.vision.hands.contacts import FLYING_MM_S, Contact
from companion.vision.hands.cover import TOUCHED_SHARE, Cover
from companion.vision.hands.detection import DIGITS, WRIST, Hand
from companion.vision.hands.strands import speed
from companion.vision.hands.touch import chance_down
from companion.vision.hands.views import Places, as_points
from ..reading.aiming import aim_of, chance_pointing, tile_chances
from ..reading.seating import Bearing, bearing_of, owner_chances
from ..rules.rounds import SURE, Seat, Stop
from ..rules.stories import TRACING_S
from .framing import Framing

_NEGLIGIBLE = 0.004  # guessed: a reading with less chance is left out, whatever else may speak for it
_PATH_S = 1.0  # this much of a hand's way to its stop is kept as evidence
_MARGIN = 1.15  # guessed: a hand's outline is this much larger than the hull of its joints


@dataclass(frozen=True, eq=False)
class Landing:
    """A contact, and all that is known of it but whose it is."""

    contact: Contact
    tiles: Places
    framing: Framing
    cover: Cover
    """Just after it came to rest."""
    cuff: int | None
    layer: int
    """How many hands lie beneath it."""
    crossed_at: float
    """When another hand came over it or under it."""
    pinned: bool
    """One lies on it."""

    @cached_property
    def on_tiles(self) -> Floats:
        """The chance of each. A fingertip that is as grey as the art beneath it hides half of the usual."""
        size_mm, touched = self.framing.size.tile_mm, np.minimum(2 * self.cover.hidden / TOUCHED_SHARE, 1)
        hands = [self.contact.hand, self.contact.last_in_flight if self.pinned else None]
        chances = [
            tile_chances(hand, self.framing.plane, self.tiles, size_mm, self.layer) for hand in hands if hand
        ]
        return np.asarray((chances[0] if chances[0].sum() > SURE else max(chances, key=np.sum)) * touched)

    @cached_property
    def down(self) -> float:
        return chance_down(self.contact, self.crossed_at, pinned=self.pinned)

    @cached_property
    def bearing(self) -> Bearing:
        """In the hours of the very first frame."""
        bearing = bearing_of(self.contact.hand, self.contact.approach, self.tiles)
        return replace(bearing, hour=(bearing.hour - self.framing.turned_hours) % 12)

    @property
    def tracing(self) -> float:
        """The chance that it points, if it then goes on to the next tile and does not just fly over it."""
        contact, tile = self.contact, int(self.on_tiles.argmax())
        neighbours = self.tiles[[tile - 1, (tile + 1) % len(self.tiles)]]
        steps = (step for step in pairwise(contact.onward) if step[1].time < contact.still_at + TRACING_S)
        aims = [aim_of(after.hand) for before, after in steps if speed(before, after) < FLYING_MM_S]
        goes_on = any(np.abs(neighbours - aim).min() < self.framing.size.tile_mm / 2 for aim in aims)
        return goes_on * chance_pointing(contact.hand)


def stop_of(landing: Landing, seats: Sequence[Seat], ring_length: int) -> Stop | None:
    """None if it is surely beside the ring."""
    contact, on_tiles, framing = landing.contact, landing.on_tiles, landing.framing
    tiles = [int(tile) for tile in np.argsort(-on_tiles) if on_tiles[tile] > _NEGLIGIBLE]
    if not tiles or len(on_tiles) != ring_length:
        return None
    owners, hand = _owners(landing, seats), contact.hand
    players = sorted((name for name in owners if owners[name] > _NEGLIGIBLE), key=lambda name: -owners[name])
    way = [seen.hand.knuckles for seen in contact.approach if seen.time > contact.landed_at - _PATH_S]
    return Stop(
        tuple(players),
        tuple(tiles),
        contact.landed_at,
        # A hand that was never seen to come may have lain there since its tile last showed.
        contact.moving_at or min(contact.landed_at, float(landing.cover.bare_at[tiles[0]])),
        contact.still_at,
        contact.left_by,
        _in_picture([aim_of(hand)], framing)[0],
        player_chances=tuple(round(owners[name], 4) for name in players),
        tile_chances=tuple(round(float(on_tiles[tile]), 4) for tile in tiles),
        down=round(landing.down, 4),
        outline=_in_picture(_outline(hand), framing),
        fingers=tuple(_in_picture(hand.joints[[WRIST, *digit]], framing) for digit in DIGITS),
        path=_in_picture(way, framing),
        tracing=round(landing.tracing, 4),
        bearing=round(landing.bearing.body_hour, 2),
    )


def _owners(landing: Landing, seats: Sequence[Seat]) -> dict[str, float]:
    if wearers := [seat.name for seat in seats if landing.cuff and seat.cuff == landing.cuff]:
        return {wearers[0]: 1.0}
    chances = owner_chances(landing.bearing, seats).tolist() if seats else []
    return {seat.name: chance for seat, chance in zip(seats, chances, strict=True)}


def _in_picture(places: ArrayLike, framing: Framing) -> tuple[Point, ...]:
    return framing.pixels(framing.plane.to_picture(as_points(places)))


def _outline(hand: Hand) -> Places:
    across = 0.4j * hand.thumb_palms * hand.palm
    rim = [hand.wrist + across, *hand.joints[[2, 4, 8, 12, 16, 20, 17]], hand.wrist - across]
    return np.asarray(hand.knuckles + _MARGIN * (np.array(rim) - hand.knuckles))
