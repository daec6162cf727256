import errno
from contextlib import closing

import numpy as np
import pytest

from companion.media.videos import Video
from companion.records import clips as clips_module
from companion.records import recorder as recorder_module
from companion.records.clips import Clips
from companion.records.recorder import Recorder


@pytest.fixture
def clips(tmp_path):
    return Clips(tmp_path)


@pytest.fixture
def recorder(clips):
    with closing(Recorder(clips)) as recorder:
        yield recorder


def grey(level, size=(64, 48)):
    return np.full((size[1], size[0], 3), level, np.uint8)


def test_a_clip_has_each_frame_at_its_true_time(clips, recorder):
    times = 500 + np.cumsum(np.random.default_rng(0).uniform(0.02, 0.08, 60))
    for number, time in enumerate(times):
        recorder.add(grey(4 * number), time, wait=True)
    recorder.save(1, 1, since=times[20]).result()

    clip = clips.find(1, 1)
    first = len(times) - len(clip.times)
    assert 5 < first <= 20
    assert clip.start + np.array(clip.times) == pytest.approx(times[first:], abs=1e-4)
    levels = [frame.pixels.mean() for frame in Video(clip.path).frames()]
    assert levels == pytest.approx(range(4 * first, 240, 4), abs=2.5)


def test_large_odd_and_changing_sizes(clips, recorder):
    recorder.add(grey(9, (33, 21)), 0.0, wait=True)
    recorder.add(grey(9, (1080, 1920)), 0.1, wait=True)
    recorder.save(1, 1, since=0).result()
    assert Video(clips.path(1, 1)).size == (720, 1280)


def test_a_long_hunt_keeps_its_throw_and_its_end_within_the_memory(clips, recorder, monkeypatch):
    monkeypatch.setattr(recorder_module, "MAX_BYTES", 200_000)
    rng = np.random.default_rng(0)
    recorder.hold(1.0)
    for number in range(900):
        recorder.add(rng.integers(0, 255, (48, 64, 3), np.uint8), number / 30, wait=True)
    recorder.save(1, 1, since=1.0).result()

    clip = clips.find(1, 1)
    assert clip.start == 1.0
    assert clip.start + clip.times[-1] == pytest.approx(899 / 30)
    assert clip.path.stat().st_size < 300_000
    assert len(list(Video(clip.path).frames())) == len(clip.times) < 500


def test_the_oldest_clips_make_way(tmp_path):
    clips = Clips(tmp_path, budget_bytes=3500)
    for number in range(1, 6):
        clips.store(1, number, 1000, lambda path: path.write_bytes(bytes(1000)))
    assert [clips.path(1, number).exists() for number in range(1, 6)] == [False, False, True, True, True]


def test_a_disk_that_fills_leaves_no_half_clip(clips, tmp_path):
    def fill_up(path):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    clips.store(1, 1, 1000, fill_up)
    assert clips.trouble
    assert list((tmp_path / "clips").iterdir()) == []
    clips.store(1, 2, 1000, lambda path: path.write_bytes(b"whole"))
    assert not clips.trouble


def test_clips_stop_before_the_disk_is_full(clips, monkeypatch):
    monkeypatch.setattr(clips_module, "KEEP_FREE_BYTES", 10**18)
    clips.store(1, 1, 1000, lambda path: path.write_bytes(b"whole"))
    assert clips.trouble
    assert clips.find(1, 1) is None
