"""No real webcam runs here. These stand-ins keep the habits that OpenCV's back ends have in its source."""

import shutil
import sys
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.media.cameras import listing, webcam
from companion.media.cameras.choice import remember_camera, usual_camera
from companion.media.cameras.listing import list_webcams
from companion.media.cameras.webcam import Webcam
from companion.web import launch
from tests.waiting import eventually

MJPG = cv2.VideoWriter.fourcc(*"MJPG")


class Capture:
    """A USB 2 camera: 1080p comes at 30 fps as MJPG, and at 5 fps otherwise."""

    plugged = None
    latest = None
    level = 90

    def __init__(self, number, back_end):
        self.number, self.back_end = number, back_end
        self.size, self.format, self.rate = [640, 480], "raw", 30
        self.opened = number in self.plugged
        Capture.latest = self

    def isOpened(self):
        return self.opened

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_FOURCC:
            self.format = value
        elif self.back_end == cv2.CAP_DSHOW:
            self.format = "raw"  # it sets the device up again
        if setting == cv2.CAP_PROP_FPS:
            self.rate = value
        elif setting in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT):
            self.size[setting == cv2.CAP_PROP_FRAME_HEIGHT] = value
        if self.back_end == cv2.CAP_V4L2:
            self.rate = self.true_rate  # it asks next time for what it got this time

    @property
    def true_rate(self):
        return min(self.rate, 30 if self.format == MJPG or self.size[1] <= 480 else 5)

    def read(self):
        time.sleep(0.01)
        return (True, np.full((6, 8), self.level, np.uint8)) if self.number in self.plugged else (False, None)

    def release(self):
        self.opened = False


def enumerate_cameras(back_end):
    assert back_end != cv2.CAP_ANY, "it would add each back end's own number to the indices"
    return [SimpleNamespace(index=number, name=name) for number, name in Capture.plugged.items()]


@pytest.fixture
def plug(monkeypatch, tmp_path):
    """plug({number: name}) sets which cameras the system has."""
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(listing, "SYSTEM", "linux")
    monkeypatch.setattr(listing, "LINUX_CAMERAS", tmp_path / "nodes")
    monkeypatch.setitem(
        sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=enumerate_cameras)
    )
    monkeypatch.setattr(webcam, "LINUX_DEVICES", tmp_path / "nodes")

    def plug(cameras):
        Capture.plugged = cameras
        shutil.rmtree(tmp_path / "nodes", ignore_errors=True)
        for number, name in cameras.items():
            for index in (0, 1):
                (node := tmp_path / "nodes" / f"video{number + index}").mkdir(parents=True)
                (node / "name").write_text(f"{name}\n")
                (node / "index").write_text(f"{index}\n")

    return plug


@pytest.mark.parametrize("system", ["linux", "win32"])
def test_it_gets_1080p_at_30_fps(rig, plug, monkeypatch, system):
    monkeypatch.setattr(listing, "SYSTEM", system)
    plug({0: "Lid"})
    rig.feed.use(Webcam(0))
    eventually(lambda: rig.seen)
    assert (Capture.latest.size, Capture.latest.true_rate) == ([1920, 1080], 30)
    assert rig.seen[0].pixels.shape == (6, 8, 3)


def test_an_unplugged_camera_comes_back_under_another_number(rig, plug):
    plug({0: "Lid", 2: "Lamp"})
    assert list_webcams() == {0: "Lid", 2: "Lamp"}
    rig.feed.use(Webcam(2))
    eventually(lambda: rig.seen)
    plug({0: "Lid"})
    eventually(lambda: "Lamp is unplugged" in rig.feed.status.message)
    assert not Capture.latest.opened

    plug({0: "Lid", 4: "Lamp"})
    eventually(lambda: rig.feed.status.state == "live")
    assert Capture.latest.number == 4


@pytest.mark.parametrize(
    ("system", "cameras", "advice"),
    [
        ("linux", {}, "No camera was found"),
        ("linux", {0: "Lid"}, "usermod -aG video"),
        ("darwin", {}, "allow your terminal"),
        ("win32", {}, "let desktop apps use it"),
    ],
)
def test_a_camera_that_does_not_open_is_explained(rig, plug, monkeypatch, system, cameras, advice):
    monkeypatch.setattr(listing, "SYSTEM", system)
    monkeypatch.setattr(webcam.os, "access", lambda *_: False)
    plug(cameras)
    rig.feed.use(Webcam(0))
    eventually(lambda: rig.feed.status.state == "lost")
    assert advice in rig.feed.status.message


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_listing_opens_no_camera(plug, monkeypatch, system):
    monkeypatch.setattr(listing, "SYSTEM", system)
    monkeypatch.setattr(Capture, "latest", None)
    plug({0: "Lid", 2: "Lamp"})
    assert (list_webcams(), Capture.latest) == ({0: "Lid", 2: "Lamp"}, None)


def test_a_mac_keeps_its_camera_when_an_iphone_comes_near(rig, plug, monkeypatch, tmp_path):
    monkeypatch.setattr(listing, "SYSTEM", "darwin")
    plug({0: "Lid", 2: "Lämp"})
    remember_camera(tmp_path, Webcam(2))
    plug({0: "Lid", 2: "Zoë’s iPhone", 4: "Lämp"})
    rig.feed.use(usual_camera(tmp_path))
    eventually(lambda: rig.seen)
    assert Capture.latest.number == 4


def test_a_camera_that_another_program_holds_on_windows_is_not_live(rig, plug, monkeypatch):
    monkeypatch.setattr(listing, "SYSTEM", "win32")
    monkeypatch.setattr(webcam, "_BLACK_S", 0.1)
    monkeypatch.setattr(Capture, "level", 0)
    plug({0: "Lid"})
    rig.feed.use(Webcam(0))
    eventually(lambda: "Close other programs" in rig.feed.status.message)
    assert rig.seen == []
    Capture.level = 90
    eventually(lambda: rig.feed.status.state == "live")


def test_a_webcam_opens_only_once_the_last_has_closed(rig, plug, monkeypatch):
    """DirectShow's captures share one table of devices, so a late release would stop the new one."""
    log, closing = [], threading.Event()

    class SlowToClose(Capture):
        def __init__(self, number, back_end):
            super().__init__(number, back_end)
            log.append("open")

        def release(self):
            closing.wait()
            log.append("close")

    monkeypatch.setattr(listing, "SYSTEM", "win32")
    monkeypatch.setattr(cv2, "VideoCapture", SlowToClose)
    monkeypatch.setattr(webcam, "SILENCE_S", 0.05)
    plug({0: "Lid"})
    rig.feed.use(Webcam(0))
    eventually(lambda: rig.seen)
    try:
        rig.feed.use(Webcam(0))
        eventually(lambda: len(log) > 1 or "last camera has closed" in rig.feed.status.message)
    finally:
        closing.set()
    eventually(lambda: rig.feed.status.state == "live")
    assert log == ["open", "close", "open"]


def test_a_mac_lists_a_webcam_that_is_plugged_in_later(plug, monkeypatch, tmp_path):
    """AVFoundation hears of it on the main queue, which only the main thread's run loop drains."""

    def run_until(_):
        assert threading.current_thread() is threading.main_thread()
        plug({0: "Lid", 2: "Lamp"})
        raise KeyboardInterrupt

    def sleep(_):
        assert not slept, "it only sleeps"
        slept.append(True)

    loop, slept = SimpleNamespace(runUntilDate_=run_until), []
    foundation = SimpleNamespace(
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
        NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
    )
    monkeypatch.setitem(sys.modules, "Foundation", foundation)
    monkeypatch.setattr(listing, "SYSTEM", "darwin")
    monkeypatch.setattr(listing, "time", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(launch.signal, "signal", lambda *_: None)
    plug({0: "Lid"})
    launch.run([], tmp_path / "data", "0", 0, lan=False, lens_file=None, browser=False)
    assert list_webcams() == {0: "Lid", 2: "Lamp"}
