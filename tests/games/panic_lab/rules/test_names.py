"""Names, seats and rolls, as people type them."""

import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.games.panic_lab.rules.chase import Roll
from companion.games.panic_lab.rules.names import tidy_name
from companion.games.panic_lab.rules.rounds import Seat
from companion.games.panic_lab.rules.seats import parse_seats

FAMILY, PERSIAN = "👩\u200d👧", "می\u200cگل"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ana\u202e", "Ana"),
        ("\u2067B\u200bo\ufeff", "Bo"),
        ("A\u200dna", "Ana"),
        (FAMILY, FAMILY),
        (PERSIAN, PERSIAN),
    ],
)
def test_a_name_keeps_only_what_shows(typed, name):
    assert tidy_name(typed) == parse_seats([f"{typed}=3"])[0].name == name


@pytest.mark.parametrize("typed", ["\u200b", "\u3164 \u2800", "\u200d", "\ufe0f", "x" * 25])
def test_a_blank_or_long_name_is_refused(typed):
    for take in (tidy_name, lambda name: parse_seats([f"{name}=3"])):
        with pytest.raises(InputError):
            take(typed)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text(st.sampled_from("aé 👧ر\u0308\u200b\u200d\u202e\u2066\u00ad\n") | st.characters(), max_size=9))
def test_no_name_changes_the_direction_of_what_follows(typed):
    with suppress(InputError):
        name = tidy_name(typed)
        assert not {unicodedata.bidirectional(letter) for letter in name} & {
            "RLO",
            "LRO",
            "RLE",
            "LRI",
            "RLI",
        }
        assert tidy_name(name) == name


@pytest.mark.parametrize("typed", ["Ana=12:30,Bo=3,5", "Ana=0,5; Bo=3:30", "Ana = 12.5 Bo = 3.5"])
def test_seats_in_one_argument_are_several_players(typed):
    assert parse_seats([typed]) == [Seat("Ana", 0.5, 1), Seat("Bo", 3.5, 2)]


@pytest.mark.parametrize(
    ("direction", "words"),
    [
        ("clockwise", ["CW", "white"]),
        ("counterclockwise", ["anticlockwise", "Anti-clockwise", "ccw", "black"]),
    ],
)
def test_a_direction_has_many_words(direction, words):
    assert {Roll.parse(f"red,{word},red,crawling,spotted").direction for word in words} == {direction}
