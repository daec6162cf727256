import random

import pytest

from companion.games.panic_lab.rules.chase import ROLLS, ROOMS, VENT, Roll, Variant, solve
from companion.games.panic_lab.rules.slips import SlipKind, slip_to

RED, PURPLE = "amoeba:red-crawling-spotted", "amoeba:purple-crawling-spotted"
OTHER = "amoeba:red-tentacled-striped"
ROLL = Roll("red", "clockwise", "red", "crawling", "spotted")


@pytest.mark.parametrize(
    ("ring", "slapped", "expected"),
    [
        (["lab:red", RED, OTHER, RED], 3, ("twin", 3, ())),
        (["lab:red", "mutate:colour", RED, PURPLE, RED], 2, ("room", 1, (1, 2))),
        (["lab:red", "mutate:colour", RED, PURPLE, RED], 4, ("wrong-way", 0, (0, 4))),
        (["lab:red", VENT, RED, VENT, "mutate:colour", PURPLE, RED], 2, ("vent", 1, (1, 2))),
        (["lab:red", "mutate:colour", PURPLE, RED], 3, None),  # the room or the wrong way: it cannot be told
        (["lab:red", OTHER, RED], 1, None),
    ],
)
def test_each_slip(ring, slapped, expected):
    slip = slip_to(ring, ROLL, slapped)
    assert (slip and (slip.kind, slip.index, slip.astray)) == expected


def test_a_slip_starts_on_the_chase_and_ends_on_the_slapped_tile():
    chance, kinds = random.Random(1), set()
    for _ in range(60):
        ring, roll = chance.sample(Variant.FULL.tiles, 25), chance.choice(ROLLS)
        chase = solve(ring, roll)
        assert slip_to(ring, roll, chase.index) is None
        for slapped in range(25):
            if (slip := slip_to(ring, roll, slapped)) and slip.kind is not SlipKind.TWIN:
                kinds.add(slip.kind)
                assert slip.index in [step.index for step in chase.path]
                assert slip.astray[-1] == slapped
                assert ring[slip.index] in {"vent": [VENT], "room": ROOMS}.get(slip.kind, [f"lab:{roll.lab}"])
    assert len(kinds) == 3
