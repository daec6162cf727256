import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.games.terrorarium.rules.effects import EQUIPMENT_WORDS, EVENT_WORDS
from companion.games.terrorarium.rules.own_cards import load_cards, parse_cards
from companion.games.terrorarium.rules.reducer import start
from companion.games.terrorarium.rules.state import Setup
from tests.folders import FORMATS, ROOT

SAMPLE = FORMATS / "terrorarium-cards-1.toml"
TEXT = SAMPLE.read_text("utf-8")
MANUAL = ROOT / "docs" / "terrorarium.md"


def test_a_format_1_file_adds_replaces_and_removes_cards():
    cards = load_cards(SAMPLE)
    assert cards.characters["zoë"].speed == 4
    assert cards.equipment["frying-pan"].text == "Add 3 in a fight. Discard after use."
    decks = start(Setup.of(cards, ("zoë", "big-bruno"))).decks
    assert decks["monster"].count("sock-eater") == 2
    assert "fire-drill" not in decks["event"]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("ë", "e\N{COMBINING DIAERESIS}").encode(),
        TEXT.replace("speed = 4", 'Speed = "4"')
        .replace("flavour", "flavor")
        .replace("one-use", "one_use")
        .encode(),
        TEXT.replace("format = 1", 'format = "1"').encode(),
        TEXT.replace("[[monster]]", "[Monster]").encode(),
    ],
    ids=lambda _: "",
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert parse_cards(saved, "ours.toml") == load_cards(SAMPLE)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("appetite = 2", "appetite = 99", 'line 14, monster "Sock Eater": appetite must be at most 12.'),
        ("appetite = 2", "", 'line 11, monster "Sock Eater": appetite is missing.'),
        ("appetite = 2", "apetite = 2", 'line 14, monster "Sock Eater": apetite is not something'),
        ("speed = 4", "speed = true", 'character "Zoë": speed must be a whole number.'),
        ("speed = 4", "speed = 2.5", "speed must be a whole number."),
        ("fight-bonus", "figt-bonus", "unknown word 'figt-bonus'. Did you mean fight-bonus?"),
        ("fight-bonus = 3", "fight-bonus = 0", "must have fight-bonus from 1 to 12."),
        ("fight-bonus = 3", "fight-bonus = true", "must have fight-bonus from 1 to 12."),
        ("fight-bonus = 3", "lead-bonus = 3", "one-use, which goes only with"),
        ("fight-bonus = 3, one-use = true", "dart = 1", "goes with one-use = true"),
        ('name = "Sock Eater"', 'name = "?!"', "name needs a letter or a digit."),
        ('name = "Sock Eater"', 'name = "Sock Eater', "(at line 12, column 19)"),
        ('"Sock Eater"', "“Sock Eater”", "(at line 12, column 8)"),
        ("one-use = true", "one-use = True", "(at line 19, column 40)"),
        ("# Our own cards.", "```toml", "(at line 1, column 1)"),
        ('name = "Ice Rain"', 'name = "fire  DRILL"', "an earlier event has this name"),
        ("[[monster]]", "[[monsters]]", "'monsters' is unknown"),
        ("format = 1", "format = 2", "needs a newer companion"),
        (TEXT, "", "has no cards"),
        (TEXT, "#" * 200_001, "too big"),
        (TEXT, "a = " + "[" * 5000, "is not a card file"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_place(right, wrong, message):
    with pytest.raises(InputError, match=r"^ours\.toml.*" + re.escape(message)):
        parse_cards(TEXT.replace(right, wrong).encode(), "ours.toml")


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"none\.toml does not exist"):
        load_cards(tmp_path / "none.toml")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 20),
    st.sampled_from(
        ["", "\n", "[", "[]", "{}", "= 1\n", '"', "-", "9" * 30, "\0", "monster = 3\n", "event = [1]\n"]
    ),
)
def test_a_damaged_file_is_read_or_refused_in_one_line(at, cut, noise):
    try:
        assert parse_cards((TEXT[:at] + noise + TEXT[at + cut :]).encode(), "ours.toml").characters
    except InputError as error:
        assert str(error).startswith("ours.toml") and "\n" not in str(error)


def test_the_manual_has_every_word_and_an_example_that_loads():
    manual = MANUAL.read_text("utf-8")
    assert [word for word in EQUIPMENT_WORDS | EVENT_WORDS if f"`{word}" not in manual] == []
    example = manual.partition("```toml")[2].partition("```")[0]
    assert "sock-eater" in parse_cards(example.encode(), "the manual").monsters


@pytest.mark.parametrize(
    "line", ["a." * 9000 + "a = 1", "[" + '"a" . ' * 9000 + "a]", "b = {" + "a." * 90 + "a = 1}"]
)
def test_a_key_of_endless_parts_is_refused_before_it_is_parsed(line):
    with pytest.raises(InputError, match="line 2: a name has over 30 parts"):
        parse_cards(f"format = 1\n{line}".encode(), "ours.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ["Zoë", "Жук", "Çà et là", "Größe", "Señor Ñu", "L’Œuf", "Åsa – ½"])
def test_a_name_survives_each_encoding(name, encoding):
    cards = parse_cards(TEXT.replace("Zoë", name).encode(encoding), "ours.toml")
    assert name in [card.name for card in cards.characters.values()]


@pytest.mark.parametrize(("name", "encoding"), [("Жук", "cp1251"), ("Zoë", "cp1252"), ("Bo", "utf-16")])
def test_another_encoding_is_refused_with_the_way_to_save_it(name, encoding):
    with pytest.raises(InputError, match=r'^ours\.toml is not UTF-8.*"Save as"'):
        parse_cards(TEXT.replace("Zoë", name).encode(encoding), "ours.toml")
