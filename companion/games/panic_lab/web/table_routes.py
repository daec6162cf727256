"""The commands for the game on the table.

Each is harmless when it comes twice. Most say how things are to be, and then change nothing. The others bring the
`version` that the page showed, and are refused once the game has moved on.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Body
from pydantic import BaseModel, Field

from companion.errors import InputError
from companion.web.game_page import GamePage
from ..rules.chase import Variant
from ..rules.checks import check
from ..rules.events import Adjusted, Configured, Entered, Mode, Overruled
from .demo import Demo
from .live_referee import LiveReferee
from .player_routes import add_player_routes
from .session import Session

Version = Annotated[str | None, Body(embed=True)]


class Seating(BaseModel):
    name: str
    oclock: float = Field(gt=0, le=12)
    was: str | None = None
    """The player to change. Of the fields below, those that are left out stay as they are."""
    handicap_ms: int = 0
    target: int | None = None
    never_pays: bool = False


def add_table_routes(page: GamePage, session: Session, watch: LiveReferee, demo: Demo) -> None:
    router = page.router
    add_player_routes(page, session)

    @contextmanager
    def changing(version: str | None) -> Iterator[None]:
        with page.changing():
            if version not in (None, session.version):
                raise InputError("The game had already moved on, so that tap did nothing.")
            yield

    @router.post("/players")
    def seat(seating: Seating) -> None:
        with page.changing():
            if seating.was is None:
                session.join(seating.name, seating.oclock)
            else:
                session.change(**seating.model_dump(exclude_unset=True))

    @router.post("/leave")
    def leave(name: Annotated[str, Body(embed=True)]) -> None:
        with page.changing():
            session.leave(name)

    @router.post("/settings")
    def configure(
        variant: Annotated[Variant, Body()],
        mode: Annotated[Mode, Body()],
        tokens_to_win: Annotated[int | None, Body()] = None,
    ) -> None:
        with page.changing():
            goal = session.game.tokens_to_win if tokens_to_win is None else tokens_to_win
            session.log.add(Configured(variant, mode, goal))

    @router.post("/start")
    def start() -> None:
        with page.changing():
            session.start()

    router.post("/demo")(demo.begin)
    router.post("/end-demo")(demo.end)

    @router.post("/new-game")
    def new_game(version: Version = None) -> None:
        with changing(version):
            if session.set_aside:
                demo.end()
            else:
                session.new_game()

    @router.post("/rematch")
    def rematch(version: Version = None) -> None:
        with changing(version):
            if not session.game.champion:
                raise InputError("This game is not over yet.")
            session.rematch()

    @router.post("/show-us")
    def show_us(version: Version = None) -> None:
        """Also a dispute: ends the open round, if there is one, and shows the last."""
        with watch.caught_up(), changing(version):
            hunting, before = bool(session.hunt), len(session.game.rounds)
            watch.close_round()
            if hunting and len(session.game.rounds) == before:
                return
            if not session.game.rounds:
                raise InputError("The camera has seen no throw yet. Roll the dice inside the ring.")
            if session.shown is None:
                session.show(len(session.game.rounds))

    @router.post("/round")
    def enter_round(
        version: Annotated[str, Body()],
        winner: Annotated[str | None, Body()] = None,
        payers: Annotated[tuple[str, ...], Body()] = (),
        this_throw: Annotated[bool, Body()] = False,
    ) -> None:
        """A round that the camera missed leaves the open one alone. `this_throw` is the open one, counted once."""
        with watch.caught_up(), changing(version):
            entered, before = Entered(winner, tuple(dict.fromkeys(payers))), len(session.game.rounds)
            check(session.game, entered)
            if this_throw and (hunt := session.hunt):
                watch.close_round()
                for played in session.game.rounds[before:]:
                    if played.round.rolled_at == hunt.rolled_at:
                        session.log.add(Overruled(played.number, entered.winner, entered.payers))
                        return
            session.log.add(entered)
            session.show(len(session.game.rounds))

    @router.post("/tokens")
    def adjust(version: Annotated[str, Body()], changes: Annotated[dict[str, int], Body()]) -> None:
        with changing(version):
            session.log.add(Adjusted({name: change for name, change in changes.items() if change}))

    @router.post("/undo")
    def undo(version: Version = None) -> None:
        with changing(version):
            session.log.undo()

    @router.post("/redo")
    def redo(version: Annotated[str, Body(embed=True)]) -> None:
        with changing(version):
            session.log.redo()
