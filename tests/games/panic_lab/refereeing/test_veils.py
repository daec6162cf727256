from types import SimpleNamespace

import numpy as np
import pytest

from companion.games.panic_lab.refereeing.veils import Veils
from companion.games.panic_lab.rules.rounds import Veil
from companion.vision.hands.leftovers import Leftover


def on_first_tile(views):
    """Each view has the share of some tiles that is hidden, and the part of that which no hand explains."""
    veils = Veils()
    for number, (shares, unexplained) in enumerate(views):
        hidden = np.array([shares.get(tile, 0) for tile in range(25)], float)
        cover = SimpleNamespace(time=number / 30, hidden=hidden, blur_px=0)
        veils.see(Leftover(cover, hidden * unexplained, hidden * unexplained, *np.zeros((2, 25), bool)))
    return [
        (unseen.veil, unseen.chance > 0.1)
        for unseen in veils
        if unseen.tiles == (0,) and unseen.veil != "palm"
    ]


@pytest.mark.parametrize(
    ("shares", "veil"),
    [
        ({0: 0.3}, Veil.FINGER),
        ({0: 0.9, 1: 0.4}, Veil.SMALL),
        ({23: 0.3, 24: 0.9, 0: 0.8, 1: 0.3}, Veil.LARGE),
    ],
)
def test_a_still_thing_is_sized_by_the_stretch_of_ring_that_it_mostly_hides(shares, veil):
    assert on_first_tile([({0: 0.2}, 1)] * (veil != Veil.FINGER) + [(shares, 1)] * 12) == [(veil, True)]


def test_a_later_hand_does_not_excuse_what_lay_there_before_it():
    assert on_first_tile([({0: 0.2}, 1)] + [({0: 0.9}, 0)] * 9) == [(Veil.FINGER, True)]
    assert on_first_tile([({0: 0.2}, 1)] + [({}, 0)] * 9) == []
