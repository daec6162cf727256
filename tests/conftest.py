"""What the tests share: the printed kits, cut up once."""

import pytest

from companion.paniclab.kit import write_kit
from companion.simulation.paper import Pieces
from companion.terrorarium import kit as terrorarium
from companion.terrorarium.simulated.table import KitPieces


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
