"""Which lens a picture is read with."""

import os
from pathlib import Path

import platformdirs

from calibration.lens import Lens, Size

NO_LENS = Path("none")


def stored_lens_file() -> Path:
    """Where `companion calibrate` keeps its result. COMPANION_LENS names another place."""
    chosen = os.environ.get("COMPANION_LENS")
    return Path(chosen) if chosen else platformdirs.user_data_path("table-companion", False) / "lens.json"


def lens_for(file: Path | None, size: Size) -> Lens | None:
    """The lens for pictures of this width and height, as the --lens option chooses it.

    A named lens is scaled to fit, or refused. The stored one is used only at the very size that it was
    measured at, upright or on its side: a picture of another size may well be from another camera.
    """
    if file is not None:
        return None if file == NO_LENS else Lens.load(file).fitted_to(size)
    if not stored_lens_file().is_file():
        return None
    lens = Lens.load(stored_lens_file())
    return lens.fitted_to(size) if sorted(lens.size) == sorted(size) else None
