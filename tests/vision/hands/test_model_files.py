"""Getting the hand models. The store is a server on loopback, and the package index a folder."""

import json
import shutil
import socket
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from companion.cli.main import main
from companion.games.panic_lab.simulated.table import lay_table
from companion.media.pictures import save_picture
from companion.vision.hands import model_files
from companion.vision.hands.model_files import FOLDER_VARIABLE, MODELS, PALM, NoHandModels, models_folder


@pytest.fixture
def nowhere(monkeypatch, tmp_path):
    """An empty cache, a store that does not answer and an empty index. Returns the true files' folder."""
    true_files = models_folder()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setattr(model_files, "STORE", f"http://127.0.0.1:{unused.getsockname()[1]}/")
        monkeypatch.setattr(model_files, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setenv(FOLDER_VARIABLE, "")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
        model_files._found.cache_clear()
        yield true_files
    model_files._found.cache_clear()


@pytest.fixture
def store(nowhere, monkeypatch, tmp_path):
    folder = shutil.copytree(nowhere, tmp_path / "store")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(model_files, "STORE", f"http://127.0.0.1:{server.server_port}/")
        yield folder
        server.shutdown()


def test_they_are_fetched_once(store, tmp_path):
    assert all(model.is_in(models_folder()) for model in MODELS)
    shutil.rmtree(store)
    model_files._found.cache_clear()
    assert models_folder() == tmp_path / "cache"


def test_a_damaged_copy_in_the_cache_is_fetched_again(store, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / PALM.name).write_bytes(b"half a file")
    assert PALM.is_in(models_folder())


def test_a_wrong_file_from_the_store_is_not_kept(store, tmp_path):
    (store / PALM.name).write_bytes(b"<html>Log in to this network</html>")
    with pytest.raises(NoHandModels, match=PALM.name):
        models_folder()
    assert not list((tmp_path / "cache").iterdir())


def test_the_makers_wheel_serves_where_the_store_cannot_be_reached(nowhere, tmp_path):
    with zipfile.ZipFile(tmp_path / "mediapipe-0.10.21-py3-none-any.whl", "w") as wheel:
        wheel.writestr("mediapipe-0.10.21.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        wheel.writestr(
            "mediapipe-0.10.21.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: mediapipe\nVersion: 0.10.21\n",
        )
        for model in MODELS:
            wheel.write(nowhere / model.name, f"mediapipe/modules/any/{model.name}")
    assert sorted(path.name for path in models_folder().iterdir()) == sorted(model.name for model in MODELS)


def test_a_named_folder_is_used_as_it_is_and_checked(nowhere, monkeypatch, tmp_path):
    monkeypatch.setenv(FOLDER_VARIABLE, str(nowhere))
    assert models_folder() == nowhere
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(NoHandModels, match="no true copy"):
        models_folder()
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("named", [False, True])
def test_the_advice_has_each_files_whole_address(nowhere, monkeypatch, tmp_path, named):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path) if named else "")
    with pytest.raises(NoHandModels) as refusal:
        models_folder()
    for model in MODELS:
        assert f"{model_files.STORE}{model.name}?generation={model.generation}" in str(refusal.value).split()


def test_without_them_tiles_are_read_and_the_demo_says_how_to_get_them(
    nowhere, pieces, monkeypatch, tmp_path, capsys
):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out

    table = lay_table(pieces, 1)
    save_picture(tmp_path / "hand.jpg", table.with_hand(table.wrong[0], 3).picture())
    read = ("read", tmp_path / "hand.jpg", "--lens", "none", "--json")
    line = json.loads(run(*read)[1])
    assert (line["status"], line["hands"]) == ("ok", [])
    assert "--hand-models" in line["warning"]
    message, _ = run("demo", "--out", tmp_path / "demo")
    assert "--hand-models" in message
    assert "\n" not in message
    assert len(json.loads(run(*read, "--hand-models", nowhere)[1])["hands"]) == 1
