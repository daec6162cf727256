"""The ZIP files that players save and send: a JSON text with a format number, and clips."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from lzma import LZMAError
from pathlib import Path, PureWindowsPath

from pydantic import TypeAdapter

from companion.errors import InputError, opening

MAX_CLIP_BYTES, MAX_TEXT_BYTES = 200_000_000, 2_000_000
# Each way of packing fails with an error of its own, and bzip2's is an OSError.
_DAMAGE = (zipfile.BadZipFile, zlib.error, LZMAError, OSError, EOFError, RuntimeError, ValueError, KeyError)


@dataclass(frozen=True)
class _Versioned:
    format: int


def zipped(text_name: str, text: bytes, clips: Mapping[str, bytes]) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(text_name, text, zipfile.ZIP_DEFLATED)
        for name, mp4 in clips.items():
            archive.writestr(name, mp4)
    return packed.getvalue()


class Archive:
    """Its files may be in any folder, since people unpack it and zip its folder again."""

    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self._archive, self._path = archive, path

    def has(self, name: str) -> bool:
        return bool(self._entries(name))

    def text(self, name: str, newest_format: int) -> str:
        text = self._read(name, MAX_TEXT_BYTES).decode("utf-8-sig")
        if (found := TypeAdapter(_Versioned).validate_json(text).format) > newest_format:
            raise InputError(f"{self._path} has format {found}, from a newer version of the companion.")
        return text

    def clip(self, name: str) -> bytes:
        return self._read(name, MAX_CLIP_BYTES)

    def _entries(self, name: str) -> list[zipfile.ZipInfo]:
        return [entry for entry in self._archive.infolist() if PureWindowsPath(entry.filename).name == name]

    def _read(self, name: str, max_bytes: int) -> bytes:
        if not (entries := self._entries(name)):
            raise KeyError(name)
        if len(entries) > 1:
            raise InputError(f"{self._path} holds several disputes or warm-ups. Zip each one by itself.")
        if entries[0].file_size > max_bytes:
            raise InputError(f"{self._path} holds a {name} of over {max_bytes // 1_000_000} MB.")
        with self._archive.open(entries[0]) as member:
            return member.read(max_bytes)


@contextmanager
def unzipping(path: Path) -> Iterator[Archive]:
    """Whatever is wrong with the file's content becomes an `InputError`."""
    with opening(path):
        file = path.open("rb")
    try:
        with file, zipfile.ZipFile(file) as archive:
            yield Archive(archive, path)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(f"{path} is not a saved dispute or warm-up, or is damaged.") from None
