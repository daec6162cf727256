import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printables.tags import Tag, parse_tag

TAGS = st.builds(
    Tag,
    st.text(string.ascii_uppercase, min_size=2, max_size=2),
    st.integers(1, 999),
    st.text(string.ascii_uppercase + string.digits + "-", min_size=1, max_size=60),
    st.text(max_size=24),
)
QUICK = settings(max_examples=200, derandomize=True, deadline=None)


@QUICK
@given(TAGS)
def test_every_tag_is_ascii_and_comes_back_the_same(tag):
    assert str(tag).isascii()
    assert parse_tag(str(tag)) == tag


@QUICK
@given(st.text() | st.text("%0189ACDEF:\n", max_size=24).map("PL1:PLAYER-1:".__add__))
def test_any_text_is_no_tag_or_one_that_can_be_stored_and_printed_again(text):
    if tag := parse_tag(text):
        assert tag.label.encode().decode() == tag.label
        assert parse_tag(str(tag)) == tag


@pytest.mark.parametrize("text", ["", "PL1:", "PL0:VENT", "PL1:VENT\n", "pl1:vent", "PL٣:VENT", "WIFI:S:x;;"])
def test_other_peoples_codes_are_no_tags(text):
    assert parse_tag(text) is None
