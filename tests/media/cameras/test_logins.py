"""Cameras that want a login, and the password that nothing may show."""

import base64
import hashlib
import io
import re
import socketserver
import threading
import time
from contextlib import closing, contextmanager, suppress
from fractions import Fraction
from functools import cache, partial
from http.server import BaseHTTPRequestHandler
from itertools import islice
from urllib.request import parse_http_list, parse_keqv_list

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.media.cameras.address import holds_password
from companion.media.cameras.choice import camera_named, source_named, usual_camera
from companion.media.cameras.source import CameraLost
from scripts.live_rig import Remote
from tests.media.cameras.test_stream import ten_a_second
from tests.waiting import eventually

SECRET = "hü@s#h/9?"
HASHES = {"MD5": hashlib.md5, "SHA-256": hashlib.sha256}


def digest(scheme, *parts):
    return HASHES[scheme](":".join(parts).encode()).hexdigest()


@cache
def mpeg_ts():
    with av.open(file := io.BytesIO(), "w", "mpegts") as container:
        stream = container.add_stream("libx264", 25, {"tune": "zerolatency", "g": "5"}, width=64, height=48)
        for number in range(75):
            frame = av.VideoFrame.from_ndarray(np.full((48, 64, 3), 99, np.uint8), "bgr24")
            frame.pts, frame.time_base = number, Fraction(1, 25)
            container.mux(stream.encode(frame))
    return file.getvalue()


class LockedCamera(BaseHTTPRequestHandler):
    """It checks a digest as RFC 7616 says. Its server's `schemes` are those that it offers."""

    def do_GET(self):
        if not self.is_let_in(*self.headers.get("authorization", " ").split(" ", 1)):
            self.send_response(401)
            for scheme in self.server.schemes:
                digest = f'Digest realm="cam", qop="auth", nonce="n0", algorithm={scheme}'
                self.send_header("WWW-Authenticate", 'Basic realm="cam"' if scheme == "Basic" else digest)
            return self.end_headers()
        self.wfile.write(b"HTTP/1.0 200 OK\nServer: small\n\n")
        with suppress(ConnectionError):
            if self.path.startswith("/ts"):
                return self.wfile.write(mpeg_ts())
            for _, jpeg in islice(ten_a_second(), 600):
                self.wfile.write(jpeg)
                time.sleep(0.02)
        return None

    def is_let_in(self, kind, given):
        if kind != "Digest":
            return kind in self.server.schemes and base64.b64decode(given).decode() == f"cam:{SECRET}"
        fields = parse_keqv_list(parse_http_list(given))
        hashed = partial(digest, fields["algorithm"])
        login, request = hashed("cam", "cam", SECRET), hashed("GET", self.path)
        return fields["response"] == hashed(login, "n0", fields["nc"], fields["cnonce"], "auth", request)

    def log_message(self, *_):
        pass


class LockedRtspCamera(socketserver.StreamRequestHandler):
    """Behind its login it has no video."""

    def handle(self):
        (scheme,) = self.server.schemes
        while request := b"".join(iter(lambda: self.rfile.readline().lstrip(b"\r\n"), b"")).decode():
            answer = digest(
                scheme, digest(scheme, "cam", "cam", SECRET), "n0", digest(scheme, *request.split()[:2])
            )
            status = "404 Not Found" if answer in request else "401 Unauthorized"
            demand = f'WWW-Authenticate: Digest realm="cam", nonce="n0", algorithm={scheme}'
            reply = [f"RTSP/1.0 {status}", re.search(r"CSeq: \d+", request)[0], demand, "", ""]
            self.wfile.write("\r\n".join(reply).encode())


@contextmanager
def camera(*schemes, kind=LockedCamera):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), kind) as server:
        server.daemon_threads, server.schemes = True, schemes
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def first_frames(typed):
    with closing(source_named(typed).frames(threading.Event())) as frames:
        return list(islice(frames, 3))


@pytest.mark.parametrize("path", ["video?size=small", "ts"])
@pytest.mark.parametrize("schemes", ["Basic", "MD5", "SHA-256", "SHA-256 MD5", "Basic SHA-256"])
def test_each_kind_of_login_opens_each_kind_of_stream(schemes, path):
    with camera(*schemes.split()) as host:
        frames = first_frames(f"cam:{SECRET}@{host}/{path}")
    assert [frame.pixels.mean() for frame in frames] == pytest.approx([99] * 3, abs=3)
    if path == "ts":
        assert frames[1].time - frames[0].time == pytest.approx(1 / 25)


def test_rtsp_gets_past_an_md5_login():
    with camera("MD5", kind=LockedRtspCamera) as host, pytest.raises(CameraLost, match="sends no video"):
        first_frames(f"rtsp://cam:{SECRET}@{host}/live")


@pytest.mark.parametrize(
    ("kind", "start", "cause"),
    [
        (LockedCamera, "", "wants a login"),
        (LockedCamera, "cam:hush@", "does not accept that name and password"),
        (LockedRtspCamera, "rtsp://", "wants a login"),
        (LockedRtspCamera, "rtsp://cam:hush@", "set its RTSP digest to MD5"),
    ],
)
def test_a_refused_login_gets_its_cause(kind, start, cause, capfd):
    with camera("SHA-256", kind=kind) as host, pytest.raises(CameraLost, match=cause) as refusal:
        first_frames(f"{start}{host}/video")
    assert "hush" not in str(refusal.value) + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("typed", "login", "rest"),
    [
        ("cam:b@c@host/video", ("cam", "b@c"), "http://host/video"),
        ("cam:b%40c@host", ("cam", "b@c"), "http://host"),
        ("HTTP://cam:12/34@[::1]:81/video", ("cam", "12/34"), "http://[::1]:81/video"),
        ("cam:b@phone.local/video?user=a@b", ("cam", "b"), "http://phone.local/video?user=a@b"),
        ("phone.local:8554/live@2", None, "rtsp://phone.local:8554/live@2"),
    ],
)
def test_the_login_is_told_from_the_rest(typed, login, rest):
    address = source_named(typed).address
    assert (address.login, address.without_login) == (login, rest)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["", "http://", "rtsp://", "htp://", "http:/"]),
    st.text("@:/?#[]%\\ é1", max_size=5),
    st.sampled_from(["host", "host/video", "127.0.0.1:81/video", "127.0.0.1:x/video", "my host/video", ""]),
)
def test_no_way_of_typing_it_shows_the_password(scheme, signs, rest):
    try:
        source = source_named(f"{scheme}cam:hush{signs}hush@{rest}")
        shown = f"{source.label} {source.address!r} {source.address.safe_to_keep}"
    except InputError as refusal:
        shown = str(refusal)
        assert "not a camera's address" in shown
    assert "hush" not in shown


@pytest.mark.parametrize(
    "name", ["12:00@home", r"C:\Users\a@b\game.mp4", "Ana=4:30,Bo@home=3", "Bo: me@home"]
)
def test_other_text_with_an_at_sign_holds_no_password(name):
    assert not holds_password(name)


def test_a_file_with_an_odd_name_stays_a_file(tmp_path):
    (film := tmp_path / "12:00@home.mp4").write_bytes(b"no film")
    with pytest.raises(InputError, match=r"home\.mp4"):
        source_named(str(film))


@pytest.mark.parametrize(
    "call",
    ["play {}", "play --port={}", "referee {}", "read --json {}", "check 0 {}", "{}", "check --json {}"],
)
@pytest.mark.parametrize("typed", ["cam:hush@{}/video", "http://{}/video?pwd=hush"])
def test_no_command_quotes_a_password(run, call, typed):
    with camera("MD5") as host:
        status, out, err = run(*call.format(typed.format(host)).split())
    assert status == (1 if call == "check --json {}" else 2)
    assert "hush" not in out + err


def test_a_camera_is_remembered_without_its_password(serve):
    running = serve()
    remote, folder = Remote(running.url), running.table.records.folder
    with camera("SHA-256") as host:
        remote.post("/api/camera", source=f"cam:{SECRET}@{host}/video?pwd=hush&size=1").raise_for_status()
        eventually(lambda: running.table.feed.current)
        assert not re.search("hü|hush", f"{remote.get('api/camera')} {remote.state()}")
    assert usual_camera(folder).address == camera_named(f"{host}/video?pwd=&size=1").address


def test_a_login_that_an_older_release_stored_still_opens(tmp_path):
    (tmp_path / "camera.txt").write_text("http://cam:b%40c@127.0.0.1:81/video", "utf-8")
    assert usual_camera(tmp_path).address.login == ("cam", "b@c")
