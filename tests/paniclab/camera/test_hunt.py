"""Rounds made from hands that the camera was not sure of."""

from types import SimpleNamespace

import numpy as np
import pytest

from companion.paniclab.camera.hands import Hand
from companion.paniclab.camera.hunt import Hunt
from companion.paniclab.judging import judge
from companion.paniclab.rounds import RingTile
from companion.paniclab.rules import AMOEBAS, ROLLS, Variant, solve

RING, ROLL = Variant.FULL.tiles, ROLLS[0]
ANSWER = solve(RING, ROLL).index
WRONG = next(index for index, tile in enumerate(RING) if tile in AMOEBAS and index != ANSWER)


def verdict(chances, beyond=(), watch=None):
    stay = SimpleNamespace(landed_at=1.0, moving_at=0.97, still_at=2.5, left_by=None, on_top=False)
    each = np.array([chances.get(index, 0.0) for index in range(len(RING))])
    hand = Hand(
        stay,
        SimpleNamespace(fingers=SimpleNamespace(spread_px=2)),
        each,
        (0, 0),
        (),
        tuple(chances),
        beyond,
        ("Ana",),
    )
    hunt = Hunt(0.0, ROLL, None, tuple(RingTile(tile, (0, 0), ()) for tile in RING), thrown=True)
    for time in (1.3, 1.6) if watch else ():
        hunt.note_fingers(watch, time)
    return judge(hunt.round_until(2.5, [hand])).verdict


@pytest.mark.parametrize(
    ("on_answer", "expected"), [(0.9, "won"), (0.7, "unclear"), (0.1, "unclear"), (0.02, "nobody-right")]
)
def test_a_penalty_needs_more_certainty_than_a_win(on_answer, expected):
    assert verdict({ANSWER: on_answer, WRONG: 1 - on_answer}) == expected


def test_an_arm_that_may_go_on_unseen_to_the_answer_does_not_pay():
    assert verdict({WRONG: 1}, beyond=(ANSWER,)) == "unclear"


@pytest.mark.parametrize(
    ("hand_on", "covered", "near_edge", "lost_arm", "expected"),
    [
        (WRONG, 0.25, False, False, "unclear"),
        (WRONG, 1.0, False, False, "nobody-right"),
        (WRONG, 1.0, True, False, "unclear"),
        (WRONG, 1.0, False, True, "unclear"),
        (ANSWER, 0.25, True, True, "won"),
    ],
)
def test_nobody_is_right_only_if_no_finger_may_be_on_the_answer(
    hand_on, covered, near_edge, lost_arm, expected
):
    answer = np.arange(len(RING)) == ANSWER
    watch = SimpleNamespace(
        pinned=0.6 * answer,
        covered=covered * answer,
        near_edge=near_edge * answer,
        clear_at=np.full(len(RING), 0.9),
        joins_a_lost_arm=lambda tile: lost_arm,
    )
    assert verdict({hand_on: 1}, watch=watch) == expected
