"""Film first, argue later: a video that was dropped on the page, on its way to becoming stored games."""

import logging
import sys
import threading
import time
import uuid
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import count
from pathlib import Path

from companion.errors import InputError
from companion.media.frame import Frame
from companion.media.videos import Video
from companion.records.clips import Clips
from companion.records.recorder import Recorder
from companion.web.camera import preview_jpeg
from companion.web.table import Table
from ..drawing.portrait import plainness, portrait
from ..records.filmed import games_of, renamed, seated
from ..records.history import LoggedGame
from ..records.unnamed import Unnamed
from ..refereeing.driver import Driver
from ..refereeing.referee import Referee, Rolled
from ..refereeing.whole_video import why_no_round
from ..rules.events import Filmed
from ..rules.rounds import Round, Seat

_WHOLE_FILM = 1  # its rounds are not yet parted into games
_STALLED_S = 3.0  # an upload that has sent nothing for this long gives way to the next


class Stage(StrEnum):
    NONE = "none"
    ARRIVING = "arriving"
    WATCHING = "watching"
    NAMING = "naming"
    DONE = "done"
    REFUSED = "refused"


@dataclass
class Job:
    found: Unnamed
    clips: Clips
    file: Path
    """Its own, since a stalled upload may still hold the last one open."""
    stage: Stage = Stage.NONE
    share: float | None = None
    """Of the video that has been watched, if it says how long it is."""
    refusal: str | None = None
    games: Sequence[int] = ()
    fed_at: float = field(default_factory=time.monotonic)
    """When the last part of the video arrived."""
    stopped: threading.Event = field(default_factory=threading.Event)
    portrait_plainness: dict[str, float] = field(default_factory=dict)


class Film:
    """One video at a time. The video itself is deleted once it has been watched, and its rounds only when asked."""

    def __init__(self, table: Table) -> None:
        self._table, self.folder = table, table.records.folder / "film"
        self._lock = threading.RLock()
        self._worker: threading.Thread | None = None
        self.job = self._job(Unnamed.left_in(self.folder))
        self._settle(self.job)

    def stop(self) -> None:
        """Ends the upload or the watching. The rounds that were found wait for their names."""
        with self._lock:
            self.job.stopped.set()
            if self._worker:
                self._worker.join()
            if self.job.stage is Stage.ARRIVING:
                self._settle(self.job)

    def discard(self) -> None:
        with self._lock:
            self.stop()
            self.job.found.erase()
            self.job = self._job(Unnamed(self.folder))

    def expect(self, name: str) -> Job:
        with self._lock:
            if not self._table.clips.keeping:
                raise InputError(
                    "A dropped video is copied to the disk while it is watched, and storing video is switched off. "
                    "Switch it on under Clips, or use `companion referee`, which copies nothing."
                )
            stage, stalled = self.job.stage, time.monotonic() - self.job.fed_at > _STALLED_S
            if stage in (Stage.WATCHING, Stage.NAMING) or (stage is Stage.ARRIVING and not stalled):
                raise InputError("Another video is under way. Finish or cancel that one first.")
            self.discard()
            self.job.stage, self.job.found.facts.name = Stage.ARRIVING, name
            return self.job

    def abandon(self, job: Job, refusal: str | None) -> None:
        """An upload has ended. Unless it is being watched by now, nothing of it stays."""
        with self._lock:
            if job is self.job and job.stage is Stage.ARRIVING:
                job.refusal = refusal
                self._settle(job)
            elif job.stopped.is_set():
                with suppress(OSError):
                    job.file.unlink()

    def watch(self, job: Job) -> None:
        def work(closed: threading.Event) -> None:
            try:
                self._watch(job, closed)
            except InputError as error:
                job.refusal = str(error).replace(str(job.file), job.found.facts.name)
            except Exception:
                logging.getLogger(__name__).exception("A video could not be watched.")
                job.refusal = "Something went wrong while watching that video."
            self._settle(job)

        with self._lock:
            if not job.stopped.is_set():
                job.stage = Stage.WATCHING
                self._worker = self._table.in_background("film", work)

    def _job(self, found: Unnamed) -> Job:
        return Job(found, Clips(self.folder, sys.maxsize), self.folder / f"video-{uuid.uuid4().hex}")

    def _settle(self, job: Job) -> None:
        """However the watching ended, or if it ended with the last run."""
        for video in self.folder.glob("video*"):
            with suppress(OSError):
                video.unlink()
        if job.found.rounds:
            job.found.facts.warnings += filter(None, [job.refusal])
            job.found.save_facts()
            job.stage = Stage.NAMING
        else:
            job.found.erase()
            job.stage = Stage.REFUSED if job.refusal else Stage.NONE

    def _watch(self, job: Job, closed: threading.Event) -> None:
        video, facts = Video(job.file), job.found.facts
        facts.size, facts.lens = video.size, self._table.lens(video.size)
        referee = Referee((), facts.lens)
        with closing(Recorder(job.clips, "film")) as recorder, closing(video.frames()) as frames:

            def take(event: Rolled | Round) -> None:
                if isinstance(event, Round):
                    job.clips.forbidden = not self._table.clips.keeping
                    driver.keep_clip(event, _WHOLE_FILM, len(job.found.rounds) + 1)
                    recorder.settle()
                    self._note(job, event, referee.strangers, video)

            def goes_on(frame: Frame) -> bool:
                facts.watched_s = frame.time
                job.share = min(1, frame.time / video.duration) if video.duration else None
                return not (closed.is_set() or job.stopped.is_set())

            driver = Driver(referee, take, recorder)
            if not driver.play(frames, goes_on):
                return
        if driver.false_clock:
            job.found.erase()
            raise InputError(driver.false_clock.reason)
        facts.whole = True
        self._note_warnings(job, video)
        if not job.found.rounds:
            raise InputError(" ".join([*facts.warnings, why_no_round(referee.table)]))

    def _note(self, job: Job, round_: Round, people: Sequence[Seat], video: Video) -> None:
        """Portraits are cut now, while the round's clip is in memory even if the disk is full."""
        found, best = job.found, job.portrait_plainness
        clip = job.clips.find(_WHOLE_FILM, len(found.rounds) + 1)
        for stop in (stop for stop in round_.stops if stop.players):
            person, plain = stop.players[0], plainness(stop, round_)
            if clip and (person not in best or plain > best[person]):
                best[person] = plain
                jpeg = preview_jpeg(portrait(stop, clip, found.facts.size))
                found.portray(person, jpeg, store=job.clips.keeping)
        found.facts.people = sorted(people, key=lambda seat: seat.oclock)
        self._note_warnings(job, video)
        found.save_facts()
        found.add(round_)

    def _note_warnings(self, job: Job, video: Video) -> None:
        facts, trouble = job.found.facts, job.clips.trouble
        cut = video.warning and video.warning.replace(str(job.file), facts.name)
        lacking = trouble and f"{trouble}, so some rounds may have no clip."
        facts.warnings = list(dict.fromkeys([*facts.warnings, *filter(None, [cut, lacking])]))

    def name(self, typed: Sequence[str], tokens_to_win: int) -> Sequence[int]:
        """Stores the games. Names beyond the people found are of players who never claimed a tile."""
        with self._lock:
            job = self.job
            if job.stage is Stage.NAMING:
                job.games, job.stage = self._store(job, typed, tokens_to_win), Stage.DONE
                job.found.erase()
                job.clips.delete(_WHOLE_FILM)
            if job.stage is not Stage.DONE:
                raise InputError("No video is waiting for names.")
            return job.games

    def _store(self, job: Job, typed: Sequence[str], tokens_to_win: int) -> list[int]:
        found, facts = job.found, job.found.facts
        players, names = seated(facts.people, typed)
        lens = asdict(facts.lens) if facts.lens else None
        games = games_of(renamed(found.rounds, names), players, facts.size, lens, tokens_to_win)
        stored, numbers = [], count(1)
        for events in games:
            log = LoggedGame(self._table.records)
            with self._table.records.together():
                for event in (Filmed(found.warning), *events):
                    log.add(event)
            assert log.id
            stored.append(log.id)
            for played in log.state.rounds:
                self._table.clips.take(log.id, played.number, job.clips, (_WHOLE_FILM, next(numbers)))
        return stored
