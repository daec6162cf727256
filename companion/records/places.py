"""Where a data folder's lock and rescued games are kept, even when the folder itself cannot be written."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

_APP = "table-companion"


def default_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def places_for(folder: Path, name: str) -> tuple[Path, Path]:
    """In the folder, and in the user's own."""
    tag = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:12]
    return folder / name, platformdirs.user_log_path(_APP, appauthor=False) / f"{tag}-{name}"


def write_whole(path: Path, content: bytes) -> None:
    """It appears whole or not at all."""
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
