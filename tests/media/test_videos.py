import struct
import threading
from contextlib import suppress
from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.media.frame import Frame
from companion.media.videos import Video, VideoWriter

BGR = np.kron(
    [[(200, 40, 40), (40, 200, 40), (40, 40, 200)], [(20,) * 3, (128,) * 3, (240,) * 3]], np.ones((32, 32, 1))
).astype(np.uint8)
STEADY = [n / 25 for n in range(12)]
UNEVEN = [0, 0.033, 0.066, 0.2, 0.21, 0.5, 0.533]


def film(path, codec="libx264", times=STEADY, *, rate=25, noise=0, muxer=None, tags=None, **settings):
    random = np.random.default_rng(1)
    with av.open(str(path), "w", container_options=muxer or {}) as container:
        container.metadata.update(tags or {})
        tick = Fraction(1, rate if path.suffix == ".avi" else 6000)
        stream = container.add_stream(codec, rate, {"x265-params": "log-level=none"}, time_base=tick)
        for name, value in {
            "width": 96,
            "height": 64,
            "pix_fmt": "yuv420p",
            "bit_rate": 10**6,
            **settings,
        }.items():
            setattr(stream.codec_context, name, value)
        for time in times:
            picture = av.VideoFrame.from_ndarray(
                BGR + random.integers(0, noise + 1, BGR.shape, np.uint8), "bgr24"
            )
            picture.pts, picture.time_base = round(time / tick), tick
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
    return path


def assert_plays(path, times, expected=BGR):
    video = Video(path)
    frames = list(video.frames())
    assert video.warning is None
    assert video.size == expected.shape[1::-1]
    assert [frame.time for frame in frames] == pytest.approx(times, abs=0.001)
    for frame in frames:
        assert frame.pixels.flags.c_contiguous and frame.pixels.flags.writeable
        assert np.abs(frame.pixels.astype(int) - expected).mean() < 6


@pytest.mark.parametrize(
    ("name", "codec", "pixels"),
    [
        ("Zoë’s game.mp4", "libx264", "yuv420p"),
        ("a.mov", "libx265", "yuv420p10le"),
        ("a.mp4", "libx264", "yuv420p10le"),
        ("a.webm", "libvpx", "yuv420p"),
        ("a.webm", "libvpx-vp9", "yuv420p"),
        ("a.mkv", "libx264", "yuv444p"),
        ("a.avi", "mjpeg", "yuvj422p"),
        ("a.avi", "mpeg4", "yuv420p"),
        ("a.avi", "libx264", "yuv420p"),
        ("a.ts", "libx264", "yuv420p"),
    ],
)
def test_every_format_gives_the_same_frames(tmp_path, name, codec, pixels):
    assert_plays(film(tmp_path / name, codec, pix_fmt=pixels), STEADY)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_variable_rate_keeps_its_times_and_starts_at_zero(tmp_path, name):
    assert_plays(film(tmp_path / name, times=[time + 3 for time in UNEVEN]), UNEVEN)


@pytest.mark.parametrize("times", [[0] * 12, [*STEADY[:4], *[STEADY[3]] * 8]], ids=["all", "some"])
def test_times_that_stick_follow_the_headers_rate_with_a_warning(tmp_path, times):
    steady = film(tmp_path / "steady.mkv", "mjpeg", pix_fmt="yuvj420p")
    with av.open(str(steady)) as sound, av.open(str(tmp_path / "stuck.mkv"), "w") as stuck:
        stream = stuck.add_stream("mjpeg", 25, width=96, height=64, pix_fmt="yuvj420p")
        for packet, time in zip(sound.demux(video=0), times, strict=False):
            packet.stream, packet.pts, packet.dts = stream, round(1000 * time), round(1000 * time)
            stuck.mux(packet)
    video = Video(tmp_path / "stuck.mkv")
    assert [frame.time for frame in video.frames()] == pytest.approx(STEADY, abs=0.001)
    assert "taken to come 25 a second" in video.warning


def test_frames_that_an_avi_dropped_leave_a_gap(tmp_path):
    times = [0, 0.04, 0.2, 0.24]
    assert_plays(film(tmp_path / "a.avi", "mjpeg", times, pix_fmt="yuvj420p"), times)


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_turns_and_mirrors_are_applied(tmp_path, quarters, mirrored):
    expected = np.rot90(BGR, quarters)[:, :: -1 if mirrored else 1]
    cos, sin, flip = [1, 0, -1, 0][quarters], [0, 1, 0, -1][quarters], -1 if mirrored else 1
    data = bytearray(film(path := tmp_path / "a.mov").read_bytes())
    matrix = data.rindex(b"tkhd") + 44  # in the track's header, as numbers with 16 bits after the point
    struct.pack_into(">5i", data, matrix, *(n << 16 for n in (flip * cos, -sin, 0, flip * sin, cos)))
    path.write_bytes(data)
    assert_plays(path, STEADY, expected)


def test_wide_pixels_are_made_square(tmp_path):
    assert_plays(film(tmp_path / "a.mp4", width=48, sample_aspect_ratio=Fraction(2)), STEADY)


@pytest.mark.parametrize(("stored_at", "filmed_at"), [(240, 240), (30, 240), (30, 30)])
def test_slow_motion_is_timed_as_it_was_filmed(tmp_path, stored_at, filmed_at):
    path = film(
        tmp_path / "a.mp4",
        times=np.arange(12) / stored_at,
        rate=stored_at,
        muxer={"movflags": "use_metadata_tags"},
        tags={"com.android.capture.fps": f"{filmed_at:f}"},
    )
    assert_plays(path, np.arange(12) / filmed_at)
    assert Video(path).duration == pytest.approx(12 / filmed_at, abs=0.005)


def test_slow_motion_that_does_not_say_so_takes_a_given_speed(tmp_path):
    times = [frame.time for frame in Video(film(tmp_path / "a.mp4"), speed=0.25).frames()]
    assert times == pytest.approx(np.divide(STEADY, 4))


@pytest.mark.parametrize(
    "tags", [{"com.android.capture.fps": "2.000000"}, {"com.apple.photos.captureMode": "Time-lapse"}]
)
def test_a_time_lapse_that_says_so_is_refused(tmp_path, tags):
    with pytest.raises(InputError, match="is a time-lapse"):
        Video(film(tmp_path / "a.mp4", muxer={"movflags": "use_metadata_tags"}, tags=tags))


@pytest.mark.parametrize("name", ["a.mkv", "a.mov"])
@pytest.mark.parametrize(
    ("other_size", "other_frames"), [((192, 128), 1), ((48, 32), 12)], ids=["cover", "preview"]
)
def test_the_film_is_found_among_other_tracks(tmp_path, name, other_size, other_frames):
    with av.open(str(tmp_path / name), "w") as container:
        tracks = [
            container.add_stream("mjpeg", 25, width=width, height=height, pix_fmt="yuvj420p")
            for width, height in (other_size, (96, 64))
        ]
        for track in tracks:
            track.disposition = av.stream.Disposition.default.value
        for number in range(12):
            for track, pixels in list(zip(tracks, (255 - BGR, BGR), strict=True))[number >= other_frames :]:
                picture = av.VideoFrame.from_ndarray(pixels, "bgr24")
                picture.pts, picture.time_base = number, Fraction(1, 25)
                container.mux(track.encode(picture))
    assert_plays(tmp_path / name, STEADY)


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4", "a.avi"])
def test_sound_that_outlasts_the_picture_is_no_sign_of_a_cut(tmp_path, name):
    with av.open(str(tmp_path / name), "w") as container:
        track = container.add_stream("mpeg4", 25, width=96, height=64)
        sound = container.add_stream("aac", 8000, layout="mono")
        for _ in STEADY:
            container.mux(track.encode(av.VideoFrame.from_ndarray(BGR, "bgr24")))
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 16_000), np.float32), "fltp", "mono")
        silence.sample_rate, silence.pts = 8000, 0
        container.mux([*sound.encode(silence), *sound.encode(), *track.encode()])
    assert Video(tmp_path / name).warning is None


def as_hlg(light):
    scene = (light * 0.203) ** (1 / 1.2)
    return np.where(scene < 1 / 12, np.sqrt(3 * scene), 0.1788 * np.log(np.abs(12 * scene - 0.2847)) + 0.5599)


def as_pq(light):
    root = (light * 0.0203) ** 0.1593
    return ((0.8359 + 18.8516 * root) / (1 + 18.6875 * root)) ** 78.84


@pytest.mark.parametrize(("transfer", "coded"), [(18, as_hlg), (16, as_pq)], ids=["hlg", "pq"])
def test_an_hdr_film_has_the_colours_of_an_ordinary_one(tmp_path, transfer, coded):
    to_bt2020 = np.array([[0.8956, 0.0880, 0.0164], [0.0114, 0.9195, 0.0691], [0.0433, 0.3293, 0.6274]])
    blue, green, red = np.moveaxis(coded((BGR / 255) ** 2.4 @ to_bt2020.T), 2, 0)
    luma = 0.2627 * red + 0.678 * green + 0.0593 * blue
    chroma = [512 + 896 * plane[::2, ::2] for plane in ((blue - luma) / 1.8814, (red - luma) / 1.4746)]
    picture = av.VideoFrame(96, 64, "yuv420p10le")
    for plane, levels in zip(picture.planes, [64 + 876 * luma, *chroma], strict=True):
        np.frombuffer(plane, np.uint16).reshape(len(levels), -1)[:, : levels.shape[1]] = levels.round()
    with av.open(str(tmp_path / "a.mov"), "w") as container:
        track = container.add_stream("libx264", 25, {"qp": "0"}, width=96, height=64, pix_fmt="yuv420p10le")
        encoder = track.codec_context
        encoder.color_trc, encoder.color_primaries, encoder.colorspace = transfer, 9, 9
        container.mux([*track.encode(picture), *track.encode()])
    (frame,) = Video(tmp_path / "a.mov").frames()
    assert np.abs(frame.pixels.astype(int) - BGR)[16::32, 16::32].max() < 20
    assert np.abs(frame.pixels.astype(int) - BGR).mean() < 8


def test_a_title_that_is_not_utf8_is_no_obstacle(tmp_path):
    path = film(tmp_path / "a.mp4", tags={"title": "Zoe's table"})
    path.write_bytes(path.read_bytes().replace(b"Zoe's", "Zoë's".encode("latin-1")))
    assert_plays(path, STEADY)


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    return path


@pytest.mark.parametrize(
    ("name", "codec", "muxer"),
    [
        ("a.mp4", "libx264", {"movflags": "faststart"}),
        ("a.mp4", "libx264", {"movflags": "empty_moov", "frag_duration": "200000"}),
        ("a.mkv", "libx264", {}),
        ("a.webm", "libvpx", {}),
        ("a.avi", "mpeg4", {}),
    ],
)
def test_a_cut_off_video_gives_its_whole_frames_and_a_warning(tmp_path, name, codec, muxer):
    path = film(tmp_path / name, codec, np.arange(40) / 25, noise=12, muxer=muxer)
    whole = {frame.time: frame.pixels for frame in Video(path).frames()}
    video = Video(cut(path))
    frames = list(video.frames())
    assert "cut off" in video.warning
    assert 10 < len(frames) < 35
    assert all(np.array_equal(frame.pixels, whole[frame.time]) for frame in frames)


def test_an_mp4_that_lost_its_index_is_refused_with_that_cause(tmp_path):
    with pytest.raises(InputError, match="cut off and has lost its index"):
        Video(cut(film(tmp_path / "a.mp4", noise=12)))


def test_damage_in_mid_file_is_skipped_with_a_warning(tmp_path):
    path = film(tmp_path / "a.mp4", times=np.arange(40) / 25, noise=12, gop_size=10)
    content = bytearray(path.read_bytes())
    content[len(content) // 3 : len(content) // 3 + 4000] = bytes(4000)
    path.write_bytes(content)
    video = Video(path)
    times = [frame.time for frame in video.frames()]
    assert "damaged" in video.warning
    assert len(times) < 40 and times[-1] == pytest.approx(39 / 25)


def test_bad_files_are_named_with_the_cause(tmp_path):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.mp4").write_text("shopping list")
    (tmp_path / "list.mp4").write_text(f"ffconcat version 1.0\nfile {film(tmp_path / 'a.mkv').name}\n")
    film(tmp_path / "wide.avi", "mjpeg", [0], width=8200, height=16, pix_fmt="yuvj420p")
    causes = {
        "empty.mp4": "is empty",
        "notes.mp4": "is not an MP4",
        "list.mp4": "is not an MP4",
        "gone.mp4": "does not exist",
        "wide.avi": "is 8200×16, and the limit is 8K",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"{name} {cause}"):
            Video(tmp_path / name)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_a_damaged_header_is_read_or_refused(tmp_path, name):
    sample = film(tmp_path / name, muxer={"movflags": "faststart"}).read_bytes()

    @settings(max_examples=40, derandomize=True, deadline=None)
    @given(
        st.dictionaries(st.integers(0, 900), st.integers(0, 255), max_size=6), st.integers(0, 2 * len(sample))
    )
    def check(changes, kept):
        (tmp_path / name).write_bytes(
            bytes(changes.get(place, byte) for place, byte in enumerate(sample[:kept]))
        )
        with suppress(InputError):
            times = [frame.time for frame in Video(tmp_path / name).frames()]
            assert times == sorted(set(times))

    check()


def test_leaving_early_stops_the_decoder(tmp_path):
    before = set(threading.enumerate())
    frames = Video(film(tmp_path / "a.mp4")).frames()
    next(frames)
    assert set(threading.enumerate()) - before
    frames.close()
    assert not set(threading.enumerate()) - before


def test_the_writer_keeps_times_and_colours_in_a_form_that_browsers_play(tmp_path):
    path = tmp_path / "new" / "clip é.mp4"
    with VideoWriter(path, (95, 63)) as writer:
        for time in UNEVEN:
            writer.write(Frame(BGR[:63, :95], time + 100))
    assert_plays(path, UNEVEN)
    with av.open(str(path)) as container:
        stream = container.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.pix_fmt) == ("h264", "yuv420p")
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
