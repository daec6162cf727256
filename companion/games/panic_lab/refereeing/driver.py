"""The one way in which frames become rounds and their clips: for the live table, a film and the command alike."""

from collections.abc import Callable, Iterable, Sequence

from companion.media.frame import Frame
from companion.media.pace import Pace
from companion.media.repeats import without_repeats
from companion.records.recorder import Recorder
from ..rules.rounds import Round
from .false_clock import FalseClock, false_clock
from .referee import Referee, Rolled

LEAD_IN_S = 3.0  # a clip starts before its throw, so that the referee can be run on it again


class Driver:
    """`take` gets each event in order. It may call `keep_clip` for a round that it is given."""

    def __init__(
        self, referee: Referee, take: Callable[[Rolled | Round], None], recorder: Recorder | None = None
    ) -> None:
        self.referee, self._take, self._recorder = referee, take, recorder
        self.false_clock: FalseClock | None = None
        """After `play`: why the recording's times cannot be true, if they cannot. Its rounds are then void."""

    def play(self, frames: Iterable[Frame], goes_on: Callable[[Frame], bool] = lambda frame: True) -> bool:
        """A whole recording. Returns False if `goes_on` broke it off."""
        pace, rounds, size = Pace(), list[Round](), (0, 0)
        for frame in without_repeats(frames, pace.see):
            if not goes_on(frame):
                return False
            rounds, size = rounds + self.see(frame), frame.size
        rounds += self.close_round()
        if rounds or (self.referee.table and self.referee.table.tiles):
            self.false_clock = false_clock(pace, rounds, size)
        return True

    def see(self, frame: Frame) -> list[Round]:
        """One of a camera's frames, from which repeats have been left out."""
        if self._recorder:
            self._recorder.add(frame)
        return self._hand_on(self.referee.see(frame))

    def close_round(self, *, asked: bool = False) -> list[Round]:
        return self._hand_on(self.referee.close_round(asked=asked))

    def keep_clip(self, round_: Round, game: int, number: int) -> None:
        if self._recorder:
            self._recorder.save(game, number, round_.rolled_at - LEAD_IN_S)

    def _hand_on(self, events: Sequence[Rolled | Round]) -> list[Round]:
        for event in events:
            self._take(event)
        if events and self._recorder:
            self._recorder.hold(events[-1].rolled_at - LEAD_IN_S if isinstance(events[-1], Rolled) else None)
        return [event for event in events if isinstance(event, Round)]
