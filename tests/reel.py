"""A camera that a test turns by hand."""

import queue
import threading

from companion.media.cameras.source import Source


class Reel(Source):
    """`play(frames)` returns once the feed has taken them all. None is dropped, even on a busy machine."""

    kind, label = "file", "a test reel"
    patient = in_step = True

    def __init__(self):
        self._queue = queue.Queue()

    def play(self, frames):
        taken = threading.Event()
        self._queue.put((frames, taken))
        assert taken.wait(300), "the server took no frames"

    def frames(self, stop):
        while not stop.is_set():
            try:
                frames, taken = self._queue.get(timeout=0.05)
            except queue.Empty:
                continue
            yield from frames
            taken.set()
