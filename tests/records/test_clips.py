from contextlib import closing

import numpy as np
import pytest

from companion.errors import InputError
from companion.media.frame import Frame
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
        recorder.add(Frame(grey(4 * number), time))
    recorder.save(1, 1, since=times[20]).result()

    clip = clips.find(1, 1)
    first = len(times) - len(clip.times)
    assert 5 < first <= 20
    assert clip.start + np.array(clip.times) == pytest.approx(times[first:], abs=1e-4)
    assert clip.mp4.index(b"moov") < clip.mp4.index(b"mdat")
    levels = [frame.pixels.mean() for frame in Video(clips.path(1, 1)).frames()]
    assert levels == pytest.approx(range(4 * first, 240, 4), abs=2.5)


def test_large_odd_and_changing_sizes(clips, recorder):
    recorder.add(Frame(grey(9, (33, 21)), 0.0))
    recorder.add(Frame(grey(9, (1080, 1920)), 0.1))
    recorder.save(1, 1, since=0).result()
    assert Video(clips.path(1, 1)).size == (720, 1280)


def test_a_long_hunt_keeps_its_throw_and_its_end_within_the_memory(clips, recorder, monkeypatch):
    monkeypatch.setattr(recorder_module, "MAX_BYTES", 200_000)
    rng = np.random.default_rng(0)
    recorder.hold(1.0)
    for number in range(900):
        recorder.add(Frame(rng.integers(0, 255, (48, 64, 3), np.uint8), number / 30))
    recorder.save(1, 1, since=1.0).result()

    clip = clips.find(1, 1)
    assert clip.start == 1.0
    assert clip.start + clip.times[-1] == pytest.approx(899 / 30)
    assert len(clip.mp4) < 300_000
    assert len(list(Video(clips.path(1, 1)).frames())) == len(clip.times) < 500


def on_disk(clips):
    return [(each.game, each.number) for each in clips.stored()]


def test_at_the_limit_nothing_is_deleted_until_asked_and_never_a_pinned_clip(tmp_path):
    clips = Clips(tmp_path, budget_bytes=3500)
    for key in (1, 1), (1, 2), (2, 1), (2, 2):
        clips.keep(*key, bytes(1000))
    assert (clips.at_limit, on_disk(clips)) == (True, [(1, 1), (1, 2), (2, 1)])
    assert clips.read(2, 2) == bytes(1000)
    with pytest.raises(InputError, match="not stored"):
        clips.pin(2, 2, on=True)
    clips.pin(1, 2, on=True)
    clips.clear({1})
    assert (clips.at_limit, on_disk(clips)) == (False, [(1, 2), (2, 1), (2, 2)])
    Clips(tmp_path).clear({1, 2})
    assert on_disk(clips) == [(1, 2)]


def test_what_was_filmed_with_storing_off_is_never_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(clips_module, "MEMORY_BYTES", 2500)
    Clips(tmp_path).choose(keep=False, budget_bytes=10**6)
    clips = Clips(tmp_path)
    for number in (1, 2, 3):
        clips.keep(1, number, bytes(1000))
    assert [clips.has(1, number) for number in (1, 2, 3)] == [False, True, True]
    clips.choose(keep=True, budget_bytes=10**6)
    clips.keep(1, 4, bytes(100))
    assert on_disk(clips) == [(1, 4)]


def test_a_choice_that_cannot_be_read_is_taken_as_no(tmp_path):
    (tmp_path / "pictures.json").write_text('{"keep": fal')
    assert not Clips(tmp_path).keeping


def test_a_folder_that_takes_no_clip_is_said_and_tried_again(clips, tmp_path):
    (tmp_path / "clips").write_text("a file in the way")
    clips.keep(1, 1, b"first")
    assert clips.trouble
    (tmp_path / "clips").unlink()
    clips.keep(1, 2, b"second")
    assert (clips.trouble, on_disk(clips)) == (None, [(1, 1), (1, 2)])


def test_clips_stop_before_the_disk_is_full(clips, monkeypatch):
    monkeypatch.setattr(clips_module, "KEEP_FREE_BYTES", 10**18)
    clips.keep(1, 1, b"whole")
    assert (clips.trouble, on_disk(clips), clips.read(1, 1)) == ("The disk is nearly full", [], b"whole")
