"""Fights, teams, defeat, leading and taunting."""

import pytest

from companion.games.terrorarium.rules.moves import Done, Draw, Fight, Keep, Lead, Taunt, Walk
from tests.games.terrorarium.positions import Game, refused


def facing(monsters="grub", tourists=0, **more):
    """Ana must fight on 7. Bo could lead, which keeps the round in its acting."""
    return Game(monsters={7: monsters}, tourists={7: tourists, 8: 2, 19: 1}, **more).stay()


def test_a_higher_total_cages_the_monster_and_discards_its_card():
    game = facing().fight("ana", "grub", 4, 3)
    assert (game.monsters, game.state.discards["monster"]) == ({}, ("grub",))
    with refused("act"):
        game.play(Lead("ana", 8))


def test_after_a_tie_both_stay_and_the_monster_attacks_instead_of_eating():
    game = facing(tourists=3).fight("ana", "grub", 3, 3)
    assert (game.monsters, game.space("ana")) == ({7: "grub"}, 7)
    game.play(Done()).fight("ana", "grub", 2, 2)
    assert (game.state.round, game.tourists[7]) == (2, 3)


def test_a_monster_that_wins_while_keepers_act_eats_that_round():
    assert facing(tourists=3).fight("ana", "grub", 1, 2).play(Done()).tourists[7] == 1


def test_a_monster_that_wins_its_own_attack_eats_only_next_round():
    game = facing(tourists=3).fight("ana", "grub", 3, 3).play(Done()).fight("ana", "grub", 1, 6)
    assert game.tourists[7] == 3
    assert game.quiet_start(rune=4).finish_round().tourists[7] == 1


def test_a_defeated_keeper_keeps_one_card_and_misses_a_round():
    game = facing(hands={"ana": "big-net ice-cream megaphone"}).fight("ana", "grub", 1, 6)
    in_deck = len(game.state.decks["equipment"])
    game.play(Keep("megaphone"))
    assert (game.space("ana"), game.hand("ana")) == (0, "megaphone")
    assert len(game.state.decks["equipment"]) == in_deck + 2
    with refused("defeat"):
        game.finish_round().quiet_start().play(Walk("ana", 7))
    game.finish_round().roll(12)
    assert (game.state.round, game.space("ana")) == (3, 12)


def test_the_game_is_lost_when_every_keeper_is_recovering():
    game = Game(monsters={7: "grub", 20: "ogre"}).stay().fight("ana", "grub", 1, 6)
    assert game.state.outcome is None
    assert game.fight("bo", "ogre", 1, 1).state.outcome == "all-knocked-out"


def test_a_fighter_rolls_a_die_for_each_teammate():
    game = facing("ogre", bo=7, cy=7).play(Fight("ana", "ogre"))
    assert game.state.step.dice == 3
    assert game.roll((1, 2, 2), 1).monsters == {}


def test_when_the_fighter_falls_another_must_fight_and_a_win_gets_them_up():
    game = facing("grub ogre", cy=7, hands={"ana": "ice-cream lasso"}).fight("ana", "ogre", (1, 1), 6)
    for move, rule in ((Done(), "act"), (Fight("ana", "ogre"), "team"), (Fight("cy", "grub"), "fight")):
        with refused(rule):
            game.play(move)
    game.fight("cy", "ogre", 6, 1).fight("ana", "grub", (3, 3), 1)
    assert (game.space("ana"), game.hand("ana"), game.monsters) == (7, "ice-cream lasso", {7: "ogre"})


def test_a_team_goes_to_the_parking_lot_only_when_all_have_lost():
    game = facing(cy=7).fight("ana", "grub", (1, 1), 6)
    assert game.space("ana") == 7
    assert game.fight("cy", "grub", 1, 6).state.on_board() == ["bo"]


def test_after_a_win_those_who_did_not_fight_may_only_lead():
    game = Game(cy=7, monsters={7: "grub", 6: "ogre"}, tourists={8: 2}).stay().fight("ana", "grub", (6, 6), 1)
    with refused("team"):
        game.play(Taunt("cy", 6, "ogre"))
    assert game.play(Lead("cy", 8)).roll(4).tourists == {7: 2}


def test_after_a_tie_nobody_there_may_lead():
    with refused("act"):
        facing(cy=7).fight("ana", "grub", (1, 1), 2).play(Lead("cy", 8))


def test_at_most_two_cards_are_used_against_a_monster():
    game = facing("ogre", hands={"ana": "big-net big-net lasso"})
    for cards in (("big-net", "big-net", "lasso"), ("lasso", "lasso"), ("zap-stick",)):
        with refused("equipment"):
            game.play(Fight("ana", "ogre", cards))
    assert game.fight("ana", "ogre", 1, 1, "big-net", "big-net").monsters == {}


@pytest.mark.parametrize(("tourists", "cards"), [(2, 0), (3, 1), (7, 2)])
def test_everybody_draws_for_each_group_saved_by_the_last_cage(tourists, cards):
    game = facing("grub grub", tourists, cy=7).fight("ana", "grub", (6, 6), 1)
    assert game.draws() == []
    assert game.fight("ana", "grub", (6, 6), 1).draws() == ["ana"] * cards + ["cy"] * cards


@pytest.mark.parametrize(("roll", "there", "led"), [(1, 6, 1), (2, 6, 2), (3, 6, 2), (6, 6, 4), (6, 3, 3)])
def test_every_two_points_lead_one_tourist(roll, there, led):
    game = Game(tourists={8: there}).stay().play(Lead("ana", 8)).roll(roll)
    assert (game.state.tourists[7], game.state.tourists[8], game.draws()) == (led, there - led, [])


def test_leading_a_group_off_a_monster_draws_a_card():
    game = Game(monsters={8: "grub"}, tourists={8: 3}).stay().play(Lead("ana", 8)).roll(4)
    assert game.play(Draw("lasso")).hand("ana") == "lasso"


@pytest.mark.parametrize("space", [7, 9, 6, 99])
def test_a_lead_needs_tourists_one_path_away(space):
    with refused("lead"):
        Game(tourists={7: 3, 8: 3, 9: 3}).stay().play(Lead("ana", space))


@pytest.mark.parametrize(("roll", "ends_on"), [(3, 7), (2, 8), (1, 8)])
def test_only_a_higher_taunt_pulls_the_monster(roll, ends_on):
    game = Game(monsters={8: "grub"}).stay().play(Taunt("ana", 8, "grub")).roll(roll, 1)
    assert game.monsters == {ends_on: "grub"}
    assert (game.state.step.kind == "fight") == (ends_on == 7)


def test_a_taunt_needs_a_monster_one_path_away():
    for taunt in (Taunt("ana", 9, "ogre"), Taunt("ana", 8, "ogre")):
        with refused("taunt"):
            Game(monsters={8: "grub", 9: "ogre"}).stay().play(taunt)


def test_a_teammate_may_fight_a_taunted_monster_at_once():
    game = Game(bo=7, monsters={8: "grub"}, tourists={1: 9}).stay().play(Taunt("bo", 8, "grub")).roll(6, 1)
    assert game.fight("ana", "grub", (3, 3), 5).monsters == {}
