"""Pictures with the chase, the answer and the hands drawn on them."""

from collections.abc import Sequence

import numpy as np

from companion.media.frame import Pixels
from companion.vision.imaging.annotating import BLUE, GREEN, GREY, ORANGE, RED, WHITE, YELLOW, Annotator
from ..reading.table import TableReading
from ..rules.chase import Chase, ChaseMove
from ..rules.rounds import Claim, RingTile, Round, Ruling, Stop, Verdict
from ..rules.words import explain

_FIRST_LAP, _LAP_STEP = 0.8, 0.09  # of the way from the centre to the tiles: each lap runs further in


def mark_reading(pixels: Pixels, reading: TableReading) -> Pixels:
    marker = Annotator(pixels)
    _mark_ring(marker, reading.ring)
    for die in reading.dice:
        marker.outline(die.corners, BLUE)
    if reading.chase:
        _mark_chase(marker, reading.ring, reading.chase)
    for hand in reading.hands:
        marker.label(f"hand from {hand.oclock} o'clock", hand.at, ORANGE)
    if reading.refusal:
        return marker.with_caption(reading.refusal.reason, "")
    story = [*(explain(reading.chase) if reading.chase else ()), reading.warning or ""]
    return marker.with_caption(str(reading.roll).capitalize(), " ".join(story))


def mark_chase(pixels: Pixels, round_: Round, ruling: Ruling) -> Pixels:
    marker = Annotator(pixels)
    _mark_ring(marker, round_.ring)
    if ruling.chase is None:
        return marker.with_caption(ruling.reason, "")
    _mark_chase(marker, round_.ring, ruling.chase)
    return marker.with_caption(str(round_.roll).capitalize(), " ".join(explain(ruling.chase)))


def mark_hands(
    pixels: Pixels, time: float, round_: Round, ruling: Ruling, title: str, *, chase: bool = False
) -> Pixels:
    """Marks the answer, and each hand that had landed by `time`: at its wrist, with the way that it came."""
    marker = Annotator(pixels)
    if ruling.chase and chase:
        _mark_chase(marker, round_.ring, ruling.chase)
    elif ruling.chase and ruling.chase.index is not None:
        marker.outline(round_.ring[ruling.chase.index].corners, YELLOW, bold=True)
    claims = {claim.stop: claim for claim in ruling.claims}
    landed = [
        stop
        for stop in round_.stops
        if stop.landed_at <= time and (stop in claims or (stop.over_a_tile and time <= stop.still_at))
    ]
    # The winner is drawn last, and so on top.
    for stop in sorted(landed, key=lambda stop: stop in claims and claims[stop].player == ruling.winner):
        _mark_hand(marker, stop, claims.get(stop), round_, ruling)
    return marker.with_caption(title, ruling.reason)


def _mark_hand(marker: Annotator, stop: Stop, claim: Claim | None, round_: Round, ruling: Ruling) -> None:
    """The words and the size tell the winner apart, as well as the colour."""
    after = f"{stop.landed_at - round_.rolled_at:.2f} s"
    wins = bool(claim and claim.right and claim.player == ruling.winner)
    if claim is None:
        words, colour = f"{stop.whose}: no claim", GREY
    elif ruling.verdict is Verdict.UNCLEAR:
        words, colour = f"{stop.whose}: not sure, {after}", WHITE
    elif wins:
        words, colour = f"{claim.player} WINS, {after}", GREEN
    elif claim.right:
        words, colour = f"{stop.whose}: {'later' if ruling.winner else 'right'}, {after}", BLUE
    else:
        words, colour = f"{claim.player}: wrong tile, {after}", RED
    wrist = np.array(stop.fingers[0][0] if stop.fingers else stop.at)
    hand = np.linalg.norm(wrist - stop.at)
    for point in stop.path:
        if np.linalg.norm(np.subtract(point, stop.at)) > hand:
            marker.dot(point, colour, 1.5)
    marker.dot(wrist, colour)
    marker.label(words, wrist + 0.6 * (wrist - stop.at), colour, large=wins)


def _mark_ring(marker: Annotator, ring: Sequence[RingTile]) -> None:
    for place in ring:
        marker.outline(place.corners, GREY if place.tile else RED)
        if place.tile is None:
            marker.label("?", place.at, RED)


def _mark_chase(marker: Annotator, ring: Sequence[RingTile], chase: Chase) -> None:
    places = np.array([place.at for place in ring])
    centre = places.mean(0)
    points = [
        centre + (places[step.index] - centre) * max(0.25, _FIRST_LAP - _LAP_STEP * number / len(ring))
        for number, step in enumerate(chase.path)
    ]
    marker.line(places[chase.path[0].index] * 0.6 + points[0] * 0.4, points[0], YELLOW)
    for start, end, step in zip(points, points[1:], chase.path[1:], strict=False):
        hidden = step.move in (ChaseMove.IN_VENT, ChaseMove.LEAVE_VENT)
        marker.line(start, end, GREY if hidden else YELLOW, dotted=hidden)
    for point, step in zip(points, chase.path, strict=True):
        if step.move in (ChaseMove.START, ChaseMove.ENTER_VENT, ChaseMove.LEAVE_VENT, ChaseMove.MUTATE):
            marker.dot(point, ORANGE if step.move is ChaseMove.MUTATE else YELLOW)
    if chase.index is not None:
        marker.arrow(points[-1], places[chase.index] * 0.55 + points[-1] * 0.45, YELLOW)
        marker.outline(ring[chase.index].corners, YELLOW, bold=True)
