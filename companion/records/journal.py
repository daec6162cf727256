"""One game's state as its events replayed, with the undo and redo that every game shares.

Nothing is ever taken out of the log. An undo is an entry of its own, which names the entry that it takes back.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar

from companion.errors import InputError
from companion.records.log import DamagedGame, Records, reading_back

UNRECORDED = 0  # the number of a game that is only shown. The records count from 1

State = TypeVar("State")
Event = TypeVar("Event")


class Role(Enum):
    """What an event has to do with Undo."""

    DECISION = auto()
    """It can be undone. Nothing that was undone before it can be redone."""
    FACT = auto()
    """It stays. Nothing that was undone before it can be redone."""
    SETTING = auto()
    """It stays, and Undo and Redo reach past it."""


@dataclass(frozen=True)
class Deed(Generic[State, Event]):
    """A decision that Undo or Redo can reach."""

    entry: int
    """Its place in the log, from 1."""
    event: Event
    before: State


class Journal(ABC, Generic[State, Event]):
    """`state` changes only after the entry is in the log, so nothing is shown that a kill could lose.

    A state is never changed in place: Undo goes back to an earlier one, and plays the later events again.
    """

    kind: ClassVar[str]
    """The game's name in the records."""

    def __init__(self, records: Records, id_: int | None, opening: State, *, hold: bool = False) -> None:
        """Without an id it is a new game, which gets one with its first event."""
        self._records, self.id, self.state = records, id_, opening
        self.length = 0
        """Grows with every entry, undos too."""
        self.played_at: float | None = None
        """When the first event was that is no setting, in seconds since 1970."""
        self.done: list[Deed[State, Event]] = []
        self.undone: list[Deed[State, Event]] = []
        """Undo takes the last of `done`, and Redo the last of these."""
        self._events: list[Event | None] = []
        """For each entry, what counts in its place now."""
        entries = records.entries(id_, hold=hold) if id_ else ()
        with reading_back(id_):
            for entry in entries:
                self._replay(entry.event, entry.at)

    @abstractmethod
    def after(self, state: State, event: Event) -> State: ...

    @abstractmethod
    def role(self, event: Event) -> Role: ...

    @abstractmethod
    def from_json(self, stored: dict[str, Any]) -> Event: ...

    @abstractmethod
    def to_json(self, event: Event) -> dict[str, Any]:
        """With any "type" but "undo" and "redo"."""

    def in_place_of(self, undone: Event, later: Sequence[Event]) -> Event | None:
        """What an undone event leaves behind, if the later ones need something there."""
        return None

    def write(self, event: Event) -> None:
        state = self.after(self.state, event)
        self._store(self.to_json(event))
        self._take(event, state, time.time())

    def undo(self) -> None:
        if not self.done:
            raise InputError("There is nothing to undo.")
        self._store({"type": "undo", "entry": self.done[-1].entry})
        self._undo()

    def redo(self) -> None:
        if not self.undone:
            raise InputError("There is nothing to redo.")
        self._store({"type": "redo"})
        self._redo()

    def _store(self, stored: dict[str, Any]) -> None:
        with self._records.together():
            if self.id is None:
                self.id = self._records.start_game(self.kind)
            if self.id != UNRECORDED:
                self._records.append(self.id, stored)

    def _replay(self, stored: dict[str, Any], at: float) -> None:
        if stored.get("type") == "undo":
            self._undo()
        elif stored.get("type") == "redo":
            self._redo()
        else:
            event = self.from_json(stored)
            try:
                self._take(event, self.after(self.state, event), at)
            except InputError:  # the rules took it when it was stored
                raise DamagedGame(self.id) from None

    def _take(self, event: Event, state: State, at: float) -> None:
        self._count(event)
        if (role := self.role(event)) is Role.DECISION:
            self.done.append(Deed(self.length, event, self.state))
        if role is not Role.SETTING:
            self.undone.clear()
            self.played_at = self.played_at or at
        self.state = state

    def _undo(self) -> None:
        self.undone.append(deed := self.done.pop())
        self._rewrite(deed, self.in_place_of(deed.event, list(self._since(deed.entry + 1))))

    def _redo(self) -> None:
        self.done.append(deed := self.undone.pop())
        self._rewrite(deed, deed.event)

    def _rewrite(self, deed: Deed[State, Event], event: Event | None) -> None:
        self._count(None)
        self._events[deed.entry - 1] = event
        state = deed.before
        for later in self._since(deed.entry):
            state = self.after(state, later)
        self.state = state

    def _count(self, event: Event | None) -> None:
        self._events.append(event)
        self.length += 1

    def _since(self, entry: int) -> Iterator[Event]:
        return (event for event in self._events[entry - 1 :] if event is not None)
