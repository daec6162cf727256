"""Cuts the JPEGs out of an MJPEG stream.

Cameras frame them in many ways: with or without lengths, and with the boundary before, after or misspelt.
FFmpeg's reader takes only some of those. A JPEG marks its own start and end, so all that lies between is ignored.
"""

import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator

from companion.errors import InputError
from companion.media.cameras.source import SILENCE_S
from companion.media.frame import Frame
from companion.media.pictures import load_picture

MAX_JPEG_BYTES = 20_000_000  # a 4K frame is a tenth of this
_MAX_WAITING = 60  # two seconds, which rides out a stall of the laptop; JPEGs are small
_START, _END = b"\xff\xd8\xff", b"\xff\xd9"
_MARK, _START_OF_SCAN = 0xFF, 0xDA


def jpegs_in(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each as soon as its last byte has come."""
    waiting, searched = bytearray(), 0
    for chunk in chunks:
        waiting += chunk
        while (start := waiting.find(_START)) >= 0:
            del waiting[:start]
            if (scan := _scan_start(waiting)) is None:
                break
            since = max(scan, searched - len(_START))
            end, following = waiting.find(_END, since), waiting.find(_START, since)
            if end < 0 and following < 0:
                searched = len(waiting)
                break
            whole = end >= 0 and not 0 <= following < end
            if whole:
                yield bytes(waiting[: end + len(_END)])
            del waiting[: end if whole else following]
            searched = 0
        if start < 0 or len(waiting) > MAX_JPEG_BYTES:
            del waiting[: -len(_START)]
            searched = 0


def _scan_start(jpeg: bytearray) -> int | None:
    """Past the headers, which may hold a thumbnail with marks of its own. None until they have all come."""
    at = 2
    while at + 4 <= len(jpeg):
        if jpeg[at] != _MARK or jpeg[at + 1] == _START_OF_SCAN:
            return at
        at += 1 if jpeg[at + 1] == _MARK else 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return None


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
