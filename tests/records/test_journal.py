import random
from contextlib import closing

import pytest

from companion.errors import InputError
from companion.records.journal import Journal, Role
from companion.records.log import Records


class Letters(Journal):
    """The state is the letters that stand: d for a decision, f for a fact and s for a setting."""

    kind = "letters"

    def after(self, state, event):
        return (*state, event)

    def role(self, event):
        return {"d": Role.DECISION, "f": Role.FACT, "s": Role.SETTING}[event[0]]

    def from_json(self, stored):
        return stored["letter"]

    def to_json(self, event):
        return {"letter": event}


@pytest.fixture
def records(tmp_path):
    with closing(Records(tmp_path)) as records, records.together():
        yield records


def test_undo_reaches_past_what_stays_and_redo_puts_it_back_in_its_place(records):
    journal = Letters(records, None, ())
    for event in ("d1", "f2", "d3", "s4"):
        journal.write(event)
    journal.undo()
    journal.undo()
    assert journal.state == ("f2", "s4")
    with pytest.raises(InputError, match="nothing to undo"):
        journal.undo()
    journal.write("s5")
    journal.redo()
    assert journal.state == ("d1", "f2", "s4", "s5")
    journal.write("f6")
    with pytest.raises(InputError, match="nothing to redo"):
        journal.redo()
    assert len(records.entries(journal.id)) == journal.length == 9


@pytest.mark.parametrize("seed", range(5))
def test_the_state_is_what_was_written_less_what_was_undone_also_after_a_restart(records, seed):
    rng, journal, written = random.Random(seed), Letters(records, None, ()), []
    struck = set()
    for step in range(150):
        act = rng.choice("dddfsuuurr")
        if act == "u" and journal.done:
            struck.add(next(e for e in reversed(written) if e[0] == "d" and e not in struck))
            journal.undo()
        elif act == "r" and journal.undone:
            struck.remove(journal.undone[-1].event)
            journal.redo()
        elif act in "dfs":
            written.append(f"{act}{step}")
            journal.write(written[-1])
        assert journal.state == tuple(event for event in written if event not in struck)
    again = Letters(records, journal.id, ())
    assert (again.state, again.done, again.undone) == (journal.state, journal.done, journal.undone)
