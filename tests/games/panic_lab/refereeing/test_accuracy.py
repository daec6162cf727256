"""A fall in accuracy fails the build. When a change does better, raise the table to match."""

from collections import Counter

import pytest

from companion.games.panic_lab.simulated.disputed import marked, restless, scramble
from companion.games.panic_lab.simulated.truth import Mark
from companion.simulation.tabletop import cloth, plain, wood

# The rounds of each kind, and how many of them are right, unsure and wrong about a payer.
TABLE = {scramble: (range(10), 7, 3, 0), restless: (range(6), 6, 0, 0)}


@pytest.mark.parametrize("kind", TABLE, ids=lambda kind: kind.__name__)
def test_no_count_is_worse_than_the_table(pieces, kind):
    seeds, right, unsure, wrong = TABLE[kind]
    assert right + unsure + wrong == len(seeds)
    tops = [wood(), cloth(), plain(), cloth(check_mm=30)]
    marks = {seed: marked(kind(pieces, seed, tops), seed)[0] for seed in seeds}
    counts = Counter(marks.values())
    assert not counts[Mark.WRONG_WINNER], marks
    assert counts[Mark.WRONG_PAYER] <= wrong, marks
    assert counts[Mark.RIGHT] >= right, marks
