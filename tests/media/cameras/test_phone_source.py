import struct
import threading
from fractions import Fraction
from itertools import islice

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.media.cameras import phone
from companion.media.cameras.phone import Codec, Phone, Shot, shots_in


def filmed(count, size=(96, 64), start_s=0):
    """H.264 with a key frame in every five. The Nth frame's grey level is 10 N."""
    encoder = av.CodecContext.create("libx264", "w")
    (encoder.width, encoder.height), encoder.pix_fmt, encoder.time_base = size, "yuv420p", Fraction(1, 30)
    encoder.options = {"tune": "zerolatency", "g": "5", "sc_threshold": "0", "threads": "1"}
    shots = []
    for number in range(count):
        picture = av.VideoFrame.from_ndarray(np.full((*size[::-1], 3), 10 * number, np.uint8), "bgr24")
        picture.pts = number
        (packet,) = encoder.encode(picture)
        shots.append(Shot(start_s + number / 30, bytes(packet), Codec.H264, packet.is_keyframe))
    return shots


def taken(source, count):
    return list(islice(source.frames(threading.Event()), count))


def numbers(frames):
    return [round(frame.pixels.mean() / 10) for frame in frames]


def test_a_batch_that_is_sent_again_after_a_stall_counts_once():
    source, shots = Phone(), filmed(12)
    for batch in (shots[:6], shots[3:9], shots[3:]):
        source.put(batch, in_order=True)
    assert numbers(taken(source, 12)) == list(range(12))


def test_after_frames_were_dropped_nothing_shows_until_a_key_frame(monkeypatch):
    monkeypatch.setattr(phone, "_MAX_WAITING", 10)
    (source := Phone()).put(filmed(12), in_order=True)
    frames = taken(source, 7)
    assert numbers(frames) == list(range(5, 12))
    assert [frame.overrun for frame in frames] == [True] + [False] * 6


def test_a_slow_laptop_gets_every_frame_of_a_phone():
    (source := Phone()).put(filmed(25, start_s=0) + filmed(25, start_s=2.5), in_order=True)
    assert len({frame.time for frame in taken(source, 50)}) == 50


def test_a_picture_that_shrank_for_the_wifi_keeps_its_size_and_one_that_turned_does_not():
    source = Phone()
    for start_s, size in enumerate([(96, 64), (48, 32), (32, 48)]):
        source.put(filmed(1, size, start_s / 10), in_order=True)
    assert [frame.pixels.shape[1::-1] for frame in taken(source, 3)] == [(96, 64), (96, 64), (32, 48)]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.builds(Shot, st.floats(0, 1e10), st.binary(min_size=1, max_size=9)), min_size=1), st.data()
)
def test_a_batch_is_unpacked_whole_or_refused(shots, data):
    packed = [struct.pack(">d?I", shot.taken_at, shot.key, len(shot.data)) + shot.data for shot in shots]
    assert [vars(shot) for shot in shots_in(b"".join(packed), Codec.JPEG)] == [vars(shot) for shot in shots]
    with pytest.raises(InputError):
        list(shots_in(b"".join(packed)[: -data.draw(st.integers(1, len(packed[-1]) - 1))], Codec.JPEG))
