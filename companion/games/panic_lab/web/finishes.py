"""Photo finishes for the page. Each is made when it is asked for, so that it shows a round as it now stands."""

import hashlib
import shutil
import tempfile
import threading
import weakref
from contextlib import closing
from pathlib import Path

from companion.records.clips import Clip
from ..drawing.finish import PhotoFinish
from ..rules.played import Played, handicaps

_KEPT = 20  # a phone asks for one video many times, in parts. Each takes under 1 MB


class Finishes:
    def __init__(self) -> None:
        self._folder: Path | None = None
        self._one_at_a_time = threading.Lock()

    def of(self, played: Played, clip: Clip) -> Path | None:
        """None if the clip ends before the hands land."""
        with self._one_at_a_time:
            if not (self._folder and self._folder.is_dir()):
                self._folder = Path(tempfile.mkdtemp(prefix="companion-finishes-"))
                weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
            shown = repr((played.round, played.ruling, played.players))
            file = self._folder / f"{hashlib.sha256(shown.encode()).hexdigest()}.mp4"
            if not file.exists():
                for old in sorted(self._folder.iterdir(), key=lambda each: each.stat().st_mtime)[:-_KEPT]:
                    old.unlink()
                _write(file, played, clip)
            return file if file.exists() else None


def _write(file: Path, played: Played, clip: Clip) -> None:
    draft, delays = file.with_stem("draft"), handicaps(played.players)
    draft.unlink(missing_ok=True)
    with closing(PhotoFinish(draft, played.round, played.ruling, delays, played.first.size[0])) as finish:
        for frame in clip.frames(finish.since):
            if not finish.see(frame):
                break
    if draft.exists():
        draft.replace(file)
