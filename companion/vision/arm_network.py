"""A small network that says, for each cell of the overhead view, whether it is part of an arm, and of whose hand.

It compares the view with the bare table, so it needs no colour of skin. It has seen only pictures that
scripts/training/arms renders.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import masks
from companion.vision.frame import Pixels
from companion.vision.levels import MIDDLE_GREY, Levels, detail_of
from companion.vision.networks import run_network

# What the network was trained on.
CELL_PX = 4
INPUTS, ANSWERS = 8, 12
COARSEST_PX = 16  # a view's sides are padded to a multiple of this
VOTING_MM = 280  # cells this near to a hand's fingers say where those are
WAY_UNIT_PX = 24
SPREAD_UNIT_PX = 4
_LEVEL_UNIT = 50.0
_HALF_CHANGE = 20.0  # a change of this many levels gives half of what any change can
_FAINT_GRAIN = 1.5  # squared levels


@dataclass(frozen=True)
class Cells:
    """The cells that lie on arms. Places and directions are complex numbers, in pixels of the view."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    places: NDArray[np.complex128]
    headings: NDArray[np.complex128]
    """Along the arm, of length one. Only near a hand is it sure to point towards the hand, and not away."""
    nearness: NDArray[np.float32]
    """The chance that the cell is near enough to its hand to vote."""
    votes: NDArray[np.complex128]
    """Where its hand's fingers are, in view or not."""
    spreads: NDArray[np.float32]
    """How far the vote is expected to be out."""


def as_input(levels: Levels, table: Levels, shown: Pixels) -> NDArray[np.float32]:
    planes = np.empty((INPUTS, *shown.shape), np.float32)
    np.multiply(levels, 1 / _LEVEL_UNIT, planes[:3])
    planes[0] -= MIDDLE_GREY / _LEVEL_UNIT
    change = levels - table
    np.divide(change, (np.abs(change) + _HALF_CHANGE) / 2, planes[3:6])
    # A table-coloured arm shows only by hiding the table's grain, which a shadow leaves alone.
    grain = detail_of(table[0])
    capped = grain.clip(-5, 5)
    gone, energy = (cv2.blur(plane * capped, (5, 5)) for plane in (-detail_of(change[0]), grain))
    planes[6] = (2 * gone / (energy + _FAINT_GRAIN)).clip(-1, 3)
    planes[7] = 1
    planes *= shown > 0
    return planes


def look_for_arms(planes: NDArray[np.float32], shown: Pixels) -> tuple[Pixels, Cells]:
    """A mask of all the arms in a view, shadows aside, and their cells."""
    height, width = shown.shape
    padding = (0, 0), (0, -height % COARSEST_PX), (0, -width % COARSEST_PX)
    answers = run_network("arm-finder", np.pad(planes, padding)[None])[0]
    quarters = answers[:4]
    odds = quarters.reshape(2, 2, *answers.shape[1:]).transpose(2, 0, 3, 1).reshape(2 * answers.shape[1], -1)
    mask = masks.above(cv2.resize(odds, None, fx=2, fy=2), 0)

    rows, columns = np.nonzero(quarters.sum(0)[: -(-height // CELL_PX), : -(-width // CELL_PX)] > 0)
    near, way_x, way_y, heading_x, heading_y, spread, axis_x, axis_y = answers[4:, rows, columns]
    places = (columns + 1j * rows) * CELL_PX + (CELL_PX - 1) / 2 * (1 + 1j)
    # The axis is the heading squared: the same whichever end the hand is at, and so learned more exactly.
    headings = np.exp(0.5j * np.arctan2(axis_y, axis_x, dtype=np.float64))
    headings *= np.where(headings.real * heading_x + headings.imag * heading_y < 0, -1, 1)
    return mask[:height, :width] & shown, Cells(
        rows,
        columns,
        places,
        headings,
        1 / (1 + np.exp(-near.clip(-20, 20))),
        places + WAY_UNIT_PX * (way_x + 1j * way_y),
        SPREAD_UNIT_PX * np.exp(spread.clip(-5, 5)),
    )
