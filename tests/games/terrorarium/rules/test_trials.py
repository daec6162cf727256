"""A coarse guard on the balance. scripts/balance_terrorarium.py measures it finely."""

import json

import pytest
from typer.testing import CliRunner

from companion.cli.main import app
from companion.games.terrorarium.rules.bots import trials
from companion.games.terrorarium.rules.bots.trials import Tally, Trial
from companion.games.terrorarium.rules.cards import standard_cards


@pytest.mark.parametrize("players", [2, 5])
def test_care_beats_herding_which_beats_chance(players):
    careful, herding, random = (
        Tally.of(Trial(standard_cards(), players, policy).play(range(40))).win_rate
        for policy in ("careful", "herding", "random")
    )
    assert 0.35 < careful < 0.8
    assert random < 0.1
    assert random < herding < careful - 0.15


def test_the_results_do_not_depend_on_the_number_of_cores(monkeypatch):
    monkeypatch.setattr(trials, "GAMES_A_BATCH", 3)
    trial = Trial(standard_cards(), 2, "careful", seed=7)
    assert list(trial.run(8, workers=2)) == list(trial.run(8, workers=1))


def test_the_command_counts_every_game():
    arguments = [
        "simulate",
        " Terrorarium",
        "--players",
        "2",
        "--games",
        "12",
        "--policy",
        "Random",
        "--json",
    ]
    tally = json.loads(CliRunner().invoke(app, arguments).stdout)
    assert tally["lost"].keys() == {"too-few-tourists", "all-knocked-out"}
    assert tally["games"] == tally["won"] + sum(tally["lost"].values()) == 12


@pytest.mark.parametrize("wrong", [["--players", "6"], ["--games", "0"], ["--policy", "wise"]])
def test_a_wrong_call_exits_with_2(wrong):
    assert CliRunner().invoke(app, ["simulate", "terrorarium", *wrong]).exit_code == 2
