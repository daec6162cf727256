import random
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.games.panic_lab.rules.chase import (
    ROLLS,
    ROOMS,
    VENT,
    ChaseMove,
    Outcome,
    Roll,
    Variant,
    parse_ring,
    solve,
    sure_chase,
)
from companion.games.panic_lab.rules.score import after_round
from companion.games.panic_lab.rules.words import explain

ROLL = Roll("red", "clockwise", "red", "crawling", "spotted")
LAB, WANTED, PURPLE = "lab:red", "amoeba:red-crawling-spotted", "amoeba:purple-crawling-spotted"
games = st.sampled_from(Variant).flatmap(lambda variant: st.permutations(variant.tiles))
seeded = settings(derandomize=True, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("ring", "index", "outcome"),
    [
        ([LAB, PURPLE, WANTED, WANTED], 2, Outcome.FOUND),
        ([LAB, VENT, WANTED, "mutate:colour", VENT, WANTED], 5, Outcome.FOUND),
        ([LAB, VENT, VENT, WANTED], 3, Outcome.FOUND),
        ([LAB, VENT, VENT, VENT, WANTED, PURPLE], 4, Outcome.FOUND),
        ([LAB, "mutate:colour", WANTED, PURPLE], 3, Outcome.FOUND),
        ([LAB, *ROOMS, PURPLE], 1, Outcome.VANISHED),
        ([LAB, VENT, WANTED, VENT], None, Outcome.ENDLESS),
    ],
)
def test_chase(ring, index, outcome):
    chase = solve(ring, ROLL)
    assert (chase.index, chase.outcome) == (index, outcome)


def test_exactly_601_in_16632_chases_vanish():
    """Counts over the orders of vents and rooms, and the places of the amoebas that the chase could want.

    An amoeba is equally likely to lie in any of the 7 stretches between the lab and those six tiles, with the
    weights of an urn that gains a ball at each draw. So the chance that all the wanted ones lie in stretches
    where they are passed unseen can be summed exactly.
    """
    # Which room is which makes no difference to the count.
    orders = {
        order
        for order in permutations([VENT] * 3 + list(ROOMS))
        if tuple(t for t in order if t != VENT) == ROOMS
    }
    vanishing = Fraction(0)
    for order in orders:
        bare = [LAB, None, *(tile for special in order for tile in (special, None))]
        chase = solve(bare, ROLL)
        assert chase.outcome is Outcome.VANISHED
        ways = {(0,) * 7: Fraction(1)}
        for amoeba in {step.wanted for step in chase.path[:-1]}:
            safe = [
                stretch
                for stretch in range(7)
                if solve([*bare[: 2 * stretch + 1], amoeba, *bare[2 * stretch + 2 :]], ROLL).outcome
                is Outcome.VANISHED
            ]
            for _twin in range(2):
                before, ways = ways, {}
                for counts, chance in before.items():
                    for stretch in safe:
                        after = tuple(count + (place == stretch) for place, count in enumerate(counts))
                        ways[after] = ways.get(after, 0) + chance * Fraction(
                            counts[stretch] + 1, sum(counts) + 7
                        )
        vanishing += sum(ways.values())
    assert vanishing / len(orders) == Fraction(601, 16632)


@seeded
@given(games, st.sampled_from(ROLLS), st.integers(0, 18))
def test_every_game_ends_the_same_from_any_side(ring, roll, start):
    chase = solve(ring, roll)
    last = chase.path[-1]
    assert ring[chase.index] == last.wanted if last.move is ChaseMove.FIND else ring[chase.index] in ROOMS
    assert solve(ring[start:] + ring[:start], roll).index == (chase.index - start) % len(ring)
    other_way = next(way for way in ("clockwise", "counterclockwise") if way != roll.direction)
    turned = Roll(roll.lab, other_way, roll.colour, roll.shape, roll.pattern)
    assert solve(ring[::-1], turned).index == len(ring) - 1 - chase.index


@seeded
@given(games, st.sampled_from(ROLLS), st.sets(st.integers(0, 18), max_size=8))
def test_hidden_tiles_never_change_an_answer_that_is_given(ring, roll, hidden):
    chase = sure_chase([None if index in hidden else tile for index, tile in enumerate(ring)], roll)
    assert chase.index == solve(ring, roll).index if chase else hidden


def test_two_hidden_tiles_leave_the_answer_open_only_if_their_order_matters():
    ring = random.Random(1).sample(Variant.FULL.tiles, 25)
    for first, second in combinations([index for index, tile in enumerate(ring) if tile != LAB], 2):
        swapped = list(ring)
        swapped[first], swapped[second] = ring[second], ring[first]
        seen = [None if index in (first, second) else tile for index, tile in enumerate(ring)]
        assert (sure_chase(seen, ROLL) is not None) == (solve(swapped, ROLL).index == solve(ring, ROLL).index)


def test_a_chase_in_words():
    ring = [LAB, VENT, WANTED, "lab:blue", VENT, "mutate:colour", PURPLE]
    assert explain(solve(ring, ROLL)) == [
        "A red crawling spotted amoeba leaves its lab.",
        "Into the vent, out after 2 tiles.",
        "Through a room: now purple.",
        "Found: purple crawling spotted.",
    ]


def test_names_as_people_type_them():
    assert parse_ring(" LAB:Red , Mutate: Color,vent,") == [LAB, "mutate:colour", VENT]
    assert Roll.parse("Red, CLOCKWISE ,red,crawling,spotted") == ROLL


@seeded
@given(st.text() | st.lists(st.sampled_from([*Variant.FULL.tiles, "red", "", "x"])).map(",".join))
def test_any_text_is_parsed_or_refused_in_one_line(text):
    for parse in (parse_ring, Roll.parse):
        try:
            assert parse(text)
        except InputError as error:
            assert "\n" not in str(error)


def test_tokens():
    assert after_round({"Ana": 0, "Bo": 2, "Cy": 1}, "Cy", ["Ana", "Bo"]) == {"Ana": 0, "Bo": 1, "Cy": 2}
