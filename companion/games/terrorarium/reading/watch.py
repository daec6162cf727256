"""Watches a table frame by frame, and reads it only when something has changed."""

import math
from dataclasses import replace

import numpy as np

from calibration.lens import Lens
from calibration.plane import Floats
from companion.media.frame import Frame
from companion.vision.imaging.changes import ChangeWatch
from ..kit.format import AREAS, WHOLE_BOARD
from ..rules.cards import Cards
from .dice import KitDie
from .following.sight import BoardLayout, LyingDie, ShownCard, Sight
from .pip_dice import pip_dice
from .table import BoardReading, read_table

_THUMBNAIL_EVERY_S = 0.09
_SIGHT_EVERY_S = 0.5  # the last reading is repeated this often, since the game may move on
_MIN_READING_GAP_S = 1.0  # a reading takes a third of a second, so this bounds the work
_BUSY_READING_GAP_S = 2.0  # a held card never stops trembling, and nor does a child at the table's edge
_COVER_PATIENCE_S = 3.0  # what covers a space for longer is no hand in the middle of a move
_KNOCK_MM = 6.0


class BoardWatch:
    def __init__(self, cards: Cards) -> None:
        self.reading = BoardReading(None)
        """The latest."""
        self._cards = cards
        self._settling: ChangeWatch | None = None
        self._sight = Sight(-math.inf)
        self._read_at = self._changed_at = self._covered_at = -math.inf
        self._was_still = False
        self._outline: Floats | None = None
        self._covered: frozenset[int] = frozenset()

    def see(self, frame: Frame, lens: Lens | None = None) -> Sight | None:
        """Takes every frame, and gives a sight about twice a second."""
        settling = self._settling
        if settling is None or settling.shape != frame.pixels.shape or frame.time < settling.time:
            self._settling, self._outline = ChangeWatch(frame), None
            self._sight, self._read_at, self._changed_at = Sight(-math.inf), -math.inf, frame.time
            return None
        if frame.time - settling.time < _THUMBNAIL_EVERY_S:
            return None
        settling.see(frame)
        if self._is_due(settling):
            self._sight = self._read(frame, lens, settling)
        elif frame.time - self._sight.time >= _SIGHT_EVERY_S:
            self._sight = replace(self._sight, time=frame.time, afresh=False)
        else:
            return None
        is_hand = frame.time - self._covered_at < _COVER_PATIENCE_S
        return replace(self._sight, layout=None) if is_hand else self._sight

    def _is_due(self, settling: ChangeWatch) -> bool:
        now = settling.time
        if self._was_still and not settling.has_changed():
            self._changed_at = now
            return False
        if settling.is_still():
            return now - self._read_at >= _MIN_READING_GAP_S
        return now - max(self._read_at, self._changed_at) >= _BUSY_READING_GAP_S

    def _read(self, frame: Frame, lens: Lens | None, settling: ChangeWatch) -> Sight:
        self.reading = reading = read_table(frame.pixels, self._cards, lens)
        is_first = self._read_at == -math.inf
        self._read_at, self._was_still = frame.time, settling.is_still()
        settling.mark()
        cards = [ShownCard(card.name, card.held_up) for card in reading.cards]
        if reading.sheets is None:
            return Sight(frame.time, cards=cards, afresh=is_first)
        outline = reading.sheets.outline(WHOLE_BOARD)
        afresh = (
            self._outline is None
            or np.abs(outline - self._outline).mean() > _KNOCK_MM * reading.sheets.px_per_mm
        )
        self._outline = outline
        seen = [*reading.dice, *pip_dice(frame.pixels, reading, reading.sheets)]
        dice = [_lying(die) for die in seen if afresh or settling.is_still(die.corners)]
        layout = None
        if settling.is_still(outline):
            layout = BoardLayout({space: reading.on(space) for space in AREAS}, reading.unknown)
            self._covered_at = frame.time if reading.unknown - self._covered else -math.inf
            self._covered = reading.unknown
        return Sight(frame.time, layout, dice, cards, bool(afresh))


def _lying(die: KitDie) -> LyingDie:
    """Its spot lies off centre, so that a turn on the spot shows too."""
    x, y = (die.corners[0] + die.at) / 2
    return LyingDie(die.sides, die.value, (float(x), float(y)), die.side_px)
