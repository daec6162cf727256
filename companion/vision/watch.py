"""Keeps watch on a table from one camera position: resting arms, and loose things that arrive and settle."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.plane import Floats, Plane
from companion.vision import masks
from companion.vision.backdrop import Backdrop, Sight
from companion.vision.frame import Frame, Pixels
from companion.vision.intruders import EdgeWatcher, Intruder
from companion.vision.levels import Levels
from companion.vision.overhead import MM_PER_PX, Overhead
from companion.vision.stops import Stay, StopWatcher

_ZONE_MARGIN_MM = 20  # a fingertip on a piece has enough of its finger within this
_PAPER_MARGIN_MM = 5
_TIDY_EVERY_S = 0.09
_LEARN_EVERY_S = 0.3
_SETTLED_S = 0.06
_UNEXPLAINED_S = 0.3  # an arm that has lain still for this long has been found, if it can be
_ABSORB_LOOSE_S = 0.6  # by then a loose thing has been looked at, and is part of the table
_ABSORB_ANYTHING_S = 12.0  # a bag that was put down, or a patch of sun, must not count as an arm for ever
_MIN_LOOSE_PX, _MAX_LOOSE_PX = 30, 6000  # areas, from half a die to a sheet of paper
_CLEAR_SHARE = 0.05
_IN_PLACE = 0.85  # the correlation of a piece with itself, shifted by about 2 mm
_SAMPLES_OF_A_PIECE = 149  # about every other pixel of a tile
_MIDDLE = 0.5  # of a piece's side
_NEAR_EDGE_MM = 100  # a pointing hand shows no more than its knuckles within this
_STRAY_PX = 200  # the area of four fingers: a thumb or a sleeve's fold that an arm's outline lacks is less
_STRAY_AT_EDGE_PX = 35  # a wrist's width, in the rows along the view's edge
_FINGERTIPS_PX = 60 / MM_PER_PX  # what lies further ahead of a hand's point is another player's
_HALO_PX = 3
_ARM_SURROUND_PX = 10  # a hand's shadow, its thumb, and a piece that it has pushed


class Watch:
    """`pieces` are the outlines (n, 4, 2), in the picture, of the flat pieces on which hands may land."""

    sight: Sight

    def __init__(self, frame: Frame, plane: Plane, box: ArrayLike, pieces: Floats) -> None:
        self.size = (frame.pixels.shape[1], frame.pixels.shape[0])
        self.overhead = Overhead(plane, box, self.size)
        shown, printed = self.overhead.shown, self.overhead.mask_of(pieces, _PAPER_MARGIN_MM)
        self._backdrop = Backdrop(self.overhead.of(frame.pixels), shown, printed)
        self.stops = StopWatcher(self._backdrop, printed, shown)
        self._edge = EdgeWatcher(shown)
        self._rim = masks.rim(shown, _HALO_PX)
        self._tidied_at = self._learned_at = frame.time
        self._examined = np.zeros_like(shown)
        self.begun: list[Stay] = []
        """The stays that began with the last frame."""
        self.intruders: list[Intruder] = []
        """Those that became certain with the last frame."""
        self.arrived: Floats | None = None
        """Points of the view where loose things settled with the last frame."""
        self.set_pieces(pieces)
        self.see(frame)

    def set_pieces(self, pieces: Floats) -> None:
        self._backdrop.printed = self.overhead.mask_of(pieces, _PAPER_MARGIN_MM)
        self.stops.zone = self.overhead.mask_of(pieces, _ZONE_MARGIN_MM)
        centres = pieces.mean(1, keepdims=True)
        self._samples = self._samples_of(pieces)
        self._middles = self._samples_of(centres + _MIDDLE * (pieces - centres))
        plane, steps = self.overhead.plane, _NEAR_EDGE_MM * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
        around = plane.to_picture(plane.to_table(centres) + steps)
        self.near_edge = np.asarray(((around < 0) | (around > self.size)).any((1, 2)))
        """Whether each lies so near the picture's edge that a hand can reach it almost unseen."""
        self.covered = np.zeros(len(pieces))
        """The share of each piece that does not look like itself."""
        self.in_place = np.ones(len(pieces), bool)
        """Whether each shows its own pattern where it did, in whatever light."""
        self.clear_at = np.full(len(pieces), -np.inf)
        """When each last looked like itself."""
        self.unexplained = np.zeros(len(pieces))
        """The share of each that lies under something still, which was not made out as an arm."""
        self.pinned = np.zeros(len(pieces))
        """The share of each one's middle that lies under something still, arm or not."""
        self.pieces_changed = False
        """Set when something that is no arm has changed a piece's looks for good."""

    def see(self, frame: Frame) -> None:
        sight = self.sight = self._backdrop.see(self.overhead.of(frame.pixels), frame.time)
        self.begun, self.arrived = self.stops.see(sight), None
        for stay in self.begun:
            self._edge.suspect(stay, self.stops.history, self._backdrop.printed)
        self.intruders = self._edge.see(sight, self.stops.resting)
        if sight.compared:
            self.covered = self.share_of_each_piece(sight.covered)
            self.in_place = self._likenesses(sight.levels[0]) > _IN_PLACE
        self.clear_at[self.covered < _CLEAR_SHARE] = frame.time
        if frame.time - self._tidied_at >= _TIDY_EVERY_S:
            self._tidied_at = frame.time
            self._tidy(sight)

    def take_as_bare(self) -> None:
        """Starts again from the last frame, which shows more of the table than the first did."""
        self._backdrop.start_from(self.sight.levels)
        for stay in self.stops.resting:  # each was the place where an arm had been
            stay.still_at = stay.left_by = stay.landed_at

    def share_of_each_piece(self, mask: Pixels) -> Floats:
        return np.asarray(mask.ravel()[self._samples].mean(1) / 255)

    def joins_a_lost_arm(self, piece: int) -> bool:
        """Whether what covers a piece is joined to something large and still that is no arm at rest."""
        _, parts = cv2.connectedComponents(masks.shrunk(self.sight.covered, 1))
        numbers = parts.ravel()[self._middles[piece]]
        joined = masks.of(np.isin(parts, numbers[numbers > 0]))
        ys, xs = masks.pixels_in(joined & masks.above(self.stops.still_for, _UNEXPLAINED_S))
        own = np.zeros(len(xs), bool)
        for arm in (stay.arm for stay in self.stops.resting):
            own |= (masks.grown(arm.mask, _HALO_PX)[ys, xs] > 0) & (arm.places(xs, ys).real < _FINGERTIPS_PX)
        at_edge = np.count_nonzero(self._rim[ys, xs][~own])
        return bool(np.count_nonzero(~own) > _STRAY_PX or at_edge > _STRAY_AT_EDGE_PX)

    def _samples_of(self, outlines: Floats) -> NDArray[np.intp]:
        pixels = [np.flatnonzero(self.overhead.mask_of([outline]).view(np.bool_)) for outline in outlines]
        pixels = [piece if len(piece) else np.zeros(1, np.intp) for piece in pixels]  # one outside the view
        picks = np.linspace(0, 1, _SAMPLES_OF_A_PIECE, endpoint=False)
        return np.array([piece[(picks * len(piece)).astype(int)] for piece in pixels])

    def _likenesses(self, brightness: Levels) -> Floats:
        """Each piece's correlation with the backdrop. A knock shifts every edge, which passes for noise elsewhere."""
        now, known = (plane.ravel()[self._samples] for plane in (brightness, self._backdrop.table.levels[0]))
        now, known = (samples - samples.mean(1, keepdims=True) for samples in (now, known))
        return np.asarray((now * known).mean(1) / np.sqrt((now**2).mean(1) * (known**2).mean(1) + 1))

    def _tidy(self, sight: Sight) -> None:
        still_for, arms = self.stops.still_for, np.zeros_like(self._rim)
        for stay in self.stops.resting:
            arms |= stay.arm.mask
        strange = (
            sight.covered & ~masks.grown(arms, _ARM_SURROUND_PX) if self.stops.resting else sight.covered
        )
        stirring = masks.below(still_for, _UNEXPLAINED_S)
        self.unexplained = self.share_of_each_piece(masks.apart_from(strange, stirring) & ~stirring)
        self.pinned = (sight.covered & ~stirring).ravel()[self._middles].mean(1) / 255

        settled, loose = (
            masks.above(still_for, _SETTLED_S),
            masks.apart_from(sight.covered, self._rim | arms, _MAX_LOOSE_PX),
        )
        self._examined &= settled
        new = loose & settled & ~self._examined
        if cv2.countNonZero(new) >= _MIN_LOOSE_PX:
            self.arrived = np.stack(masks.pixels_in(masks.majority(new, 5))[::-1], 1).astype(np.float64)
            self._examined |= new
        if sight.time - self._learned_at >= _LEARN_EVERY_S:
            self._learn(sight, loose)

    def _learn(self, sight: Sight, loose: Pixels) -> None:
        still_for, printed = self.stops.still_for, self._backdrop.printed
        taken = masks.grown(loose, 1) & masks.above(still_for, _ABSORB_LOOSE_S)
        self.pieces_changed |= cv2.countNonZero(masks.shrunk(taken, 1) & printed) > _MIN_LOOSE_PX
        taken |= (sight.covered | sight.shaded) & masks.above(still_for, _ABSORB_ANYTHING_S) & ~printed
        bare = ~masks.grown(sight.covered | sight.moved, _HALO_PX)
        self._backdrop.learn(sight, bare, sight.time - self._learned_at, taken)
        self._learned_at = sight.time
