"""Follows one hand from view to view, forwards in time or backwards.

Its imprint is matched in every view. The landmark network, which costs far more, is asked now and then.
"""

from dataclasses import dataclass, replace

from companion.vision.hands.detection import Hand, refit
from companion.vision.hands.imprints import Imprint, Match
from companion.vision.hands.views import View

RESTING_MM_S = 120.0  # a hand that is down and wobbles is slower

_PLAIN_MISFIT = 0.35  # a hand that matches so well is in plain view
_LOST_MISFIT = 0.72  # with more, hardly anything of the hand shows
_BETTER_MISFIT = 0.1  # by which another place must match better, for a resting hand to have gone there
_ACCELERATION_MM_S2 = 30_000  # of a slap
_SLAP_MM_S = 3000  # a hand may be this fast until the table stops it
_REACH_MM = (30, 160)  # of a search round the place where a hand is expected
_REFIT_S = 0.16  # a moving hand changes its shape and heading within this
_NEW_SHAPE_MM = 8.0  # a hand that has gone so far is learned anew


@dataclass(frozen=True)
class Sighting:
    time: float
    hand: Hand
    travel: complex
    """The sum of its moves, which is far steadier than its joints are."""
    rests: bool
    """It had hardly moved from the sighting that led to this one."""
    plain: bool
    """Nothing hides much of it."""
    fitted: bool
    """The network has seen it here, and not only further back along its way."""

    def shifted(self, offset: complex) -> "Sighting":
        return replace(self, travel=self.travel + offset)


class Pursuit:
    def __init__(self, view: View, hand: Hand, travel: complex = 0j) -> None:
        self._imprint, self._shift, self._velocity = Imprint(view, hand), 0j, 0j
        self.last = Sighting(view.time, hand, travel, rests=False, plain=True, fitted=True)
        self.fitted_at = self._asked_at = self._stepped_at = view.time
        self._fitted_where, self._first = travel, self.last
        self._unchecked = False

    def step(self, view: View) -> Sighting | None:
        """None if the hand does not show in this view."""
        elapsed_s, was_resting = view.time - self.last.time, self.last.rests
        match = self._match(view)
        self._stepped_at, lost = view.time, match.misfit > _LOST_MISFIT
        if lost and was_resting:
            return None
        move = match.shift - self._shift
        hand, travel = self._imprint.hand.moved(match.shift), self.last.travel + move
        changed = abs(travel - self._fitted_where) > _NEW_SHAPE_MM
        rests = abs(move / elapsed_s) < RESTING_MM_S
        fitted = None
        self._unchecked |= changed
        if self._unchecked and rests and was_resting and match.misfit < _PLAIN_MISFIT:
            # A fit that was made as the hand came was made on a blur.
            fitted, self._unchecked = refit(view, hand), False
        elif changed and ((rests and not was_resting) or abs(view.time - self._asked_at) >= _REFIT_S / (2 if lost else 1)):
            fitted, self._asked_at = refit(view, hand), view.time
        if lost and not fitted:
            return None
        self._shift, self._velocity = match.shift, move / elapsed_s
        if fitted:
            hand, self._fitted_where, self.fitted_at = fitted, travel, view.time
        if fitted or abs(match.shift) > _NEW_SHAPE_MM:
            self._imprint, self._shift = Imprint(view, hand), 0j
        self.last = Sighting(view.time, hand, travel, rests, match.misfit < _PLAIN_MISFIT, bool(fitted) or not changed)
        return self.last

    def _match(self, view: View) -> Match:
        if not self.last.rests and self.last is not self._first:
            elapsed_s = view.time - self.last.time
            reach_mm = min(_REACH_MM[0] + _ACCELERATION_MM_S2 * elapsed_s**2, _REACH_MM[1])
            return self._imprint.search(view, self._shift + self._velocity * elapsed_s, reach_mm)
        elapsed_s = abs(view.time - self._stepped_at)
        here = self._imprint.near(view, self._shift)
        if here.misfit < _PLAIN_MISFIT and abs(here.shift - self._shift) < RESTING_MM_S * elapsed_s / 2:
            return here
        there = self._imprint.search(view, self._shift, min(_SLAP_MM_S * elapsed_s, _REACH_MM[1]))
        # A hand that is partly hidden matches badly everywhere, and has not moved for that.
        lead = 0 if there.misfit < _PLAIN_MISFIT else _BETTER_MISFIT
        return there if there.misfit < here.misfit - lead else here
