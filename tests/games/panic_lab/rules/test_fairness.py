import random
from contextlib import closing
from dataclasses import replace
from itertools import islice

import pytest

from companion.errors import InputError
from companion.games.panic_lab.rules.events import Overruled, Player, Seated
from companion.games.panic_lab.rules.fairness import proposals
from companion.games.panic_lab.rules.game import Game, apply, replay
from companion.games.panic_lab.rules.paces import Attempt, attempts_in
from companion.games.panic_lab.web.session import Session
from companion.records.log import Records
from scripts.family import Family, champions
from tests.games.panic_lab.recorded import ruled

MUM, DAD, CHILD = Player("Mum", 9, 1), Player("Dad", 6, 2), Player("Child", 3, 3)


def practice(rounds=60, **usual_s):
    """Each alone, so that every time is seen."""
    rng = random.Random(1)
    return [{name: Attempt(rng.gauss(s, 0.8), True)} for name, s in usual_s.items() for _ in range(rounds)]


def test_a_child_who_is_6_s_slower_and_errs_three_times_as_often_wins_a_fair_share(tmp_path):
    with closing(Records(tmp_path)) as records, records.together():
        won = list(islice(champions(Session(records), Family(), seed=1, propose_every=10), 130))
    assert "Child" not in won[:10]
    assert 0.25 <= won[10:].count("Child") / 120 <= 0.40


def test_a_child_whose_hand_was_never_seen_is_not_taken_to_be_nearly_as_quick():
    rounds = [{"Mum": Attempt(3 + n % 3, True), "Child": Attempt(4.5 + n % 3, None)} for n in range(15)]
    mum, child = proposals(Game((MUM, CHILD)), rounds)
    assert (child.handicap_ms, child.claims) == (0, 0)
    assert mum.handicap_ms > 2500


def test_a_lower_target_needs_a_smaller_handicap():
    rounds = practice(Mum=4, Child=9)
    even, helped = (proposals(Game((MUM, each)), rounds) for each in (CHILD, replace(CHILD, target=2)))
    assert even[0].handicap_ms == pytest.approx(5000, abs=400)
    assert helped[0].handicap_ms < even[0].handicap_ms - 300
    assert [each.chance for each in (*even, *helped)] == pytest.approx([0.5] * 4, abs=0.06)


def test_where_10_s_is_too_little_it_says_so_and_the_others_are_still_even():
    mum, dad, child = proposals(Game((MUM, DAD, CHILD)), practice(Mum=4, Dad=6, Child=30))
    assert (mum.handicap_ms, dad.handicap_ms, child.handicap_ms) == (10_000, pytest.approx(8000, abs=400), 0)
    assert child.chance < 0.05


def test_nothing_is_proposed_for_a_stranger():
    with pytest.raises(InputError, match="too few times for Dad and Child"):
        proposals(Game((MUM, DAD, CHILD)), practice(Mum=4) + practice(2, Child=9))


def test_what_a_round_says_of_each_player():
    table = [*map(Seated, (MUM, DAD, CHILD))]
    game = replay([*table, ruled({"Mum": 2}, ["Dad"]), ruled(wrong=["Dad"])])
    won, given_up = map(attempts_in, game.rounds)
    assert won == {"Mum": (2, True), "Dad": (0.5, False), "Child": (10, None)}
    assert given_up == {"Dad": (0.5, False)}
    assert attempts_in(apply(game, Overruled(1, "Child", ())).played(1)) == {}
