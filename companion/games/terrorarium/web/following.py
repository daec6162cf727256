"""The game master with its eye on the table."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from fastapi import Body

from companion.errors import InputError
from companion.media.frame import Frame
from companion.web.table import Table
from ..kit.format import AREAS
from ..reading.following.faults import Fault
from ..reading.following.follower import GameFollower
from ..reading.following.sight import Sight
from ..reading.table import BoardReading
from ..reading.watch import BoardWatch
from ..records.history import LoggedWeek
from ..rules.moves import DiceRoll, move_from_json
from .page import Tap, TerrorariumPage


class _Eye:
    """What the camera has made of one sitting of a game."""

    def __init__(self, session: LoggedWeek) -> None:
        self.session = session
        self.watch, self.follower = BoardWatch(session.state.setup.cards), GameFollower()
        self.version = 0
        """Of the game, after the camera's last turn."""


class FollowingPage(TerrorariumPage):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._eye: _Eye | None = None
        self.router.post("/following")(self.set_following)
        self.router.post("/table-is-right")(self.table_is_right)

    def see(self, frame: Frame) -> None:
        with self.lock:
            if not (self.session and self.session.following and self.playing):
                self._eye = None
                return
            eye = self._eye = self._open_eye() or _Eye(self.session)
        # Outside the lock: it is slow, and the players' taps must not wait for it.
        if sight := eye.watch.see(frame, self.table.lens(frame.size)):
            with self.changing():
                if eye is self._open_eye():
                    self._follow(eye, sight)

    def _follow(self, eye: _Eye, sight: Sight) -> None:
        session, follower = eye.session, eye.follower
        if eye.version == session.version and (longer := follower.longer_walks(sight, session.state)):
            session.replay_last(*longer, by="camera")
            eye.version = session.version
        if moves := follower.look(sight, session.state):
            session.play(*moves, by="camera")
            eye.version = session.version

    def play(self, tap: Tap) -> None:
        with self._changing_game(tap.version):
            move = tap.move and move_from_json(tap.move)
            values, eye = move.values if isinstance(move, DiceRoll) else tap.dice, self._open_eye()
            if eye and eye.follower.already_read(values):
                raise InputError("The camera has just counted that throw. Tap it again if it is a new one.")
            super().play(tap)
            if eye:
                eye.follower.tapped(values)

    def view(self) -> Mapping[str, object]:
        eye = self._open_eye() if self.table.feed.latest else None
        paused = bool(self.session and not self.session.following)
        return {**super().view(), "following": {"paused": paused, "seen": eye and _seen(eye)}}

    def set_following(self, on: Annotated[bool, Body(embed=True)]) -> None:
        with self.changing():
            self._open().set_following(on)
            self._eye = None

    def table_is_right(self, version: Annotated[int, Body(embed=True)]) -> None:
        with self._changing_game(version) as session:
            eye = self._open_eye()
            if not (move := eye and eye.follower.overrule(session.state)):
                raise InputError("The game has no way to take the table as it is. Put the markers right.")
            session.play(move)

    def _open_eye(self) -> _Eye | None:
        return self._eye if self._eye and self._eye.session is self.session else None


def _seen(eye: _Eye) -> dict[str, Any]:
    state, reading = eye.session.state, eye.watch.reading
    faults = eye.follower.faults(state) if reading.sheets else []
    return {
        "board": bool(reading.sheets),
        "matches": bool(reading.sheets and eye.follower.layout and not faults),
        "question": eye.follower.question(state),
        "faults": [_fault(fault, reading) for fault in faults],
        "can_overrule": bool(faults and eye.follower.overrule(state)),
        "covered": [_outline(reading, space) for space in sorted(reading.unknown) if reading.sheets],
        "between": [np.rint(marker.corners).tolist() for marker in reading.markers if marker.space is None],
        "dice": [{"value": die.value, "at": np.rint(die.at).tolist()} for die in reading.dice],
    }


def _fault(fault: Fault, reading: BoardReading) -> dict[str, Any]:
    astray = (m for m in reading.markers if m.space == fault.found and m.name.startswith(fault.piece))
    marker = next(astray, None) if fault.found is not None else None
    return {
        "text": fault.text,
        "unsure": fault.may_be_hidden,
        "marker": marker and np.rint(marker.corners).tolist(),
        "belongs": None if fault.belongs is None else _outline(reading, fault.belongs),
    }


def _outline(reading: BoardReading, space: int) -> Any:
    return reading.sheets and np.rint(reading.sheets.outline(AREAS[space])).tolist()
