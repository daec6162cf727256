"""A file for the games that the records would not take. The next start adds them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError

from companion.records.database import WholeGame
from companion.records.places import places_for, write_whole

_GAMES = TypeAdapter(list[WholeGame], config=ConfigDict(defer_build=True))


class Rescue:
    def __init__(self, folder: Path) -> None:
        self._places = places_for(folder, "unsaved-games.json")
        self.path: Path | None = None
        """Where all that is unsaved lies now."""
        self._version: int | None = None

    def keep(self, games: Sequence[WholeGame], version: int) -> None:
        """Makes the file hold just these. `version` changes whenever they do, and saves writing them again."""
        if not games:
            if self.path:
                self.clear()
        elif not self.path or version != self._version:
            self._write(games)
            self._version = version

    def _write(self, games: Sequence[WholeGame]) -> None:
        self.path = None
        for place in self._places:
            with suppress(OSError):
                write_whole(place, _GAMES.dump_json(list(games)))
                self.path = place
                return

    def found(self) -> list[WholeGame]:
        games: list[WholeGame] = []
        for place in self._places:
            with suppress(OSError, ValidationError):
                games += _GAMES.validate_json(place.read_bytes())
        return games

    def clear(self) -> None:
        self.path = None
        for place in self._places:
            with suppress(OSError):
                place.unlink()
