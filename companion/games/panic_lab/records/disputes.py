"""A disputed round as one file, and whether today's referee agrees with what its players said."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from calibration.errors import CalibrationError
from calibration.lens import Lens
from companion.errors import InputError
from companion.media.videos import Video
from companion.phrases import listed
from companion.records.clips import Clips
from ..refereeing.whole_video import referee_frames
from ..rules.chase import Variant
from ..rules.checks import check
from ..rules.events import Overruled, Player, Ruled
from ..rules.judging import judge
from ..rules.names import visible_text
from ..rules.played import Played, handicaps
from ..rules.reasons import Ground, Why
from ..rules.rounds import Round, Ruling, Verdict
from .archives import unzipping, zipped
from .history import LoggedGame

DISPUTE_FORMAT = 1
_TEXT, _CLIP = "dispute.json", "clip.mp4"
_SAME_THROW_S = 1.0


@dataclass(frozen=True)
class Account:
    """What the players say happened."""

    winner: str | None
    payers: tuple[str, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Dispute:
    said: Account
    players: tuple[Player, ...]
    variant: Variant
    seen: Ruled
    """The round and its ruling as the camera had them."""
    corrected: Round | None
    clip_start: float
    """The time of the clip's first frame, on the clock of `seen`."""
    format: int = DISPUTE_FORMAT


class Agreement(StrEnum):
    AGREES = "agrees"
    UNSURE = "unsure"
    DISAGREES = "disagrees"


@dataclass(frozen=True)
class Retrial:
    said: Account
    ruling: Ruling

    @property
    def agreement(self) -> Agreement:
        """Unsure is the referee's "I could not see": it moves no token that the players would not move."""
        ruling, said = self.ruling, self.said
        if ruling.verdict is Verdict.UNCLEAR:
            return Agreement.UNSURE
        if set(ruling.payers) != set(said.payers) and ruling.verdict is not Verdict.NO_CLAIM:
            return Agreement.DISAGREES
        if (ruling.winner, set(ruling.payers)) == (said.winner, set(said.payers)):
            return Agreement.AGREES
        return (
            Agreement.UNSURE
            if ruling.verdict in (Verdict.TOO_CLOSE, Verdict.NO_CLAIM)
            else Agreement.DISAGREES
        )

    def to_json(self) -> dict[str, Any]:
        ruling = self.ruling
        verdict = {"verdict": ruling.verdict, "winner": ruling.winner, "payers": ruling.payers}
        return {"said": asdict(self.said), **verdict, "reason": ruling.reason}

    def __str__(self) -> str:
        ours, theirs = (
            f"{side.winner or 'nobody'} won, {listed(side.payers) or 'nobody'} paid"
            for side in (self.ruling, self.said)
        )
        return f"the players say {theirs}; the referee says {ours}. {self.ruling.reason}"


def account_of(played: Played, winner: str | None, payers: Sequence[str] | None, note: str) -> Account:
    """From names as they were typed, or "nobody". What is not given is taken as it stands."""
    names = {"nobody": None, **{visible_text(each.name).casefold(): each.name for each in played.players}}

    def named(typed: str) -> str | None:
        return names.get(visible_text(typed).casefold(), typed)

    won = played.winner if winner is None else named(winner)
    paid = [name for name in played.payers if name != won] if payers is None else map(named, payers)
    return Account(won, tuple(dict.fromkeys(filter(None, paid))), note)


def dispute_files(paths: Iterable[Path]) -> list[Path]:
    files = []
    for path in paths:
        inside = sorted(path.rglob("[!.]*.[zZ][iI][pP]")) if path.is_dir() else [path]
        if not inside:
            raise InputError(f"{path} holds no saved disputes. They end in .zip.")
        files += inside
    return files


def dispute_name(game: LoggedGame, number: int) -> str:
    return f"dispute-game-{game.id}-round-{number}.zip"


def pack(game: LoggedGame, number: int, clips: Clips, said: Account) -> bytes:
    played = game.state.played(number)
    if played.by_hand:
        raise InputError(
            f"Round {number} was entered by hand, so the camera has no clip or verdict to dispute."
        )
    check(game.state, Overruled(number, said.winner, said.payers))
    if game.id is None or (clip := clips.find(game.id, number)) is None:
        raise InputError(
            f"Round {number} has no clip: it was cleared, or storing was off, or the disk was full."
        )
    corrected = None if played.round == played.first.round else played.round
    dispute = Dispute(said, played.players, game.state.variant, played.first, corrected, clip.start)
    return zipped(_TEXT, TypeAdapter(Dispute).dump_json(dispute, indent=1), {_CLIP: clip.mp4})


def retry(path: Path) -> Retrial:
    """Runs the referee over the file's clip."""
    with unzipping(path) as archive:
        dispute = TypeAdapter(Dispute).validate_json(archive.text(_TEXT, DISPUTE_FORMAT))
        mp4 = archive.clip(_CLIP)
    with tempfile.TemporaryDirectory() as folder:
        (clip := Path(folder) / _CLIP).write_bytes(mp4)
        try:
            video = Video(clip)
            fields = dispute.seen.lens
            lens = TypeAdapter(Lens).validate_python(fields).fitted_to(video.size) if fields else None
        except (InputError, CalibrationError, ValidationError):
            raise InputError(f"{path} holds a clip or a lens that is damaged.") from None
        match = referee_frames(
            video.frames(), [player.seat for player in dispute.players], lens, trust_clock=True
        )
    rolled_at = dispute.seen.round.rolled_at - dispute.clip_start
    for ruled in match.rounds:
        if abs(ruled.round.rolled_at - rolled_at) <= _SAME_THROW_S:
            return Retrial(dispute.said, judge(ruled.round, handicaps(dispute.players)))
    return Retrial(
        dispute.said,
        Ruling(Verdict.UNCLEAR, Why(Ground.QUOTED, quote="The throw was not found in the clip."), None),
    )
