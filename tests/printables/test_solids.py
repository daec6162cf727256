from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from printables.solids import ICOSAHEDRON, OCTAHEDRON, net_outline

SOLIDS = pytest.mark.parametrize(("solid", "count"), [(OCTAHEDRON, 8), (ICOSAHEDRON, 20)], ids=["d8", "d20"])


@SOLIDS
def test_the_faces_close_a_regular_solid(solid, count):
    corners = np.array(solid.vertices)[np.array(solid.faces)]
    assert len({frozenset(face) for face in solid.faces}) == count
    assert np.allclose(np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2), 1)
    assert np.allclose(np.linalg.norm(corners, axis=2), np.linalg.norm(corners[0, 0]))
    edges = Counter(frozenset(pair) for face in solid.faces for pair in combinations(face, 2))
    assert set(edges.values()) == {2}


@SOLIDS
def test_the_printed_side_ends_up_outside(solid, count):
    for face, flat in zip(solid.faces, solid.net, strict=True):
        a, b, c = np.array(solid.vertices)[list(face)]
        assert np.cross(b - a, c - a) @ a < 0  # clockwise from outside
        p, q, r = (complex(*corner) for corner in flat)
        # And on the page, where y runs down.
        assert (r - p) / (q - p) == pytest.approx(np.exp(1j * np.pi / 3))


@SOLIDS
def test_the_net_is_one_piece_that_folds_into_the_solid(solid, count):
    vertex_at = {}
    for face, flat in zip(solid.faces, solid.net, strict=True):
        for vertex, corner in zip(face, flat, strict=True):
            assert vertex_at.setdefault(corner, vertex) == vertex
    assert len({frozenset(flat) for flat in solid.net}) == count

    corners, tabbed, folds = net_outline(solid)
    assert len(folds) == count - 1
    assert len(set(corners)) == count + 2
    seams = [
        frozenset((vertex_at[a], vertex_at[b]))
        for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    assert set(Counter(seams).values()) == {2}
    assert Counter(seams[edge] for edge in tabbed) == Counter(set(seams))


@SOLIDS
def test_every_face_has_a_parallel_one_to_rest_on(solid, count):
    for face in range(count):
        assert np.allclose(solid.centre(face), -np.array(solid.centre(solid.opposite(face))))
