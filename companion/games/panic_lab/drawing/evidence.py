"""Saves the pictures and the clips that show why each round was ruled as it was."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.media.frame import Frame, Pixels
from companion.media.pictures import save_picture
from ..refereeing.whole_video import RefereedVideo, RuledRound
from ..rules.rounds import Round
from ..rules.words import headline
from .case import Case
from .finish import PhotoFinish
from .markup import mark_chase, mark_hands

CHASE_FILE, FINISH_FILE = "round-{:02}-chase.jpg", "round-{:02}-finish.mp4"
_AFTER_ROLL_S = 0.2  # the roller's hand has left, and no other has come


def save_evidence(frames: Iterable[Frame], width_px: int, match: RefereedVideo, folder: Path) -> None:
    """For each round: the chase, each claim's first frame, the verdict and the photo finish.

    `frames` run from the start again.
    """
    folder.mkdir(parents=True, exist_ok=True)
    wanted = deque(sorted(_moments(match), key=lambda moment: moment[0]))
    finishes = deque(
        (folder / FINISH_FILE.format(number), PhotoFinish(Case.as_ruled(ruled.round, ruled.ruling, width_px)))
        for number, ruled in enumerate(match.rounds, 1)
        if ruled.ruling.claims
    )
    for frame in frames:
        while wanted and wanted[0][0] <= frame.time:
            _, name, ruled, kind = wanted.popleft()
            save_picture(folder / name, _marked(frame, ruled, kind))
        while finishes and not finishes[0][1].see(frame):
            _save_finish(*finishes.popleft())
        if not (wanted or finishes):
            break
    for path, finish in finishes:
        _save_finish(path, finish)


def _save_finish(path: Path, finish: PhotoFinish) -> None:
    if mp4 := finish.mp4():
        path.write_bytes(mp4)


def chase_time(round_: Round) -> float:
    return min(round_.rolled_at + _AFTER_ROLL_S, round_.ended_at)


def _moments(match: RefereedVideo) -> Iterator[tuple[float, str, RuledRound, int | str]]:
    """Files are numbered, not named after players, whose names may be anything."""
    for number, ruled in enumerate(match.rounds, 1):
        rolled_at = chase_time(ruled.round)
        landings = [claim.stop.landed_at for claim in ruled.ruling.claims]
        yield rolled_at, CHASE_FILE.format(number), ruled, "chase"
        for place, landed_at in enumerate(landings):
            yield landed_at, f"round-{number:02}-hand-{place + 1}.jpg", ruled, place
        yield max(landings, default=rolled_at), f"round-{number:02}-verdict.jpg", ruled, "verdict"


def _marked(frame: Frame, ruled: RuledRound, kind: int | str) -> Pixels:
    if isinstance(kind, int):
        title = f"{ruled.ruling.claims[kind].stop.whose} lands at {frame.time:.3f} s"
        return mark_hands(frame.pixels, frame.time, ruled.round, ruled.ruling, title)
    if kind == "chase":
        return mark_chase(frame.pixels, ruled.round, ruled.ruling)
    return mark_hands(frame.pixels, frame.time, ruled.round, ruled.ruling, headline(ruled.ruling), chase=True)
