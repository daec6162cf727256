"""The remembered players: their standings, their names, and the handicaps that would make a game even."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from fastapi import Body, Response

from companion.errors import InputError
from companion.web.downloads import as_csv, download
from companion.web.game_page import GamePage
from ..records.standings import COLUMNS, Standing, rows_with_weeks, standings
from ..rules.fairness import proposals
from .session import Session

_SURE_FROM_CLAIMS = 10  # with fewer of a player's times, the page calls a proposal a first guess


def add_player_routes(page: GamePage, session: Session) -> None:
    router, results, roster = page.router, session.results, session.roster

    def table(since: date | None, until: date | None) -> list[Standing]:
        if since and until and since > until:
            raise InputError("The first day comes after the last.")
        results.refresh()
        return standings(roster.players, (result for _, result in results.newest_first()), since, until)

    @router.get("/standings")
    def shown_standings(since: date | None = None, until: date | None = None) -> list[dict[str, object]]:
        return [
            {**each.row(), "listed": each.player.listed, "weeks": each.weekly_s}
            for each in table(since, until)
        ]

    @page.root_router.get("/standings.csv")
    def exported_standings(since: date | None = None, until: date | None = None) -> Response:
        rows = rows_with_weeks(table(since, until))
        content = as_csv(rows) if rows else f"{','.join(COLUMNS)}\r\n".encode("utf-8-sig")
        return download(content, "standings.csv", "text/csv")

    @router.post("/roster/rename")
    def rename(
        was: Annotated[str, Body()], name: Annotated[str, Body()], merge: Annotated[bool, Body()] = False
    ) -> None:
        results.refresh()  # the slow part of it, before the page is held up
        with page.changing():
            session.rename(was, name, merge=merge)

    @router.post("/roster/list")
    def put_on_list(name: Annotated[str, Body()], listed: Annotated[bool, Body()]) -> None:
        results.refresh()
        with page.changing():
            if player := roster.find(name):
                roster.keep(replace(player, listed=listed))
                session.drop_the_forgotten()

    @router.get("/handicaps")
    def proposed_handicaps() -> list[dict[str, object]]:
        results.refresh()
        game = session.game
        rounds = results.recent_rounds([player.name for player in game.players], game.variant)
        return [
            {
                "name": each.name,
                "handicap_ms": each.handicap_ms,
                "chance": round(each.chance, 2),
                "usual_s": round(each.usual_s, 1),
                "guess": each.claims < _SURE_FROM_CLAIMS,
            }
            for each in proposals(game, rounds)
        ]

    @router.post("/handicaps")
    def take_handicaps(handicaps_ms: Annotated[dict[str, int], Body(embed=True)]) -> None:
        with page.changing():
            session.set_handicaps(handicaps_ms)
