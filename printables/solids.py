"""The octahedron and the icosahedron: dice with triangular faces, in space and unfolded."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from printables.kit import Kit, Piece
from printables.nets import draw_fold, draw_net_outline
from printables.outlines import PenPoint
from printables.pen import Pen

TRIANGLE_HEIGHT = math.sqrt(3) / 2  # in edges
UPRIGHT: tuple[PenPoint, ...] = ((0.5, 0.0), (1.0, TRIANGLE_HEIGHT), (0.0, TRIANGLE_HEIGHT))
"""A face's corners in its own picture, in edges: the apex, then clockwise."""

Vertex = tuple[float, float, float]


@dataclass(frozen=True)
class Solid:
    """A solid whose edges are 1 long, about the origin, on right-handed axes."""

    vertices: tuple[Vertex, ...]
    faces: tuple[tuple[int, ...], ...]
    """The vertices of each face in the order of `UPRIGHT`, so clockwise when seen from outside."""
    net: tuple[tuple[PenPoint, ...], ...]
    """Where the same corners lie on the paper."""

    def centre(self, face: int) -> list[float]:
        return [sum(self.vertices[vertex][axis] for vertex in self.faces[face]) / 3 for axis in range(3)]

    def opposite(self, face: int) -> int:
        return max(range(len(self.faces)), key=lambda other: math.dist(self.centre(other), self.centre(face)))


def _antiprism(sides: int) -> Solid:
    """A belt of triangles between two rings, each closed by a triangle (3 sides) or a pyramid (5)."""
    radius = 0.5 / math.sin(math.pi / sides)
    level = math.sqrt(1 - (2 * radius * math.sin(math.pi / sides / 2)) ** 2) / 2
    belt = 2 * sides
    ring = [cmath.rect(radius, math.pi * step / sides) for step in range(belt)]
    vertices = [(at.real, at.imag, -level if step % 2 else level) for step, at in enumerate(ring)]
    has_poles = sides > 3
    if has_poles:
        pole = level + math.sqrt(1 - radius**2)
        vertices += [(0, 0, pole), (0, 0, -pole)]

    def on_belt(step: int) -> tuple[int, PenPoint]:
        return step % belt, (step / 2, TRIANGLE_HEIGHT * (1 + step % 2))

    triangles = []
    for step in range(belt):
        lower = step % 2
        base = [on_belt(step + 2), on_belt(step)] if lower else [on_belt(step), on_belt(step + 2)]
        triangles.append([on_belt(step + 1), *base])
        if has_poles or step in (2, 3):
            apex = belt + lower if has_poles else (step + 4) % belt
            triangles.append([(apex, (step / 2 + 0.5, 3 * TRIANGLE_HEIGHT * lower)), *reversed(base)])
    return Solid(
        tuple(vertices),
        tuple(tuple(vertex for vertex, _ in triangle) for triangle in triangles),
        tuple(tuple(flat for _, flat in triangle) for triangle in triangles),
    )


OCTAHEDRON = _antiprism(3)
ICOSAHEDRON = _antiprism(5)


def net_outline(solid: Solid) -> tuple[list[PenPoint], list[int], list[tuple[PenPoint, PenPoint]]]:
    """The net's corners clockwise, the edges that carry a tab (one of each pair that meet), and its folds."""
    edges = {
        (flat[side - 1], flat[side]): frozenset((face[side - 1], face[side]))
        for face, flat in zip(solid.faces, solid.net, strict=True)
        for side in range(3)
    }
    folds = [(start, end) for start, end in edges if (end, start) in edges and start < end]
    following = {start: end for start, end in edges if (end, start) not in edges}
    corners = [min(following)]
    while len(corners) < len(following):
        corners.append(following[corners[-1]])
    tabs = {edges[corner, following[corner]]: edge for edge, corner in enumerate(corners)}
    return corners, sorted(tabs.values()), folds


def place_solid(
    kit: Kit, solid: Solid, faces: Sequence[Piece], at: PenPoint, *, upright: bool = False
) -> None:
    """Lays out a net with its top left at `at`, its belt running across the page or, if upright, down it.

    Each face is drawn as in `UPRIGHT`. kit.json has its `corners_mm` in that order, from its box's top left.
    """
    edge = faces[0].width

    def on_page(flat: PenPoint) -> PenPoint:
        x, y = (3 * TRIANGLE_HEIGHT - flat[1], flat[0]) if upright else flat
        return at[0] + x * edge, at[1] + y * edge

    for face, flat in zip(faces, solid.net, strict=True):
        _place_triangle(kit, face, [on_page(corner) for corner in flat])
    corners, tabbed, folds = net_outline(solid)
    for start, end in folds:
        draw_fold(kit.pen, on_page(start), on_page(end))
    draw_net_outline(kit.pen, [on_page(corner) for corner in corners], tabbed)


def _place_triangle(kit: Kit, face: Piece, corners: Sequence[PenPoint]) -> None:
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs), min(ys)
    apex, right, start = (complex(x - left, y - top) for x, y in corners)

    def draw(pen: Pen) -> None:
        turn = math.degrees(cmath.phase(right - start))
        with pen.at(start.real, start.imag, turn=turn), pen.at(0, -face.height):
            face.draw(pen)

    details = {"corners_mm": [[round(c.real, 3), round(c.imag, 3)] for c in (apex, right, start)]}
    kit.place(Piece(face.name, face.kind, max(xs) - left, max(ys) - top, draw, details), left, top)
