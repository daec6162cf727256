"""A camera app's address: MJPEG or MPEG-TS over HTTP, or RTSP."""

import ssl
import threading
import time
import urllib.request
from collections.abc import Generator
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from typing import cast
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit

import av
from av.video.reformatter import VideoReformatter

from companion.errors import InputError
from companion.media.cameras.mjpeg import Inbox, jpegs_in
from companion.media.cameras.source import SILENCE_S, CameraLost, Source
from companion.media.frame import Frame, Pixels

SCHEMES = ("http", "https", "rtsp", "rtsps")
_OPEN_S = 6.0
_CHUNK_BYTES = 1 << 16
_MPEG_TS_START = b"\x47"
_OPTIONS = {
    "protocol_whitelist": "http,https,tcp,tls,rtp,udp",  # so that a stream cannot name a file of ours
    "format_whitelist": "rtsp,mpegts",
    "rtsp_transport": "tcp",  # over Wi-Fi, UDP loses packets and the picture smears
    "http_proxy": "",  # the phone is in the room, whatever the environment says
    "fflags": "nobuffer",  # frames that were read while probing are stale
    "analyzeduration": "500000",
    "fpsprobesize": "0",
}
_NO_LOGIN = "{} wants a login. Put NAME:PASSWORD@ before its address."
_NO_VIDEO = "{} sends no video at that address. In many apps it ends in /video."
_NO_ANSWER = "{} does not answer. Is its app running, on the same Wi-Fi?"


class Stream(Source):
    kind = "stream"

    def __init__(self, address: str) -> None:
        try:
            parts = urlsplit(address)
            usable = parts.scheme in SCHEMES and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InputError("That is not a camera's address. One looks like 192.168.1.23:8080/video.")
        self._parts, self.address = parts, parts.geturl()
        self.label = parts.netloc.rpartition("@")[2]  # without a password

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        if self._parts.scheme.startswith("http"):
            reply, start = self._request()
            if start != _MPEG_TS_START:
                yield from _timed_on_arrival(reply, stop)
                return
            reply.close()
        yield from self._timed_by_sender()

    def _request(self) -> tuple[HTTPResponse, bytes]:
        """The reply, and its first byte."""
        parts, logins = self._parts, urllib.request.HTTPPasswordMgrWithDefaultRealm()
        address = parts._replace(netloc=self.label).geturl()
        if parts.username:
            logins.add_password(None, address, unquote(parts.username), unquote(parts.password or ""))
        self_signed = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # nobody certifies a camera in a living room
        self_signed.check_hostname, self_signed.verify_mode = False, ssl.CERT_NONE
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=self_signed),
            urllib.request.HTTPBasicAuthHandler(logins),
            urllib.request.HTTPDigestAuthHandler(logins),
        )
        try:
            reply = opener.open(address, timeout=_OPEN_S)
            if reply.headers.get_content_type() != "text/html":
                return reply, reply.peek(1)[:1]
            reply.close()
            trouble = _NO_VIDEO
        except HTTPError as error:
            trouble = (
                _NO_LOGIN if error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) else _NO_VIDEO
            )
        except OSError:
            trouble = _NO_ANSWER
        except (HTTPException, ValueError):
            trouble = _NO_VIDEO
        raise CameraLost(trouble.format(self.label))

    def _timed_by_sender(self) -> Generator[Frame, None, None]:
        try:
            container = av.open(self.address, options=_OPTIONS, timeout=(_OPEN_S, SILENCE_S))
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise CameraLost(_NO_LOGIN.format(self.label)) from None
        except (av.HTTPNotFoundError, ValueError):
            raise CameraLost(_NO_VIDEO.format(self.label)) from None
        except av.FFmpegError:
            raise CameraLost(_NO_ANSWER.format(self.label)) from None
        converter, newest = VideoReformatter(), None
        with container, suppress(av.FFmpegError):
            if not container.streams.video:
                raise CameraLost(_NO_VIDEO.format(self.label))
            for picture in container.decode(video=0):
                if picture.pts is None or picture.is_corrupt:
                    continue
                if newest is not None and picture.time < newest - SILENCE_S:
                    return  # the sender's clock started again, so ours must join it again
                newest = picture.time
                pixels = converter.reformat(picture, format="bgr24").to_ndarray()
                yield Frame(cast(Pixels, pixels), picture.time)


def _timed_on_arrival(reply: HTTPResponse, stop: threading.Event) -> Generator[Frame, None, None]:
    """MJPEG has no times. A thread that does nothing else stamps each frame."""
    inbox, done = Inbox(), threading.Event()

    def receive() -> None:
        with reply, suppress(OSError, HTTPException):
            for jpeg in jpegs_in(iter(lambda: b"" if done.is_set() else reply.read1(_CHUNK_BYTES), b"")):
                inbox.put(jpeg, time.perf_counter())

    threading.Thread(target=receive, name="stream", daemon=True).start()
    try:
        yield from inbox.frames(stop)
    finally:
        done.set()
