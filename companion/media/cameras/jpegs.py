"""Frames that arrive as JPEGs, from an MJPEG stream."""

import threading
from collections import deque
from collections.abc import Generator

from companion.errors import InputError
from companion.media.cameras.source import SILENCE_S
from companion.media.frame import Frame
from companion.media.pictures import load_picture

_MAX_WAITING = 6  # a fifth of a second: more would be a delay that players notice


class Inbox:
    """Takes JPEGs on one thread and decodes them on another. When behind, it drops the oldest."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[bytes, float]] = deque(maxlen=_MAX_WAITING)
        self._arrival = threading.Condition()

    def put(self, jpeg: bytes, time: float) -> None:
        with self._arrival:
            self._waiting.append((jpeg, time))
            self._arrival.notify()

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        """Ends after `SILENCE_S` without a JPEG."""
        while not stop.is_set():
            with self._arrival:
                if not self._arrival.wait_for(lambda: self._waiting, SILENCE_S):
                    return
                jpeg, time = self._waiting.popleft()
            try:
                pixels = load_picture(jpeg)
            except InputError:  # one broken frame is as good as a dropped one
                continue
            yield Frame(pixels, time)
