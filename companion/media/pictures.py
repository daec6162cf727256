"""Picture files as people have them, turned into upright 8-bit BGR pixels."""

import re
import struct
import warnings
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from companion.errors import InputError, opening
from companion.media.frame import Pixels

MAX_MEGAPIXELS = 120  # above the 108 of the largest photos that phones take unasked
MAX_MEGABYTES = 500

_PICTURE_NAME = re.compile(r"[^.].*\.(jpe?g|jfif|png|webp|hei[cf]|hif|avif|tiff?|bmp|gif)", re.IGNORECASE)
_PILLOW_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF")  # not EPS, which would run a program
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_DECODER_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error, cv2.error)
_JPEG_QUALITY = 92
_STRIP_PIXELS = 1_000_000


def load_picture(source: Path | bytes, *, grey_will_do: bool = False) -> Pixels:
    """The picture as a viewer shows it. Its kind is told from its content, never from its name.

    With `grey_will_do` it is grey where that is quicker, as it is for a JPEG.
    """
    name = "The picture" if isinstance(source, bytes) else str(source)
    content = source if isinstance(source, bytes) else _read(source)
    if not content:
        raise InputError(f"{name} is empty.")
    too_large = InputError(f"{name} has over {MAX_MEGAPIXELS} megapixels. Save a smaller copy.")
    try:
        # Pillow warns of sizes within our limit, and of odd metadata.
        with warnings.catch_warnings(action="ignore"), _open(content) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            pixels = _decode(picture, content, grey_will_do)
            return upright(pixels, _orientation(picture))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is not a whole JPEG, PNG, WebP or HEIC picture.") from None
    except _DECODER_ERRORS:
        raise InputError(f"{name} is cut off or damaged. Copy it from the camera again.") from None


def save_picture(path: Path, pixels: Pixels) -> None:
    """Saves in the format that the suffix names, making the folder if need be."""
    if not cv2.haveImageWriter(path.suffix):
        raise InputError(f"{path} needs a picture's suffix, such as .jpg or .png.")
    is_jpeg = path.suffix.lower() in (".jpg", ".jpeg")
    _, encoded = cv2.imencode(path.suffix, pixels, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY] * is_jpeg)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encoded.tobytes())  # cv2.imwrite fails on accents in a Windows path


def picture_files(paths: Iterable[Path]) -> list[Path]:
    """Each folder gives way to its pictures, with 2.jpg before 10.jpg.

    Any other path stays, as does a folder with no pictures, so that `load_picture` can name its fault.
    """
    files = []
    for path in paths:
        inside = [file for file in path.iterdir() if _is_listed(file)] if path.is_dir() else []
        files += sorted(inside, key=_natural_order) or [path]
    return files


def upright(pixels: Pixels, orientation: int) -> Pixels:
    """Applies one of EXIF's eight orientations."""
    if orientation in (5, 6, 7, 8):
        pixels = cast(Pixels, cv2.transpose(pixels))
    flip = {2: 1, 6: 1, 3: -1, 7: -1, 4: 0, 8: 0}.get(orientation)
    return pixels if flip is None else cast(Pixels, cv2.flip(pixels, flip))


def _read(path: Path) -> bytes:
    with opening(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder with no pictures in it.")
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise InputError(f"{path} is over {MAX_MEGABYTES} MB, which is too large for a picture.")
        return path.read_bytes()


def _open(content: bytes) -> Image.Image:
    """Reads the header only."""
    formats: tuple[str, ...] = _PILLOW_FORMATS
    if content[4:8] == b"ftyp" and content[8:12] in _HEIF_BRANDS:
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats = ("HEIF", "AVIF")
    return Image.open(BytesIO(content), formats=formats)


def _decode(picture: Image.Image, content: bytes, grey_will_do: bool) -> Pixels:
    if picture.format in ("JPEG", "MPO") and picture.mode in ("RGB", "L"):
        # OpenCV decodes straight into BGR, in half the time. What it gives up on, Pillow explains.
        flags = (cv2.IMREAD_GRAYSCALE if grey_will_do else cv2.IMREAD_COLOR) | cv2.IMREAD_IGNORE_ORIENTATION
        if (pixels := cv2.imdecode(np.frombuffer(content, np.uint8), flags)) is not None:
            return cast(Pixels, pixels)
    # Strip by strip, since each step of a conversion makes a copy, and a whole picture may be 480 MB.
    picture.load()
    pixels = np.empty((picture.height, picture.width, 3), np.uint8)
    rows = max(1, _STRIP_PIXELS // picture.width)
    for top in range(0, picture.height, rows):
        strip = picture.crop((0, top, picture.width, min(top + rows, picture.height)))
        pixels[top : top + rows] = _as_bgr(strip)
    return pixels


def _as_bgr(picture: Image.Image) -> Pixels:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip instead of scaling
        return np.asarray(cv2.cvtColor((np.asarray(picture) >> 8).astype(np.uint8), cv2.COLOR_GRAY2BGR))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return np.asarray(picture.convert("RGB"))[..., ::-1]


def _orientation(picture: Image.Image) -> int:
    """Ask after decoding: the TIFF and HEIF decoders turn the picture themselves, and then clear this."""
    try:
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except (*_DECODER_ERRORS, TypeError):
        return 1  # a viewer shows a picture with broken EXIF as it is stored


def _is_listed(file: Path) -> bool:
    return bool(_PICTURE_NAME.fullmatch(file.name)) and file.is_file()


def _natural_order(file: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", file.name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], file.name
