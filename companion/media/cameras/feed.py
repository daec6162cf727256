"""Keeps a source running, keeps its frames, and hands them on from another thread, at whatever pace that has."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum

from companion.errors import InputError
from companion.media.cameras.source import CameraLost, Source
from companion.media.frame import Frame
from companion.media.pulse import Pulse
from companion.media.repeats import without_repeats

MAX_WAITING_BYTES = 250_000_000  # of frames that wait for a slow laptop: 6 s of 720p, or 2.7 s of 1080p
_CATCH_UP_S = 20.0
MAX_SIDE_PX = 1920  # larger frames cost time and memory, and show nothing more that matters
RETRY_S = 1.0
_GAP_S = 1.0  # the least jump in time after a break, so that nobody takes it for the next frame
_RATE_FRAMES = 60


class CameraState(StrEnum):
    NONE = "none"
    OPENING = "opening"
    LIVE = "live"
    HELD = "held"
    LOST = "lost"
    ENDED = "ended"


@dataclass(frozen=True)
class Status:
    state: CameraState
    message: str = ""


class Feed:
    """Frames reach `see` in order, on one clock that runs on through every change of source."""

    def __init__(
        self, see: Callable[[Frame], None], ended: Callable[[], None], wanted: Callable[[], bool]
    ) -> None:
        self._see, self._ended, self._wanted = see, ended, wanted
        self.source: Source | None = None
        self.status = Status(CameraState.NONE, "No camera is chosen.")
        self.latest: Frame | None = None
        self._times: deque[float] = deque(maxlen=_RATE_FRAMES)
        self.pulse = Pulse(_RATE_FRAMES)
        self._last: tuple[float, float] | None = None  # the newest frame's time, and when it came
        self._waiting: deque[Frame | None] = deque()  # None is the end of a recording
        self._seen_to = -math.inf
        self._turn = threading.Condition()
        self._stop = threading.Event()
        self._closed = False
        self._reader: threading.Thread | None = None
        self._deliverer = threading.Thread(target=self._deliver, name="frames", daemon=True)
        self._deliverer.start()

    @property
    def frame_times(self) -> list[float]:
        with self._turn:
            return list(self._times)

    @property
    def fps(self) -> float | None:
        times = self.frame_times
        return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else None

    @property
    def current(self) -> Frame | None:
        """The latest frame, unless the camera has been lost since."""
        return None if self.status.state is CameraState.LOST else self.latest

    def use(self, source: Source | None, once_it_works: Callable[[], None] = lambda: None) -> None:
        with self._turn:
            self._stop.set()
            self._stop = threading.Event()
            self.source, self.latest = source, None
            self._turn.notify_all()
            if source is None:
                self.status = Status(CameraState.NONE, "No camera is chosen.")
                return
            self.status = Status(CameraState.OPENING, f"Opening {source.label}…")
            arguments = (source, self._stop, self._reader, once_it_works)
            self._reader = threading.Thread(target=self._read, args=arguments, name="camera", daemon=True)
            self._reader.start()

    def catch_up(self) -> None:
        """Returns when the frames that wait now have been seen."""
        with self._turn:
            last = max((frame.time for frame in self._waiting if frame), default=-math.inf)
            self._turn.wait_for(lambda: self._closed or self._seen_to >= last, _CATCH_UP_S)

    def close(self) -> None:
        self._closed = True
        self.use(None)
        self._deliverer.join()
        if self._reader:
            self._reader.join(2 * RETRY_S)

    def _read(
        self,
        source: Source,
        stop: threading.Event,
        previous: threading.Thread | None,
        works: Callable[[], None],
    ) -> None:
        if previous:
            previous.join(RETRY_S)  # most webcams serve one reader at a time
        while not stop.is_set():
            try:
                self._read_once(source, stop, works)
                message = ""
            except (CameraLost, InputError) as error:
                message = str(error)
            except Exception as error:  # drivers fail in ways of their own, and the page must say so
                message = f"{source.label} has failed: {error}"
            with self._turn:
                if stop.is_set():
                    return
                if source.recorded:
                    self.status = Status(CameraState.ENDED, message or "The video has ended.")
                    self._waiting.append(None)
                    self._turn.notify_all()
                    return
                self.status = Status(
                    CameraState.LOST, message or f"{source.label} has stopped. Waiting for it."
                )
            stop.wait(RETRY_S)

    def _read_once(self, source: Source, stop: threading.Event, works: Callable[[], None]) -> None:
        offset = None
        with closing(source.frames(stop)) as frames:
            for frame in without_repeats(frames):
                if stop.is_set():
                    return
                if offset is None:
                    works()
                    offset = self._join_clock(frame.time)
                self._take(_as_taken(frame, offset), source, stop)

    def _join_clock(self, first_time: float) -> float:
        with self._turn:
            self._times.clear()
            self.pulse = Pulse(_RATE_FRAMES)
            if self._last is None:
                return -first_time
            last_time, came_at = self._last
            return last_time + max(_GAP_S, time.monotonic() - came_at) - first_time

    def _take(self, frame: Frame, source: Source, stop: threading.Event) -> None:
        while source.recorded and not self._wanted():
            with self._turn:
                if stop.is_set():
                    return
                self.latest, self.status = (
                    frame,
                    Status(CameraState.HELD, "The video plays once the game starts."),
                )
            stop.wait(0.1)
        with self._turn:
            room = 1 if source.in_step else MAX_WAITING_BYTES // sum(plane.nbytes for plane in frame.planes)
            if source.patient:
                self._turn.wait_for(lambda: stop.is_set() or len(self._waiting) < room)
            if stop.is_set() or (self._times and frame.time <= self._times[-1]):
                return
            if len(self._waiting) >= room:  # one hole that is known is better than half of the evidence
                self._waiting, frame.overrun = deque(each for each in self._waiting if each is None), True
            self._waiting.append(frame)
            self._times.append(frame.time)
            self.pulse.note(frame)
            self._last = (frame.time, time.monotonic())
            self.latest, self.status = frame, Status(CameraState.LIVE)
            self._turn.notify_all()

    def _deliver(self) -> None:
        while True:
            with self._turn:
                self._turn.wait_for(lambda: self._closed or self._waiting)
                if self._closed:
                    return
                frame = self._waiting.popleft()
                self._turn.notify_all()
            if frame is None:
                self._ended()
            else:
                self._see(frame)
                with self._turn:
                    self._seen_to = frame.time
                    self._turn.notify_all()


def _as_taken(frame: Frame, offset: float) -> Frame:
    """Only its planes are kept, which take half the memory."""
    planes, scale = frame.planes, MAX_SIDE_PX / max(frame.size)
    if scale < 1:
        planes = planes.resized(*(max(2, 2 * round(scale * side / 2)) for side in frame.size))
    frozen_since = None if frame.frozen_since is None else frame.frozen_since + offset
    taken = Frame(planes, frame.time + offset, frozen_since)
    taken.overrun = frame.overrun
    return taken
