"""The rules of set-up, of each step of a round, and of the end."""

import pytest

from companion.errors import InputError
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.rules.moves import (
    Arrange,
    Concede,
    DiceRoll,
    Done,
    Draw,
    Give,
    Lead,
    PutBack,
    Sacrifice,
    Walk,
)
from companion.games.terrorarium.rules.reducer import legal_moves, reduce, start
from companion.games.terrorarium.rules.state import Setup
from tests.games.terrorarium.positions import CARDS, Game, refused


def test_tourists_start_in_threes_on_the_edge_and_keepers_by_a_d20():
    state = start(Setup.of(standard_cards(), ("big-bruno", "granny-mo")))
    assert {space: n for space, n in enumerate(state.tourists) if n} == dict.fromkeys(
        (1, 4, 5, 10, 11, 16, 17, 20), 3
    )
    assert list(legal_moves(state)) == [DiceRoll((n,)) for n in range(1, 21)]
    state, _ = reduce(state, DiceRoll((13,)))
    assert state.keepers["big-bruno"].space == 13


def test_the_difficulty_sets_the_decks_and_the_first_cards():
    setup = Setup.of(standard_cards(), ("big-bruno", "granny-mo"), "hard")
    state = start(setup)
    first, last = setup.level.monsters
    assert len(state.decks["monster"]) == last - first + 1
    assert "tour-bus" not in state.decks["event"]
    assert [step.kind for step in state.agenda].count("equip") == 2 * setup.level.equipment


@pytest.mark.parametrize(
    "keepers", [("ana",), ("ana", "ana"), ("ana", "nobody"), tuple(CARDS.characters)[:6]]
)
def test_a_team_is_two_to_five_different_characters(keepers):
    with pytest.raises(InputError):
        Setup.of(CARDS, keepers)


def test_a_round_runs_in_the_given_order():
    game = Game(monsters={1: "grub"}).finish_round()
    seen = []
    for move in (
        DiceRoll((1,)),
        Draw("nap-time"),
        DiceRoll((1,)),
        Draw("ogre"),
        DiceRoll((3,)),
        Walk("ana", 9),
        Done(),
    ):
        seen.append(game.state.phase)
        game.play(move)
    assert seen == ["roam", "event", "escape", "escape", "escape", "trade", "move"]
    assert game.state.phase == "act"


def test_a_move_out_of_turn_is_refused_with_the_steps_rule():
    with refused("event", "waits for a card"):
        Game(event=None).play(Walk("ana", 8))


@pytest.mark.parametrize("values", [(0,), (5,), (1, 1), ()])
def test_a_roll_must_fit_the_dice(values):
    with refused("escape", "one die with 1 to 4"):
        Game(event=None).play(Draw("quiet"), DiceRoll(values))


def test_monsters_follow_the_rune_or_stay():
    game = Game(monsters={1: "grub", 2: "ogre", 3: "grub"}).finish_round().roll(4)
    assert game.monsters == {2: "grub", 1: "ogre", 3: "grub"}


def test_no_rune_is_rolled_with_no_monster_out():
    assert Game().finish_round().state.step.deck == "event"


def test_an_event_lasts_one_round_and_is_discarded():
    game = Game(event="thick-fog").finish_round()
    assert (game.state.effects, game.state.discards["event"]) == ({}, ("thick-fog",))
    with refused("decks"):
        game.play(Draw("thick-fog"))


def test_the_d4_lets_monsters_out_each_by_its_own_d20():
    game = Game(event=None).play(Draw("nap-time")).roll(2)
    game.play(Draw("grub")).roll(4).play(Draw("ogre")).roll(12)
    assert (game.monsters, game.state.phase) == ({4: "grub", 12: "ogre"}, "trade")


def test_an_empty_deck_is_made_from_its_discards_and_then_no_more_escape():
    game = Game(event="quiet").finish_round()
    game.change(
        decks={**game.state.decks, "monster": ()}, discards={**game.state.discards, "monster": ("ogre",)}
    )
    game.play(Draw("nap-time")).roll(4).play(Draw("ogre")).roll(1)
    assert (game.last("cages-empty").count, game.state.phase) == (1, "trade")


def test_keepers_on_one_space_swap_equipment():
    game = Game(cy=7, hands={"ana": "big-net lasso", "cy": "megaphone"})
    game.play(Give("ana", "lasso", "cy"), Give("ana", "big-net", "cy", "megaphone"))
    assert (game.hand("ana"), game.hand("cy")) == ("megaphone", "big-net lasso")
    with refused("trade"):
        game.play(Give("ana", "megaphone", "bo"))


def test_nobody_is_given_a_fourth_card():
    with refused("equipment"):
        Game(cy=7, hands={"ana": "lasso", "cy": "big-net big-net lasso"}).play(Give("ana", "lasso", "cy"))


def test_trading_ends_with_the_first_walk():
    with refused("move"):
        Game(cy=7, hands={"ana": "lasso"}).play(Walk("bo", 19), Give("ana", "lasso", "cy"))


def test_a_sacrifice_draws_a_card_and_a_fourth_sends_one_back():
    game = Game(tourists={7: 1}, hands={"ana": "big-net lasso megaphone"})
    game.play(Sacrifice("ana"), Draw("zap-stick"), PutBack("megaphone"))
    assert (game.tourists, game.state.eaten, game.hand("ana")) == ({}, 1, "big-net lasso zap-stick")
    assert game.state.decks["equipment"].count("megaphone") == 3
    with refused("trade"):
        game.play(Sacrifice("ana"))


def test_a_keeper_walks_once_up_to_their_speed_and_through_monsters():
    game = Game(monsters={8: "ogre"})
    walks = [move for move in legal_moves(game.state) if isinstance(move, Walk) and move.keeper == "ana"]
    assert {walk.to for walk in walks} == {7, 2, 6, 8, 13, 1, 5, 12, 3, 9, 14, 18}
    with refused("move", "That is 3 steps, and Ana's speed is 2"):
        game.play(Walk("ana", 4))
    assert game.play(Walk("ana", 9)).space("ana") == 9
    with refused("move", "already"):
        game.play(Walk("ana", 8))


@pytest.mark.parametrize("dodge", [Done(), Lead("ana", 9)])
def test_ending_on_a_monster_forces_a_fight(dodge):
    game = Game(monsters={8: "grub"}, tourists={9: 3}).play(Walk("ana", 8), Done())
    with refused("move", "must fight"):
        game.play(dodge)


def test_each_monster_eats_its_appetite_and_stays():
    game = Game(monsters={1: "grub ogre", 4: "grub"}, tourists={1: 5, 4: 1, 5: 3}).finish_round()
    assert (game.tourists, game.state.eaten) == ({1: 2, 5: 3}, 4)
    assert game.monsters == {1: "grub ogre", 4: "grub"}


@pytest.mark.parametrize(("tourists", "outcome"), [(5, "won"), (4, "too-few-tourists")])
def test_five_tourists_after_round_21_win(tourists, outcome):
    game = Game(tourists={20: tourists}).change(round=20).finish_round().quiet_start()
    assert game.state.outcome is None
    assert game.finish_round().state.outcome == outcome
    with refused("end"):
        game.stay()


def test_the_game_is_lost_at_once_with_the_last_tourist():
    game = Game(bo=19, monsters={1: "grub"}, tourists={1: 2}).finish_round()
    assert (game.state.outcome, game.state.round) == ("too-few-tourists", 1)


def test_a_game_may_be_ended_only_when_no_event_could_save_it():
    with refused("end", "still be won"):
        Game(tourists={20: 2}).play(Concede())
    assert Game(tourists={20: 1}).play(Concede()).state.outcome == "too-few-tourists"
    assert Game(tourists={20: 4}).change(round=21).state.is_hopeless()
    bus_is_coming = Game(tourists={20: 2}, event=None).play(Draw("tour-bus"))
    assert not bus_is_coming.state.is_hopeless()
    assert bus_is_coming.roll(1).change(tourists=(0, 4, *[0] * 19)).state.is_hopeless()


def test_the_table_can_overrule_where_pieces_stand():
    game = Game(monsters={1: "grub"}, tourists={8: 3}).stay()
    game.play(Arrange((("ana", 9),), (("ogre", 9),), ((8, 2), (20, 9))))
    assert (game.monsters, game.tourists, game.state.eaten) == ({9: "ogre"}, {8: 2}, 1)
    assert (game.state.must_fight, game.state.discards["monster"]) == ((9,), ("grub",))
    with refused("escape", "no spare card"):
        game.play(Arrange((), (("ogre", 1), ("ogre", 2)), ((20, 9),)))
    with refused("set-up"):
        game.play(Arrange((("ana", 21),), (), ()))
