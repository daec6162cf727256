"""Outlines as SVG path text (absolute M, L, Q, C and Z), for the pen to fill, stroke or clip to."""

import math
from collections.abc import Sequence

PenPoint = tuple[float, float]

_CIRCLE_HANDLE = 0.5523  # the Bézier handle that best fits a quarter circle, in radii


def _numbers(*points: PenPoint) -> str:
    return " ".join(f"{x:.3f} {y:.3f}" for x, y in points)


def polar(radius: float, degrees: float, centre: PenPoint = (0, 0)) -> PenPoint:
    """Degrees run clockwise on the page, from the right."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def line(*points: PenPoint) -> str:
    return "M " + " L ".join(_numbers(point) for point in points)


def polygon(points: Sequence[PenPoint]) -> str:
    return line(*points) + " Z"


def rect(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    right, bottom, r, k = x + width, y + height, radius, radius * (1 - _CIRCLE_HANDLE)
    if not radius:
        return polygon([(x, y), (right, y), (right, bottom), (x, bottom)])
    corners = [
        ((right - r, y), (right - k, y), (right, y + k), (right, y + r)),
        ((right, bottom - r), (right, bottom - k), (right - k, bottom), (right - r, bottom)),
        ((x + r, bottom), (x + k, bottom), (x, bottom - k), (x, bottom - r)),
        ((x, y + r), (x, y + k), (x + k, y), (x + r, y)),
    ]
    sides = " ".join(f"L {_numbers(start)} C {_numbers(*curve)}" for start, *curve in corners)
    return f"M {_numbers((x + r, y))} {sides} Z"


def ellipse(x: float, y: float, rx: float, ry: float) -> str:
    kx, ky = rx * _CIRCLE_HANDLE, ry * _CIRCLE_HANDLE
    quarters = [
        ((x + rx, y + ky), (x + kx, y + ry), (x, y + ry)),
        ((x - kx, y + ry), (x - rx, y + ky), (x - rx, y)),
        ((x - rx, y - ky), (x - kx, y - ry), (x, y - ry)),
        ((x + kx, y - ry), (x + rx, y - ky), (x + rx, y)),
    ]
    return f"M {_numbers((x + rx, y))} " + " ".join(f"C {_numbers(*curve)}" for curve in quarters) + " Z"


def circle(x: float, y: float, radius: float) -> str:
    return ellipse(x, y, radius, radius)


def smooth(points: Sequence[PenPoint], *, closed: bool = True) -> str:
    """A Catmull-Rom curve through the points."""
    padded = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    parts = [f"M {_numbers(points[0])}"]
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        leave = (start[0] + (end[0] - before[0]) / 6, start[1] + (end[1] - before[1]) / 6)
        arrive = (end[0] - (after[0] - start[0]) / 6, end[1] - (after[1] - start[1]) / 6)
        parts.append(f"C {_numbers(leave, arrive, end)}")
    return " ".join(parts) + (" Z" if closed else "")


def curved_arrow(radius: float, start: float, end: float, width: float, head: float) -> str:
    """An arrow along a circle about the origin, from `start` to its tip at `end` degrees. `head` is its span."""
    neck = end - math.copysign(math.degrees(0.8 * head / radius), end - start)
    return _arrow(radius, start, neck, width, head, polar(radius, end))


def round_arrow(radius: float, start: float, end: float, width: float, head: float) -> str:
    """For a circle too tight to bend a head round: clockwise from `start` to a straight head at `end` degrees."""
    return _arrow(radius, start, end, width, head, polar(0.72 * head, end + 98, polar(radius, end)))


def _arrow(radius: float, start: float, neck: float, width: float, head: float, tip: PenPoint) -> str:
    shaft = [start + (neck - start) * step / 32 for step in range(33)]
    return polygon(
        [polar(radius + width / 2, angle) for angle in shaft]
        + [polar(radius + head / 2, neck), tip, polar(radius - head / 2, neck)]
        + [polar(radius - width / 2, angle) for angle in reversed(shaft)]
    )
