"""Each standard card does what it says."""

import pytest

from companion.games.terrorarium.rules import sums
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.rules.moves import Done, Draw, Fight, Lead, Taunt, Use, Walk
from tests.games.terrorarium.positions import Game, refused


def test_every_card_has_a_test_here():
    cards = standard_cards()
    assert {
        f"test_{name.replace('-', '_')}" for name in (*cards.equipment, *cards.events)
    } <= globals().keys()


def armed(card, monster="grub"):
    return Game(monsters={7: monster}, hands={"ana": card}).stay()


def drawn(event, **position):
    return Game(event=None, **position).play(Draw(event))


def assert_no_leading(event):
    game = Game(event="quiet", tourists={8: 2}, monsters={6: "grub"})
    game.change(event=event, effects=standard_cards().events[event].effects).stay()
    with refused("event", "Nobody may lead"):
        game.play(Lead("ana", 8))


def assert_two_walk(game):
    """Of Ana on 7, Bo on 20 and Cy on 1."""
    game.play(Walk("ana", 8), Walk("bo", 19))
    with refused("event", "2 of the keepers may walk"):
        game.play(Walk("cy", 6))
    game.play(Walk("cy", 1))


def test_big_net():
    game = armed("big-net").fight("ana", "grub", 1, 2, "big-net")
    assert (game.monsters, game.hand("ana")) == ({}, "big-net")


def test_zap_stick():
    assert armed("zap-stick").fight("ana", "grub", (3, 4), 6, "zap-stick").monsters == {}


def test_fire_hose():
    game = armed("fire-hose").fight("ana", "grub", 1, 6, "fire-hose")
    assert (game.monsters, game.hand("ana"), game.state.discards["equipment"]) == ({}, "", ("fire-hose",))


def test_lasso():
    assert armed("lasso").fight("ana", "grub", 2, 3, "lasso").monsters == {}
    assert armed("lasso").fight("ana", "grub", 1, 3, "lasso").space("ana") == 0


def test_padded_suit():
    game = armed("padded-suit").fight("ana", "grub", 1, 6, "padded-suit")
    assert (game.space("ana"), game.monsters, game.hand("ana")) == (7, {7: "grub"}, "")
    assert armed("padded-suit").fight("ana", "grub", 3, 3, "padded-suit").hand("ana") == "padded-suit"
    assert armed("lasso padded-suit").fight("ana", "grub", 1, 6, "lasso", "padded-suit").monsters == {
        7: "grub"
    }


def test_roller_skates():
    assert Game(hands={"ana": "roller-skates"}).play(Walk("ana", 16)).space("ana") == 16


def test_ice_cream():
    game = Game(tourists={8: 6}, hands={"ana": "ice-cream"}).stay().play(Lead("ana", 8)).roll(1)
    assert game.tourists == {7: 3, 8: 3}


def test_megaphone():
    game = Game(tourists={9: 2, 10: 2}, hands={"ana": "megaphone"}).stay()
    with refused("lead"):
        game.play(Lead("ana", 10))
    assert game.play(Lead("ana", 9)).roll(2).tourists == {7: 2, 10: 2}


def test_smelly_steak():
    game = Game(monsters={8: "ogre"}, hands={"ana": "smelly-steak"}).stay()
    assert game.play(Taunt("ana", 8, "ogre")).roll(1, 1).monsters == {7: "ogre"}


def test_sleep_dart():
    game = Game(monsters={8: "ogre", 9: "grub"}, tourists={8: 3}, hands={"ana": "sleep-dart"})
    with refused("trade", "up to 1 path away"):
        game.play(Use("ana", "sleep-dart", 9, "grub"))
    game.play(Use("ana", "sleep-dart", 8, "ogre"))
    assert (game.monsters, game.hand("ana"), game.draws()) == ({9: "grub"}, "", ["ana"])


def test_first_aid_kit():
    game = armed("").fight("ana", "grub", 1, 6).quiet_start()
    game.change(
        keepers={**game.state.keepers, "bo": game.state.keepers["bo"]._replace(hand=("first-aid-kit",))}
    )
    game.play(Use("bo", "first-aid-kit", target="ana"), Walk("ana", 19)).finish_round()
    assert (game.space("ana"), game.hand("bo"), game.state.step.kind) == (19, "", "rune")


def test_cardboard_tourist():
    game = Game(monsters={9: "grub grub"}, tourists={9: 5}, hands={"ana": "cardboard-tourist"})
    assert game.play(Use("ana", "cardboard-tourist", 9)).finish_round().tourists == {9: 5}
    assert game.quiet_start(rune=5).finish_round().tourists == {9: 1}


def test_tour_bus():
    game = drawn("tour-bus").roll(14)
    assert (game.tourists, game.state.arrived) == ({14: 3}, 3)


def test_stampede():
    game = drawn("stampede", tourists={7: 3, 8: 2, 4: 5, 20: 0})
    assert game.tourists == {8: 3, 13: 1, 2: 1, 4: 2, 3: 1, 9: 1, 10: 1}
    assert_no_leading("stampede")


def test_dinner_bell():
    game = drawn("dinner-bell", monsters={1: "grub", 9: "grub", 4: "ogre"}, tourists={7: 6, 20: 6})
    assert game.monsters == {7: "grub grub", 4: "ogre"}
    assert sums.monster_parts(game.state, "grub", 7) == (("strength", 3), ("Dinner Bell", 2))
    assert_no_leading("dinner-bell")


def test_fire_drill():
    game = drawn("fire-drill", ana=3, cy=4).roll(7, 20, 1).skip_escapes()
    assert [game.space(name) for name in ("ana", "bo", "cy")] == [7, 20, 1]
    assert_two_walk(game)


def test_souvenir_sale():
    assert drawn("souvenir-sale", tourists={1: 3, 2: 1, 3: 2}).roll(4).tourists == {1: 1, 2: 3, 3: 2}
    assert_no_leading("souvenir-sale")


def test_burrowers():
    game = drawn("burrowers", tourists={7: 5, 8: 4, 9: 8})
    assert game.tourists == {7: 3, 8: 4, 9: 4}
    assert game.roll(2).last("escapes").count == 3


def test_full_moon():
    assert drawn("full-moon").roll(1).last("escapes").count == 3
    assert Game(event="full-moon", monsters={7: "grub"}).stay().fight("ana", "grub", 3, 1).last("tied")


def test_thick_fog():
    game = Game(event="thick-fog", cy=1)
    assert [sums.speed(game.state, name) for name in ("ana", "bo", "cy")] == [1, 2, 1]
    assert_two_walk(game)
    assert_no_leading("thick-fog")


def test_power_cut():
    assert drawn("power-cut").roll(2).last("escapes").count == 4
    with refused("event"):
        Game(event="power-cut", monsters={7: "grub"}, hands={"ana": "lasso"}).play(
            Done(), Fight("ana", "grub", ("lasso",))
        )
    assert_no_leading("power-cut")


def test_flash_flood():
    with refused("move", "That is 2 steps"):
        Game(event="flash-flood", cy=1).play(Walk("cy", 2))
    assert_two_walk(Game(event="flash-flood", cy=1))


def test_supply_drop():
    game = drawn("supply-drop").play(Draw("lasso"), Draw("megaphone"))
    assert (game.hand("ana"), game.hand("bo"), game.state.phase) == ("lasso", "megaphone", "escape")


def test_nap_time():
    game = Game(event="nap-time", monsters={7: "ogre", 1: "grub ogre"}, tourists={1: 3}).stay()
    assert game.fight("ana", "ogre", 2, 1).tourists == {1: 2}
    assert game.monsters == {1: "grub ogre"}


def test_radio_static():
    game = Game(event="radio-static", cy=7, monsters={7: "grub"}).play(Done(), Fight("ana", "grub"))
    assert game.state.step.dice == 1
    assert_two_walk(Game(event="radio-static", cy=1))


def test_restless_night():
    game = drawn("restless-night", monsters={9: "grub"}, tourists={8: 4}).roll(6).skip_escapes().stay()
    assert game.monsters == {8: "grub"}
    with refused("event", "Nobody may taunt"):
        game.play(Taunt("ana", 8, "grub"))
    assert game.finish_round().tourists == {8: 1}


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("fire-hose", "Add 6 in a fight. Discard after use."),
        ("zap-stick", "Roll 1 more die in a fight."),
        ("radio-static", "This round, only 2 of the keepers may walk. Teammates add no dice."),
        ("tour-bus", "Roll the d20. Put 3 new tourists on that space."),
    ],
)
def test_the_printed_text_comes_from_the_effects(card, text):
    assert (standard_cards().equipment | standard_cards().events)[card].text == text
