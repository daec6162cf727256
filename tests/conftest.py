"""What the tests share: the printed kits, cut up once, and a way to run a command."""

import sys

import pytest

from companion.cli.main import main
from companion.games.panic_lab.kit.pages import write_kit
from companion.games.terrorarium.kit import pages as terrorarium
from companion.games.terrorarium.simulated.table import KitPieces
from companion.simulation.paper import Pieces


@pytest.fixture(scope="session")
def kit_folder(tmp_path_factory):
    return write_kit(tmp_path_factory.mktemp("kit")).parent


@pytest.fixture(scope="session")
def pieces(kit_folder):
    return Pieces(kit_folder)


@pytest.fixture(scope="session")
def grey_pieces(kit_folder):
    return Pieces(kit_folder, grey=True)


@pytest.fixture(scope="session")
def terrorarium_folder(tmp_path_factory):
    return terrorarium.write_kit(tmp_path_factory.mktemp("terrorarium")).parent


@pytest.fixture(scope="session")
def terrorarium_pieces(terrorarium_folder):
    return KitPieces(terrorarium_folder)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("COMPANION_LENS", str(tmp_path / "stored" / "lens.json"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        code = ended.value.code
        return (1, out, err + code) if isinstance(code, str) else (code, out, err)

    return run
