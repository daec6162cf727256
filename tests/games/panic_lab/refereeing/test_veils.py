import numpy as np
import pytest

from companion.games.panic_lab.refereeing.veils import Veils
from companion.games.panic_lab.rules.rounds import Veil
from companion.vision.hands.cover import Cover


@pytest.mark.parametrize(
    ("shares", "veil"),
    [
        ({0: 0.3}, Veil.FINGER),
        ({0: 0.9, 1: 0.4}, Veil.SMALL),
        ({23: 0.3, 24: 0.9, 0: 0.8, 1: 0.3}, Veil.LARGE),
        ({22: 0.55, 23: 0.55, 24: 0.55, 0: 0.3}, Veil.LARGE),
    ],
)
def test_a_still_thing_is_sized_by_the_stretch_of_ring_that_it_mostly_hides(shares, veil):
    veils, hidden = Veils(), np.zeros(25)
    for frame in range(15):
        for tile, share in shares.items():
            hidden[tile] = share if frame > 2 or tile == 0 else 0
        veils.see(Cover(frame / 30, hidden, hidden, 0 * hidden, 0 * hidden, np.empty(0)), 62)
    on_first = [
        unseen.veil for unseen in veils.unexplained([], np.zeros(25, complex)) if unseen.tiles == (0,)
    ]
    assert set(on_first) == {veil}
