"""Saves the pictures that show why each round was ruled as it was."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.media.frame import Frame, Pixels
from companion.media.pictures import save_picture
from ..rules.rounds import Verdict
from .markup import mark_chase, mark_hands
from .whole_video import RefereedVideo, RuledRound

_AFTER_ROLL_S = 0.2  # the roller's hand has left, and no other has come


def save_evidence(frames: Iterable[Frame], match: RefereedVideo, folder: Path) -> list[Path]:
    """For each round: the chase, each claim's first frame, and the verdict. `frames` run from the start again."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = deque(sorted(_moments(match), key=lambda moment: moment[0]))
    saved = []
    for frame in frames:
        while wanted and wanted[0][0] <= frame.time:
            _, name, ruled, kind = wanted.popleft()
            saved.append(folder / name)
            save_picture(saved[-1], _marked(frame, ruled, kind))
        if not wanted:
            break
    return saved


def headline(ruled: RuledRound) -> str:
    ruling = ruled.ruling
    return (
        f"{ruling.winner} wins"
        if ruling.verdict is Verdict.WON
        else ruling.verdict.replace("-", " ").capitalize()
    )


def _moments(match: RefereedVideo) -> Iterator[tuple[float, str, RuledRound, int | str]]:
    """Files are numbered, not named after players, whose names may be anything."""
    for number, ruled in enumerate(match.rounds, 1):
        rolled_at = min(ruled.round.rolled_at + _AFTER_ROLL_S, ruled.round.ended_at)
        landings = [claim.stop.landed_at for claim in ruled.ruling.claims]
        yield rolled_at, f"round-{number:02}-chase.jpg", ruled, "chase"
        for place, landed_at in enumerate(landings):
            yield landed_at, f"round-{number:02}-hand-{place + 1}.jpg", ruled, place
        yield max(landings, default=rolled_at), f"round-{number:02}-verdict.jpg", ruled, "verdict"


def _marked(frame: Frame, ruled: RuledRound, kind: int | str) -> Pixels:
    if isinstance(kind, int):
        title = f"{ruled.ruling.claims[kind].stop.whose} lands at {frame.time:.3f} s"
        return mark_hands(frame.pixels, frame.time, ruled.round, ruled.ruling, title)
    if kind == "chase":
        return mark_chase(frame.pixels, ruled.round, ruled.ruling)
    return mark_hands(frame.pixels, frame.time, ruled.round, ruled.ruling, headline(ruled), chase=True)
