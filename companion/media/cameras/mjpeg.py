"""Cuts the JPEGs out of an MJPEG stream.

Cameras frame them in many ways: with or without lengths, and with the boundary before, after or misspelt.
FFmpeg's reader takes only some of those. A JPEG marks its own start and end, so all that lies between is ignored.
"""

from collections.abc import Iterable, Iterator

MAX_JPEG_BYTES = 20_000_000  # a 4K frame is a tenth of this

_START, _END = b"\xff\xd8\xff", b"\xff\xd9"
_MARK, _START_OF_SCAN = 0xFF, 0xDA


def jpegs_in(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each as soon as its last byte has come."""
    waiting, searched = bytearray(), 0
    for chunk in chunks:
        waiting += chunk
        while (start := waiting.find(_START)) >= 0:
            del waiting[:start]
            if (scan := _scan_start(waiting)) is None:
                break
            since = max(scan, searched - len(_START))
            end, following = waiting.find(_END, since), waiting.find(_START, since)
            if end < 0 and following < 0:
                searched = len(waiting)
                break
            whole = end >= 0 and not 0 <= following < end
            if whole:
                yield bytes(waiting[: end + len(_END)])
            del waiting[: end if whole else following]
            searched = 0
        if start < 0 or len(waiting) > MAX_JPEG_BYTES:
            del waiting[: -len(_START)]
            searched = 0


def _scan_start(jpeg: bytearray) -> int | None:
    """Past the headers, which may hold a thumbnail with marks of its own. None until they have all come."""
    at = 2
    while at + 4 <= len(jpeg):
        if jpeg[at] != _MARK or jpeg[at + 1] == _START_OF_SCAN:
            return at
        at += 1 if jpeg[at + 1] == _MARK else 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return None
