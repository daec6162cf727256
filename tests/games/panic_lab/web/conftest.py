import pytest

from tests.browser import LAPTOP, PHONE
from tests.games.panic_lab.recorded import SIZE


@pytest.fixture
def running(serve):
    return serve()


@pytest.fixture
def rule(running):
    """Hands the table a finished round, as the camera would."""

    def rule(round_):
        game = running.pages["panic-lab"]
        with game.changing():
            game.session.rule(round_, SIZE, None)

    return rule


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def screen(page, request):
    """The page, at each size."""
    page.set_viewport_size(request.param)
    return page
