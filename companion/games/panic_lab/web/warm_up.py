"""One warm-up at the live table. Each call is filmed, and scored from that clip while the next is made."""

import logging
import random
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import asdict
from queue import Empty, SimpleQueue

from companion.errors import InputError
from companion.media.frame import Frame
from companion.records.clips import Clip, Clips
from companion.records.recorder import Recorder
from companion.web.table import Table
from ..reading.camera_check import check_table
from ..reading.table import read_table
from ..records.warm_ups import CameraFacts, Report, pack_warm_up
from ..refereeing.best_change import best_change
from ..refereeing.trial import Trial, Tried
from ..rules.chase import AMOEBAS
from ..rules.rounds import RingTile
from ..rules.warm_up import calls_for, counts_of, in_words
from .caller import LEAD_IN_S, Answered, Caller

_WAKE_EVERY_S = 0.1  # to learn that the table has closed


class WarmUp:
    """Nothing of it touches the disk. `on_seats` gets the learned seats, on the warm-up's own thread."""

    def __init__(
        self,
        table: Table,
        cuffs: Mapping[str, int | None],
        ring: Sequence[RingTile],
        on_seats: Callable[[Mapping[str, float]], None],
    ) -> None:
        tiles = [place.tile for place in ring if place.tile and place.tile in AMOEBAS]
        if not tiles or (frame := table.feed.current) is None:
            raise InputError(
                "I cannot see the tiles yet. Lay out the ring, and follow the advice on the camera."
            )
        self._table, self._on_seats, self._ring, self._size = table, on_seats, ring, frame.size
        self._names, self._cuffs, self._source = list(cuffs), tuple(cuffs.values()), table.feed.source
        self._caller = Caller(calls_for(len(cuffs), tiles, random.Random()), ring)
        self._unscored = Clips(None)
        self._recorder = Recorder(self._unscored, "warm-up")
        self._lock = threading.Lock()
        self._answers: SimpleQueue[tuple[int, Answered, Future[None]] | None] = SimpleQueue()
        self._bare_frame = frame
        self._tried: list[Tried] = []
        self._clips: list[Clip] = []
        self._dropped = False
        self.calling = True
        self.report: Report | None = None
        self.trouble: str | None = None
        table.in_background("warm-up", self._work)

    def see(self, frame: Frame) -> None:
        if frame.size != self._size or self._table.feed.source is not self._source:
            self.trouble = "The camera changed, so the warm-up ended early."
            self.end_calls()
        with self._lock:
            caller = self._caller
            if not self.calling:
                return
            self._recorder.add(frame)
            was_called = caller.called_at is not None
            if answered := caller.see(frame):
                saved = self._recorder.save(0, caller.number, answered.called_at - LEAD_IN_S)
                self._answers.put((caller.number, answered, saved))
            elif not was_called and caller.called_at is not None:
                self._recorder.hold(caller.called_at - LEAD_IN_S)
                self._bare_frame = frame
            else:
                return
        if caller.done:
            self.end_calls()
        self._table.changed()

    def end_calls(self) -> None:
        """What was answered so far is still scored."""
        with self._lock:
            self.calling = False
            self._answers.put(None)

    def drop(self) -> None:
        self._dropped = True
        self.end_calls()

    def packed(self) -> bytes:
        if not (self.report and self.report.tried):
            raise InputError("No warm-up has been finished, so there is none to save.")
        return pack_warm_up(self.report, self._clips)

    def view(self) -> dict[str, object]:
        caller, report = self._caller, self.report
        with self._lock:
            call = caller.calls[caller.number] if self.calling and caller.called_at is not None else None
            number = caller.number
        return {
            "stage": "calling" if self.calling else "done" if report or self._dropped else "looking",
            "number": number,
            "calls": len(caller.calls),
            "scored": len(self._tried),
            "trouble": self.trouble,
            "ring": [asdict(place) for place in self._ring],
            "call": call and {**asdict(call), "players": [self._names[player] for player in call.players]},
            "outcome": report and self._outcome(report),
        }

    def _outcome(self, report: Report) -> dict[str, object]:
        right, counted = counts_of([each.result for each in report.tried])
        return {
            "right": right,
            "counted": counted,
            "calls": [
                {
                    "result": t.result,
                    "counts": t.result.counts,
                    "words": in_words(t.call, t.result, self._names),
                }
                for t in report.tried
            ],
            "change": asdict(best_change(report.tried, report.camera.findings)),
            "seats": [{"name": name, "oclock": report.hours.get(n)} for n, name in enumerate(self._names)],
        }

    def _work(self, closed: threading.Event) -> None:
        with closing(self._recorder):
            try:
                self._score(closed)
            except Exception:
                logging.getLogger(__name__).exception("A warm-up could not be scored.")
                self.trouble, self._dropped = "Something went wrong, and the warm-up has no score.", True
            self.end_calls()
        self._table.changed()

    def _score(self, closed: threading.Event) -> None:
        lens = self._table.lens(self._size)
        trial, pulse = Trial(self._cuffs, lens), self._table.feed.pulse
        while not (closed.is_set() or self._dropped):
            try:
                answer = self._answers.get(timeout=_WAKE_EVERY_S)
            except Empty:
                continue
            if answer is None:
                break
            number, answered, saved = answer
            saved.result()
            if clip := self._unscored.find(0, number):
                self._tried.append(trial.take(answered.call, answered.called_at, clip))
                self._clips.append(clip)
                self._table.changed()
        else:
            return
        pixels, (frame_times, jolts_px) = self._bare_frame.pixels, pulse.read()
        reading = read_table(pixels, lens, hands=False, dice=False)
        findings = check_table(pixels, reading, frame_times, lens, jolts_px, dice_expected=False).findings
        camera = CameraFacts(self._source.kind if self._source else None, self._size, lens, findings)
        self._on_seats({self._names[player]: hour for player, hour in trial.hours.items()})
        self.report = Report(self._cuffs, camera, tuple(self._tried), trial.hours)
