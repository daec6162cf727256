"""Checks that the live table rules on a video as `companion referee` does.

    scripts/benchmark compare_live VIDEO... --seat Ana=9 --seat Bo=3 [--way file --way mjpeg]

`file` plays it at its own pace, `mjpeg` serves it as a camera app would, and `in-step` drops no frame.
The first two run by the clock, so run them on a quiet machine. On a busy one, `--slow 5` sends the MJPEG
five times as slowly, and divides its times of arrival by five.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Generator, Mapping
from contextlib import ExitStack
from pathlib import Path

import av

from companion.games.panic_lab.records.history import recorded_game
from companion.games.panic_lab.rules.seats import parse_seats
from companion.games.panic_lab.web.page import PanicLabPage
from companion.media.cameras.recording import Recording
from companion.media.cameras.stream import Stream
from companion.media.frame import Frame
from companion.media.lenses import NO_LENS
from companion.media.videos import Video
from companion.web.server import serving
from scripts.live_rig import CameraApp, Remote, as_jpegs

WAYS = ("in-step", "file", "mjpeg")
Verdict = tuple[str, str | None, list[str], dict[str, str] | None]
"""The verdict, the winner, those on a wrong tile, and the roll."""


class SlowedStream(Stream):
    def __init__(self, address: str, slow: float) -> None:
        super().__init__(address)
        self._slow = slow

    def frames(self, stop: threading.Event) -> Generator[Frame, None, None]:
        return (Frame(frame.pixels, frame.time / self._slow) for frame in super().frames(stop))


def count_frames(video: Path) -> int:
    with av.open(video) as container:
        return sum(packet.size > 0 for packet in container.demux(video=0))


def refereed(video: Path, seats: Mapping[str, float]) -> list[Verdict]:
    command = [sys.executable, "-m", "companion", "referee", str(video), "--json", "--lens", "none"]
    command += [f"--seat={name}={oclock}" for name, oclock in seats.items()]
    rounds = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["rounds"]
    return [
        (r["verdict"], r["winner"], sorted(c["player"] for c in r["claims"] if not c["right"]), r["roll"])
        for r in rounds
    ]


def played_live(video: Path, seats: Mapping[str, float], way: str, slow: float) -> tuple[list[Verdict], int]:
    """The verdicts, and the number of frames that the referee saw."""
    jpegs = as_jpegs(Video(video).frames(), quality=90) if way == "mjpeg" else []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        app = stack.enter_context(CameraApp(lambda: ((slow * due, jpeg) for due, jpeg in jpegs)))
        running = stack.enter_context(serving([PanicLabPage], folder, lens_file=NO_LENS))
        remote = Remote(running.url)
        remote.start(seats, mode="quiet")  # the same rulings, in a game that no fifth token ends
        stack.enter_context(remote.states()).recv()
        running.table.feed.use(
            SlowedStream(app.url, slow) if jpegs else Recording.of(video, in_step=way == "in-step")
        )
        while running.table.feed.status.state not in ("ended", "lost"):
            time.sleep(0.2)
        time.sleep(1)
        remote.post("show-us")
        verdicts: list[Verdict] = [
            (
                p.ruling.verdict,
                p.winner,
                sorted(c.player for c in p.ruling.claims if not c.right),
                roll and roll.to_json(),
            )
            for p in recorded_game(running.table.records, None).state.rounds
            for roll in [p.round.roll]
        ]
        return verdicts, running.table.frames_seen


def compare(expected: list[Verdict], live: list[Verdict]) -> Counter[str]:
    tally = Counter({"different": abs(len(expected) - len(live))})
    for number, (one, other) in enumerate(zip(expected, live, strict=False), 1):
        photo_finish = {one[0], other[0]} == {"won", "too-close"} and one[2:] == other[2:]
        tally["same" if one == other else "photo finish" if photo_finish else "different"] += 1
        if one != other:
            print(f"  round {number}: referee {one[:3]}, live {other[:3]}")
    return +tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path, nargs="+")
    parser.add_argument("--seat", action="append", required=True, metavar="NAME=OCLOCK")
    parser.add_argument("--way", action="append", choices=WAYS)
    parser.add_argument("--slow", type=float, default=1)
    options = parser.parse_args()
    seats = {seat.name: seat.oclock or 12 for seat in parse_seats(options.seat)}
    different = 0
    for video in options.videos:
        expected, frames = refereed(video, seats), count_frames(video)
        for way in options.way or WAYS[1:]:
            live, seen = played_live(video, seats, way, options.slow)
            tally = compare(expected, live)
            print(f"{video.name}, {way}: {dict(tally)}; {seen} of {frames} frames seen", flush=True)
            different += tally["different"]
    return int(different > 0)


if __name__ == "__main__":
    sys.exit(main())
