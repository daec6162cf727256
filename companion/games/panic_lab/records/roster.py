"""The players who are remembered, each with the terms on which they play."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from companion.records.log import Records
from .. import NAME
from ..rules.events import Player
from ..rules.names import name_key

_NOTE = f"{NAME}-players"


@dataclass(frozen=True)
class Remembered:
    """It is stored, so a field is never renamed or removed."""

    name: str
    handicap_ms: int = 0
    target: int | None = None
    never_pays: bool = False
    listed: bool = True
    """False once they are taken off the list. Their games would otherwise put them back."""

    @classmethod
    def of(cls, player: Player) -> "Remembered":
        return cls(player.name, player.handicap_ms, player.target, player.never_pays)


_STORED = TypeAdapter(list[Remembered])


class Roster:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._players: dict[str, Remembered] = {}
        with suppress(ValidationError):  # the stored games then give the list again
            stored = _STORED.validate_json(records.note(_NOTE) or b"[]")
            self._players = {name_key(player.name): player for player in stored}
        self.changes = 0

    @property
    def players(self) -> list[Remembered]:
        return [player for _, player in sorted(self._players.items())]

    def find(self, name: str) -> Remembered | None:
        return self._players.get(name_key(name))

    def on_their_terms(self, player: Player) -> Player:
        if known := self.find(player.name):
            return replace(
                player, handicap_ms=known.handicap_ms, target=known.target, never_pays=known.never_pays
            )
        return player

    def keep(self, player: Remembered) -> None:
        with self._records.lock:
            self._become(self._players | {name_key(player.name): player})

    def add_unknown(self, players: Iterable[Remembered]) -> None:
        """Of two with one name, the first counts."""
        with self._records.lock:
            everyone = dict(self._players)
            for player in players:
                everyone.setdefault(name_key(player.name), player)
            self._become(everyone)

    def drop(self, name: str) -> None:
        with self._records.lock:
            self._become({key: player for key, player in self._players.items() if key != name_key(name)})

    def _become(self, players: dict[str, Remembered]) -> None:
        if players != self._players:
            self._players, self.changes = players, self.changes + 1
            self._records.keep_note(_NOTE, _STORED.dump_json(self.players))
