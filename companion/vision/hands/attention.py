"""Decides where and when to look for hands, since the palm network is too slow for every view."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.vision.hands.cover import TOUCHED_SHARE, Cover
from companion.vision.hands.views import Places

# From the moment at which something settled on a piece. The look back finds a hand that another then hid.
_LOOKS_AFTER_S = (0.0, -0.13, 0.15, 0.35, 0.7, 1.2)
_SURE_LOOKS = 3  # this many of those looks are taken even if a hand has been found there
_LOOKS_A_SECOND, _LOOKS_AT_ONCE = 9.0, 4.0  # what a slow laptop can afford
_SWEEP_S = 0.6  # things that never settle are looked at this often
_ARRIVAL_SHARE = 0.1  # a finger that arrives stirs this share of a piece, and a swaying head less
_SERVED_MM, _SERVED_S = 140, 0.07  # one look serves the pieces and the moments within these


@dataclass(frozen=True)
class Look:
    time: float
    """Of the view to look at, which may have passed."""
    spots: Places
    attempt: int
    bare_at: float
    """When the spots last showed."""


@dataclass(frozen=True)
class _Wish:
    time: float
    piece: int
    attempt: int
    crowding: float
    """How much of the pieces around it is hidden. A hand ends there, and a head or a body goes on."""


class Attention:
    def __init__(self, pieces: Places) -> None:
        self._pieces, self._wishes = pieces, list[_Wish]()
        self._stirred, self._looked_at = np.ones(len(pieces), bool), np.full(len(pieces), -np.inf)
        self._allowance, self._time, self._sweeps = _LOOKS_AT_ONCE, -np.inf, 0

    def note(self, cover: Cover, explained: NDArray[np.bool_], oldest: float) -> None:
        """The `explained` pieces lie under hands that are known. Views before `oldest` are gone."""
        now, hidden = cover.time, cover.hidden > TOUCHED_SHARE
        self._allowance = min(self._allowance + (now - self._time) * _LOOKS_A_SECOND, _LOOKS_AT_ONCE)
        self._time, self._unexplained, self._bare_at = now, hidden & ~explained, cover.bare_at
        self._looked_at[~hidden] = now - _SWEEP_S / 2
        self._stirred |= (cover.stirred > _ARRIVAL_SHARE) | ~hidden
        news = self._stirred & (cover.settled > TOUCHED_SHARE) & (cover.stirred < cover.settled / 2)
        self._stirred &= ~news
        self._wishes = [
            wish
            for wish in self._wishes
            if wish.time >= oldest
            and (wish.attempt < _SURE_LOOKS or (self._unexplained[wish.piece] and not news[wish.piece]))
        ]
        for piece in np.flatnonzero(news).tolist():
            crowding = float(cover.hidden[self._near(piece)].mean())
            self._wishes += [_Wish(now + s, piece, n, crowding) for n, s in enumerate(_LOOKS_AFTER_S)]

    def doubt(self, pieces: NDArray[np.bool_]) -> None:
        """Has these pieces looked at afresh, once whatever lies on them is still."""
        self._stirred |= pieces

    def next_look(self, since: float) -> Look | None:
        """Nothing before `since` is of interest."""
        due = [wish for wish in self._wishes if since <= wish.time <= self._time]
        unswept = self._unexplained & (self._time - self._looked_at > _SWEEP_S)
        if due and self._allowance >= 1:
            first = min(due, key=lambda wish: min(wish.attempt, _SURE_LOOKS) / 3 + wish.crowding)
            near = self._near(first.piece)
            served = [wish for wish in due if near[wish.piece] and abs(wish.time - first.time) < _SERVED_S]
            self._wishes = [wish for wish in self._wishes if wish not in served]
            time, pieces, attempt = first.time, np.unique([wish.piece for wish in served]), first.attempt
        elif unswept.any() and self._allowance > _LOOKS_AT_ONCE - 1:
            near = self._near(int(np.argmin(np.where(unswept, self._looked_at, np.inf))))
            self._sweeps += 1
            time, pieces, attempt = self._time, np.flatnonzero(near & self._unexplained), self._sweeps
        else:
            return None
        self._looked_at[pieces] = self._time
        self._allowance -= 1
        return Look(time, self._pieces[pieces], attempt, float(self._bare_at[pieces].min()))

    def _near(self, piece: int) -> NDArray[np.bool_]:
        return np.asarray(np.abs(self._pieces - self._pieces[piece]) < _SERVED_MM)
