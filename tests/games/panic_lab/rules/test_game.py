import shutil
from contextlib import closing, suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.games.panic_lab.records.history import LoggedGame, rows
from companion.games.panic_lab.refereeing.whole_video import RuledRound
from companion.games.panic_lab.rules.chase import Variant
from companion.games.panic_lab.rules.checks import check
from companion.games.panic_lab.rules.events import (
    EVENTS,
    Configured,
    Left,
    Mode,
    Overruled,
    Player,
    Renamed,
    Revealed,
    Ruled,
    Seated,
    Started,
    Voided,
)
from companion.games.panic_lab.rules.game import Game, apply, replay
from companion.games.panic_lab.rules.judging import judge
from companion.games.panic_lab.rules.names import tidy_name
from companion.records.database import DATABASE_NAME
from companion.records.log import Records
from tests.folders import FORMATS
from tests.games.panic_lab.recorded import ANSWER, OTHER_ROLL, ROLL, SIZE, TILES, ruled, seen

ANA, BO, CY = Player("Ana", 9, 1), Player("Bo", 3, 2), Player("Cy", 6, 3)
OPENING = [Seated(ANA), Seated(BO), Started("Bo")]


@pytest.fixture
def log(tmp_path):
    with closing(Records(tmp_path)) as records:
        log = LoggedGame(records)
        for event in OPENING:
            log.add(event)
        yield log


def test_tokens_and_the_roller_follow_the_rounds():
    game = replay([*OPENING, ruled({"Ana": 1}, wrong=["Bo"])])
    assert (game.tokens, game.roller) == ({"Ana": 1, "Bo": 0}, "Ana")
    game = apply(game, ruled(wrong=["Ana"]))
    assert (game.tokens, game.roller) == ({"Ana": 0, "Bo": 0}, "Ana")
    assert apply(game, Left("Ana")).roller == "Bo"


def test_an_arm_from_between_two_seats_gets_no_reaction_time_and_no_claim_in_the_json():
    round_ = seen({"Ana": 1, "Bo": 1.2})
    first, second = round_.stops
    round_ = replace(round_, stops=(first, replace(second, players=("Bo", "Cy"), player_chances=(0.6, 0.4))))
    game = replay([*OPENING, Ruled(round_, judge(round_), SIZE)])
    assert game.rounds[0].reactions_s == {"Ana": 1}
    claims = RuledRound(round_, judge(round_), {}).to_json()["claims"]
    assert [claim["player"] for claim in claims] == ["Ana"]


def test_an_overrule_can_take_a_win_away_and_an_undo_gives_it_back(log):
    for _ in range(5):
        log.add(ruled({"Ana": 1}))
    log.add(Overruled(2, "Bo", ("Ana",)))
    assert (log.state.tokens, log.state.champion) == ({"Ana": 3, "Bo": 1}, None)
    assert log.state.played(2).first.ruling.winner == "Ana"
    log.add(Voided(2))
    assert log.state.tokens == {"Ana": 4, "Bo": 0}
    log.undo()
    log.undo()
    assert log.state.champion == "Ana"
    with pytest.raises(InputError, match="nothing to undo"):
        log.undo()


def test_rounds_after_an_earlier_win_do_not_count():
    rounds = [*[ruled({"Ana": 1})] * 4, ruled({"Ana": 1, "Bo": 1}), ruled({"Bo": 1}, wrong=["Ana"])]
    game = replay([*OPENING, *rounds])
    assert game.played(5).undecided
    assert apply(game, Overruled(5, "Ana", ())).tokens == {"Ana": 5, "Bo": 0}


def test_a_correction_is_judged_again_with_the_handicaps_of_its_time(log):
    log.add(ruled({"Ana": 1, "Bo": 1.3}, wrong=["Cy"]))
    log.add(Seated(replace(ANA, handicap_ms=900), "Ana"))
    log.add(log.state.played(1).corrected(TILES, ROLL))
    assert log.state.played(1).winner == "Ana"
    log.add(log.state.played(1).corrected(TILES, OTHER_ROLL))
    assert (log.state.played(1).winner, log.state.played(1).payers) == ("Cy", ("Ana", "Bo"))
    log.add(log.state.played(1).corrected([*TILES[:ANSWER], "vent", *TILES[ANSWER + 1 :]], ROLL))
    assert log.state.played(1).undecided


def test_who_comes_back_keeps_their_tokens():
    game = replay([*OPENING, ruled({"Ana": 1}), Left("Ana"), Seated(replace(CY, cuff=1))])
    game = apply(game, Seated(game.newcomer("ANA", 12)))
    assert (game.players[-1].cuff, game.tokens) == (3, {"Ana": 1, "Bo": 0, "Cy": 0})


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (Seated(replace(CY, oclock=9.2)), "Ana sits there"),
        (Seated(replace(CY, name="ana")), "Ana is playing already"),
        (Renamed("Ana", "bo"), "two players"),
        (Seated(replace(ANA, handicap_ms=10_001), "Ana"), "A handicap is from"),
        (Configured(Variant.FULL, Mode.PRACTICE), "new game"),
        (Started("Ana"), "started already"),
        (Overruled(1, "Cy", ()), "Cy did not play"),
        (Overruled(1, "Bo", ("Bo",)), "cannot both"),
        (Voided(0), "no round 0"),
    ],
)
def test_refusals(event, reason):
    with pytest.raises(InputError, match=reason):
        check(replay([*OPENING, ruled({"Ana": 1})]), event)


def test_names_are_tidied():
    assert tidy_name(" Zoe\u0308 \u00a0 B\n") == "Zoë B"
    for bad in ("", " ", "x" * 25, "a\0"):
        with pytest.raises(InputError):
            tidy_name(bad)


NAMES, NUMBERS = st.sampled_from(["Ana", "Bo", "Cy"]), st.integers(0, 9)
ANY_EVENT = st.one_of(
    st.builds(lambda name, other: ruled({name: 1}, {other} - {name}), NAMES, NAMES),
    st.builds(Overruled, NUMBERS, st.none() | NAMES, st.tuples(NAMES)),
    st.builds(Voided, NUMBERS),
    st.builds(Revealed, NUMBERS),
    st.builds(Left, NAMES),
    st.builds(Seated, st.sampled_from([ANA, BO, CY])),
    st.builds(Configured, st.sampled_from(Variant), st.sampled_from(Mode)),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(ANY_EVENT, max_size=40))
def test_any_log_replays_to_the_same_sound_game(events):
    game, stored = Game(), []
    for event in [*OPENING, *events]:
        with suppress(InputError):
            check(game, event)
            game = apply(game, event)
            stored.append(EVENTS.dump_json(event))
    assert replay(map(EVENTS.validate_json, stored)) == game
    assert all(0 <= tokens <= 5 for tokens in game.tokens.values())
    assert game.player(game.roller)
    assert len(rows(game)) == sum(len(played.players) for played in game.rounds)


def test_records_of_format_1_still_open(tmp_path):
    shutil.copy(FORMATS / "records-1.sqlite3", tmp_path / DATABASE_NAME)
    with closing(Records(tmp_path)) as records:
        log = LoggedGame(records, 1)
        game = log.state
        assert game.tokens == {"Zoë": 2, "Bo": 2, "Cleo": 0}
        assert [played.winner for played in game.rounds] == ["Zoë", "Zoë", None, "Bo", "Bo", "Zoë"]
        assert [played.first.ruling.winner for played in game.rounds[:5]] == [
            "Zoë",
            "Bo",
            "Cleo",
            "Cleo",
            "Bo",
        ]
        assert game.player("Bo").handicap_ms == 300
        log.undo()
        assert log.state.played(4).winner == "Cleo"
