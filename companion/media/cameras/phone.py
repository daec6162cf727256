"""A phone's browser as the camera. It sends compressed frames, each with the time at which it was taken."""

import heapq
import math
import struct
import threading
import time
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import cast

import av
from av.video.reformatter import VideoReformatter

from companion.errors import InputError
from companion.media.cameras.source import SILENCE_S, CameraLost, Source
from companion.media.frame import Frame, Pixels

_HEADER = struct.Struct(">d?I")  # seconds, whether it is a key frame, and the number of bytes that follow
_LATE_S = 0.8  # for which a frame that has not come is waited for: Wi-Fi stalls for most of a second
_NEXT_FRAME_S = 0.05  # a frame so soon after the last leaves no room for one between
_MAX_WAITING = 150  # frames: five seconds, after which players have settled the round themselves
_MAX_PIXELS = 4096 * 2304


class Codec(StrEnum):
    H264 = "h264"
    VP8 = "vp8"
    JPEG = "mjpeg"


@dataclass(frozen=True, order=True)
class Shot:
    """A compressed frame."""

    taken_at: float
    data: bytes = field(compare=False)
    codec: Codec = field(default=Codec.JPEG, compare=False)
    key: bool = field(default=True, compare=False)
    """It can be decoded without the frames before it."""


def shots_in(batch: bytes, codec: Codec) -> Iterator[Shot]:
    at = 0
    while at < len(batch):
        start = at + _HEADER.size
        taken_at, key, size = _HEADER.unpack_from(batch, at) if start <= len(batch) else (math.nan, False, 0)
        if not math.isfinite(taken_at) or not 0 < size <= len(batch) - start:
            raise InputError("Those are not the frames of a camera page.")
        yield Shot(taken_at, batch[start : start + size], codec, key)
        at = start + size


class Phone(Source):
    """What arrives in a rush after a stall waits here, still compressed, so that none of it is lost."""

    kind, label = "phone", "The phone"
    patient = True

    def __init__(self) -> None:
        self._waiting: list[tuple[Shot, float]] = []
        """A heap of shots, each with the moment from which none before it is waited for."""
        self._arrival = threading.Condition()
        self._passed_on, self._newest, self._broken = -math.inf, -math.inf, False

    def put(self, shots: Iterable[Shot], *, in_order: bool) -> None:
        """Unless they come `in_order`, earlier shots may still follow. One that is sent twice counts once."""
        with self._arrival:
            for shot in shots:
                if shot.taken_at > (self._newest if in_order else self._passed_on):
                    heapq.heappush(self._waiting, (shot, time.monotonic() + (0 if in_order else _LATE_S)))
                    self._newest = max(self._newest, shot.taken_at)
            while len(self._waiting) > _MAX_WAITING:
                heapq.heappop(self._waiting)
                self._broken = True
            self._arrival.notify()

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        decoder, overrun = _Decoder(), False
        while not stop.is_set() and (taken := self._next()):
            shot, broken = taken
            overrun |= broken
            if picture := decoder.decode(shot, after_a_break=broken):
                frame = Frame(decoder.as_pixels(picture), shot.taken_at)
                frame.overrun, overrun = overrun, False
                yield frame
        with self._arrival:
            self._passed_on = self._newest = -math.inf  # its clock may start again
        raise CameraLost(
            "The phone has stopped sending. Unlock it, keep the camera page in front, and allow the camera if it asks."
        )

    def _next(self) -> tuple[Shot, bool] | None:
        """The oldest shot, and whether some before it were dropped. None after a silence."""
        with self._arrival:
            while self._arrival.wait_for(lambda: self._waiting, SILENCE_S):
                shot, wait_s = self._waiting[0][0], min(due for _, due in self._waiting) - time.monotonic()
                if wait_s > 0 and _NEXT_FRAME_S < shot.taken_at - self._passed_on < math.inf:
                    self._arrival.wait(wait_s)
                    continue
                heapq.heappop(self._waiting)
                broken, self._broken, self._passed_on = self._broken, False, shot.taken_at
                return shot, broken
        return None


class _Decoder:
    def __init__(self) -> None:
        self._context: av.VideoCodecContext | None = None
        self._converter = VideoReformatter()
        self._size = (1, 1)

    def decode(self, shot: Shot, *, after_a_break: bool) -> av.VideoFrame | None:
        """None from a break or a damaged frame up to the next key frame, since a smear could pass for a hand."""
        if after_a_break or (self._context and self._context.name != shot.codec):
            self._context = None
        if self._context is None and shot.key:
            self._context = av.CodecContext.create(shot.codec.value, "r")
            self._context.options = {"max_pixels": str(_MAX_PIXELS), "flags": "low_delay", "threads": "1"}
        try:
            return next(iter(self._context.decode(av.Packet(shot.data))), None) if self._context else None
        except av.FFmpegError:
            self._context = None
            return None

    def as_pixels(self, picture: av.VideoFrame) -> Pixels:
        """A picture that was only made smaller for a poor Wi-Fi gets its size back, so the referee sees no change."""
        width, height = self._size
        if picture.width > width or not math.isclose(
            picture.width / picture.height, width / height, rel_tol=0.01
        ):
            self._size = (picture.width, picture.height)
        return cast(Pixels, self._converter.reformat(picture, *self._size, "bgr24").to_ndarray())
