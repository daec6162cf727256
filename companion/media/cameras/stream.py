"""A camera app's address: MJPEG or MPEG-TS over HTTP, or RTSP."""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import chain, takewhile
from typing import cast

import av
from av.video.reformatter import VideoReformatter

from companion.media.cameras.address import Address
from companion.media.cameras.mjpeg import Inbox, jpegs_in
from companion.media.cameras.source import SILENCE_S, CameraLost, Source
from companion.media.frame import Frame, Pixels

_OPEN_S = 6.0
_MPEG_TS_START = b"\x47"
_LIVE = {
    "fflags": "nobuffer",  # frames that were read while probing are stale
    "analyzeduration": "500000",
    "fpsprobesize": "0",
}
_RTSP = {
    "protocol_whitelist": "tcp,tls,rtp,udp",  # so that a stream cannot name a file of ours
    "format_whitelist": "rtsp",
    "rtsp_transport": "tcp",  # over Wi-Fi, UDP loses packets and the picture smears
}
_NO_LOGIN = "{} wants a login. Put NAME:PASSWORD@ before its address. A password is never stored."
_WRONG_LOGIN = "{} does not accept that name and password."
_ONLY_MD5 = (
    " If they are right, set its RTSP digest to MD5, or use its HTTP address."  # FFmpeg knows no other
)
_NO_VIDEO = "{} sends no video at that address. In many apps it ends in /video."
_NO_ANSWER = "{} does not answer. Is its app running, on the same Wi-Fi?"


class Stream(Source):
    kind = "stream"

    def __init__(self, typed: str) -> None:
        self.address = Address.parse(typed)
        self.label = self.address.host

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        if self.address.scheme.startswith("rtsp"):
            yield from self._timed_by_sender(self._open_rtsp(), stop)
            return
        chunks = self._download()
        first = next(chunks, b"")
        if not first.startswith(_MPEG_TS_START):
            yield from _timed_on_arrival(first, chunks, stop)
            return
        try:
            container = av.open(_Pipe(chain([first], chunks)), "r", "mpegts", _LIVE)
            yield from self._timed_by_sender(container, stop)
        except av.FFmpegError:
            raise self._lost(_NO_VIDEO) from None
        finally:
            chunks.close()

    def check(self, stop: threading.Event) -> None:
        """Raises `CameraLost` unless it sends video. One frame is not enough: that may be the app's snapshot."""
        with closing(self.frames(stop)) as frames:
            if not (next(frames, None) and next(frames, None)):
                raise self._lost(_NO_VIDEO)

    def _download(self) -> Generator[bytes, None, None]:
        """The reply's bytes as they come."""
        import requests  # slow to import, and few tables need it

        from companion.media.cameras.fetching import arriving, get

        try:
            reply = get(self.address, _OPEN_S)
        except (requests.ConnectionError, requests.Timeout):
            raise self._lost(_NO_ANSWER) from None
        except (
            requests.RequestException,
            ValueError,
            KeyError,
        ):  # the last two: a garbled demand for a login
            raise self._lost(_NO_VIDEO) from None
        with reply:
            if reply.status_code in (requests.codes.unauthorized, requests.codes.forbidden):
                raise self._lost(_WRONG_LOGIN if self.address.login else _NO_LOGIN)
            if not reply.ok or reply.headers.get("content-type", "").lower().startswith("text/html"):
                raise self._lost(_NO_VIDEO)
            yield from arriving(reply)

    def _open_rtsp(self) -> av.container.InputContainer:
        try:
            return av.open(self.address.with_login, options=_LIVE | _RTSP, timeout=(_OPEN_S, SILENCE_S))
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise self._lost(_WRONG_LOGIN + _ONLY_MD5 if self.address.login else _NO_LOGIN) from None
        except (av.HTTPNotFoundError, ValueError):
            raise self._lost(_NO_VIDEO) from None
        except av.FFmpegError:  # its text has the password
            raise self._lost(_NO_ANSWER) from None

    def _timed_by_sender(
        self, container: av.container.InputContainer, stop: threading.Event
    ) -> Iterator[Frame]:
        converter, newest = VideoReformatter(), None
        with container, suppress(av.FFmpegError):
            if not container.streams.video:
                raise self._lost(_NO_VIDEO)
            packets = takewhile(lambda _: not stop.is_set(), container.demux(video=0))
            for picture in cast(
                Iterator[av.VideoFrame], chain.from_iterable(each.decode() for each in packets)
            ):
                if picture.pts is None or picture.is_corrupt:
                    continue
                if newest is not None and picture.time < newest - SILENCE_S:
                    return  # the sender's clock started again, so ours must join it again
                newest = picture.time
                pixels = converter.reformat(picture, format="bgr24").to_ndarray()
                yield Frame(cast(Pixels, pixels), picture.time)

    def _lost(self, why: str) -> CameraLost:
        return CameraLost(why.format(self.label))


class _Pipe:
    """Chunks as a file for FFmpeg. Unlike a buffered one, it hands over what has come and waits for no more."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = chunks, b""

    def read(self, size: int) -> bytes:
        chunk = self._rest or next(self._chunks, b"")
        self._rest = chunk[size:]
        return chunk[:size]


def _timed_on_arrival(
    first: bytes, chunks: Generator[bytes, None, None], stop: threading.Event
) -> Iterator[Frame]:
    """MJPEG has no times. A thread that does nothing else stamps each frame."""
    inbox, done = Inbox(), threading.Event()

    def receive() -> None:
        with closing(chunks):
            for jpeg in jpegs_in(takewhile(lambda _: not done.is_set(), chain([first], chunks))):
                inbox.put(jpeg, time.perf_counter())

    threading.Thread(target=receive, name="stream", daemon=True).start()
    try:
        yield from inbox.frames(stop)
    finally:
        done.set()
