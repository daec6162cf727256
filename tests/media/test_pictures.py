import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from io import BytesIO

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from companion.errors import InputError
from companion.media.pictures import load_picture, picture_files, save_picture

pillow_heif.register_heif_opener()
RGB = np.kron(
    [[(200, 40, 40), (40, 200, 40), (40, 40, 200)], [(20,) * 3, (128,) * 3, (240,) * 3]], np.ones((32, 32, 1))
).astype(np.uint8)
FORMATS = ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF"]


def saved(format, mode="RGB", **options):
    file = BytesIO()
    Image.fromarray(RGB).convert(mode).save(file, format, **options)
    return file.getvalue()


def assert_shows(pixels, rgb):
    assert (pixels.shape, pixels.dtype) == (rgb.shape, np.uint8)
    assert pixels.flags.c_contiguous and pixels.flags.writeable
    assert np.abs(pixels[..., ::-1].astype(int) - rgb).mean() < 4


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        *((format, "RGB") for format in FORMATS),
        ("JPEG", "CMYK"),
        ("TIFF", "CMYK"),
        ("PNG", "RGBA"),
        ("HEIF", "RGBA"),
    ],
)
def test_every_format_gives_the_same_pixels_whatever_the_file_is_called(tmp_path, format, mode):
    path = tmp_path / "Zoë’s table Дима.jpg"
    path.write_bytes(saved(format, mode))
    assert_shows(load_picture(path), RGB)


@pytest.mark.parametrize(("format", "mode"), [("JPEG", "L"), ("PNG", "L"), ("PNG", "LA"), ("HEIF", "L")])
def test_grey_gets_three_channels(format, mode):
    assert_shows(
        load_picture(saved(format, mode)), np.asarray(Image.fromarray(RGB).convert("L").convert("RGB"))
    )


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("channels", [[0], [2, 1, 0]])
def test_16_bits_are_scaled(suffix, channels):
    content = cv2.imencode(suffix, RGB[..., channels].astype(np.uint16) * 257)[1].tobytes()
    assert_shows(load_picture(content), RGB if len(channels) == 3 else RGB[..., [0, 0, 0]])


def test_10_bit_heic():
    file = BytesIO()
    pillow_heif.from_bytes("RGB;16", (96, 64), (RGB.astype(np.uint16) * 257).tobytes()).save(file)
    assert_shows(load_picture(file.getvalue()), RGB)


def test_progressive_jpeg_with_a_motion_photos_video_after_it():
    assert_shows(load_picture(saved("JPEG", progressive=True) + b"\0\0\0\x18ftypmp42" * 99), RGB)


def test_what_is_transparent_shows_white():
    file = BytesIO()
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save(file, "PNG")
    assert load_picture(file.getvalue()).min() == 255


@pytest.mark.parametrize("format", FORMATS[:6])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_turn_is_applied_once(format, orientation):
    expected = Image.fromarray(RGB)
    expected.getexif()[0x0112] = orientation
    content = saved(format, exif=expected.getexif().tobytes())
    assert_shows(load_picture(content), np.asarray(ImageOps.exif_transpose(expected)))


def test_broken_exif_does_not_spoil_the_picture():
    assert_shows(load_picture(saved("JPEG", exif=b"Exif\0\0MM\0*\xff\xff\xff\xffjunk")), RGB)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("kept", [0.1, 0.6, 0.9])
def test_a_cut_off_picture_is_refused(format, kept):
    content = saved(format)
    with pytest.raises(InputError, match=r"cut off|not a whole"):
        load_picture(content[: int(len(content) * kept)])


def test_other_bad_files_are_named_with_the_cause(tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "notes.jpg").write_text("shopping list")
    (tmp_path / "album").mkdir()
    causes = {
        "empty.jpg": "is empty",
        "notes.jpg": "is not a",
        "gone.jpg": "does not exist",
        "album": "is a folder",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"{name} {cause}"):
            load_picture(tmp_path / name)


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    png = saved("PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    with pytest.raises(InputError, match="120 megapixels"):
        load_picture(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


SAMPLES = [saved(format) for format in FORMATS]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(SAMPLES), st.dictionaries(st.integers(0, 200), st.integers(0, 255), max_size=3))
def test_a_damaged_file_is_read_or_refused(sample, changes):
    content = bytes(changes.get(place, byte) for place, byte in enumerate(sample))
    with suppress(InputError):
        assert load_picture(content).shape[2] == 3


def test_a_jpeg_does_not_pay_for_heic_support():
    script = (
        "import sys; from companion.media.pictures import load_picture;"
        "load_picture(sys.stdin.buffer.read()); sys.exit('pillow_heif' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], input=SAMPLES[0]).returncode == 0


def test_saving_makes_the_folder_and_needs_a_known_suffix(tmp_path):
    for name in ("é.png", "é.JPG"):
        save_picture(tmp_path / "new" / name, RGB[..., ::-1])
        assert_shows(load_picture(tmp_path / "new" / name), RGB)
    with pytest.raises(InputError, match="suffix"):
        save_picture(tmp_path / "table.doc", RGB)


def test_folders_are_expanded_in_natural_order(tmp_path):
    for name in ("img10.jpg", "IMG2.HEIC", "._img2.jpg", "Thumbs.db", "img1.png"):
        (tmp_path / name).touch()
    (tmp_path / "empty.jpg").mkdir()
    found = picture_files([tmp_path / "gone.txt", tmp_path, tmp_path / "empty.jpg"])
    assert [path.name for path in found] == ["gone.txt", "img1.png", "IMG2.HEIC", "img10.jpg", "empty.jpg"]


def test_a_large_picture_with_alpha_is_converted_in_strips_without_seams():
    levels = np.arange(3000, dtype=np.uint8)[:, None, None].repeat(1500, 1).repeat(4, 2)
    levels[..., 3] = 255
    Image.fromarray(levels).save(file := BytesIO(), "PNG", compress_level=1)
    assert np.array_equal(load_picture(file.getvalue()), levels[..., :3])
