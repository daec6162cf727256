"""Referees a video for a terminal: progress, then a table."""

import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from calibration.lens import Lens
from companion.games.panic_lab.refereeing.whole_video import RefereedVideo, referee_frames
from companion.games.panic_lab.rules.rounds import Seat
from companion.games.panic_lab.rules.score import champion
from companion.games.panic_lab.rules.words import headline
from companion.media.videos import Video
from companion.phrases import listed


def referee_video(
    video: Video, seats: Sequence[Seat], lens: Lens | None, out: Path | None, stages: Path | None = None
) -> RefereedVideo:
    if out:
        out.mkdir(parents=True, exist_ok=True)  # a folder that cannot be made is better known before the wait
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("Refereeing", total=video.duration)
        match = referee_frames(
            video.frames(),
            seats,
            lens,
            lambda seconds: progress.update(task, completed=seconds),
            stages,
            trust_clock=video.speed is not None,
        )
        if out and match.rounds:
            # Not at the top: they take longer to load than a round to referee.
            from companion.games.panic_lab.drawing.evidence import save_evidence
            from companion.games.panic_lab.records.filmed import save_summary

            progress.update(progress.add_task("Saving the evidence"), total=None)
            save_evidence(video.frames(), video.size[0], match, out)
            save_summary(match, video.size, out)
    if video.warning:
        print(video.warning, file=sys.stderr)
    return match


def print_match(match: RefereedVideo) -> None:
    table = Table("Round", "Time", "Roll", "Verdict", "Tokens", show_lines=True)
    for number, ruled in enumerate(match.rounds, 1):
        minutes, seconds = divmod(int(ruled.round.rolled_at), 60)
        verdict = Text.assemble((headline(ruled.ruling), "bold"), f". {ruled.ruling.reason}")
        if ruled.ruling.payers:
            verdict.append(f" Wrong tile: {listed(ruled.ruling.payers)}.")
        if winner := champion(ruled.tokens):
            verdict.append(f" {winner} wins the game!", "bold")
        tokens = Text("\n".join(f"{player} {count}" for player, count in ruled.tokens.items()))
        table.add_row(
            str(number), f"{minutes}:{seconds:02}", str(ruled.round.roll or "not read"), verdict, tokens
        )
    Console().print(table)
