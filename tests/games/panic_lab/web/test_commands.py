"""Random commands at a game: some twice, some stale, with undo, redo and restarts."""

import random
from contextlib import closing

import httpx
import pytest

from companion.games.panic_lab.records.history import LoggedGame
from companion.records.log import Records
from scripts.live_rig import Remote
from tests.games.panic_lab.recorded import OTHER_ROLL, ROLL, SIZE, TILES, seen

SEATS = {"Ana": 9, "Bo": 3, "Cy": 6}


def random_command(rng, game):
    name, other = rng.choices(list(SEATS), k=2)
    round_ = f"games/{game['id']}/rounds/{rng.randint(1, len(game['rounds']) + 1)}"
    version = {"version": game["version"]}
    settings = {"variant": "full", "mode": rng.choice(["referee", "referee", "quiet"])}
    return rng.choice(
        [
            ("round", {**version, "winner": name, "payers": [other] * rng.randint(0, 1)}),
            ("round", {**version, "winner": name}),
            ("tokens", {**version, "changes": {name: rng.randint(-2, 2), other: 1}}),
            ("tokens", {**version, "changes": {name: rng.choice([-1, 1])}}),
            *[("undo", version), ("redo", version)] * 2,
            (f"{round_}/overrule", {"winner": rng.choice([name, None]), "payers": [other]}),
            (f"{round_}/correct", {"ring": TILES, "roll": str(rng.choice([ROLL, OTHER_ROLL]))}),
            (f"{round_}/void", {}),
            (f"{round_}/open", {}),
            ("settings", {**settings, "tokens_to_win": rng.randint(3, 6)}),
            ("leave", {"name": name}),
            ("players", {"name": name, "oclock": SEATS[name]}),
            ("rematch", version),
            ("start", {}),
        ]
    )


class Evening:
    def __init__(self, serve, client):
        self.serve, self.client, self.running = serve, client, serve()
        Remote(self.running.url).start(SEATS)

    @property
    def page(self):
        return self.running.pages["panic-lab"]

    @property
    def game(self):
        with self.page.lock:
            return self.page.view()

    def post(self, path, body):
        status = self.client.post(f"{self.running.url}panic-lab/api/{path}", json=body).status_code
        assert status in (200, 400)
        return status == 200

    def restart(self):
        game, self.running = self.game["id"], self.serve()
        Remote(self.running.url).post(f"/api/records/{game}/resume").raise_for_status()

    def replayed(self):
        with closing(Records(self.running.table.records.folder)) as records:
            return LoggedGame(records, self.game["id"]).state


@pytest.mark.parametrize("seed", range(3))
def test_the_score_is_the_log_replayed_and_the_game_can_be_finished(serve, seed):
    rng, done = random.Random(seed), []
    with httpx.Client(trust_env=False, headers={"connection": "close"}) as client:
        evening = Evening(serve, client)
        for step in range(120):
            before = evening.game
            if step % 50 == 49:
                evening.restart()
                assert evening.game["players"] == before["players"]
            elif before["started"] and rng.random() < 0.2:
                right, wrong = rng.sample([player["name"] for player in before["players"]] * 2, 2)
                with evening.page.changing():
                    evening.page.session.rule(seen({right: 1}, {wrong} - {right}), SIZE, None)
            elif (stale := [each for each in done if "version" in each[1]]) and rng.random() < 0.15:
                evening.post(*rng.choice(stale))
                assert evening.game["version"] == before["version"]
            elif evening.post(*(command := random_command(rng, before))):
                once = evening.game["version"]
                done += [command] * (once != before["version"])
                evening.post(*command)
                assert evening.game["version"] == once, command
            shown, tokens = evening.game, evening.replayed().tokens
            assert all(0 <= player["tokens"] == tokens[player["name"]] for player in shown["players"])
        assert len({path.split("/")[-1] for path, _ in done}) >= 6

        for name, oclock in SEATS.items():
            assert evening.post("players", {"name": name, "oclock": oclock})
        assert evening.post("start", {})
        assert evening.post("settings", {"variant": "full", "mode": "referee"})
        while not evening.game["champion"]:
            assert evening.post("round", {"version": evening.game["version"], "winner": "Ana"})
        assert evening.replayed().champion == evening.game["champion"]
