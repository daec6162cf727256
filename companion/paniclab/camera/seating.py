"""Whose arm it is: by its cuff, or by the seat that its line leads back to."""

from collections.abc import Sequence

import numpy as np

from calibration.plane import Floats
from companion.paniclab.camera.faces import CUFF_FRAME_MM, CUFFS, catalogue
from companion.paniclab.rounds import Seat
from companion.paniclab.seats import hours_apart, oclock
from companion.vision.arms import Arm
from companion.vision.faces import match_faces
from companion.vision.overhead import MM_PER_PX, Overhead
from companion.vision.pyramid import Pyramid
from companion.vision.search import search_quads

_BODY_BEYOND_RING_MM = 380  # the table's edge, and half a body
_ARM_RISE = 0.25  # mm up for each mm from the hand towards the shoulder
_DOUBT_HOURS = 0.3  # a second seat that fits this nearly as well may be the true one
_CUFF_CHECK_HOURS = 2.0
_NEW_SEAT_HOURS = 1.3  # one player's two arms come from up to this far apart
_CUFF_BEHIND_FINGERS_MM = (90, 270)
_CUFF_OFF_AXIS_MM = 45
_WRIST_HEIGHT_MM = 45


def arm_oclock(arm: Arm, overhead: Overhead, ring: Floats) -> float:
    """Where the arm's line comes as far from the ring, whose tiles lie at `ring`, as a body is."""
    length = abs(arm.point - arm.root)
    root, towards_hand = (
        overhead.to_table([point.real, point.imag], _ARM_RISE * reach * MM_PER_PX)
        for point, reach in ((arm.root, length), (arm.root + arm.root_heading * length / 2, length / 2))
    )
    centre = (ring.min(0) + ring.max(0)) / 2
    outward = (root - towards_hand) / np.linalg.norm(root - towards_hand)
    line = towards_hand - centre + np.outer(np.arange(0, 2000, 10), outward)
    beyond = np.square(line / (np.ptp(ring, axis=0) / 2 + _BODY_BEYOND_RING_MM)).sum(1) >= 1
    return oclock(line[beyond.argmax()])


def likely_seats(hour: float, seats: Sequence[Seat]) -> list[Seat]:
    """The seat nearest an hour, then any other that is nearly as near."""
    ranked = sorted(seats, key=lambda seat: hours_apart(seat.oclock, hour))
    limit = hours_apart(ranked[0].oclock, hour) + _DOUBT_HOURS
    return [seat for seat in ranked if hours_apart(seat.oclock, hour) <= limit]


def cuff_could_decide(hour: float, seats: Sequence[Seat]) -> bool:
    return (
        sum(seat.cuff is not None and hours_apart(seat.oclock, hour) < _CUFF_CHECK_HOURS for seat in seats)
        > 1
    )


def seat_for_stranger(hour: float, known: Sequence[Seat]) -> Seat | None:
    """A seat named after its hour, unless a known one is near."""
    if any(hours_apart(seat.oclock, hour) < _NEW_SEAT_HOURS for seat in known):
        return None
    return Seat(f"{round(hour) or 12} o'clock", hour)


def cuff_on(arm: Arm, overhead: Overhead, pyramid: Pyramid) -> int | None:
    ends = [arm.point - arm.heading * behind / MM_PER_PX for behind in _CUFF_BEHIND_FINGERS_MM]
    wrist = overhead.to_table([[end.real, end.imag] for end in ends], _WRIST_HEIGHT_MM)
    box = [wrist.min(0) - _CUFF_OFF_AXIS_MM, wrist.max(0) + _CUFF_OFF_AXIS_MM]
    quads = search_quads(pyramid, overhead.plane, box, CUFF_FRAME_MM, _WRIST_HEIGHT_MM, most=8)
    numbers = []
    for face in match_faces(pyramid, quads, catalogue()):
        x, y = (
            np.rint(overhead.from_picture(face.at)).astype(int).clip(0, np.subtract(arm.mask.shape[::-1], 1))
        )
        on_axis = abs(((complex(x, y) - arm.point) / arm.heading).imag) * MM_PER_PX < _CUFF_OFF_AXIS_MM
        if face.sure and face.name in CUFFS and on_axis and arm.mask[y, x]:
            numbers.append(int(face.name))
    return numbers[0] if len(numbers) == 1 else None
