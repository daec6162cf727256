from types import SimpleNamespace

import numpy as np
import pytest

from companion.vision.stops import StopWatcher


@pytest.mark.parametrize(
    ("still_s", "resting_hand_x", "ghost"), [(9.0, 0, True), (0.2, 0, False), (9.0, 70, False)]
)
def test_an_arm_that_reaches_under_a_hand_must_have_moved_there(still_s, resting_hand_x, ghost):
    arm, known, everywhere = np.zeros((3, 40, 100), np.uint8)
    arm[10:25, 10:60] = known[:, resting_hand_x : resting_hand_x + 20] = everywhere[:] = 255
    watcher = StopWatcher(None, everywhere, everywhere)
    watcher.still_for[:] = still_s
    assert watcher._is_ghost(SimpleNamespace(mask=arm), known) == ghost
