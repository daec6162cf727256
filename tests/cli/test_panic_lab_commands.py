"""`solve`, `read` and `referee`, from real files to what they print."""

import json
import math

import numpy as np
import pytest

from companion.games.panic_lab.simulated.game import ScriptedGame
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.frame import Frame
from companion.media.pictures import load_picture, save_picture
from companion.media.videos import VideoWriter
from companion.simulation.camera import Camera


def test_solve(run):
    ring, roll = "LAB:red, mutate:color ,amoeba:red-crawling-spotted", "red,clockwise,purple,crawling,spotted"
    status, out, _ = run("solve", "--ring", ring, "--roll", roll, "--json")
    answer = json.loads(out)["answer"]
    assert (status, answer["index"], answer["outcome"]) == (0, 2, "found")


def test_a_bad_picture_does_not_stop_the_others(run, pieces, tmp_path):
    table, good = lay_table(pieces, 1), tmp_path / "täble one.jpg"
    save_picture(good, table.picture())
    (tmp_path / "cut.jpg").write_bytes(good.read_bytes()[:5000])
    (tmp_path / "empty.png").touch()
    (tmp_path / "words.jpg").write_text("not a picture")
    bad = [tmp_path / name for name in ("cut.jpg", "empty.png", "words.jpg", "missing.jpg")]
    status, out, _ = run("read", *bad, good, good, "--json", "--out", tmp_path / "marked")
    lines = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert [line.get("cause", line["status"]) for line in lines] == ["file"] * 4 + ["ok"] * 2
    assert lines[-1]["roll"] == table.roll.to_json()
    assert math.dist(lines[-1]["answer"]["at"], table.pixel(table.answer)) < 3
    assert [load_picture(path).shape[1] for path in (tmp_path / "marked").iterdir()] == [1280, 1280]


def test_referee_gives_the_rounds_of_a_video_that_is_cut_off(run, pieces, tmp_path):
    game = ScriptedGame(lay_table(pieces, 2, camera=Camera((800, 720))), {"Ana": 9, "Bo": 3}, fps=15)
    table = game.throw("Ana").table
    game.land("Bo", table.answer, 1.0)
    game.throw("Bo")
    video = tmp_path / "game.mp4"
    game.film.write(video)
    video.write_bytes(video.read_bytes()[: video.stat().st_size * 3 // 4])
    seats = ["--seat", "Ana=9", "--seat", "[b]Bo/..=3"]
    status, out, err = run("referee", video, *seats, "--json", "--out", tmp_path / "why")
    result = json.loads(out)
    assert (status, result["tokens"]) == (0, {"Ana": 0, "[b]Bo/..": 1})
    assert "cut off" in err
    (round_,) = result["rounds"]
    assert (round_["verdict"], round_["roll"]) == ("won", table.roll.to_json())
    assert math.dist(round_["answer"]["at"], table.pixel(table.answer)) < 3
    names = sorted(path.name for path in (tmp_path / "why").iterdir())
    assert names == [
        "index.html",
        *(f"round-01-{name}" for name in ("chase.jpg", "finish.mp4", "hand-1.jpg", "verdict.jpg")),
    ]
    assert "[b]Bo/.. wins" in run("referee", video, *seats)[1]


def test_a_video_with_no_game(run, tmp_path):
    with VideoWriter(tmp_path / "wall.mp4", (320, 240)) as writer:
        for number in range(10):
            writer.write(Frame(np.full((240, 320, 3), 150, np.uint8), number / 10))
    status, out, _ = run("referee", tmp_path / "wall.mp4", "--json")
    assert (status, json.loads(out)["rounds"]) == (1, [])
    assert "No Panic Lab tiles" in json.loads(out)["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["solve", "--ring", "lab:red,vnt", "--roll", "red,clockwise,red,crawling,spotted"],
            "Did you mean vent?",
        ),
        (["solve", "--ring", "vent", "--roll", "red,clockwise,red,crawling,spotted"], "not in the ring"),
        (["referee", "missing.mp4"], "missing.mp4"),
        (["referee", __file__], "not an MP4"),
        (["referee", "game.mp4", "--seat", "Ana=3", "--seat", "Bo=3"], "share a seat"),
        (["print", "panic-lab", "--only", "vent", "--out", __file__], "test_panic_lab_commands.py"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.strip().count("\n")) == (1, "", 0)
    assert cause in err
