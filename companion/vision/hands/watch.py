"""Runs the stages up to the tracks on each steadied frame."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Floats, Plane
from companion.media.frame import Frame
from companion.vision.hands.cover import Cover, CoverWatch
from companion.vision.hands.tracks import Tracker
from companion.vision.hands.views import View, as_places
from companion.vision.imaging.overhead import Overhead


class HandWatch:
    """`pieces` are the outlines (n, 4, 2), on the table, of the flat pieces on which hands may land."""

    def __init__(
        self, frame: Frame, plane: Plane, box: ArrayLike, pieces: Floats, unseen_since: float
    ) -> None:
        self.overhead = Overhead(plane, box, (frame.pixels.shape[1], frame.pixels.shape[0]))
        self.view = View.of(frame, self.overhead)
        self._covers = CoverWatch(self.view, pieces, unseen_since)
        self.cover = self._covers.see(self.view)
        self.tracker = Tracker(as_places(pieces.mean(1)))
        self.tracker.history.append((self.view, self.cover))

    def take_as_bare(self, outlines: Mapping[int, Floats]) -> None:
        if outlines:
            self._covers.take_as_bare(outlines)
            self.tracker.pieces[list(outlines)] = as_places(np.mean(list(outlines.values()), 1))

    def see(self, frame: Frame, since: float) -> None:
        """New hands are looked for in the frames from `since` on, the last ones included."""
        self.view = View.of(frame, self.overhead)
        self.cover = self._covers.see(self.view)
        self.tracker.see(self.view, self.cover, since)

    def cover_at(self, time: float) -> Cover:
        """Of the first view from a time on."""
        return next((cover for _, cover in self.tracker.history if cover.time >= time), self.cover)
