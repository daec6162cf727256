"""Looks at the table between rounds: for advice on the camera, and for players' cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.check import Advice, Concern
from calibration.lens import Lens
from companion.media.frame import Frame, Point
from companion.media.pulse import Pulse
from companion.phrases import count_of
from ..reading.camera_check import check_table
from ..reading.cards import PlayerCard, read_player_cards
from ..reading.table import Cause, TableReading, read_table
from ..rules.chase import Variant
from ..rules.rounds import RingTile
from ..rules.seats import hours_apart, oclock

_SAME_PLACE_HOURS = 0.75  # a card that is held up wobbles by less than this
_LOOKS_TO_FORGET = 10  # an arm hides a card for fewer looks than this
_RING_SHARE = 0.6  # of the ring's radius: a card nearer to the middle is at nobody's seat
_GAMES = {
    Variant.FULL: "the full game",
    Variant.NO_ROOMS: "the game without rooms",
    Variant.NO_ROOMS_OR_VENTS: "the game without rooms or vents",
}


@dataclass(frozen=True)
class Outlook:
    ring: Sequence[RingTile] = ()
    dice: Sequence[Sequence[Point]] = ()
    centre: Point | None = None
    advice: Sequence[str] = ()
    facts: Sequence[str] = ()
    ready: bool = False
    """The whole ring is read, and nothing about the picture is poor."""


def survey(
    frame: Frame, pulse: Pulse, lens: Lens | None, variant: Variant, *, playing: bool = False
) -> Outlook:
    reading = read_table(frame.pixels, lens, hands=False, dice=not playing)
    corners = [place.corners for place in reading.ring if place.tile]
    frame_times, jolts_px = pulse.read()
    check = check_table(frame.pixels, reading, frame_times, lens, jolts_px, dice_expected=False)
    trouble = _ring_trouble(reading, variant)
    # With no tiles in view, the ring's trouble says all that the check does, but for what may hide them.
    of_view = [each for each in check.typed_advice if corners or each.concern is Concern.HIDES_PIECES]
    ranked = sorted(
        [*of_view, *(Advice(Concern.LAYOUT, text) for text in trouble)], key=lambda each: each.concern
    )
    advice = [each.text for each in ranked]
    dice = [die.corners.round().tolist() for die in reading.dice]
    facts = [finding.summary for finding in check.findings]
    return Outlook(reading.ring, dice, reading.centre, advice, facts, check.ok and not trouble)


def _ring_trouble(reading: TableReading, variant: Variant) -> list[str]:
    if not reading.whole and reading.refusal and reading.refusal.cause is not Cause.DICE:
        return [reading.refusal.trouble]
    if reading.warning:
        return [reading.warning]
    for laid in Variant:
        if laid is not variant and len(laid.tiles) == len(reading.ring):
            tiles = count_of(len(laid.tiles), "tile")
            return [f"These {tiles} make {_GAMES[laid]}. Choose that, or lay out {_GAMES[variant]}."]
    return []


class CardSpotter:
    """A card counts once it is seen twice in one place, and not again while it stays there."""

    def __init__(self) -> None:
        self._last: dict[int, float] = {}
        self._counted: dict[int, float] = {}
        self._unseen: Counter[int] = Counter()

    def spot(self, frame: Frame, outlook: Outlook) -> list[tuple[PlayerCard, float]]:
        """The cards that count now, each with its hour."""
        if outlook.centre is None:
            return []
        centre = np.array(outlook.centre)
        radius = min(np.linalg.norm(place.at - centre) for place in outlook.ring)
        shown = read_player_cards(
            frame.pixels, [*(at.corners for at in outlook.ring if at.tile), *outlook.dice]
        )
        cards = [card for card in shown if np.linalg.norm(card.at - centre) > _RING_SHARE * radius]
        hours = {card.number: round(oclock(card.at - centre), 1) or 12 for card in cards}
        fresh = [
            c
            for c in cards
            if _near(self._last, c.number, hours) and not _near(self._counted, c.number, hours)
        ]
        self._counted |= {card.number: hours[card.number] for card in fresh}
        self._unseen = Counter({number: self._unseen[number] + 1 for number in self._counted.keys() - hours})
        self._counted = {n: hour for n, hour in self._counted.items() if self._unseen[n] < _LOOKS_TO_FORGET}
        self._last = hours
        return [(card, hours[card.number]) for card in fresh]


def _near(before: dict[int, float], number: int, now: dict[int, float]) -> bool:
    return number in before and hours_apart(before[number], now[number]) < _SAME_PLACE_HOURS
