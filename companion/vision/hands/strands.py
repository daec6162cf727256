"""Follows one hand from a view in which it was found, forwards in time or backwards, for as long as it is sure to.

The landmark network is asked in every view in which the hand has moved. Its imprint says where to ask, and measures
the move. Whether two strands are one hand is settled later, in `tracks`.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.vision.hands.detection import Hand, refit
from companion.vision.hands.imprints import Imprint, ImprintFit
from companion.vision.hands.views import View

RESTING_MM_S = 120.0  # guessed: a hand that is down and wobbles is slower
PLAIN_MISFIT = 0.35  # measured on simulated hands: one in plain view matches its imprint this well
HALF_MISFIT = 0.5  # likewise, one that is blurred or has its fingers covered
_LOST_MISFIT = 0.72  # likewise, one of which hardly anything shows
SAME_HEADING = 0.5  # guessed, in radians: another player's hand comes from further round the table
_ACCELERATION_MM_S2 = 30_000  # guessed: a slap speeds up by no more than this
_SLAP_MM_S = 3000  # guessed: a hand may be this fast until the table stops it
_REACH_MM = (30, 160)  # guessed: of a search round the place where a hand is expected
_NEW_SHAPE_MM = 20.0  # guessed: a hand that has gone so far may have changed its shape
_REFIT_S = 0.15  # guessed: a resting hand that no longer matches is fitted this often, which bounds the cost


@dataclass(frozen=True, eq=False)
class Sighting:
    time: float
    hand: Hand
    travel: complex
    """The sum of its moves, which is far steadier than its joints are."""
    misfit: float
    """Of the imprint that led here. It is 0 where the hand was found."""
    fitted: bool
    """The network saw it in this very view."""
    velocity: complex = 0j
    """In mm a second."""

    @property
    def rests(self) -> bool:
        return abs(self.velocity) < RESTING_MM_S

    def shifted(self, offset: complex) -> "Sighting":
        return replace(self, travel=self.travel + offset)


def speed(one: Sighting, other: Sighting) -> float:
    return abs((other.travel - one.travel) / (other.time - one.time))


class Pursuit:
    def __init__(self, view: View, start: Sighting, velocity: complex | None = None) -> None:
        """`velocity` is in mm a second, if it is known."""
        self._imprint, self._shift, self._velocity = Imprint(view, start.hand), 0j, velocity
        self.last = start
        self.fitted_at = self._asked_at = self.stepped_at = view.time
        self._sharp = self.rests
        """Its imprint was taken at rest."""

    @property
    def rests(self) -> bool:
        return self._velocity is not None and abs(self._velocity) < RESTING_MM_S

    def step(self, view: View, others: Sequence[Hand]) -> Sighting | None:
        """None if the hand does not show in this view, or is one of the `others` there."""
        last, elapsed_s = self.last, view.time - self.last.time
        match = self._match(view)
        self.stepped_at, move = view.time, match.shift - self._shift
        if match.misfit > _LOST_MISFIT and not self.rests:
            move = (
                -last.hand.palm / 3 if self._velocity is None and elapsed_s < 0 else move
            )  # it came fingers first
        stays = abs(move / elapsed_s) < RESTING_MM_S
        hand, fit = last.hand.moved(move), None
        if self._wants_a_fit(view, match, stays=stays):
            self._asked_at = view.time
            fit = _agreeing(refit(view, hand), hand, others, closely=stays and self.rests)
        if fit is None and (match.misfit > _LOST_MISFIT or (not stays and any(map(hand.is_same, others)))):
            return None
        # An imprint that was taken in flight may cling to the table while the hand flies on.
        if fit and not (stays and self.rests) and match.misfit > PLAIN_MISFIT:
            flown = (fit.knuckles + fit.wrist - last.hand.knuckles - last.hand.wrist) / 2
            move = flown if abs(flown - move) > _NEW_SHAPE_MM or match.misfit > _LOST_MISFIT else move
        self._shift, self._velocity = self._shift + move, move / elapsed_s
        if fit:
            self._imprint, self._shift, self.fitted_at, self._sharp = (
                Imprint(view, fit),
                0j,
                view.time,
                self.rests,
            )
        self.last = Sighting(
            view.time, fit or hand, last.travel + move, match.misfit, bool(fit), self._velocity
        )
        return self.last

    def _wants_a_fit(self, view: View, match: ImprintFit, *, stays: bool) -> bool:
        if not stays:
            return match.misfit > PLAIN_MISFIT or abs(match.shift) > _NEW_SHAPE_MM
        if not self._sharp and (not self.rests or self._asked_at == self.fitted_at):
            return True
        # The longer a hand has been hidden, the less often it is looked for.
        wait_s = max(_REFIT_S, abs(self._asked_at - self.fitted_at))
        changed = match.misfit > PLAIN_MISFIT or abs(match.shift) > _NEW_SHAPE_MM
        return changed and abs(view.time - self._asked_at) >= wait_s

    def _match(self, view: View) -> ImprintFit:
        if self._velocity is not None and not self.rests:
            elapsed_s = view.time - self.last.time
            # It may have gone on, or have been stopped dead.
            way = self._velocity * elapsed_s
            reach_mm = min(_REACH_MM[0] + abs(way) / 4 + _ACCELERATION_MM_S2 * elapsed_s**2 / 2, _REACH_MM[1])
            there = self._imprint.search(view, self._shift + 0.8 * way, reach_mm)
            if there.misfit < HALF_MISFIT or elapsed_s < 0:
                return there
            # The coarse search passes over a hand that has stopped and is half covered.
            return min(there, self._imprint.near(view, self._shift), key=lambda fit: fit.misfit)
        if self.rests:  # it has mostly not moved at all, which two small steps show
            here = self._imprint.near(view, self._shift, 0.5)
            if here.misfit < PLAIN_MISFIT and abs(here.shift - self._shift) < 0.7:
                return here
        here = self._imprint.near(view, self._shift)
        if here.misfit < PLAIN_MISFIT and abs(here.shift - self._shift) < 3:
            return here
        reach_mm = min(_SLAP_MM_S * abs(view.time - self.stepped_at), _REACH_MM[1])
        there = self._imprint.search(view, self._shift, reach_mm)
        # A hand that is partly hidden matches badly everywhere, and another that lands on it matches a little.
        pinned = self.rests and view.time > self.last.time
        if there.misfit < (min(here.misfit - 0.1, HALF_MISFIT) if pinned else here.misfit):
            return there
        return replace(here, shift=self._shift) if pinned and here.misfit > HALF_MISFIT else here


def _agreeing(fit: Hand | None, expected: Hand, others: Sequence[Hand], *, closely: bool) -> Hand | None:
    """In a pile the network tends to fit the upper hand, whichever it is shown."""
    if fit is None or any(map(fit.is_same, others)) or (closely and not fit.is_same(expected)):
        return None
    return (
        fit if abs(cmath.phase(fit.palm / expected.palm)) < SAME_HEADING * (1 if closely else 1.5) else None
    )
