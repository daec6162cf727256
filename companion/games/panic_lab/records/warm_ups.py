"""A warm-up as one file that a family can send, and how today's referee does on it. It holds no names."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import av
from pydantic import Field, TypeAdapter

from calibration.check import Finding
from calibration.errors import CalibrationError
from calibration.lens import Lens
from companion.errors import InputError
from companion.records.clips import Clip
from ..refereeing.trial import Trial, Tried
from ..rules.chase import MAX_PLAYERS
from ..rules.warm_up import Result, counts_of, in_words, stand_in
from .archives import unzipping, zipped

WARM_UP_FORMAT = 1
_TEXT, _CLIP = "warm-up.json", "call-{:02}.mp4"
_MAX_CALLS = 100


@dataclass(frozen=True)
class CameraFacts:
    kind: str | None
    """Not its name or its address, which may be a person's."""
    size: tuple[int, int]
    lens: Lens | None
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Report:
    cuffs: Annotated[tuple[int | None, ...], Field(max_length=MAX_PLAYERS)]
    """One for each player."""
    camera: CameraFacts
    tried: Annotated[tuple[Tried, ...], Field(max_length=_MAX_CALLS)]
    hours: dict[int, float]
    """The seats that were learned."""
    format: int = WARM_UP_FORMAT


@dataclass(frozen=True)
class WarmUpRetrial:
    saved: Report
    tried: Sequence[Tried]

    def to_json(self) -> dict[str, Any]:
        def counts(tried: Sequence[Tried]) -> dict[str, int]:
            return dict(zip(("right", "counted"), counts_of([each.result for each in tried]), strict=True))

        calls = [
            {"kind": each.call.kind, "result": each.result, "reason": each.reason} for each in self.tried
        ]
        return {**counts(self.tried), "calls": calls, "saved": counts(self.saved.tried)}

    def __str__(self) -> str:
        now, then = (counts_of([each.result for each in tried]) for tried in (self.tried, self.saved.tried))
        names = [stand_in(player) for player in range(len(self.saved.cuffs))]
        slips = [
            in_words(each.call, each.result, names) for each in self.tried if each.result is not Result.RIGHT
        ]
        return " ".join([f"{now[0]} of {now[1]} right, and {then[0]} of {then[1]} at the table.", *slips])


def pack_warm_up(report: Report, clips: Sequence[Clip]) -> bytes:
    named = {_CLIP.format(number): clip.mp4 for number, clip in enumerate(clips, 1)}
    return zipped(_TEXT, TypeAdapter(Report).dump_json(report, indent=1), named)


def is_warm_up(path: Path) -> bool:
    with unzipping(path) as archive:
        return archive.has(_TEXT)


def retry_warm_up(path: Path) -> WarmUpRetrial:
    with unzipping(path) as archive:
        report = TypeAdapter(Report).validate_json(archive.text(_TEXT, WARM_UP_FORMAT))
    if report.camera.lens and not report.camera.lens.is_sound:
        raise InputError(f"{path} holds a lens that is damaged.")
    trial, tried, players = Trial(report.cuffs, report.camera.lens), [], set(range(len(report.cuffs)))
    for number, saved in enumerate(report.tried, 1):
        damaged = InputError(f"{path} is damaged: call {number} or its clip cannot be read.")
        with unzipping(path) as archive:
            clip = Clip.of(archive.clip(_CLIP.format(number)))
        if clip is None or not saved.call.players or not players.issuperset(saved.call.players):
            raise damaged
        try:
            tried.append(trial.take(saved.call, saved.called_at, clip))
        except (av.FFmpegError, CalibrationError, OverflowError):
            raise damaged from None
    return WarmUpRetrial(report, tried)
