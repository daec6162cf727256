"""A round while it is open: from the roll to its end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from companion.paniclab.camera.faces import catalogue
from companion.paniclab.camera.hands import Hand
from companion.paniclab.judging import RIGHT_STAY_S, WRONG_STAY_S, claims_of, judge
from companion.paniclab.rounds import RingTile, Round, Stop
from companion.paniclab.rules import LAB_TILES, VENT, Roll, sure_chase
from companion.paniclab.words import tile_in_words
from companion.vision.faces import match_faces
from companion.vision.frame import Frame
from companion.vision.pyramid import Pyramid
from companion.vision.watch import Watch

_QUICKEST_CHASE_S = 0.4  # a hand that lands sooner after a die has turned over was on its way already
_UNCOVERED_SCORE = 0.92  # a tile that matches so well was only pushed
_MYSTERY_SHARE = 0.12  # of a tile: a fingertip's worth
_PINNED_SHARE = 0.3  # of a tile's middle: a fingertip there hides more, and a neighbour's thumb less
_FINGER_SHARE = 0.5  # of a tile: a finger and a neighbour's thumb hide less, and an arm across it more
_LOOK_AGAIN_S = 0.5  # at a tile that stays covered: a claim lasts for three times as long


@dataclass
class Hunt:
    rolled_at: float
    roll: Roll | None
    unread: str | None
    ring: tuple[RingTile, ...]
    thrown: bool
    """Dice that were not seen to be thrown make a round only if a claim follows."""
    turned_over: bool = False
    """One die changed the roll after the others had come to rest."""
    doubts: dict[str, float] = field(default_factory=dict)
    """Each reason why a hand may have been missed, and since when."""
    fingered: dict[int, float] = field(default_factory=dict)
    """The tiles on which a finger may have rested, and since when."""
    _look_at: dict[int, float] = field(default_factory=dict)
    _excused: set[int] = field(default_factory=set)

    def doubt(self, reason: str, time: float) -> None:
        self.doubts.setdefault(reason, time)

    def note_mysteries(self, watch: Watch, frame: Frame, hands: Sequence[Hand]) -> None:
        """A tile may look different because a die fell on it or a hand pushed it. Anything else may be a hand."""
        self._excused.update(tile for hand in hands if hand.stay.left_by is None for tile in hand.over)
        for tile in (watch.unexplained[: len(self.ring)] > _MYSTERY_SHARE).nonzero()[0].tolist():
            place = self.ring[tile]
            if (
                tile in self._excused
                or place.tile in (VENT, *LAB_TILES)
                or watch.clear_at[tile] <= self.rolled_at
            ):
                continue
            self._excused.add(tile)  # each is looked at once
            faces = match_faces(Pyramid(frame.pixels), np.array([place.corners]), catalogue())
            if not any(face.name == place.tile and face.score > _UNCOVERED_SCORE for face in faces):
                where = tile_in_words(place.tile)
                self.doubt(f"Something lay on {where}, and the camera could not follow it.", frame.time)

    def note_fingers(self, watch: Watch, time: float) -> None:
        """A hand that touches another player's arm can pass for a part of it, or hide under it."""
        tiles = np.flatnonzero((watch.pinned > _PINNED_SHARE) & (watch.clear_at > self.rolled_at)).tolist()
        self._look_at = {tile: self._look_at.get(tile, time + RIGHT_STAY_S) for tile in tiles}
        for tile in tiles:
            if tile in self.fingered or self._look_at[tile] > time:
                continue
            self._look_at[tile] = time + _LOOK_AGAIN_S
            if watch.near_edge[tile] or watch.covered[tile] < _FINGER_SHARE or watch.joins_a_lost_arm(tile):
                self.fingered[tile] = time

    def note_untimed(self, tiles: Sequence[int], time: float) -> None:
        """A hand lies on one of these tiles, and nothing says when it came."""
        for tile in (self.ring[index].tile for index in tiles if index < len(self.ring)):
            if tile not in (VENT, *LAB_TILES):
                self.doubt(f"A hand on {tile_in_words(tile)} was too faint to time. More light helps.", time)

    def note_intruder(self, tile: str | None, seen_at: float) -> None:
        if seen_at > self.rolled_at and tile not in (VENT, *LAB_TILES):
            where = tile_in_words(tile)
            self.doubt(f"A hand on {where} was mostly out of the picture. Move the camera back.", seen_at)

    def round_until(self, end: float, hands: Sequence[Hand]) -> Round:
        hands = [
            hand
            for hand in hands
            if self.rolled_at < hand.stay.landed_at <= end and len(hand.chances) == len(self.ring)
        ]
        chase = sure_chase([place.tile for place in self.ring], self.roll) if hands and self.roll else None
        answer = chase.index if chase else None
        stops = tuple(hand.stop(answer) for hand in hands if hand.players and hand.tiles)
        blind = next((reason for reason, since in self.doubts.items() if since < end), None)
        if self.turned_over and any(stop.landed_at - self.rolled_at < _QUICKEST_CHASE_S for stop in stops):
            blind = "A die turned over while a hand was on its way."
        if answer is not None and any(_may_hide_a_claim(hand, answer, stops) for hand in hands):
            blind = "An arm lay over the ring, and the camera could not see where its hand was."
        round_ = Round(self.rolled_at, end, self.ring, self.roll, stops, blind, self.unread)
        fingered = answer is not None and self.fingered.get(answer, math.inf) < end
        if fingered and not blind and not any(claim.right for claim in claims_of(round_)):
            return replace(
                round_, blind="A finger may have lain on the answer, but no hand was made out there."
            )
        for hand in (hand for hand in hands if hand.players and hand.borderline and not blind):
            if _changes_the_ruling(round_, hand.stop(answer)):
                return replace(
                    round_, blind=f"It is unclear whether {hand.players[0]}'s fingers reached the tile."
                )
        return round_


def _may_hide_a_claim(hand: Hand, answer: int, stops: Sequence[Stop]) -> bool:
    """An arm may have been followed only part of the way to its hand."""
    if hand.stay.still_at - hand.stay.landed_at <= WRONG_STAY_S:
        return False
    first = min((stop.landed_at for stop in stops if answer in stop.tiles), default=math.inf)
    # Where no other hand is on the answer, even one that seems whole may be a sleeve under another's fingers.
    goes_on = answer in hand.beyond and (hand.partly_hidden or first == math.inf)
    if hand.tiles:
        return goes_on
    unseen = bool(hand.over) and not hand.in_view
    return unseen or ((goes_on or answer in hand.over) and hand.stay.landed_at < first)


def _changes_the_ruling(round_: Round, stop: Stop) -> bool:
    """Whether it matters that the round has this stop, or that it lacks it."""
    others = tuple(other for other in round_.stops if other != stop)
    with_it, without = (judge(replace(round_, stops=stops)) for stops in ((*others, stop), others))
    return (with_it.winner, set(with_it.payers)) != (without.winner, set(without.payers))
