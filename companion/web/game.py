"""What a game gives the server, and what it gets from it."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from fastapi import APIRouter

from companion.vision.frame import Frame
from printables.kit import Paper, Piece

if TYPE_CHECKING:
    from companion.web.table import Table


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


class GamePage(ABC):
    """One game on the page. List its class in `companion.web.games`, and the server gives it:

    /NAME/                 `static`, which has its index.html
    /NAME/api/…            `router`; an `InputError` becomes a 400 with {"error": message}
    /NAME/state            a WebSocket that pushes `view()` whenever it changes
    /NAME/art/PIECE.png    `piece()`, rendered
    /NAME/kit.pdf          `write_kit()`
    """

    name: ClassVar[str]
    """In addresses, and as the kind of its games in the records."""
    title: ClassVar[str]
    blurb: ClassVar[str]
    cover: ClassVar[Sequence[str]]
    """Three pieces for the home page."""
    static: ClassVar[Path]

    def __init__(self, table: Table) -> None:
        self.table = table
        self.router = APIRouter()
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
        """A game is being deleted from the records: drop it, if it is the one on the page."""

    @abstractmethod
    def piece(self, name: str) -> Piece | None: ...

    @abstractmethod
    def write_kit(self, folder: Path, paper: Paper) -> Path:
        """Returns the PDF's path."""

    @property
    @abstractmethod
    def playing(self) -> bool:
        """A video that stands in for the camera waits until this is true."""

    # The camera serves each game that has a page open, or else the one that had the last.

    def see(self, frame: Frame) -> None:  # noqa: B027
        """Every frame, in order, on the frame thread. Frames are dropped while it is slow."""

    def glance(self, frame: Frame) -> None:  # noqa: B027
        """The newest frame, about once a second, on another thread: for slow work."""

    def video_ended(self) -> None:  # noqa: B027
        """After the last frame of a video, on the frame thread."""
