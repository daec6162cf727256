"""The board and the standard cards."""

from itertools import combinations

import pytest

from companion.games.terrorarium.rules.board import BOARD, SPACES, Board, steps_from
from companion.games.terrorarium.rules.cards import DIFFICULTIES, KEEPERS, level, standard_cards
from companion.games.terrorarium.rules.rulebook import RULES
from tests.folders import ROOT


def side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def test_every_space_can_be_reached_and_no_paths_cross():
    assert steps_from(1).keys() == set(SPACES)
    lines = [[BOARD.space(end).centre for end in path.ends] for path in BOARD.paths]
    for (a, b), (c, d) in combinations(lines, 2):
        assert side(a, b, c) * side(a, b, d) >= 0 or side(c, d, a) * side(c, d, b) >= 0


def test_nothing_is_cut_by_a_seam():
    width, height = BOARD.sheet_mm
    signs = [(x - 7.5, y - 7.5, 15, 15) for x, y in (path.rune_at for path in BOARD.paths)]
    for x, y, across, down in (BOARD.track, BOARD.parking, *(space.box for space in BOARD.spaces), *signs):
        assert (x // width, y // height) == ((x + across) // width, (y + down) // height)


def test_a_board_with_a_rune_twice_on_a_space_is_refused():
    entry = BOARD.model_dump()
    entry["paths"][1]["rune"] = entry["paths"][0]["rune"]
    with pytest.raises(ValueError, match="same rune twice"):
        Board.model_validate(entry)


def test_the_box_holds_the_promised_cards():
    cards = standard_cards()
    decks = (cards.monsters, cards.equipment, cards.events)
    assert [(len(deck), sum(card.copies for card in deck.values())) for deck in decks] == [
        (12, 24),
        (12, 24),
        (14, 21),
    ]
    assert sorted(number for monster in cards.monsters.values() for number in monster.numbers) == list(
        range(1, 25)
    )
    assert len(cards.characters) == 6


def test_the_manual_has_our_rulings_and_the_difficulties_as_they_are():
    manual = (ROOT / "docs" / "terrorarium.md").read_text("utf-8")
    assert [rule.ours for rule in RULES.values() if rule.ours not in manual] == []
    for difficulty in DIFFICULTIES:
        levels = [level(difficulty, keepers) for keepers in KEEPERS]
        cells = [f"{one.monsters[0]} to {one.monsters[1]} ({one.equipment})" for one in levels]
        assert " | ".join([difficulty, *cells]) in manual


def test_the_printed_rule_for_a_weekend_has_the_numbers_that_are_played():
    levels = {keepers: level("normal", keepers, days=3) for keepers in KEEPERS}
    assert {levels[keepers].to_save for keepers in (3, 4, 5)} == {13}
    assert (levels[2].to_save, levels[2].escapes) == (11, (-1, 0, 2))
    for words in ("13 tourists", "11 with two keepers", "day 1 one monster fewer", "day 3 two more"):
        assert words in RULES["weekend"].ours
