"""Whether a video file is as long as its headers say. FFmpeg reads a short one without a word."""

from pathlib import Path
from typing import BinaryIO

_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MATROSKA = b"\x1a\x45\xdf\xa3"
_AVI_UNKNOWN_LENGTH = 0xFFFFFFFF


def is_cut_off(path: Path) -> bool:
    """False for a format that states no length."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(12)
        if head[4:8] in _MP4_FIRST_BOXES:
            return _mp4_is_cut_off(file, size)
        if head.startswith(_MATROSKA):
            return _matroska_length(file) > size
        return head[8:12] == b"AVI " and _avi_length(file) > size


def _mp4_is_cut_off(file: BinaryIO, size: int) -> bool:
    end, has_index = 0, False
    while end < size:
        file.seek(end)
        header = file.read(16)
        length, kind = int.from_bytes(header[:4]), header[4:8]
        if length == 1:
            length = int.from_bytes(header[8:])
        has_index |= kind == b"moov"
        if length < 8:  # the box runs to the end of the file
            break
        end += length
        if end > size and kind in (b"moov", b"moof", b"mdat"):  # phones append trailers that are not boxes
            return True
    return not has_index


def _matroska_length(file: BinaryIO) -> int:
    """The file is two elements, a header and a segment: each a 4-byte name, a length and its content."""
    end = 0
    for _ in range(2):
        file.seek(end + 4)
        field = file.read(8).ljust(8, b"\0")
        width = min(9 - field[0].bit_length(), 8)
        unknown = (1 << 7 * width) - 1
        length = int.from_bytes(field[:width]) & unknown
        if length == unknown:  # as browsers record
            return 0
        end += 4 + width + length
    return end


def _avi_length(file: BinaryIO) -> int:
    end = 0
    while True:
        file.seek(end)
        header = file.read(8)
        length = int.from_bytes(header[4:], "little")
        if not header.startswith(b"RIFF") or length == _AVI_UNKNOWN_LENGTH:
            return end
        end += 8 + length
