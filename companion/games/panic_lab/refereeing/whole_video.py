"""Referees a whole video, and reports on it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from calibration.lens import Lens
from companion.media.frame import Frame
from companion.vision.hands.stage_pictures import StageAlbum
from ..reading.table import TableReading, whole_pixels
from ..rules.judging import judge
from ..rules.rounds import Round, Ruling, Seat
from ..rules.score import after_round, champion
from .driver import Driver
from .referee import Referee


@dataclass(frozen=True)
class RuledRound:
    round: Round
    ruling: Ruling
    tokens: dict[str, int]
    """After this round."""

    def to_json(self) -> dict[str, object]:
        chase = self.ruling.chase
        answer = None
        if chase and chase.index is not None:
            place = self.round.ring[chase.index]
            answer = {"at": whole_pixels(place.at), "tile": place.tile, "outcome": chase.outcome.value}
        return {
            "rolled_at": round(self.round.rolled_at, 3),
            "roll": self.round.roll.to_json() if self.round.roll else None,
            "answer": answer,
            "verdict": self.ruling.verdict.value,
            "winner": self.ruling.winner,
            "reason": self.ruling.reason,
            "claims": [
                {"player": claim.player, "right": claim.right, "landed_at": round(claim.stop.landed_at, 3)}
                for claim in self.ruling.credited
            ],
            "doubts": [
                {"cause": doubt.cause.value, "players": list(doubt.players), "reason": doubt.reason}
                for doubt in self.ruling.doubts
            ],
        }


@dataclass(frozen=True)
class RefereedVideo:
    rounds: tuple[RuledRound, ...]
    tokens: dict[str, int]
    """Of the last game."""
    reason: str | None
    """Why there are no rounds."""

    def to_json(self) -> dict[str, object]:
        why = {"reason": self.reason} if self.reason else {}
        return {"rounds": [ruled.to_json() for ruled in self.rounds], "tokens": self.tokens, **why}


def referee_frames(
    frames: Iterable[Frame],
    seats: Sequence[Seat] = (),
    lens: Lens | None = None,
    on_progress: Callable[[float], None] = lambda seconds: None,
    stages: Path | None = None,
    *,
    trust_clock: bool = False,
) -> RefereedVideo:
    """With `stages`, pictures of each stage of seeing hands are saved in that folder.

    A film that was sped up or slowed down gets no rounds, unless its clock is trusted.
    """
    referee, album = Referee(seats, lens), StageAlbum(stages) if stages else None
    rounds: list[Round] = []

    def goes_on(frame: Frame) -> bool:
        if album and referee.hands and referee.hands.examiner:
            album.see(referee.hands.examiner)
        on_progress(frame.time)
        return True

    driver = Driver(referee, lambda event: rounds.append(event) if isinstance(event, Round) else None)
    driver.play(frames, goes_on)
    if driver.false_clock and not trust_clock:
        return RefereedVideo((), dict.fromkeys(referee.players, 0), driver.false_clock.reason)
    tokens, ruled = dict.fromkeys(referee.players, 0), []
    for round_ in rounds:
        ruling = judge(round_)
        tokens = dict.fromkeys(tokens, 0) if champion(tokens) else tokens
        tokens = after_round(tokens, ruling.winner, ruling.payers)
        ruled.append(RuledRound(round_, ruling, tokens))
    return RefereedVideo(tuple(ruled), tokens, None if ruled else why_no_round(referee.table))


def why_no_round(table: TableReading | None) -> str:
    if table and table.refusal and not table.whole:
        return f"No round was seen. {table.refusal.reason}"
    return "No round was seen: the ring is there, but the dice were never thrown in view."
