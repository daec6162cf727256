"""Remembered players and their standings, through the routes."""

import csv
from datetime import datetime

import httpx
import pytest

from companion.games.panic_lab.refereeing.referee import Rolled
from companion.games.panic_lab.web.live_referee import LiveReferee
from scripts.live_rig import Remote
from tests.games.panic_lab.recorded import RING, ROLL, SIZE, seen


class Evening(Remote):
    def __init__(self, running):
        super().__init__(running.url)
        self.running, self.page = running, running.pages["panic-lab"]

    @property
    def game(self):
        with self.page.lock:
            return self.page.view()

    def do(self, path, **body):
        assert (reply := self.post(path, **body)).status_code == 200, reply.text

    def rule(self, *rounds):
        with self.page.changing():
            for round_ in rounds:
                self.page.session.rule(round_, SIZE, None)

    def play(self, seats, *rounds, mode="referee"):
        """A new game of just those players."""
        self.do("new-game")
        for player in self.game["players"]:
            self.do("leave", name=player["name"])
        self.start(seats, mode)
        self.rule(*rounds)

    def csv(self, path):
        reply = httpx.get(self.url + path, trust_env=False).raise_for_status()
        return list(csv.DictReader(reply.content.decode("utf-8-sig").splitlines()))

    def standings(self, *columns, query=""):
        return {
            row["player"]: [row[each] for each in columns] for row in self.csv(f"api/standings.csv?{query}")
        }


@pytest.fixture
def evening(running):
    return Evening(running)


def test_a_player_comes_back_with_their_terms_but_not_into_the_demo(evening, serve):
    evening.do("players", name="Ana", oclock=9)
    evening.do("players", was="Ana", name="Ana", oclock=9, handicap_ms=10_000, target=7, never_pays=True)
    evening.do("players", was="Ana", name="Ana", oclock=8)
    evening = Evening(serve())
    assert [each["name"] for each in evening.game["remembered"]] == ["Ana"]
    evening.do("players", name=" ANA", oclock=3)
    (ana,) = evening.game["players"]
    assert [ana[each] for each in ("name", "handicap_ms", "goal", "never_pays")] == ["Ana", 10_000, 7, True]

    evening.do("demo")
    assert {each["handicap_ms"] for each in evening.game["players"]} == {0}
    evening.do("end-demo")
    assert evening.standings() == {"Ana": []}


def test_standings_count_each_span_of_dates(evening, monkeypatch):
    def on(day):
        monkeypatch.setattr("time.time", lambda: datetime.fromisoformat(day).timestamp())

    assert evening.csv("api/standings.csv") == []
    on("2026-03-01 23:30")
    evening.play({"Ana": 9, "=1+1": 3}, *[seen({"Ana": 2.0}, ["=1+1"])] * 5)
    evening.do("rematch")  # it is played on another day
    on("2026-03-09 00:10")
    evening.rule(seen({"=1+1": 3.0, "Ana": 4}), seen({"Ana": 1}))
    evening.do("games/2/rounds/2/void")
    evening.play({"Ana": 9}, seen({"Ana": 6}), mode="practice")

    counts = ("games", "games_won", "rounds_won", "wrong_tiles", "practice_rounds")
    assert evening.standings(*counts) == {"Ana": [*"21501"], "'=1+1": [*"20150"]}
    assert evening.standings(*counts, query="until=2026-03-01")["Ana"] == [*"11500"]
    assert evening.standings(*counts, query="since=2026-03-09&until=2026-03-09")["Ana"] == [*"10001"]
    weeks = ("median_s_week_of_2026-02-23", "median_s_week_of_2026-03-09")
    assert evening.standings(*weeks) == {"Ana": ["2.0", "5.0"], "'=1+1": ["", "3.0"]}
    for query in ("since=2026-03-02&until=2026-03-01", "since=yesterday"):
        assert httpx.get(f"{evening.url}api/standings.csv?{query}", trust_env=False).status_code == 400

    evening.do("games/1/rounds/1/overrule", winner="=1+1")
    assert evening.standings("games_won", "rounds_won")["Ana"] == ["0", "4"]
    httpx.delete(f"{evening.url}api/records/1", trust_env=False).raise_for_status()
    assert evening.standings("games")["Ana"] == ["1"]


def test_a_rename_and_a_merge_keep_the_history_and_free_the_old_name(evening, serve):
    evening.play({"Anan": 9, "Bo": 3}, *[seen({"Anan": 2})] * 5)
    evening.play({"Ana": 9, "Bo": 3}, seen({"Ana": 1}))
    before = evening.standings("games", "rounds_won")
    assert "merge them" in evening.post("roster/rename", was="Anan", name="ana").json()["error"]
    assert "one table" in evening.post("roster/rename", was="Bo", name="Anan", merge=True).json()["error"]
    assert evening.standings("games", "rounds_won") == before

    for _ in range(2):
        evening.do("roster/rename", was="Anan", name="Ana", merge=True)
    for _ in range(2):
        evening.do("players", was="Ana", name="Anna", oclock=9)
    assert (evening.game["players"][0]["tokens"], evening.game["rounds"][0]["winner"]) == (1, "Anna")
    evening.do("players", name="Ana", oclock=6)
    evening.rule(seen({"Ana": 1}))
    expected = {"Anna": ["2", "6"], "Ana": ["1", "1"], "Bo": ["2", "0"]}
    assert evening.standings("games", "rounds_won") == expected

    (evening.running.table.records.folder / "panic-lab-results-1.json").write_text("[damaged")
    evening = Evening(serve())
    assert evening.standings("games", "rounds_won") == expected
    assert evening.get("api/records")["games"][-1]["headline"] == "Anna won in 5 rounds"


def test_a_mistyped_name_that_is_put_right_becomes_the_remembered_player(evening):
    evening.play({"Ana": 9, "Bo": 3}, seen({"Ana": 1}))
    evening.do("handicaps", handicaps_ms={"Ana": 4000})
    evening.play({"Anq": 9, "Bo": 3})
    evening.do("players", was="Anq", name="Ana", oclock=9, handicap_ms=0)
    assert evening.game["players"][0]["handicap_ms"] == 4000
    assert evening.standings().keys() == {"Ana", "Bo"}


def test_a_bad_handicap_changes_nobodys(evening):
    evening.play({"Ana": 9, "Bo": 3})
    assert evening.post("handicaps", handicaps_ms={"Ana": 500, "Bo": 10_001}).status_code == 400
    assert [each["handicap_ms"] for each in evening.game["players"]] == [0, 0]


def test_a_name_off_the_list_keeps_its_games_and_is_gone_with_the_last(evening, serve):
    evening.play({"Rumpelstiltskin": 9, "Bo": 3}, seen({"Bo": 1}))
    (evening := Evening(serve())).play({"Ana": 9, "Bo": 3})
    evening.do("roster/list", name="Rumpelstiltskin", listed=False)
    evening = Evening(serve())
    assert evening.standings("games")["Rumpelstiltskin"] == ["1"]
    assert [each["name"] for each in evening.game["remembered"]] == ["Ana", "Bo"]
    httpx.delete(f"{evening.url}api/records/1", trust_env=False).raise_for_status()
    files = [path for path in evening.running.table.records.folder.iterdir() if path.is_file()]
    assert not any(b"Rumpelstiltskin" in path.read_bytes() for path in files)


def test_a_round_by_hand_leaves_the_open_throw_alone_unless_it_is_that_throw(evening, monkeypatch):
    monkeypatch.setattr(LiveReferee, "close_round", lambda _: evening.rule(seen({"Ana": 1})))
    evening.play({"Ana": 9, "Bo": 3})
    evening.page.session.hunt = Rolled(seen().rolled_at, ROLL, RING)
    evening.do("round", version=evening.game["version"], winner="Bo")
    assert evening.game["hunt"]
    evening.do("round", version=evening.game["version"], winner="Bo", this_throw=True)
    columns = ("camera_verdict", "changed_by_players", "entered_by_hand", "tokens")
    rows = [
        [row[each] for each in columns] for row in evening.csv("api/records/1.csv") if row["player"] == "Bo"
    ]
    assert rows == [["", "False", "True", "1"], ["won", "True", "False", "2"]]
