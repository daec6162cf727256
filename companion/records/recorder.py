"""Keeps the last minute of the camera as H.264 in memory, so that saving a clip is only a copy."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from fractions import Fraction
from io import BytesIO

import av
from av.video.reformatter import ColorRange, Colorspace

from companion.media.frame import Frame
from companion.records.clips import Clips, clip_metadata

CLIP_PX = 1280  # the referee can still read a ring, at under half the cost of 1080p
MAX_BYTES = 40_000_000
_MAX_WAITING_FRAMES = 6
_KEPT_BEFORE_S = 10.0  # this much film is kept while no round is open
_TICK = Fraction(1, 90_000)
# One thread and no look-ahead, so that each frame comes out at once. A key frame every half second keeps
# stepping backwards quick, and the cap on the rate keeps a dim, noisy picture from filling the memory.
_X264 = {
    "preset": "ultrafast",
    "tune": "zerolatency",
    "crf": "23",
    "g": "15",
    "maxrate": "8M",
    "bufsize": "8M",
    "threads": "1",
}
_log = logging.getLogger(__name__)


@dataclass
class _Run:
    """A key frame and the frames that depend on it."""

    times: list[float] = field(default_factory=list)
    data: bytearray = field(default_factory=bytearray)


class Recorder:
    """Works on a thread of its own, in the order of the calls."""

    def __init__(self, clips: Clips, name: str = "recorder") -> None:
        self._clips = clips
        self._worker = ThreadPoolExecutor(1, name)
        self._room = threading.Semaphore(_MAX_WAITING_FRAMES)
        self._encoder: av.VideoCodecContext | None = None
        self._runs: list[_Run] = []
        self._held_from: float | None = None

    def add(self, frame: Frame) -> None:
        """It waits when it is behind, since a clip must show all that the referee saw."""
        self._room.acquire()
        self._later(lambda: self._encode(frame)).add_done_callback(lambda _: self._room.release())

    def hold(self, since: float | None) -> None:
        """Keeps all from that time on. If that outgrows the memory, its middle goes."""
        self._later(lambda: setattr(self, "_held_from", since))

    def save(self, game: int, number: int, since: float) -> Future[None]:
        """Saves from that time up to the last frame added."""

        def store() -> None:
            if runs := [run for run in self._runs if run.times[-1] >= since]:
                self._clips.keep(game, number, _mp4(runs))

        return self._later(store)

    def settle(self) -> None:
        """Returns when all that was asked for is done."""
        self._later(lambda: None).result()

    def close(self) -> None:
        self._worker.shutdown()

    def _later(self, work: Callable[[], None]) -> Future[None]:
        def logged() -> None:
            try:
                work()
            except Exception:
                _log.exception("A replay could not be recorded.")

        return self._worker.submit(logged)

    def _encode(self, frame: Frame) -> None:
        time, scale = frame.time, min(1, CLIP_PX / max(frame.size))
        width, height = (max(2, 2 * round(scale * side / 2)) for side in frame.size)
        if self._encoder is None or (self._encoder.width, self._encoder.height) != (width, height):
            self._encoder, self._runs = _encoder(width, height), []
        picture = av.VideoFrame.from_ndarray(frame.planes.resized(width, height).stacked(), "yuv420p")
        picture.pts, picture.time_base = round(time / _TICK), _TICK
        for packet in self._encoder.encode(picture):
            if packet.is_keyframe:
                self._forget(time)
                self._runs.append(_Run())
            self._runs[-1].times.append(time)
            self._runs[-1].data += bytes(packet)

    def _forget(self, now: float) -> None:
        since = now - _KEPT_BEFORE_S if self._held_from is None else self._held_from
        self._runs = [run for run in self._runs if run.times[-1] >= since]
        while sum(len(run.data) for run in self._runs) > MAX_BYTES:
            del self._runs[len(self._runs) // 2]


def _encoder(width: int, height: int) -> av.VideoCodecContext:
    encoder = av.CodecContext.create("libx264", "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.width, encoder.height, encoder.pix_fmt = width, height, "yuv420p"
    encoder.time_base, encoder.framerate, encoder.options = _TICK, Fraction(30), dict(_X264)
    encoder.colorspace, encoder.color_range = Colorspace.ITU601, ColorRange.MPEG  # as OpenCV converts
    return encoder


def _mp4(runs: list[_Run]) -> bytes:
    times = [time for run in runs for time in run.times]
    ticks = [round((time - times[0]) / _TICK) for time in (*times, times[-1] + 1 / 30)]
    # With the index in front, a browser can start at once. A frame takes under 32 bytes of it.
    file, index_in_front = BytesIO(), {"moov_size": str(4096 + 32 * len(times))}
    with (
        av.open(BytesIO(b"".join(run.data for run in runs)), "r", "h264", {"probesize": "32"}) as raw,
        av.open(file, "w", "mp4", container_options=index_in_front) as mp4,
    ):
        mp4.metadata.update(clip_metadata(times[0]))
        stream = mp4.add_stream_from_template(raw.streams.video[0])
        stream.time_base = _TICK
        for packet, tick, following in zip(raw.demux(video=0), ticks, ticks[1:], strict=False):
            packet.stream, packet.time_base = stream, _TICK
            packet.pts, packet.dts, packet.duration = tick, tick, following - tick
            mp4.mux(packet)
    return file.getvalue()
