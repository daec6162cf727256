"""The game master's routes and its records."""

import json
from random import Random

import httpx
import pytest

from companion.games.terrorarium.records.history import NAME, LoggedWeek
from companion.games.terrorarium.rules.bots.players import CarefulBot
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.rules.chance import by_chance
from companion.games.terrorarium.rules.helping import Help
from companion.games.terrorarium.rules.moves import DiceRoll, Done, Fight, Walk
from companion.games.terrorarium.rules.reducer import legal_moves
from companion.games.terrorarium.rules.rulebook import IllegalMove
from companion.games.terrorarium.rules.state import Setup
from companion.games.terrorarium.web import offers, past, view
from companion.records.log import Records
from tests.folders import FORMATS

FORMAT_1 = FORMATS / "terrorarium-game-1.json"
FORMAT_2 = FORMATS / "terrorarium-game-2.json"
TEAM = ("ranger-rosa", "big-bruno", "guide-gus")


@pytest.fixture
def records(tmp_path):
    records = Records(tmp_path)
    yield records
    records.close()


@pytest.fixture
def session(records):
    return LoggedWeek.start(records, Setup.of(standard_cards(), TEAM), seed=1)


def test_following_the_hints_plays_a_game_that_resumes_the_same(records, session):
    session.play(app_rolls=999)
    while not session.state.outcome:
        shown = json.loads(json.dumps(view.game(session)))
        hinted = json.loads(json.dumps(offers.hint(session.state)["move"]))
        assert hinted["do"] == "fight" or hinted in [offer["move"] for offer in shown["offers"]]
        session.play(CarefulBot().choose(session.state), app_rolls=999)
    assert view.game(LoggedWeek(records, session.game)) == view.game(session)
    eaten = past.summary(session).charts[-1].values
    assert sum(count for (count,) in eaten.values()) == session.state.eaten > 0


def test_an_undo_does_not_buy_another_roll(records, session):
    session.play(app_rolls=999)
    rolled = session.state
    session.undo()
    again = LoggedWeek(records, session.game)
    assert (again.state.round, again.version) == (0, session.version)
    again.play(app_rolls=1)
    again.play(app_rolls=999)
    assert again.state == rolled


def test_a_turn_with_an_illegal_move_changes_nothing(records, session):
    with pytest.raises(IllegalMove):
        session.play(DiceRoll((3,)), Walk("big-bruno", 3))
    assert (session.turns, len(records.entries(session.game))) == ((), 1)


def test_a_format_1_game_replays(records):
    game = records.start_game(NAME)
    for event in json.loads(FORMAT_1.read_text("utf-8")):
        records.append(game, event)
    assert (
        past.summary(LoggedWeek(records, game)).headline == "Lost in round 8, with 2 tourists left (normal)"
    )


def stored(records, events):
    game = records.start_game(NAME)
    for event in events:
        records.append(game, event)
    return LoggedWeek(records, game)


def test_a_format_2_game_replays_with_its_way_of_playing(records):
    session = stored(records, json.loads(FORMAT_2.read_text("utf-8")))
    assert (session.help, session.following, session.state.round, session.state.alive) == (
        Help.CARDS,
        False,
        5,
        27,
    )


def test_undo_reaches_past_a_change_in_the_way_of_playing(records, session):
    session.play(DiceRoll((3,)))
    session.set_help(Help.CARDS)
    session.set_following(False)
    session.undo()
    again = LoggedWeek(records, session.game)
    assert (again.turns, again.help, again.following) == ((), Help.CARDS, False)
    assert [chore["text"] for chore in view.game(again)["chores"]] == ["Take Ranger Rosa off 3"]


@pytest.mark.parametrize("help_", Help)
def test_a_format_1_game_goes_on_as_it_was_played(records, help_):
    session = LoggedWeek.start(records, Setup.of(standard_cards(), TEAM), 1, help_)
    while session.state.round < 3:
        session.play(by_chance(session.state, Random(session.version)) or CarefulBot().choose(session.state))
    opening, *played = (entry.event for entry in records.entries(session.game))
    del opening["help"]
    old = stored(records, [{**opening, "format": 1}, *played])
    assert (old.help, old.state) == (help_, session.state)


def test_the_app_finishes_a_roll_that_the_players_began(session):
    session.play(dice=[7, 7, 7])
    session.play(app_rolls=999)
    while session.state.step.dice < 2:
        state = session.state
        fights = [move for move in legal_moves(state) if isinstance(move, Fight)]
        walks = [Walk(name, at) for name in TEAM for at in sorted(state.monsters)]
        wanted = fights or [walk for walk in walks if walk in set(legal_moves(state))] or [Done()]
        session.play(by_chance(state, Random(session.version)) or wanted[0])
    session.play(dice=[6], app_rolls=1)
    (roll,) = session.turns[-1].moves
    assert roll.values[0] == 6 and len(roll.values) > 1


@pytest.mark.parametrize(
    ("tap", "error"),
    [
        ({"version": 0, "app_rolls": "one"}, "already moved on"),
        ({"version": 1, "move": {"do": "roll", "values": [21]}}, "1 to 20. (Rule: Setting up.)"),
        ({"version": 1, "move": {"do": "roll", "values": "six"}}, "values is wrong"),
        ({"version": 1, "move": {"do": "fly"}}, 'needs "do"'),
        ({"version": 1}, "nothing to roll"),
    ],
)
def test_a_wrong_tap_is_refused_in_words(serve, tap, error):
    with httpx.Client(base_url=f"{serve().url}terrorarium/api/", trust_env=False) as api:
        api.post("start", json={"keepers": TEAM}).raise_for_status()
        assert error in api.post("play", json=tap).json()["error"]


def test_a_game_is_exported_and_deleted(serve):
    server = serve()
    server.table.records.start_game(NAME)  # as a crash could leave it
    with httpx.Client(base_url=server.url, trust_env=False) as site:
        site.post("terrorarium/api/start", json={"keepers": TEAM})
        site.post("terrorarium/api/play", json={"version": 1, "move": {"do": "roll", "values": [9]}})
        assert [game["finished"] for game in site.get("api/records").json()["games"]] == [False, True]
        assert "0,placed,Ranger Rosa starts on 9.," in site.get("api/records/2.csv").text
        site.delete("api/records/2?even_if_running=true").raise_for_status()
        assert site.get("terrorarium/api/story").status_code == 400
