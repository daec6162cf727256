"""Doing what the page says to a board always gives the game's position."""

import re
from collections import Counter
from contextlib import closing
from itertools import product
from random import Random

import pytest

from companion.games.terrorarium.records.history import LoggedWeek
from companion.games.terrorarium.rules.arranging import can_arrange
from companion.games.terrorarium.rules.bots.players import CarefulBot, RandomBot
from companion.games.terrorarium.rules.cards import DIFFICULTIES, standard_cards
from companion.games.terrorarium.rules.chance import by_chance
from companion.games.terrorarium.rules.helping import Help
from companion.games.terrorarium.rules.moves import Arrange
from companion.games.terrorarium.rules.state import Setup
from companion.games.terrorarium.web import view
from companion.records.log import Records

CARDS = standard_cards()
# Each form of words, with what it takes from `start` and lays on `end`.
CHORES = [
    r"NOW star → round (?P<round>\d+)",
    r"Take the NOW star off(?P<round>)",
    r"Shuffle the \w+ discards into a new deck|The \w+ deck is the discards again",
    r"Put (?P<piece>.+) on (?P<end>\d+)",
    r"Take (?P<piece>.+) off (?P<start>\d+)",
    r"(?P<piece>.+): (?P<start>.+) → (?P<end>.+)",
    r"(?P<start>.+) gives (?P<piece>.+) to (?P<end>.+)",
    r"(?P<end>.+) takes (?P<piece>.+?)( from the discards)?",
    r"(?P<start>.+) (discards|shuffles) (?P<piece>.+?)( back in)?",
]


class Table:
    """Knows nothing but the words on the page."""

    def __init__(self):
        self.pieces, self.round, self.laid = Counter(), 0, False

    def follow(self, shown):
        if shown["preparation"]:
            assert not self.laid, "the set-up is asked for once"
            count, *spaces = re.findall(r"\d+", shown["preparation"][0])
            self.pieces.update({("tourist", space): int(count) for space in spaces})
            self.laid = True
        for chore in shown["chores"]:
            said = next(filter(None, (re.fullmatch(form, chore["text"]) for form in CHORES))).groupdict()
            self.round = int(said.get("round", self.round) or 0)
            ways = list(product(*(said.get(side, "").split(", ") for side in ("start", "end"))))
            arrows = tuple((int(start), int(end)) for start, end in ways if start.isdigit() and end.isdigit())
            assert chore["arrows"] == arrows
            for start, end in () if shown["undone"] else arrows:
                assert any(tells_of(line["text"], start, end) for line in shown["news"]), chore
            for start, end in ways if "piece" in said else ():
                self.move(said["piece"], start, end)

    def move(self, piece, start, end):
        count = 1
        if tourists := re.fullmatch(r"(\d+) tourists?( each)?", piece):
            piece, count = "tourist", int(tourists[1])
        if start:
            assert self.pieces[piece, start] >= count > 0, f"no {piece} on {start}"
            self.pieces[piece, start] -= count
        if end:
            self.pieces[piece, end] += count


def tells_of(text, start, end):
    return re.search(rf"from {start} to {end}\b|ends up on {end}\b", text)


def position(state, with_cards):
    pieces = Counter({("tourist", str(space)): count for space, count in enumerate(state.tourists)})
    pieces.update(
        (CARDS.monsters[name].name, str(at)) for at, here in state.monsters.items() for name in here
    )
    for name, keeper in state.keepers.items():
        if keeper.space or keeper.back_in:
            pieces[state.name_of(name), str(keeper.space or "parking lot")] += 1
        fourth = [step.card for step in state.agenda if (step.kind, step.keeper) == ("put-back", name)]
        if with_cards:
            pieces.update(
                (CARDS.equipment[card].name, state.name_of(name)) for card in (*keeper.hand, *fourth)
            )
    return +pieces


def knocked(state, random):
    """The table's word, with some pieces elsewhere and some gone."""

    def somewhere(space):
        return random.choice([space, space, random.randint(1, 20)])

    return Arrange(
        keepers=tuple((name, somewhere(state.keepers[name].space)) for name in state.on_board()),
        monsters=tuple((name, somewhere(at)) for at, here in state.monsters.items() for name in here)[1:],
        tourists=tuple((somewhere(at), count) for at, count in enumerate(state.tourists) if count),
    )


def choice(state, random):
    return by_chance(state, random) or random.choice([RandomBot(random), CarefulBot()]).choose(state)


@pytest.mark.parametrize("seed", range(30))
def test_a_board_that_follows_the_page_has_the_games_position(tmp_path, seed):
    random, help_ = Random(seed), list(Help)[seed % 3]
    keepers = tuple(random.sample(list(CARDS.characters), random.randint(2, 5)))
    setup = Setup.of(CARDS, keepers, random.choice(DIFFICULTIES), random.choice([3, 3, 7]))
    with closing(Records(tmp_path)) as records, records.together():
        session, table, with_cards = (
            LoggedWeek.start(records, setup, seed, help_),
            Table(),
            help_ is Help.NONE,
        )
        while True:
            table.follow(view.game(session))
            state = session.state
            assert (+table.pieces, table.round) == (position(state, with_cards), state.round)
            if state.outcome:
                return
            if session.turns and random.random() < 0.1:
                session.undo()
            elif state.step.kind == "trade" and can_arrange(state) and random.random() < 0.05:
                session.play(knocked(state, random))
                table.pieces = position(session.state, with_cards)  # the game took it from there
            else:
                session.play(choice(state, random))
