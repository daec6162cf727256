"""The follower's logic, on sights that are written out."""

from random import Random

import pytest

from companion.games.terrorarium.reading.following.faults import compare
from companion.games.terrorarium.reading.following.follower import GameFollower
from companion.games.terrorarium.reading.following.news import CARD_MEMORY_S
from companion.games.terrorarium.reading.following.sight import BoardLayout, LyingDie, ShownCard, Sight
from companion.games.terrorarium.rules.bots.players import RandomBot
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.rules.chance import by_chance
from companion.games.terrorarium.rules.moves import DiceRoll, Draw, Fight, Walk
from companion.games.terrorarium.rules.reducer import reduce, start
from companion.games.terrorarium.rules.state import Setup
from companion.games.terrorarium.simulated.table import markers_for
from tests.games.terrorarium.positions import Game


class Watched:
    """A game whose table starts out right."""

    def __init__(self, game):
        self.game, self.follower, self.time = game, GameFollower(), 0.0
        self.markers, self.unknown = markers_for(game.state), frozenset()
        self.dice, self.cards = [], []
        self.look(afresh=True)

    def look(self, after=1.0, afresh=False):
        self.time += after
        sight = Sight(self.time, BoardLayout(self.markers, self.unknown), self.dice, self.cards, afresh)
        moves = self.follower.look(sight, self.game.state)
        self.game.play(*moves)
        return moves

    def move(self, marker, start, to=None):
        self.markers[start].remove(marker)
        self.markers.get(to, []).append(marker)
        return self.look()

    def throw(self, sides, *values):
        self.dice = [LyingDie(sides, value, (100 * self.time, 100 * n), 50) for n, value in enumerate(values)]
        return self.look()

    def show(self, *names, held_up=False, after=1.0):
        self.cards = [ShownCard(name, held_up) for name in names]
        return self.look(after)

    def overrule(self):
        self.game.play(self.follower.overrule(self.game.state))

    @property
    def faults(self):
        return [fault.text for fault in self.follower.faults(self.game.state)]

    @property
    def question(self):
        return self.follower.question(self.game.state)


def escaping(count):
    return Watched(Game(event=None).play(Draw("full-moon")).change(effects={}).roll(count))


def test_an_illegal_walk_is_explained_and_a_legal_one_is_taken():
    table = Watched(Game())
    assert table.move("avatar:ana", 7, 10) == []
    assert table.faults == ["Ana belongs on 7, and is on 10. That is 3 steps, and Ana's speed is 2."]
    assert table.move("avatar:ana", 10, 9) == [Walk("ana", 9)]
    assert table.faults == []


def test_an_undone_walk_is_not_taken_again_but_another_is():
    table = Watched(Game())
    before = table.game.state
    table.move("avatar:ana", 7, 8)
    table.game.state = before
    assert table.look() == table.look() == []
    assert table.faults == ["Ana belongs on 7, and is on 8."]
    assert table.move("avatar:ana", 8, 6) == [Walk("ana", 6)]


def test_a_marker_that_lags_behind_a_d20_has_not_walked():
    table = Watched(Game(event=None))
    table.game.play(Draw("fire-drill")).roll(8, 20).skip_escapes()
    assert table.look() == table.look() == []
    assert table.faults == ["Ana belongs on 8, and is on 7."]


def test_a_walk_that_was_made_early_is_taken_in_its_turn():
    table = Watched(Game(event=None))
    assert table.move("avatar:ana", 7, 8) == []
    table.game.play(Draw("quiet"))
    assert table.throw(4, 1) == [DiceRoll((1,)), Walk("ana", 8)]


def test_the_table_can_be_taken_at_its_word():
    table = Watched(Game(monsters={3: "grub", 5: "ogre"}, tourists={1: 4}))
    table.move("monster:grub", 3, 12)
    table.move("monster:ogre", 5)
    table.move("tourists:3", 1, 2)
    table.move("avatar:ana", 7, 17)
    assert "Ogre belongs on 5, and is not on the board." in table.faults
    table.overrule()
    assert (table.faults, table.game.space("ana")) == ([], 17)
    assert (table.game.monsters, table.game.tourists) == ({12: "grub"}, {1: 1, 2: 3})


def test_taking_the_table_at_its_word_gives_no_second_walk():
    table = Watched(Game())
    table.move("avatar:ana", 7, 17)
    table.overrule()
    assert table.move("avatar:ana", 17, 18) == []
    assert table.game.state.moved == ("ana",)


def test_taking_the_table_at_its_word_brings_back_no_piece_that_has_left_the_game():
    table = Watched(Game(monsters={3: "grub"}, tourists={1: 4}))
    table.markers[4] += ["monster:ogre", "tourists:1"]
    table.move("avatar:ana", 7, 17)
    table.overrule()
    assert (table.game.monsters, table.game.tourists) == ({3: "grub"}, {1: 4})
    assert table.faults == ["Ogre is on 4, and should be off the board.", "Space 4 has 1 tourist too many."]


def test_a_walk_goes_on_from_its_first_stop_as_far_as_the_keepers_speed():
    table = Watched(Game())
    assert table.move("avatar:ana", 7, 8) == [Walk("ana", 8)]
    for stop, to, longer in ((8, 9, [Walk("ana", 9)]), (9, 10, [])):
        table.markers[to].append(table.markers[stop].pop())
        sight = Sight(table.time + 1, BoardLayout(table.markers), [], [])
        assert table.follower.longer_walks(sight, table.game.state) == longer
        table.game = Game().play(Walk("ana", 9))


def test_a_die_that_is_both_thrown_and_tapped_counts_once_in_either_order():
    table = Watched(Game(monsters={7: "grub"}).stay().play(Fight("ana", "grub")))
    table.game.roll(5)
    table.follower.tapped([5])
    assert table.throw(6, 5) == []
    assert table.throw(6, 5) == [DiceRoll((5,))]
    assert [table.follower.already_read([value]) for value in (4, 5, 5)] == [False, True, False]


def test_a_throw_begins_a_forced_fight_with_the_keepers_weapon():
    table = Watched(Game(monsters={7: "grub"}, hands={"ana": "big-net"}).stay())
    assert table.throw(6, 5) == [Fight("ana", "grub", ("big-net",)), DiceRoll((5,))]


def test_a_covered_or_stacked_marker_is_unknown_and_survives_an_overruling():
    table = Watched(Game(monsters={3: "grub", 5: "ogre"}, tourists={5: 2}))
    table.unknown = frozenset({3})
    table.move("monster:grub", 3)
    table.move("tourists:1", 5)
    assert [fault.may_be_hidden for fault in table.follower.faults(table.game.state)] == [True, True]
    table.move("avatar:ana", 7, 17)
    table.overrule()
    assert (table.game.monsters, table.game.tourists) == ({3: "grub", 5: "ogre"}, {5: 2})
    table.overrule()  # with nothing else amiss, it says that the tourist is really gone
    assert (table.game.monsters, table.game.tourists) == ({3: "grub", 5: "ogre"}, {5: 1})
    assert table.follower.overrule(table.game.state) is None


def test_change_for_tourists_is_no_fault():
    table = Watched(Game(tourists={1: 3}))
    table.markers[1] = ["tourists:1"] * 3
    table.look()
    assert table.faults == []


def test_a_die_counts_once_and_only_if_it_was_thrown_for_this_step():
    table = escaping(2)
    assert table.throw(20, 5) == []
    assert table.show("monster:ogre") == [Draw("ogre")]
    lying, table.dice = table.dice, []
    assert table.look() == []  # an arm hides it
    table.dice = lying
    assert table.look() == table.throw(4, 3) == []
    assert table.throw(20, 5) == [DiceRoll((5,))]
    assert table.show("monster:ogre", "monster:grub") == [Draw("grub")]
    assert table.look() == []


def test_nothing_is_thrown_or_drawn_by_a_knock_to_the_camera():
    table = escaping(1)
    table.cards = [ShownCard("monster:ogre")]
    assert table.look(afresh=True) == []
    table.game.play(Draw("ogre"))
    table.dice = [LyingDie(20, 4, (0, 0), 50)]
    assert table.look(afresh=True) == table.look() == []


def test_several_dice_may_be_thrown_in_turns_and_doubt_is_asked_about():
    table = Watched(Game(monsters={7: "grub"}, bo=7, cy=7, tourists={1: 9}).stay().play(Fight("ana", "grub")))
    assert table.throw(6, 4, None) == []
    assert table.question == "So far: 4. I cannot read that die. Throw it again, or tap the roll."
    assert table.throw(6, 1, 1, 1) == []
    assert table.question.startswith("3 dice were thrown, and I wait for 2.")
    assert table.throw(6, 2, 6) == [DiceRoll((4, 2, 6))]
    assert table.question == ""


def test_a_throw_begins_a_fight_only_where_there_is_no_choice():
    assert Watched(Game(monsters={7: "grub ogre"}).stay()).throw(6, 5) == []
    alone = Game(monsters={7: "grub"}, bo=17, tourists={1: 9}).stay()
    assert Watched(alone).throw(6, 5) == [Fight("ana", "grub"), DiceRoll((5,))]


def test_a_card_that_is_held_up_and_then_laid_down_is_played_once():
    table = escaping(2)
    assert table.show("monster:grub", held_up=True) == [Draw("grub")]
    table.throw(20, 3)
    assert table.look() == table.show() == table.show("monster:grub") == []
    assert table.show("monster:grub", held_up=True) == []
    assert table.show("monster:grub", "monster:grub") == [Draw("grub")]


def test_a_second_copy_can_be_held_up_once_the_first_has_gone():
    table = escaping(2)
    table.show("monster:grub", held_up=True)
    table.throw(20, 3)
    table.show(after=CARD_MEMORY_S + 1)
    assert table.show("monster:grub", held_up=True) == [Draw("grub")]


def test_a_card_that_was_tapped_is_not_played_when_it_is_laid_down():
    table = escaping(2)
    table.game.play(Draw("grub")).roll(3)
    assert table.show("monster:grub") == []


def test_monsters_that_are_laid_out_together_are_played_in_turn():
    table = escaping(2)
    assert table.show("monster:ogre", "monster:grub") == [Draw("grub")]
    assert table.throw(20, 9) == [DiceRoll((9,)), Draw("ogre")]


def test_a_doubtful_card_is_asked_about():
    table = escaping(1)
    assert table.show("monster:mauler") == []
    assert "should not be in the monster deck" in table.question
    table = Watched(Game(event=None))
    assert table.show("event:quiet", "event:full-moon") == []
    assert table.question.startswith("I see 2 new cards.")


@pytest.mark.parametrize("seed", range(12))
def test_no_table_however_wrong_gives_an_illegal_move_or_stops_the_game(seed):
    random, cards, follower = Random(seed), standard_cards(), GameFollower()
    state = start(Setup.of(cards, tuple(random.sample(list(cards.characters), 3))))
    for time in range(2000):
        markers = markers_for(state)
        assert compare(state, BoardLayout(markers)) == []
        for space in random.sample(sorted(markers), 3):
            markers[random.randrange(21)] += [markers[space].pop()] if markers[space] else []
        dice = [
            LyingDie(random.choice((4, 6, 20)), random.choice((None, 1, 4)), (random.random() * 999, 0), 9)
        ]
        shown = [ShownCard(f"{deck}:{random.choice(names)}") for deck, names in state.decks.items() if names]
        for move in follower.look(
            Sight(time, BoardLayout(markers, frozenset({time % 21})), dice, shown), state
        ):
            state, _ = reduce(state, move)
        assert all(fault.text.endswith((".", "?")) for fault in follower.faults(state))
        if state.outcome:
            return
        state, _ = reduce(state, by_chance(state, random) or RandomBot(random).choose(state))
    pytest.fail("The game did not end.")
