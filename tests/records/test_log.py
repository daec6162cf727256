import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from companion.errors import InputError
from companion.records.database import DATABASE_NAME
from companion.records.log import Records


@pytest.fixture
def records(tmp_path):
    with closing(Records(tmp_path / "Zoë's games")) as records:
        yield records


def test_a_users_text_comes_back_as_it_was(records):
    game, names = records.start_game("any"), ["'); DROP TABLE events; --", "Дима"]
    for name in names:
        records.append(game, {"name": name})
    with closing(Records(records.folder)) as again:
        assert [entry.event["name"] for entry in again.entries(game)] == names


def test_the_database_refuses_to_change_an_event(records):
    records.append(records.start_game("any"), {})
    with (
        closing(sqlite3.connect(records.folder / DATABASE_NAME)) as db,
        pytest.raises(sqlite3.IntegrityError),
    ):
        db.execute("UPDATE events SET event = '[]'")


def test_a_process_that_dies_keeps_what_it_appended(tmp_path):
    program = (
        "import os, sys, pathlib; from companion.records.log import Records;"
        "r = Records(pathlib.Path(sys.argv[1])); r.append(r.start_game('any'), {'won': 'Ana'}); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", program, tmp_path]).returncode == 9
    with closing(Records(tmp_path)) as records:
        assert [entry.event for entry in records.entries(1)] == [{"won": "Ana"}]


def test_a_deleted_game_leaves_no_trace_and_its_number_is_not_used_again(records):
    game = records.start_game("any")
    records.append(game, {"name": "Rumpelstiltskin"})
    records.delete(game)
    assert b"Rumpelstiltskin" not in (records.folder / DATABASE_NAME).read_bytes()
    assert records.start_game("any") == game + 1
    with pytest.raises(InputError, match="no game 1"):
        records.append(game, {})


def test_on_a_full_disk_events_wait_and_are_saved_later_in_order(records):
    first = records.start_game("any")
    records._file._db.execute("PRAGMA max_page_count = 1")  # SQLite now answers as it does on a full disk
    records.append(first, {"long": "x" * 20_000})
    second = records.start_game("other")
    records.append(second, {"n": 1})
    records.append(first, {"n": 2})
    assert records.unsaved
    waiting = records.games(), records.entries(first), records.entries(second)
    assert [len(part) for part in waiting] == [2, 2, 1]

    records._file._db.execute("PRAGMA max_page_count = 100000")
    records.save()
    with closing(Records(records.folder)) as again:
        assert (again.games(), again.entries(first), again.entries(second)) == waiting


def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path):
    path = tmp_path / DATABASE_NAME
    path.write_text("a shopping list " * 100)
    with pytest.raises(InputError, match="not a database"):
        Records(tmp_path)
    assert path.read_text() == "a shopping list " * 100

    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer version"):
        Records(tmp_path)
