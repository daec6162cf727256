"""One running companion for each data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.errors import InputError
from companion.records.places import places_for


class AlreadyRunning(InputError):
    def __init__(self, folder: Path, url: str) -> None:
        where = f" Its page is at {url}" if url else ""
        super().__init__(f"The companion is already running on the games in {folder}.{where}")
        self.url = url


@contextmanager
def sole_use(folder: Path) -> Iterator[Path | None]:
    """Gives a file for the page's address, to which a second companion then points.

    SQLite's lock is the same on every system, and ends with the process however that ends.
    """
    for place in places_for(folder, "running.lock"):
        try:
            place.parent.mkdir(parents=True, exist_ok=True)
            place.touch()
        except OSError:
            continue
        address = place.with_suffix(".txt")
        with closing(sqlite3.connect(place, timeout=0, check_same_thread=False)) as lock:
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    continue
                url = ""
                with suppress(OSError):
                    url = address.read_text("ascii", "replace")
                raise AlreadyRunning(folder, url) from None
            try:
                yield address
            finally:
                with suppress(OSError):
                    address.unlink()
            return
    yield None  # where nothing can be written, nothing can be spoilt
