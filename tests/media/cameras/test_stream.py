import itertools
import re
import socketserver
import struct
import threading
import time
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest

from companion.media.cameras import mjpeg
from companion.media.cameras.stream import Stream
from scripts.live_rig import CameraApp
from tests.waiting import eventually

RTP_TICKS = 90_000
STEPS_S = (0.03, 0.05)


def ten_a_second():
    jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), 99, np.uint8))[1].tobytes()
    return ((n / 10, jpeg[:200] if n == 5 else jpeg) for n in itertools.count())


def test_mjpeg_is_stamped_on_arrival_and_resumes_when_the_app_is_back(rig, monkeypatch):
    monkeypatch.setattr(mjpeg, "SILENCE_S", 1.0)
    with CameraApp(ten_a_second) as app:
        rig.feed.use(Stream(app.url))
        eventually(lambda: len(rig.seen) > 12)
    assert rig.seen[12].time > 12 / 25 * 1.5  # not the 25 a second that FFmpeg makes up
    assert rig.seen[0].pixels.shape == (48, 64, 3)
    eventually(lambda: "does not answer" in rig.feed.status.message)
    with CameraApp(ten_a_second, app.port):
        eventually(lambda: rig.feed.status.state == "live")


def test_a_wrong_path_is_explained(rig):
    with CameraApp(ten_a_second) as app:
        rig.feed.use(Stream(app.url.removesuffix("video")))
        eventually(lambda: rig.feed.status.state == "lost")
    assert "ends in /video" in rig.feed.status.message


class RtspCamera(socketserver.StreamRequestHandler):
    """The least of RTSP over TCP, with H.264 at an uneven rate."""

    def handle(self):
        while request := b"".join(iter(lambda: self.rfile.readline().lstrip(b"\r\n"), b"")).decode():
            sdp = "v=0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\n" * request.startswith("DESCRIBE")
            reply = [
                "RTSP/1.0 200 OK",
                re.search(r"CSeq: \d+", request)[0],
                "Session: 1",
                "Transport: RTP/AVP/TCP;unicast;interleaved=0-1",
                f"Content-Length: {len(sdp)}",
            ]
            self.wfile.write("\r\n".join([*reply, "", sdp]).encode())
            if request.startswith("PLAY"):
                return self.film()
        return None

    def film(self):
        encoder = av.CodecContext.create("libx264", "w")
        encoder.width, encoder.height, encoder.pix_fmt, encoder.time_base = 64, 48, "yuv420p", Fraction(1, 30)
        encoder.options = {"tune": "zerolatency", "g": "5", "threads": "1"}
        sequence, ticks = itertools.count(), 0
        for number, step_s in zip(range(1500), itertools.cycle(STEPS_S)):
            picture = av.VideoFrame.from_ndarray(np.full((48, 64, 3), 99, np.uint8), "bgr24")
            picture.pts, ticks = number, ticks + round(step_s * RTP_TICKS)
            units = re.split(b"\0?\0\0\1", bytes(encoder.encode(picture)[0]))[1:]
            for place, unit in enumerate(units, 1):
                rtp = (
                    struct.pack(">BBHII", 0x80, 96 + 128 * (place == len(units)), next(sequence), ticks, 1)
                    + unit
                )
                try:
                    self.wfile.write(struct.pack(">cBH", b"$", 0, len(rtp)) + rtp)
                except ConnectionError:
                    return
            time.sleep(0.04)


def test_rtsp_keeps_the_senders_times(rig):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), RtspCamera) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        rig.feed.use(Stream(f"rtsp://127.0.0.1:{server.server_address[1]}/live"))
        eventually(lambda: len(rig.seen) > 20)
        server.shutdown()
    steps = set(np.diff([frame.time for frame in rig.seen[:20]]).round(4))
    assert steps >= set(STEPS_S)
    assert rig.seen[0].pixels.mean() == pytest.approx(99, abs=3)
