"""The one table that a server looks after: its records, its camera, and who watches it."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from calibration.errors import CalibrationError
from calibration.lens import Lens
from companion.media.cameras.feed import Feed
from companion.media.frame import Frame
from companion.media.lenses import lens_for
from companion.records.clips import Clips
from companion.records.log import Records
from companion.records.recorder import Recorder

GLANCE_EVERY_S = 1.0
_FAULT_SHOWN_S = 20.0
_log = logging.getLogger(__name__)


class Watcher(ABC):
    """A game as the camera sees it. It serves each game that has a page open, or else the one that had the last."""

    @property
    @abstractmethod
    def playing(self) -> bool:
        """A video that stands in for the camera waits until this is true."""

    def see(self, frame: Frame) -> None:  # noqa: B027
        """Every frame, in order, on the frame thread. Frames wait while it is slow."""

    def glance(self, frame: Frame) -> None:  # noqa: B027
        """The newest frame, about once a second, on another thread: for slow work."""

    def video_ended(self) -> None:  # noqa: B027
        """After the last frame of a video, on the frame thread."""


class Table:
    def __init__(self, folder: Path, lens_file: Path | None = None) -> None:
        self.records = Records(folder)
        self.records.take_over()
        self.clips = Clips(folder)
        self.recorder = Recorder(self.clips)
        self._lens_file = lens_file
        self._lenses: dict[tuple[int, int], Lens | None] = {}
        self._lens_trouble: dict[tuple[int, int], str] = {}
        self.feed = Feed(self._see, self._video_ended, lambda: any(game.playing for game in self._watching))
        self._pages: Counter[Watcher] = Counter()
        self._watching: tuple[Watcher, ...] = ()
        self._listeners: list[Callable[[], None]] = []
        self._faults: dict[str, float] = {}
        self.frames_seen = 0
        self._closed = threading.Event()
        self._workers: list[threading.Thread] = []
        self.in_background("glance", self._glance)

    def in_background(self, name: str, work: Callable[[threading.Event], None]) -> threading.Thread:
        """`work` gets an event that is set when the table closes, and must return soon after."""
        worker = threading.Thread(target=work, args=(self._closed,), name=name, daemon=True)
        worker.start()
        self._workers = [*(each for each in self._workers if each.is_alive()), worker]
        return worker

    def lens(self, size: tuple[int, int]) -> Lens | None:
        """The lens for frames of this size. One that does not fit is left out, with a notice."""
        if size not in self._lenses:
            try:
                self._lenses[size] = lens_for(self._lens_file, size)
            except CalibrationError as error:
                self._lenses[size], self._lens_trouble[size] = None, str(error)
        return self._lenses[size]

    def changed(self) -> None:
        """Has the open pages brought up to date. Safe from any thread."""
        for listener in list(self._listeners):
            listener()

    @contextmanager
    def page_open(self, game: Watcher, on_change: Callable[[], None]) -> Iterator[None]:
        self._listeners.append(on_change)
        self._pages[game] += 1
        self._watching = tuple(+self._pages)
        try:
            yield
        finally:
            self._listeners.remove(on_change)
            self._pages[game] -= 1
            self._watching = tuple(+self._pages) or (game,)

    def camera(self) -> dict[str, object]:
        source, status, frame, fps = self.feed.source, self.feed.status, self.feed.latest, self.feed.fps
        return {
            "kind": source and source.kind,
            "label": source and source.label,
            "state": status.state,
            "message": status.message,
            "size": frame and frame.size,
            "fps": fps and round(fps),
        }

    def close(self) -> None:
        self._closed.set()
        self.feed.close()
        for worker in self._workers:
            worker.join()
        self.recorder.close()
        self.records.close()
        if self.records.unsaved:
            kept = self.records.rescue.path
            fate = f"are kept in {kept}, and are added at the next start" if kept else "are lost"
            _log.warning(f"{self.records.trouble}. The last changes {fate}.")

    def notices(self) -> list[str]:
        notices, records = [], self.records
        if trouble := records.trouble:
            if not records.unsaved:
                fate = "Games are kept in another place until that is mended"
            elif records.rescue.path:
                fate = f"The game goes on, and is kept in {records.rescue.path} until it can be saved"
            else:
                fate = "The game goes on, but is lost if the companion stops before that is mended"
            notices.append(f"{trouble}. {fate}.")
        elif self.clips.trouble:
            notices.append(f"{self.clips.trouble}, so only the last few rounds can be replayed.")
        if not trouble and records.replaced_at and time.monotonic() - records.replaced_at < _FAULT_SHOWN_S:
            notices.append(
                "Another program replaced the records file. Tonight's games were saved to it again."
            )
        if (frame := self.feed.latest) and frame.size in self._lens_trouble:
            notices.append(self._lens_trouble[frame.size])
        if any(time.monotonic() - at < _FAULT_SHOWN_S for at in list(self._faults.values())):
            notices.append("Something went wrong while watching the table. Check the last round yourselves.")
        return notices

    def _see(self, frame: Frame) -> None:
        for game in self._watching:
            with self._surviving():
                game.see(frame)
        self.frames_seen += 1

    def _video_ended(self) -> None:
        for game in self._watching:
            with self._surviving():
                game.video_ended()
        self.changed()

    def _glance(self, closed: threading.Event) -> None:
        while not closed.wait(GLANCE_EVERY_S):
            self.records.save()
            if frame := self.feed.current:
                for game in self._watching:
                    with self._surviving():
                        game.glance(frame)

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A fault on one frame must not end the evening. Each kind is logged once."""
        try:
            yield
        except Exception as error:
            kind = type(error).__name__
            if kind not in self._faults:
                _log.exception("A frame could not be handled.")
            self._faults[kind] = time.monotonic()
