import time

import numpy as np
import pytest

from companion.errors import InputError
from companion.media.cameras import feed
from companion.media.cameras.choice import camera_named, remember_camera, source_named, usual_camera
from companion.media.cameras.recording import Recording
from companion.media.frame import Frame, Planes
from tests.waiting import eventually


def frames(count, every_s=0.001, size=(4, 4)):
    grey = np.full((size[1] // 2, size[0] // 2), 128, np.uint8)
    return lambda: (
        Frame(Planes(np.full(size[::-1], n, np.uint8), grey, grey), 70 + n * every_s) for n in range(count)
    )


def numbers(seen):
    return [int(frame.planes.luma[0, 0]) for frame in seen]


class Camera(Recording):
    """It cannot wait, and falls silent after its frames."""

    recorded = patient = False

    def frames(self, stop):
        yield from super().frames(stop)
        stop.wait()


@pytest.mark.parametrize(("kind", "count"), [(Camera, 20), (Recording, 100)])
def test_a_slow_consumer_gets_every_frame_later(rig, monkeypatch, kind, count):
    monkeypatch.setattr(feed, "MAX_WAITING_BYTES", 20 * 24)
    rig.free.clear()
    rig.feed.use(kind("a video", frames(count)))
    eventually(lambda: len(rig.feed.frame_times) >= 20)
    rig.free.set()
    eventually(lambda: len(rig.seen) == count)
    assert [round(frame.time * 1000) for frame in rig.seen] == list(range(count))
    assert not any(frame.overrun for frame in rig.seen)


def test_a_camera_that_outruns_the_memory_leaves_one_hole_that_is_marked(rig, monkeypatch):
    monkeypatch.setattr(feed, "MAX_WAITING_BYTES", 20 * 24)
    rig.free.clear()
    rig.feed.use(Camera("a camera", frames(35)))
    eventually(lambda: len(rig.feed.frame_times) == 35)
    rig.free.set()
    rig.feed.catch_up()
    steps = np.diff([-1] + [round(frame.time * 1000) for frame in rig.seen])
    assert [frame.overrun for frame in rig.seen] == list(steps > 1)
    assert sum(steps > 1) == 1


def test_a_video_waits_for_the_game_and_then_keeps_its_own_pace(rig):
    rig.wanted = False
    rig.feed.use(Recording("a video", frames(6, every_s=0.1)))
    eventually(lambda: rig.feed.status.state == "held")
    time.sleep(0.3)
    assert numbers([rig.feed.latest]) == [0]
    assert rig.seen == []

    started, rig.wanted = time.monotonic(), True
    assert rig.ended.wait(60)
    assert time.monotonic() - started >= 0.5
    assert [frame.time for frame in rig.seen] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4, 0.5])


def test_time_runs_on_through_a_change_of_camera_and_4k_is_shrunk(rig):
    for size in ((4, 4), (3840, 2160)):
        rig.ended.clear()
        rig.feed.use(Recording("a video", frames(3, size=size), in_step=True))
        assert rig.ended.wait(60)
    assert numbers(rig.seen) == [0, 1, 2, 0, 1, 2]
    assert rig.seen[3].time - rig.seen[2].time >= 0.999
    assert rig.seen[3].pixels.shape == (1080, 1920, 3)


@pytest.mark.parametrize("typed", ["", "game.mp4", "file:///game.mp4", "http://", "http://[", "http://a:b/"])
def test_the_page_can_choose_only_a_camera(typed):
    with pytest.raises(InputError, match="not a camera's address"):
        camera_named(typed)


def test_sources_as_people_type_them(tmp_path):
    assert source_named(" 2 ").number == source_named("/dev/video2").number == 2
    assert source_named("RTSP://ana:secret@127.0.0.1:8554/live").label == "127.0.0.1:8554"
    with pytest.raises(InputError, match="does not exist"):
        source_named(str(tmp_path / "game.mp4"))
    assert usual_camera(tmp_path).number == 0
    remember_camera(tmp_path, camera_named("3"))
    assert usual_camera(tmp_path).number == 3


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" 192.168.1.23:8080/video ", "http://192.168.1.23:8080/video"),
        ("192.168.1.23/video", "http://192.168.1.23/video"),
        ("phone.local:4747/mjpegfeed?640x480", "http://phone.local:4747/mjpegfeed?640x480"),
        ("ana:secret@192.168.1.23:554/live", "rtsp://ana:secret@192.168.1.23:554/live"),
    ],
)
def test_an_address_needs_no_scheme(typed, address):
    assert camera_named(typed).address == source_named(typed.strip()).address
    assert camera_named(typed).address.with_login == address


@pytest.mark.parametrize("stored", ["2", "\ufeff2\r\n"])
def test_a_bare_number_that_was_stored_still_opens(tmp_path, stored):
    (tmp_path / "camera.txt").write_text(stored, "utf-8")
    assert usual_camera(tmp_path).number == 2
