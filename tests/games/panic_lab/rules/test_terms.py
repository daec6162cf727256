"""Targets, never paying, new names and new seats."""

import random
from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.games.panic_lab.rules.checks import check
from companion.games.panic_lab.rules.events import Adjusted, Entered, Left, Player, Renamed, Seated, Started
from companion.games.panic_lab.rules.game import Game, apply, replay
from companion.games.panic_lab.rules.reseating import reseating
from tests.games.panic_lab.recorded import ROLL, ruled

ANA, BO, CY = Player("Ana", 9, 1), Player("Bo", 3, 2), Player("Cy", 6, 3)
OPENING = [Seated(ANA), Seated(BO), Started("Bo")]


def test_a_player_wins_at_their_own_target():
    game = replay([*OPENING, Seated(replace(BO, target=2), "Bo"), Seated(replace(ANA, target=7), "Ana")])
    for event in [*[Entered("Ana")] * 6, Entered("Bo")]:
        game = apply(game, event)
    assert (game.champion, apply(game, Entered("Bo")).champion) == (None, "Bo")
    with pytest.raises(InputError, match="Ana has had 5 tokens already"):
        check(game, Seated(ANA, "Ana"))
    with pytest.raises(InputError, match="Bo can have from 0 to 2"):
        check(game, Adjusted({"Bo": 2}))


def test_a_target_that_is_raised_after_the_win_does_not_take_the_win_away():
    game = replay([*OPENING, Seated(replace(BO, target=1), "Bo"), Entered("Bo"), Seated(BO, "Bo")])
    assert (game.champion, game.player("Bo").target) == ("Bo", None)


def test_who_never_pays_is_still_wrong_and_earlier_rounds_stay_paid():
    miss = ruled({"Ana": 1}, ["Bo"])
    game = replay([*OPENING, Adjusted({"Bo": 3}), miss, Seated(replace(BO, never_pays=True), "Bo"), miss])
    assert game.tokens == {"Ana": 2, "Bo": 2}
    assert [(played.payers, played.excused) for played in game.rounds] == [(("Bo",), ()), (("Bo",), ("Bo",))]


def test_tokens_given_by_hand_survive_a_rename_and_a_return():
    game = replay([*OPENING, Adjusted({"Ana": 2}), Renamed("Ana", "Anna"), Left("Anna")])
    assert apply(game, Seated(game.newcomer("anna", 12))).tokens == {"Bo": 0, "Anna": 2}


@pytest.mark.parametrize("was", ["Ana", "vent", ROLL.lab, "won", "ruled", "a.*"])
def test_a_renamed_game_is_the_game_as_if_played_under_the_new_name(was):
    def played_as(name):
        rng, events = (
            random.Random(was),
            [Seated(replace(ANA, name=name, target=9)), Seated(BO), Started(name)],
        )
        for _ in range(12):
            one, other = rng.sample([name, "Bo"], 2)
            rounds = [ruled({one: 1}, [other]), ruled({one: 1, other: rng.choice([1, 2])})]
            events.append(rng.choice([*rounds, Entered(one, (other,)), Adjusted({one: 1})]))
        return replay(events)

    assert apply(played_as(was), Renamed(was, r"Zoë \1")) == played_as(r"Zoë \1")


def test_two_names_become_one_only_if_they_never_met_and_the_winner_stays():
    events = [*OPENING, *[Entered("Ana")] * 2, Left("Ana"), Seated(CY), *[Entered("Cy")] * 2]
    check(game := replay(events), merge := Renamed("Ana", "Cy"))
    assert apply(game, merge).tokens == {"Bo": 0, "Cy": 4}
    with pytest.raises(InputError, match="sat at one table"):
        check(game, Renamed("Ana", "BO"))
    with pytest.raises(InputError, match="change who won"):
        check(apply(game, Entered("Cy")), merge)


def test_players_swap_seats_and_whoever_is_in_the_way_moves_aside():
    game = replay([*OPENING, Seated(CY)])
    for move in reseating(game, {"ana": 3, "Bo": 9, "Dee": 6.1}, Game.newcomer):
        game = apply(game, move)
    assert {each.name: each.oclock for each in game.players} == {"Ana": 3, "Bo": 9, "Cy": 5.5, "Dee": 6.1}
    with pytest.raises(InputError, match="sits there already"):
        reseating(game, {"Ana": 1, "Bo": 1.2}, Game.newcomer)
