"""Film first, argue later: a video that was dropped on the page, on its way to becoming stored games."""

import logging
import shutil
import threading
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import count

import numpy as np

from calibration.lens import Lens
from companion.errors import InputError
from companion.media.repeats import without_repeats
from companion.media.videos import Video
from companion.records.clips import Clips
from companion.records.recorder import Recorder
from companion.vision.imaging.annotating import YELLOW, Annotator
from companion.web.camera import preview_jpeg
from companion.web.table import Table
from ..records.filmed import games_of, renamed
from ..records.history import LoggedGame
from ..refereeing.referee import Referee, Rolled
from ..refereeing.whole_video import why_no_round
from ..rules.checks import check
from ..rules.events import Player, Seated
from ..rules.game import apply, replay
from ..rules.names import tidy_name, visible_text
from ..rules.rounds import Round, Seat
from ..rules.seats import MIN_SEAT_GAP_HOURS, hours_apart
from .live_referee import LEAD_IN_S

_WHOLE_FILM = 1  # its rounds are not yet parted into games
_SETTLED_S = 0.15  # so long after its landing, a hand is no longer blurred


class Stage(StrEnum):
    NONE = "none"
    ARRIVING = "arriving"
    WATCHING = "watching"
    NAMING = "naming"
    DONE = "done"
    REFUSED = "refused"


@dataclass
class Job:
    stage: Stage = Stage.NONE
    share: float | None = None
    """Of the video that has been watched, if it says how long it is."""
    message: str | None = None
    rounds: list[Round] = field(default_factory=list)
    people: Sequence[Seat] = ()
    pictures: Sequence[bytes] = ()
    games: Sequence[int] = ()
    size: tuple[int, int] = (0, 0)
    lens: Lens | None = None
    dropped: threading.Event = field(default_factory=threading.Event)


class Film:
    """One video at a time. The video itself is deleted once it has been watched."""

    def __init__(self, table: Table) -> None:
        self._table, self.folder = table, table.records.folder / "film"
        self.file = self.folder / "video"
        self.job, self._lock = Job(), threading.Lock()
        self._worker: threading.Thread | None = None
        self._clips = Clips(self.folder)
        self.drop()

    def drop(self) -> None:
        with self._lock:
            self.job.dropped.set()
            if self._worker:
                self._worker.join()
            shutil.rmtree(self.folder, ignore_errors=True)
            self.job = Job()

    def expect(self) -> Job:
        with self._lock:
            if self.job.stage in (Stage.ARRIVING, Stage.WATCHING, Stage.NAMING):
                raise InputError("Another video is under way. Finish or cancel that one first.")
            self.job = Job(Stage.ARRIVING)
            return self.job

    def watch(self, job: Job, name: str) -> None:
        def work(closed: threading.Event) -> None:
            try:
                self._watch(job, closed)
            except InputError as error:
                job.stage, job.message = Stage.REFUSED, str(error)
            except Exception:
                logging.getLogger(__name__).exception("A video could not be watched.")
                job.stage, job.message = Stage.REFUSED, "Something went wrong while watching that video."
            job.message = job.message and job.message.replace(str(self.file), name)
            with suppress(OSError):
                self.file.unlink()

        with self._lock:
            if job is self.job:
                job.stage = Stage.WATCHING
                self._worker = self._table.in_background("film", work)

    def _watch(self, job: Job, closed: threading.Event) -> None:
        video = Video(self.file)
        job.size, job.lens = video.size, self._table.lens(video.size)
        referee = Referee((), job.lens)
        with closing(Recorder(self._clips, "film")) as recorder, closing(video.frames()) as frames:

            def take(events: Sequence[Rolled | Round]) -> None:
                for event in events:
                    if isinstance(event, Round):
                        job.rounds.append(event)
                        recorder.save(_WHOLE_FILM, len(job.rounds), event.rolled_at - LEAD_IN_S)
                    recorder.hold(event.rolled_at - LEAD_IN_S if isinstance(event, Rolled) else None)

            for frame in without_repeats(frames):
                if closed.is_set() or job.dropped.is_set():
                    return
                recorder.add(frame.pixels, frame.time, wait=True)
                take(referee.see(frame))
                job.share = min(1, frame.time / video.duration) if video.duration else None
            take(referee.close_round())
        if not job.rounds:
            raise InputError(why_no_round(referee.table))
        job.people = sorted(referee.strangers, key=lambda seat: seat.oclock)
        job.pictures = [self._picture_of(job, seat.name) for seat in job.people]
        job.stage, job.message = Stage.NAMING, video.warning

    def _picture_of(self, job: Job, person: str) -> bytes:
        """The table at their plainest landing, with their hand marked. Empty if no clip of one was kept."""
        landings = [
            (stop.player_chances[0] * stop.down * stop.over_a_tile - len(round_.stops) / 100, number, stop)
            for number, round_ in enumerate(job.rounds, 1)
            for stop in round_.stops
            if stop.players[:1] == (person,)
        ]
        for _, number, stop in sorted(landings, key=lambda landing: -landing[0]):
            if clip := self._clips.find(_WHOLE_FILM, number):
                marker = Annotator(clip.frame_at(min(stop.landed_at + _SETTLED_S, stop.still_at), job.size))
                joints = np.concatenate(stop.fingers or [[stop.at]])
                turn = np.linspace(0, 2 * np.pi, 40)
                radius = 1.3 * np.linalg.norm(joints - joints.mean(0), axis=1).max()
                marker.outline(joints.mean(0) + radius * np.c_[np.cos(turn), np.sin(turn)], YELLOW, bold=True)
                return preview_jpeg(marker.finished(1))
        return b""

    def name(self, typed: Sequence[str], tokens_to_win: int) -> Sequence[int]:
        """Stores the games. Names beyond the people found are of players who never claimed a tile."""
        with self._lock:
            job = self.job
            if job.stage is Stage.NAMING:
                job.games, job.stage = self._store(job, typed, tokens_to_win), Stage.DONE
                job.rounds, job.pictures = [], ()
                shutil.rmtree(self.folder, ignore_errors=True)
            if job.stage is not Stage.DONE:
                raise InputError("No video is waiting for names.")
            return job.games

    def _store(self, job: Job, typed: Sequence[str], tokens_to_win: int) -> list[int]:
        players, names = _seated(job.people, typed)
        lens = asdict(job.lens) if job.lens else None
        games = games_of(renamed(job.rounds, names), players, job.size, lens, tokens_to_win)
        stored, numbers = [], count(1)
        for events in games:
            log = LoggedGame(self._table.records)
            with self._table.records.together():
                for event in events:
                    log.add(event)
            assert log.id
            stored.append(log.id)
            for played in log.state.rounds:
                self._table.clips.take(log.id, played.number, self._clips.path(_WHOLE_FILM, next(numbers)))
        return stored


def _seated(people: Sequence[Seat], typed: Sequence[str]) -> tuple[list[Player], Mapping[str, str]]:
    """The players, and the name of each of the people who is one."""
    game, names = replay(()), {}
    for place, text in enumerate(typed):
        if not visible_text(text):
            continue
        if (player := game.player(name := tidy_name(text))) is None:
            taken = [*(seat.oclock for seat in people), *(other.oclock for other in game.players)]
            free = (
                hour / 2
                for hour in range(1, 25)
                if all(hours_apart(hour / 2, at) >= MIN_SEAT_GAP_HOURS for at in taken)
            )
            hour = round(people[place].oclock, 1) or 12 if place < len(people) else next(free, 12)
            check(game, joined := Seated(player := game.newcomer(name, hour)))
            game = apply(game, joined)
        if place < len(people):
            names[people[place].name] = player.name
    if len(game.players) < 2:
        raise InputError("Name two players or more.")
    return list(game.players), names
