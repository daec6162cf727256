"""Rounds as the camera would hand them over, for tests that need no pixels."""

import cmath
import random

from companion.games.panic_lab.rules.chase import AMOEBAS, ROLLS, Variant, solve
from companion.games.panic_lab.rules.events import Ruled
from companion.games.panic_lab.rules.judging import judge
from companion.games.panic_lab.rules.rounds import RingTile, Round, Stop

SIZE = (1280, 720)
TILES = random.Random(1).sample(Variant.FULL.tiles, 25)
ROLL = ROLLS[0]
ANSWER = solve(TILES, ROLL).index
OTHER_ROLL = next(r for r in ROLLS if (at := solve(TILES, r).index) != ANSWER and TILES[at] in AMOEBAS)
WRONG = solve(TILES, OTHER_ROLL).index


def _place(index, tile):
    at = complex(640, 360) + cmath.rect(300, cmath.tau * index / len(TILES))
    corners = [at + 30 * corner for corner in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)]
    return RingTile(
        tile, (round(at.real), round(at.imag)), tuple((round(c.real), round(c.imag)) for c in corners)
    )


RING = tuple(_place(index, tile) for index, tile in enumerate(TILES))


def seen(right=None, wrong=(), roll=ROLL):
    """`right` has each right hand's seconds from the roll, and `wrong` names those on the tile `WRONG`."""
    landings = [(name, ANSWER, after) for name, after in (right or {}).items()] + [
        (n, WRONG, 0.5) for n in wrong
    ]
    stops = tuple(
        Stop((name,), (index,), 10 + after, 10 + after - 1 / 30, 20, None, RING[index].at, (1,), (1,))
        for name, index, after in landings
    )
    return Round(10, 20, RING, roll, stops)


def ruled(right=None, wrong=()):
    return Ruled(seen(right, wrong), judge(seen(right, wrong)), SIZE)
