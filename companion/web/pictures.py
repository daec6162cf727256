"""The players' say over the video of their room: whether it is stored, and what is cleared."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Body

from companion.errors import InputError
from companion.records.clips import BUDGET_BYTES
from companion.web.table import Table


def pictures_view(table: Table) -> dict[str, object]:
    clips = table.clips
    return {"keeping": clips.keeping, "forbidden": clips.forbidden, "at_limit": clips.at_limit}


def picture_routes(table: Table, running_game: Callable[[], int | None]) -> APIRouter:
    router, clips = APIRouter(), table.clips

    @router.get("/pictures")
    def stored() -> dict[str, object]:
        """Each offer names its games, so that a tap that comes twice clears no more than was shown."""
        table.recorder.settle()
        everything = clips.stored()
        loose = [each for each in everything if not each.pinned]
        games = sorted({each.game for each in loose})
        past = [game for game in games if game != running_game()]
        offers = {"older": past[: len(past) // 2], "past": past if past != games else [], "all": games}
        return {
            **pictures_view(table),
            "bytes": sum(each.size_bytes for each in everything),
            "budget_bytes": clips.budget_bytes,
            "more_bytes": BUDGET_BYTES,
            "pinned": len(everything) - len(loose),
            "offers": [
                {"kind": kind, "games": some, "bytes": sum(c.size_bytes for c in loose if c.game in some)}
                for kind, some in offers.items()
                if some
            ],
        }

    @router.post("/pictures")
    def choose(
        keep: Annotated[bool, Body()], budget_bytes: Annotated[int | None, Body(gt=0, lt=2**53)] = None
    ) -> None:
        if clips.forbidden:
            raise InputError(
                "The companion was started with --keep-no-pictures. Start it again without that."
            )
        try:
            clips.choose(keep=keep, budget_bytes=budget_bytes or clips.budget_bytes)
        finally:
            table.changed()

    @router.post("/pictures/clear")
    def clear(games: Annotated[set[int], Body(embed=True)]) -> None:
        clips.clear(games)
        table.changed()

    return router
