import random
from dataclasses import replace

import pytest

from companion.games.panic_lab.rules.chase import AMOEBAS
from companion.games.panic_lab.rules.warm_up import Call, Kind, Result, calls_for, counts_of, result_of
from tests.games.panic_lab.recorded import TILES, WRONG, seen

ONE, TWO = "Player 1", "Player 2"
CALLED = WRONG
OTHER = next(index for index, tile in enumerate(TILES) if tile in AMOEBAS and tile != TILES[CALLED])
SLAP, PILE, HOVER = (
    Call(kind, players, TILES[CALLED]) for kind, players in zip(Kind, [(0,), (0, 1), (0,)], strict=True)
)


def landed(hands, index=CALLED, **changes):
    round_ = seen(hands)
    return replace(
        round_, roll=None, stops=tuple(replace(s, tiles=(index,), **changes) for s in round_.stops)
    )


@pytest.mark.parametrize(
    ("call", "round_", "covered", "result"),
    [
        (SLAP, landed({ONE: 1}), {CALLED: 1}, "right"),
        (SLAP, landed({TWO: 1}), {CALLED: 1}, "wrong-player"),
        (SLAP, landed({}), {CALLED: 1}, "missed"),
        (SLAP, landed({ONE: 1}, down=0.5), {CALLED: 1}, "unsure"),
        (SLAP, landed({ONE: 1}, OTHER), {CALLED: 1, OTHER: 0.3}, "wrong-tile"),
        (SLAP, landed({ONE: 1}, OTHER), {OTHER: 1}, "other-tile"),
        (
            SLAP,
            landed({ONE: 1}, OTHER),
            {OTHER: 1, CALLED: 1},
            "other-tile",
        ),  # the arm lay over the called one
        (SLAP, landed({}), {OTHER: 1}, "other-tile"),
        (SLAP, landed({}), {}, "no-hand"),
        (PILE, landed({ONE: 1, TWO: 1.3}), {CALLED: 1}, "right"),
        (PILE, landed({ONE: 1.3, TWO: 1}), {CALLED: 1}, "wrong-player"),
        (PILE, landed({ONE: 1, TWO: 1}), {CALLED: 1}, "unsure"),
        (HOVER, landed({ONE: 1}, down=0.01), {CALLED: 1}, "right"),
        (HOVER, landed({ONE: 1}), {CALLED: 1}, "touch"),
        (HOVER, landed({}), {}, "no-hand"),
    ],
)
def test_each_result(call, round_, covered, result):
    cover = [covered.get(index, 0) for index in range(len(TILES))]
    assert result_of(call, round_, cover, seated=True) == result


def test_what_the_players_did_otherwise_counts_neither_way():
    assert counts_of([Result.RIGHT, Result.OTHER_TILE, Result.NO_HAND, Result.UNSURE]) == (1, 2)


@pytest.mark.parametrize("players", range(1, 11))
def test_everyone_slaps_before_any_pile(players):
    calls = calls_for(players, AMOEBAS * 2, random.Random(players))
    assert [call.players for call in calls[:players]] == [(player,) for player in range(players)]
    assert [len(set(call.players)) for call in calls if call.kind is Kind.PILE] == [2, 2] * (players > 1)
    assert calls[-1].kind is Kind.HOVER and len(calls) <= 13
