import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from companion.media.cameras import mjpeg
from companion.media.cameras.mjpeg import jpegs_in


def jpeg(level, **options):
    noise = np.random.default_rng(level).integers(0, 256, (16, 24, 3), np.uint8)
    Image.fromarray(noise).save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


JPEGS = [jpeg(1), jpeg(2, exif=b"Exif\0\0" + jpeg(9)), jpeg(3, progressive=True), jpeg(4)]
FRAMINGS = [
    lambda data: b"--b\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(data), data),
    lambda data: b"Content-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n--b\r\n" % (len(data), data),
    lambda data: b"b\ncontent-type:image/jpeg\n\n" + data,
    lambda data: data,
]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(FRAMINGS), st.lists(st.integers(0, 6000), max_size=40))
def test_any_framing_in_any_chunks_gives_the_same_jpegs(framed, cuts):
    stream, cuts = b"".join(map(framed, JPEGS)), sorted(cuts)
    chunks = [stream[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert list(jpegs_in(chunks)) == JPEGS


@pytest.mark.parametrize("framed", FRAMINGS)
def test_a_jpeg_does_not_wait_for_the_next(framed):
    def chunks():
        yield framed(JPEGS[0])
        pytest.fail("it read on")

    assert next(jpegs_in(chunks())) == JPEGS[0]


def test_a_broken_or_endless_jpeg_costs_only_itself(monkeypatch):
    monkeypatch.setattr(mjpeg, "MAX_JPEG_BYTES", 10_000)
    assert list(jpegs_in([JPEGS[0][:-40], JPEGS[3]])) == [JPEGS[3]]
    assert list(jpegs_in([JPEGS[0][:-2], bytes(20_000), b"\xff\xd9", JPEGS[3]])) == [JPEGS[3]]
