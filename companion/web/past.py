"""Past games: list, resume, export and delete."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Response

from companion.errors import InputError
from companion.records.log import RECORDS_FORMAT, GameRecord
from companion.web.downloads import as_csv, download
from companion.web.game_page import GamePage, Summary
from companion.web.table import Table

PAGE_SIZE = 20


def past_routes(table: Table, pages: Mapping[str, GamePage]) -> APIRouter:
    router, records = APIRouter(), table.records

    def page_of(game: int) -> GamePage:
        if (kind := records.game(game).kind) not in pages:
            raise InputError(f"This version of the companion has no game called {kind[:40]!r}.")
        return pages[kind]

    def described(record: GameRecord) -> dict[str, object]:
        page = page_of(record.id)
        try:
            summary = page.summary(record.id)
        except InputError as error:  # it must not hide the others, and can still be deleted
            summary = Summary(str(error), (), finished=True)
        return {**asdict(record), "title": page.title, **asdict(summary)}

    @router.get("")
    def games(
        kind: str | None = None,
        skip: Annotated[int, Query(ge=0)] = 0,
        count: Annotated[int, Query(ge=1, le=PAGE_SIZE)] = PAGE_SIZE,
    ) -> dict[str, object]:
        known = [record for record in records.games(kind) if record.kind in pages]
        return {"games": [described(record) for record in known[skip : skip + count]], "total": len(known)}

    @router.get("/{game}.json")
    def export_json(game: int) -> Response:
        record = records.game(game)
        entries = [asdict(entry) for entry in records.entries(game)]
        whole = {
            "format": RECORDS_FORMAT,
            **described(record),
            "rows": page_of(game).rows(game),
            "log": entries,
        }
        text = json.dumps(whole, ensure_ascii=False, indent=1)
        return download(text.encode(), f"{record.kind}-{game}.json", "application/json")

    @router.get("/{game}.csv")
    def export_csv(game: int) -> Response:
        page = page_of(game)
        return download(as_csv(page.rows(game)), f"{page.name}-{game}.csv", "text/csv")

    @router.post("/{game}/resume")
    def resume(game: int) -> None:
        page = page_of(game)
        with page.changing():
            page.resume(game)

    @router.delete("/{game}")
    def delete(game: int) -> None:
        page = page_of(game)
        with page.changing():
            page.forget(game)
            records.delete(game)
        table.recorder.settle()
        table.clips.delete(game)

    return router
