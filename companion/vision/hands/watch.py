"""Keeps the last views, each with what hides the pieces in it. This runs on every frame, and must be cheap."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats, Plane
from companion.media.frame import Frame
from companion.vision.hands.cover import Cover, CoverWatch
from companion.vision.hands.views import View, as_places
from companion.vision.imaging.overhead import Overhead

KEPT_S = 1.7  # guessed: a reach, and the time until it is examined, fit in this
_KEPT_VIEWS = 60  # bounds the memory at 240 MB, whatever the camera


class Kept(NamedTuple):
    view: View
    cover: Cover

    @property
    def time(self) -> float:
        return self.view.time


class HandWatch:
    """`pieces` are the outlines (n, 4, 2), on the table, of the flat pieces on which hands may land."""

    def __init__(
        self, frame: Frame, plane: Plane, box: ArrayLike, pieces: Floats, unseen_since: float
    ) -> None:
        self.overhead = Overhead(plane, box, frame.size)
        self.view = View.of(frame, self.overhead)
        self.covers = CoverWatch(self.view, pieces, unseen_since)
        self.cover = self.covers.see(self.view)
        self.pieces = as_places(pieces.mean(1))
        self.kept = deque([Kept(self.view, self.cover)], _KEPT_VIEWS)

    def take_as_bare(self, outlines: Mapping[int, Floats]) -> None:
        if outlines:
            self.covers.take_as_bare(outlines)
            self.pieces[list(outlines)] = as_places(np.mean(list(outlines.values()), 1))

    def see(self, frame: Frame, warp: Floats) -> None:
        """`warp` leads from the steady picture to the frame."""
        self.view = View.of(frame, self.overhead, warp)
        self.cover = self.covers.see(self.view)
        self.kept.append(Kept(self.view, self.cover))
        while frame.time - self.kept[0].time > KEPT_S:
            self.kept.popleft()

    def unsee(self, since: float) -> None:
        """The views after that time only repeated it."""
        while len(self.kept) > 1 and self.kept[-1].time > since:
            self.kept.pop()

    def nearest(self, time: float) -> Kept:
        return min(self.kept, key=lambda kept: abs(kept.time - time))

    def between(self, since: float, until: float) -> list[Kept]:
        """After `since`, and up to `until`."""
        return [kept for kept in self.kept if since < kept.time <= until]
