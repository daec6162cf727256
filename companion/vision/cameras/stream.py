"""A camera app's address: MJPEG over HTTP, or RTSP."""

import threading
import time
from collections.abc import Generator
from typing import cast
from urllib.parse import urlsplit

import av
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from companion.errors import InputError
from companion.vision.cameras.jpegs import SILENCE_S, Inbox
from companion.vision.cameras.source import CameraLost, Source
from companion.vision.frame import Frame, Pixels

SCHEMES = ("http", "https", "rtsp", "rtsps")
_OPEN_S = 6.0
_OPTIONS = {
    "protocol_whitelist": "http,https,tcp,tls,rtp,udp",  # so that a stream cannot name a file of ours
    "format_whitelist": "mpjpeg,mjpeg,jpeg_pipe,rtsp,mpegts",
    "rtsp_transport": "tcp",  # over Wi-Fi, UDP loses packets and the picture smears
    "http_proxy": "",  # the phone is in the room, whatever the environment says
    "fflags": "nobuffer",  # frames that were read while probing are stale
    "analyzeduration": "500000",
    "fpsprobesize": "0",
}


class Stream(Source):
    kind = "stream"

    def __init__(self, address: str) -> None:
        try:
            parts = urlsplit(address)
            usable = parts.scheme in SCHEMES and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InputError("That is not a camera's address. It starts with http:// or rtsp://.")
        self._address = parts.geturl()
        self.label = parts.netloc.rpartition("@")[2]  # without a password

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        try:
            container = av.open(self._address, options=_OPTIONS, timeout=(_OPEN_S, SILENCE_S))
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise CameraLost(f"{self.label} wants a login. Put NAME:PASSWORD@ before its address.") from None
        except (av.InvalidDataError, av.HTTPNotFoundError, ValueError):
            raise self._no_video() from None
        except av.FFmpegError:
            raise CameraLost(
                f"{self.label} does not answer. Is its app running, on the same Wi-Fi?"
            ) from None
        if not container.streams.video:
            container.close()
            raise self._no_video()
        if container.format.name in ("rtsp", "mpegts"):
            yield from _timed_by_sender(container)
        else:
            yield from _timed_on_arrival(container, stop)

    def _no_video(self) -> CameraLost:
        return CameraLost(f"{self.label} sends no video at that address. In many apps it ends in /video.")


def _timed_by_sender(container: InputContainer) -> Generator[Frame, None, None]:
    converter, newest = VideoReformatter(), None
    with container:
        try:
            for picture in container.decode(video=0):
                if picture.pts is None or picture.is_corrupt:
                    continue
                if newest is not None and picture.time < newest - SILENCE_S:
                    return  # the sender's clock started again, so ours must join it again
                newest = picture.time
                pixels = converter.reformat(picture, format="bgr24").to_ndarray()
                yield Frame(cast(Pixels, pixels), picture.time)
        except av.FFmpegError:
            return


def _timed_on_arrival(container: InputContainer, stop: threading.Event) -> Generator[Frame, None, None]:
    """MJPEG has no times: FFmpeg makes up 25 a second. A thread that does nothing else stamps each frame."""
    inbox, done = Inbox(), threading.Event()

    def receive() -> None:
        with container:
            try:
                for packet in container.demux(video=0):
                    if done.is_set() or not packet.size:
                        return
                    inbox.put(bytes(packet), time.perf_counter())
            except av.FFmpegError:
                return

    threading.Thread(target=receive, name="stream", daemon=True).start()
    try:
        yield from inbox.frames(stop)
    finally:
        done.set()
