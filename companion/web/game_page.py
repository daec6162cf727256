"""What a game gives the server, and what it gets from it."""

import threading
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from fastapi import APIRouter

from companion.choices import Choices
from companion.web.table import Table, Watcher
from printables.kit import Paper, Piece


@dataclass(frozen=True)
class Chart:
    title: str
    values: Mapping[str, Sequence[float]]
    """For each label, one value (a bar) or several (dots, and a bar to their median)."""
    unit: str = ""


@dataclass(frozen=True)
class Summary:
    """A game in the list of past games."""

    headline: str
    players: Sequence[str]
    finished: bool
    charts: Sequence[Chart] = ()
    begun: bool = True
    """False for a table that was only laid."""
    damaged: bool = False
    page: str | None = None
    """The address at which it can be looked at, if the game has one."""


@dataclass(frozen=True)
class KitMenu:
    """What the printing page offers. Each mapping goes from a value to the words for it."""

    essentials: str = ""
    """What a first game needs, if that is less than the whole kit."""
    sizes: Mapping[str, str] = field(default_factory=dict)
    dice_mm: Sequence[int] = ()
    names: int = 0
    """How many can be printed."""
    parts: Mapping[str, str] = field(default_factory=dict)
    spares: Mapping[str, str] = field(default_factory=dict)
    """Single pieces, each of which `piece()` can draw."""
    older_formats: Mapping[int, str] = field(default_factory=dict)


class GamePage(Watcher):
    """One game on the page. The server gives it:

    /NAME/                 `static`, which has its index.html
    /NAME/api/…            `router`; an `InputError` becomes a 400 with {"error": message}
    /NAME/state            a WebSocket that pushes `view()` whenever it changes
    /NAME/art/PIECE.png    `piece()`, rendered
    /NAME/kit.pdf          `write_kit()`, with the choices that `kit_menu` offers
    """

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    cover: ClassVar[Sequence[str]]
    """Three pieces for the home page."""
    static: ClassVar[Path]
    kit_menu: ClassVar[KitMenu] = KitMenu()

    def __init__(self, table: Table) -> None:
        self.table = table
        self.router = APIRouter()
        self.root_router = APIRouter()
        """Served under /api, beside the routes that all games share."""
        self.lock = threading.RLock()
        """Held by the server around `view`, `resume` and `forget`."""

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wraps a change of state, from any thread. Open pages get the new view after it."""
        try:
            with self.lock:
                yield
        finally:
            self.table.changed()

    def state(self) -> dict[str, object]:
        with self.lock:
            view = self.view()
        return {
            "game": view,
            "camera": self.table.camera(),
            "notices": [*self.table.notices(), *self.notices()],
        }

    @property
    def at_stake(self) -> int | None:
        """The unfinished game that `resume` would take off the table."""
        return None

    @property
    def running(self) -> int | None:
        """The unfinished game on the table."""
        return self.at_stake

    def notices(self) -> Sequence[str]:
        """What keeps this game from working as it should."""
        return ()

    @abstractmethod
    def view(self) -> Mapping[str, object]:
        """All that the page shows. Called at every change and about once a second, so keep it quick."""

    @abstractmethod
    def summary(self, game: int) -> Summary: ...

    @abstractmethod
    def rows(self, game: int) -> Sequence[Mapping[str, object]]:
        """A recorded game as a table, for CSV."""

    @abstractmethod
    def resume(self, game: int) -> None:
        """Puts a recorded game on the page."""

    @abstractmethod
    def forget(self, game: int) -> None:
        """A game has been deleted from the records: drop it, if it is the one on the page."""

    @abstractmethod
    def piece(self, name: str) -> Piece | None: ...

    @abstractmethod
    def write_kit(self, folder: Path, paper: Paper, choices: Choices) -> Path:
        """Returns the PDF's path."""
