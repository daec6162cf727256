"""The demo and the README's examples are run, and the rest of the manual is held to the real commands."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from typer.main import get_command

from companion import api
from companion.api import panic_lab, terrorarium
from companion.cli.main import app
from companion.media.pictures import load_picture
from tests.folders import ROOT
from tests.shortening import first_round

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = get_command(app).commands
INSTALLED = os.environ.get("INSTALLED_COMPANION")  # scripts/check_installs.py names the wheel's
PROGRAM = [INSTALLED] if INSTALLED else [sys.executable, "-P", str(ROOT / "scripts" / "start.py")]


def examples(page):
    """The arguments of each call of the companion in a page's shell blocks."""
    blocks = re.findall(r"```(?:sh|console)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    calls = [re.match(r"(?:\$ )?(?:companion|scripts/run)( .*|$)", line) for line in lines]
    return [shlex.split(call[1], comments=True) or ["demo"] for call in calls if call]


def companion(*arguments, folder):
    env = {**os.environ, "COMPANION_LENS": str(folder / "lens.json"), "PYTHONUTF8": "1", "COLUMNS": "200"}
    command = [*PROGRAM, *arguments]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The folder in which the demo was run, and what it printed."""
    folder = tmp_path_factory.mktemp("newcomer")
    done = companion("demo", folder=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    first_round((folder / "demo/game.mp4").rename(folder / "whole.mp4"), folder / "demo/game.mp4")
    return folder, done.stdout


def test_the_demo_names_each_true_winner_and_leaves_its_evidence(demo):
    folder, printed = demo
    script = json.loads((folder / "demo/demo-script.json").read_text(encoding="utf-8"))["rounds"]
    assert re.findall(r"(\w+) wins\.", printed) == [round_["winner"] for round_ in script]
    assert "Wrong" in printed
    piles = [sorted(script[n]["landed_at"], key=script[n]["landed_at"].get) for n in (0, 2)]
    assert [list(pair) for pair in re.findall(r"(\w+)'s fingers are under (\w+)'s", printed)] == piles
    assert "true winner and payers in 4 of 4 rounds" in printed
    assert (folder / "demo/kit.pdf").read_bytes().startswith(b"%PDF")
    assert [load_picture(path).shape[1] for path in folder.glob("demo/verdicts/*-verdict.jpg")] == [1280] * 4
    assert len(list(folder.glob("demo/verdicts/*-finish.mp4"))) == 4


def test_the_demo_does_not_write_over_a_film_of_your_own(tmp_path):
    (tmp_path / "game.mp4").write_bytes(b"ours")
    done = companion("demo", "--out", ".", folder=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"ours"]


def test_the_readmes_examples_run(demo):
    calls = examples(README)
    assert ["demo"] in calls
    for call in calls:
        if call != ["demo"] and call[0] != "play":  # `play` never ends; the browser tests run it
            done = companion(*call, folder=demo[0])
            assert done.returncode == 0, f"{call}: {done.stderr}"
            assert done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_are_valid_calls(page):
    for name, *arguments in examples(page):
        if "--help" not in (name, *arguments):
            COMMANDS[name].make_context(name, arguments)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_gives_each_commands_real_options(name):
    reference = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    synopsis = re.search(rf"^`companion {name} (.*)`$", reference, re.MULTILINE)[1]
    real = {(option.secondary_opts or option.opts)[0] for option in COMMANDS[name].params}
    assert set(re.findall(r"--[a-z-]+", synopsis)) == {option for option in real if option.startswith("--")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_python_example_runs_and_the_api_is_as_listed(demo):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    done = subprocess.run([sys.executable, "-c", code], cwd=demo[0], capture_output=True, encoding="utf-8")
    assert "Found: " in done.stdout
    assert "Ana's fingers are under Bo's." in done.stdout
    for label, module in (("companion.api", api), ("panic_lab", panic_lab), ("terrorarium", terrorarium)):
        row = re.search(rf"^\| `{label}` \|(.*)$", page, re.MULTILINE)[1]
        assert sorted(re.findall(r"`(\w+)`", row)) == sorted(module.__all__)
