"""Follows one hand from view to view, forwards in time or backwards.

Its imprint is matched in every view. The landmark network, which costs far more, is asked now and then.
"""

import cmath
from dataclasses import dataclass, replace

from companion.vision.hands.detection import Hand, refit
from companion.vision.hands.imprints import Imprint, ImprintFit
from companion.vision.hands.views import View

RESTING_MM_S = 120.0  # a hand that is down and wobbles is slower

PLAIN_MISFIT = 0.35  # a hand that matches so well is in plain view
_HALF_MISFIT = 0.5  # one that is blurred or shaded matches this well, and one under another does not
_LOST_MISFIT = 0.72  # with a worse match, hardly anything of the hand shows
_BETTER_MISFIT = 0.1  # another place must match this much better for a resting hand to have moved
_ACCELERATION_MM_S2 = 30_000  # a slap speeds up by no more than this
_SLAP_MM_S = 3000  # a hand may be this fast until the table stops it
_REACH_MM = (30, 160)  # of a search round the place where a hand is expected
_REFIT_S = 0.16  # a moving hand changes its shape and heading within this
_FLOWN_ON_MM = 20.0  # two fits of one hand at rest differ by less
_SAME_HEADING = 0.5  # in radians; another player's hand comes from further round the table
_NEW_SHAPE_MM = 8.0  # a hand that has gone so far is learned anew


@dataclass(frozen=True)
class Sighting:
    time: float
    hand: Hand
    travel: complex
    """The sum of its moves, which is far steadier than its joints are."""
    rests: bool
    """It had hardly moved from the sighting that led to this one."""
    misfit: float
    """Of its imprint. It is 0 where the imprint was taken."""
    fitted: bool
    """The network has seen it here, and not only further back along its way."""

    @property
    def plain(self) -> bool:
        """Nothing hides much of it."""
        return self.misfit < _HALF_MISFIT

    @property
    def clarity(self) -> float:
        """From 1 in plain view to 0. A hand that blurs, as the focus hunts, seems to drift by millimetres."""
        return min(max((_HALF_MISFIT - self.misfit) / (_HALF_MISFIT - PLAIN_MISFIT), 0), 1)

    def shifted(self, offset: complex) -> "Sighting":
        return replace(self, travel=self.travel + offset)


class Pursuit:
    def __init__(self, view: View, start: Sighting, velocity: complex | None = None) -> None:
        """`velocity` is in mm a second, if it is known."""
        self._imprint, self._shift, self._velocity = Imprint(view, start.hand), 0j, velocity
        self.last = replace(start, rests=velocity is not None and abs(velocity) < RESTING_MM_S)
        self.fitted_at = self._asked_at = self._stepped_at = self._flew_at = view.time
        self._fitted_where = start.travel
        self._blurred = velocity is not None and not self.last.rests
        """Its last fit was made as it moved."""

    def step(self, view: View) -> Sighting | None:
        """None if the hand does not show in this view."""
        last, elapsed_s = self.last, view.time - self.last.time
        match = self._match(view)
        self._blurred |= self._velocity is None and elapsed_s > 0
        self._stepped_at, lost = view.time, match.misfit > _LOST_MISFIT
        if lost and last.rests and elapsed_s > 0:
            return self._found_in_place(view)
        move = match.shift - self._shift
        if lost and (last.rests or self._velocity is None):
            move = -last.hand.palm / 3  # a hand comes fingers first
        hand, rests = last.hand.moved(move), abs(move / elapsed_s) < RESTING_MM_S
        moved = abs(last.travel + move - self._fitted_where) > _NEW_SHAPE_MM
        unsure = moved or (self._blurred and not last.rests)
        waited = abs(view.time - self._asked_at) >= _REFIT_S / (2 if lost else 1)
        settled = rests and last.rests and self._blurred and match.misfit < PLAIN_MISFIT
        # A hand that seems to stop dead, and then matches nowhere, may have flown on from a blurred imprint.
        stuck = (
            rests
            and self._blurred
            and match.misfit > _HALF_MISFIT
            and 0 < view.time - self._flew_at < _REFIT_S
        )
        fitted = None
        if stuck:
            fitted, self._asked_at = _further_on(view, hand), view.time
        elif settled or (unsure and (waited or rests != last.rests)):
            fitted, self._asked_at, self._blurred = refit(view, hand), view.time, not settled
        if lost and not fitted:
            return None
        # An imprint that was taken in flight may cling to the table while the hand flies on.
        clings = fitted and not last.rests and match.misfit > PLAIN_MISFIT and not fitted.is_same(hand)
        clings = clings or (stuck and fitted and abs(fitted.knuckles - hand.knuckles) > _FLOWN_ON_MM)
        if fitted and (lost or clings):
            move, rests = fitted.knuckles - last.hand.knuckles, False
        travel, self._shift, self._velocity = last.travel + move, self._shift + move, move / elapsed_s
        self._flew_at = self._flew_at if rests else view.time
        if fitted:
            hand, self._fitted_where, self.fitted_at = fitted, travel, view.time
        if fitted or abs(self._shift) > _NEW_SHAPE_MM:
            self._imprint, self._shift = Imprint(view, hand), 0j
        vouched = bool(fitted) or (last.fitted and not unsure)
        self.last = Sighting(view.time, hand, travel, rests, match.misfit, vouched)
        return self.last

    def _found_in_place(self, view: View) -> Sighting | None:
        """A resting hand that no longer matches is hidden, or has changed its shape or its light."""
        if view.time - max(self._asked_at, self.last.time) < 2 * _REFIT_S:
            return None
        self._asked_at = view.time
        if not ((hand := refit(view, self.last.hand)) and hand.is_same(self.last.hand)):
            return None
        self._imprint, self._shift, self.fitted_at = Imprint(view, hand), 0j, view.time
        self.last = replace(self.last, time=view.time, hand=hand, misfit=_LOST_MISFIT, fitted=True)
        return self.last

    def _match(self, view: View) -> ImprintFit:
        if self._velocity is not None and not self.last.rests:
            elapsed_s = view.time - self.last.time
            reach_mm = min(_REACH_MM[0] + _ACCELERATION_MM_S2 * elapsed_s**2, _REACH_MM[1])
            found = self._imprint.search(view, self._shift + self._velocity * elapsed_s, reach_mm)
            # A hand that lands and is covered matches best further up its own arm, but it has not turned back.
            back = ((found.shift - self._shift) * self._velocity.conjugate()).real < 0 < elapsed_s
            return replace(found, shift=self._shift) if back and found.misfit > _HALF_MISFIT else found
        elapsed_s = abs(view.time - self._stepped_at)
        here = self._imprint.near(view, self._shift)
        if here.misfit < PLAIN_MISFIT and abs(here.shift - self._shift) < RESTING_MM_S * elapsed_s / 2:
            return here
        there = self._imprint.search(view, self._shift, min(_SLAP_MM_S * elapsed_s, _REACH_MM[1]))
        best = min(here, there, key=lambda match: match.misfit)
        if best.misfit < PLAIN_MISFIT:
            return best
        # A hand that is partly hidden matches badly everywhere, and another that lands on it matches a little.
        pinned = self.last.rests and view.time > self.last.time
        if best.misfit < here.misfit - _BETTER_MISFIT and not (pinned and best.misfit > _HALF_MISFIT):
            return best
        return replace(here, shift=self._shift) if pinned and here.misfit > _HALF_MISFIT else here


def _further_on(view: View, hand: Hand) -> Hand | None:
    """The hand where it was or a little further the way that it points, and not one that has come over it."""
    found = refit(view, hand.moved(hand.palm / 3))
    return found if found and abs(cmath.phase(found.palm / hand.palm)) < _SAME_HEADING else None
