import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.games.panic_lab.rules import reasons
from companion.games.panic_lab.rules.chase import ROLLS, VENT, Roll, Variant, solve
from companion.games.panic_lab.rules.judging import judge
from companion.games.panic_lab.rules.reasons import Trouble, Witness
from companion.games.panic_lab.rules.rounds import Overlap, RingTile, Round, Seat, Stop, Unseen, Veil, Verdict
from companion.games.panic_lab.rules.seats import parse_seats

TILES = Variant.FULL.tiles
ROLL = Roll("red", "clockwise", "red", "crawling", "spotted")
ANSWER = solve(TILES, ROLL).index
WRONG, FRAME_S = ANSWER + 1, 1 / 30
RING = tuple(RingTile(tile, (0, 0), ()) for tile in TILES)


def stop(players, tiles, at, stay=None, **more):
    tiles = tiles if isinstance(tiles, tuple) else (tiles,)
    still_at, left_by = (99, None) if stay is None else (at + stay, at + stay + FRAME_S)
    players = tuple(players.split())
    even = {"player_chances": _shares(players), "tile_chances": _shares(tiles)}
    return Stop(players, tiles, at, at - FRAME_S, still_at, left_by, (0, 0), **even | more)


def _shares(options):
    return {0: (), 1: (1,), 2: (0.6, 0.4)}[len(options)]


def overlap(edges, fit, skin=0, stops=(0, 1)):
    """What each witness says for the first of the two lying below."""
    leans = {Witness.EDGES: edges, Witness.FIT: fit, Witness.SKIN: skin}
    return Overlap(stops, tuple(reasons.Testimony(*each) for each in leans.items()))


def ruled(*stops, handicaps=None, upset=None, unseen=(), overlaps=()):
    return judge(Round(0, 20, RING, ROLL, stops, upset, unseen=unseen, overlaps=overlaps), handicaps)


@pytest.mark.parametrize(
    ("stops", "verdict", "winner", "payers"),
    [
        ([], "no-claim", None, ""),
        ([stop("Ana", ANSWER, 1, 0.2)], "won", "Ana", ""),
        ([stop("Ana", ANSWER, 1, 0.1)], "no-claim", None, ""),
        ([stop("Ana", ANSWER, 1.07), stop("Bo", ANSWER, 1)], "won", "Bo", ""),
        ([stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 1), stop("Cy", WRONG, 1)], "too-close", None, "Cy"),
        ([stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 1 + FRAME_S)], "too-close", None, ""),
        ([stop("Ana", WRONG, 1, 0.7)], "nobody-right", None, "Ana"),
        ([stop("Ana", WRONG, 1, 0.2), stop("Ana", ANSWER, 2)], "nobody-right", None, "Ana"),
        ([stop("Ana", WRONG, 1, 0.5, tracing=1), stop("Ana", ANSWER, 2)], "won", "Ana", ""),
        ([stop("Ana", ANSWER, 1, 0.5, tracing=1), stop("Bo", ANSWER, 2)], "won", "Bo", ""),
        ([stop("Ana", WRONG, 1, 0.8, tracing=1), stop("Ana", ANSWER, 2)], "nobody-right", None, "Ana"),
        ([stop("Ana", WRONG, 1, 0.8), stop("Ana", ANSWER, 2), stop("Bo", ANSWER, 3)], "won", "Bo", "Ana"),
        ([stop("Ana", ANSWER, 1), stop("Ana", WRONG, 1.5)], "won", "Ana", ""),
        ([stop("Ana", WRONG, 1, 0.05), stop("Ana", ANSWER, 1.15)], "won", "Ana", ""),
        ([stop("Ana", WRONG, 1), stop("Ana", ANSWER, 1.05)], "nobody-right", None, "Ana"),
        ([stop("Ana", ANSWER, 1), stop("Ana", ANSWER, 1.2, 0.1), stop("Bo", ANSWER, 1.2)], "won", "Ana", ""),
        ([stop("Ana", ANSWER, 1), stop("Ana", ANSWER, 1.2), stop("Bo", ANSWER, 1.2)], "won", "Ana", ""),
        ([stop("Ana", ANSWER, 1, down=0.02), stop("Bo", ANSWER, 2)], "won", "Bo", ""),
        ([stop("", ANSWER, 1), stop("Bo", ANSWER, 2)], "won", "Bo", ""),
        ([stop("Ana", ANSWER, 1, player_chances=(0.03,)), stop("Bo", ANSWER, 2)], "won", "Bo", ""),
        ([stop("Ana", ANSWER, 1, tile_chances=(0.01,))], "no-claim", None, ""),
        ([stop("Ana", ANSWER, 1), stop("Bo", WRONG, 2.4)], "won", "Ana", "Bo"),
        ([stop("Ana", ANSWER, 1), stop("Bo", WRONG, 2.6)], "won", "Ana", ""),
        ([stop("Ana", 0, 1), stop("Bo", TILES.index(VENT), 1)], "no-claim", None, ""),
        ([stop("Ana", ANSWER, 1, 0.16), stop("Bo", ANSWER, 2)], "unclear", None, ""),
        ([stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 2, 0.16)], "won", "Ana", ""),
        ([stop("Ana Bo", ANSWER, 1), stop("Cy", WRONG, 1)], "unclear", None, ""),
        ([stop("Cy", ANSWER, 1), stop("Ana Bo", ANSWER, 2)], "won", "Cy", ""),
        ([stop("Ana", (ANSWER, WRONG), 1)], "unclear", None, ""),
        ([stop("Ana", (WRONG, WRONG + 1), 1)], "nobody-right", None, "Ana"),
    ],
)
def test_rulings(stops, verdict, winner, payers):
    ruling = ruled(*stops)
    assert (ruling.verdict, ruling.winner, ruling.payers) == (verdict, winner, tuple(payers.split()))


@pytest.mark.parametrize(
    ("doubtful", "cause", "reason"),
    [
        ({"down": 0.5}, "hover", "Bo's hand may not have touched."),
        ({"tile_chances": (0.4,)}, "tile", "Bo's hand lay at the edge of a tile."),
        ({"player_chances": (0.5,)}, "owner", "A hand may be Bo's, or that of somebody with no seat."),
    ],
)
def test_a_doubt_voids_the_round_only_if_it_is_about_the_winner(doubtful, cause, reason):
    ahead = ruled(stop("Bo", ANSWER, 1, **doubtful), stop("Ana", ANSWER, 1.3), stop("Cy", WRONG, 1))
    assert (ahead.verdict, ahead.reason, ahead.payers) == ("unclear", reason, ())
    aside = ruled(stop("Bo", WRONG, 1, **doubtful), stop("Ana", ANSWER, 1.3), stop("Cy", WRONG, 1))
    assert (aside.winner, aside.payers) == ("Ana", ("Cy",))
    assert [claim.player for claim in aside.claims] == ["Cy", "Ana"]
    for ruling in (ahead, aside):
        assert [(doubt.cause, doubt.players, doubt.reason) for doubt in ruling.doubts] == [
            (cause, ("Bo",), reason)
        ]


def test_small_doubts_add_up():
    hovers = [stop(name, ANSWER, at, stay=0.4, down=0.06) for name, at in (("Bo", 1), ("Cy", 1.2))]
    assert ruled(hovers[0], stop("Ana", ANSWER, 2)).winner == "Ana"
    assert ruled(*hovers, stop("Ana", ANSWER, 2)).verdict == "unclear"


def test_doubts_are_weighed_with_the_handicaps():
    stops = stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 1.3, down=0.5)
    assert ruled(*stops).winner == "Ana"
    assert ruled(*stops, handicaps={"Ana": 500}).verdict == "unclear"


def test_a_pile_that_the_frames_cannot_time_gives_no_margin():
    ruling = ruled(stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 1.02), overlaps=(overlap(-2, -1.5),))
    assert (ruling.reason, ruling.margin_ms) == ("Bo's fingers are under Ana's.", None)
    assert [(each.witness, each.lean) for each in ruling.why.testimonies[1:3]] == [("edges", 2), ("fit", 1.5)]


@pytest.mark.parametrize(
    ("gap_s", "edges", "fit", "winner"),
    [
        (0.07, 1, 1, "Ana"),
        (0.07, -1, -1, None),
        (0.07, 1, -1, None),
        (0, 2, -1, None),
        (0.5, 0, 0, "Ana"),
        (0.5, -2, -2, None),
    ],
)
def test_a_pile_has_a_winner_only_if_its_witnesses_agree(gap_s, edges, fit, winner):
    ruling = ruled(stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 1 + gap_s), overlaps=(overlap(edges, fit),))
    assert (ruling.winner, ruling.tied) == (winner, () if winner else ("Ana", "Bo"))
    assert ("under" in ruling.reason) == (winner is not None and edges > 0)


def test_handicaps_outrank_the_pile_and_keep_the_round_open():
    pile = {"overlaps": (overlap(2, 2),), "handicaps": {"Ana": 6000, "Bo": 0}}
    assert ruled(stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 6.5), **pile).winner == "Bo"
    assert ruled(stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 7.2), **pile).winner == "Ana"


def test_a_hand_that_lingers_and_is_taken_back_has_more_likely_hovered():
    def verdict(stay):
        return ruled(stop("Ana", ANSWER, 1, stay, down=0.25), stop("Bo", ANSWER, 3)).verdict

    assert (verdict(0.4), verdict(1.2), verdict(None)) == ("unclear", "won", "unclear")


def test_a_hand_that_may_not_have_been_found_makes_the_judge_less_sure():
    def verdict(down, unfound):
        unseen = (Unseen((ANSWER,), 0.8, 2, Veil.SMALL, unfound),)
        return ruled(stop("Ana", ANSWER, 1, stay=0.5, down=down), unseen=unseen).verdict

    assert (verdict(0.94, 0), verdict(1, 0.06), verdict(0.94, 0.06)) == ("won", "won", "unclear")


@pytest.mark.parametrize(
    ("veil", "since", "until", "claimed", "unclaimed"),
    [
        (Veil.LARGE, 0.5, 2.0, "won", "unclear"),
        (Veil.LARGE, 0.5, 0.9, "won", "no-claim"),
        (Veil.LARGE, 2.0, 3.0, "unclear", "unclear"),
        (Veil.FINGER, 0.5, 0.9, "unclear", "unclear"),
        (Veil.SMALL, 0.5, 0.9, "won", "unclear"),
        (Veil.SMALL, 3.1, 4.0, "won", "unclear"),
        (Veil.LOST, 0.5, 0.9, "won", "no-claim"),
        (Veil.LOST, 0.5, 2.0, "unclear", "unclear"),
        (Veil.EDGE, 2.0, 3.0, "won", "unclear"),
        (Veil.PALM, 0.5, 2.0, "won", "unclear"),
        (Veil.BLUR, 0.5, 2.0, "unclear", "unclear"),
    ],
)
def test_what_hid_the_answer_matters_only_if_a_claim_could_lie_under_it(
    veil, since, until, claimed, unclaimed
):
    unseen = (Unseen((ANSWER,), since, until, veil), Unseen((WRONG,), 0, 20, veil))
    assert (ruled(stop("Ana", ANSWER, 3), unseen=unseen).verdict, ruled(unseen=unseen).verdict) == (
        claimed,
        unclaimed,
    )


def test_something_unknown_on_a_wrong_tile_is_mentioned_and_costs_nobody_a_token():
    ruling = ruled(stop("Ana", ANSWER, 1), unseen=(Unseen((WRONG,), 1.2, 2.4, Veil.FINGER),))
    assert (ruling.winner, ruling.payers) == ("Ana", ())
    assert [(doubt.cause, doubt.players) for doubt in ruling.doubts] == [("hidden", ())]


def test_a_hand_that_landed_in_lost_frames_may_lie_on_another():
    late = replace(stop("Ana", ANSWER, 1.4), moving_at=0.9)
    assert ruled(late, unseen=(Unseen((ANSWER,), 0.9, 1.4, Veil.LOST),)).verdict == "unclear"


def test_a_corrected_roll_is_judged_with_the_doubts_that_now_matter():
    other = next(roll for roll in ROLLS if solve(TILES, roll).index == WRONG)
    stops = stop("Ana", ANSWER, 1), stop("Bo", WRONG, 1.4)
    round_ = Round(0, 3, RING, ROLL, stops)
    assert (judge(round_).winner, judge(round_).payers) == ("Ana", ("Bo",))
    corrected = judge(replace(round_, roll=other))
    assert (corrected.winner, corrected.payers) == ("Bo", ("Ana",))
    veiled = replace(round_, unseen=(Unseen((WRONG,), 0.5, 1.4, Veil.SMALL),))
    assert (judge(veiled).winner, judge(replace(veiled, roll=other)).verdict) == ("Ana", "unclear")


def test_a_handicap_is_added_to_the_landing():
    stops = stop("Ana", ANSWER, 1), stop("Bo", ANSWER, 1.3)
    assert ruled(*stops).reason == "Ana landed 300 ms before Bo."
    assert ruled(*stops, handicaps={"Ana": 500}).reason == "Bo landed 200 ms before Ana, counting handicaps."


def test_a_second_hand_from_between_two_seats_is_credited_to_neither():
    ruling = ruled(stop("Ana", ANSWER, 1), stop("Cy Bo", ANSWER, 1.1), stop("Dee", WRONG, 1.2))
    assert (ruling.winner, ruling.reason) == ("Ana", "Ana landed 100 ms before Cy or Bo.")
    assert [claim.player for claim in ruling.credited] == ["Ana", "Dee"]


def test_a_tie_with_a_hand_from_between_two_seats_offers_both():
    ruling = ruled(stop("Ana", ANSWER, 1), stop("Cy Bo", ANSWER, 1 + FRAME_S))
    assert (ruling.verdict, ruling.tied) == (Verdict.TOO_CLOSE, ("Ana", "Cy", "Bo"))
    assert ruling.reason.startswith("Ana and either Cy or Bo landed too close")


def test_a_blind_camera_moves_no_token():
    ruling = ruled(stop("Ana", ANSWER, 1), stop("Bo", WRONG, 1), upset=Trouble.TILES_MOVED)
    assert (ruling.verdict, ruling.reason, ruling.winner, ruling.payers) == (
        Verdict.UNCLEAR,
        "The tiles were moved during the round.",
        None,
        (),
    )


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.builds(
            stop,
            st.sampled_from(["Ana", "Bo", "Cy", "Ana Bo", "Cy Bo"]),
            st.sampled_from([0, ANSWER, WRONG]),
            st.integers(1, 120).map(lambda frame: frame * FRAME_S),
            st.none() | st.floats(0, 2),
            down=st.sampled_from([1, 1, 0.95, 0.5]),
        ),
        max_size=6,
        unique_by=lambda stop: stop.landed_at,
    )
)
def test_the_winner_made_the_first_right_claim_and_nobody_claims_twice(stops):
    ruling = ruled(*stops)
    assert ruling.claims == ruled(*reversed(stops)).claims
    assert not {player for doubt in ruling.doubts for player in doubt.players} & set(ruling.payers)
    assert len({claim.player for claim in ruling.claims}) == len(ruling.claims)
    if ruling.winner:
        assert ruling.winner == next(claim.player for claim in ruling.claims if claim.right)
        assert all(int(ms) >= 45 for ms in re.findall(r"landed (\d+) ms", ruling.reason))
        assert ruling.winner not in ruling.payers
    assert {ruling.winner, *ruling.payers} - {None} <= {claim.player for claim in ruling.credited}


def test_seats_as_people_type_them():
    typed = [" Zoë = 4,5 ", "A=B=7:30", "Cy=12"]
    assert parse_seats(typed) == [Seat("Zoë", 4.5, 1), Seat("A=B", 7.5, 2), Seat("Cy", 12, 3)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["Ana"], "not a seat"),
        (["Ana=13"], "not a seat"),
        (["Ana=nan"], "not a seat"),
        (["=3"], "not a seat"),
        (["Ana=12", "Bo=0"], "share a seat"),
        (["Ana=3", "ana=9"], "Two players are called"),
        ([f"P{hour}={hour}" for hour in range(11)], "up to 10"),
    ],
)
def test_bad_seats(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_seats(typed)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text() | st.from_regex(r"\w{0,3}=[-\d.,:einfa]{0,6}", fullmatch=True), max_size=3))
def test_any_seat_text_is_parsed_or_refused(typed):
    try:
        assert all(seat.name and 0 <= seat.oclock <= 12 for seat in parse_seats(typed))
    except InputError as error:
        assert str(error)
