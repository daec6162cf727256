"""Whether a folder takes files."""

import secrets
from pathlib import Path


def try_writing(folder: Path) -> None:
    """Raises the system's `OSError` if it does not. Call it before `tempfile` is given a user's folder.

    On Windows, `tempfile` takes a refusal for a name that is in use, and tries two thousand million more.
    """
    trial = folder / f"trial-{secrets.token_hex(8)}"
    file = trial.open("xb", buffering=0)
    try:
        with file:
            file.write(b"?")
    finally:
        trial.unlink()
