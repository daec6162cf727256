"""What the tests share: the printed Panic Lab kit, cut up once."""

import pytest

from companion.paniclab.kit import write_kit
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
