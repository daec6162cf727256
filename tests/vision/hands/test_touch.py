"""Whether a hand is down, from sightings that are written out."""

import pytest

from companion.vision.hands.pursuit import Sighting
from companion.vision.hands.touch import chance_down


@pytest.mark.parametrize(("misfit", "least", "most"), [(0.2, 0, 0.05), (0.49, 0.5, 0.95)])
def test_a_drift_tells_of_a_hover_only_as_far_as_the_hand_is_seen_clearly(misfit, least, most):
    rest = [Sighting(n / 30, None, 8 * n / 30, rests=True, misfit=misfit, fitted=True) for n in range(18)]
    assert least < chance_down((), rest) < most
