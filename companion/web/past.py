"""Past games: list, resume, export and delete."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Response

from companion.errors import InputError
from companion.records.database import RECORDS_FORMAT, GameRecord
from companion.records.log import reading_back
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
        page = pages[record.kind]
        try:
            with reading_back(record.id):
                summary = page.summary(record.id)
        except InputError as error:  # it must not hide the others, and can still be deleted
            summary = Summary(str(error), (), finished=True, damaged=True)
        place = {"running": page.running == record.id, "replaces": page.at_stake not in (None, record.id)}
        return {**asdict(record), "title": page.title, **asdict(summary), **place}

    def rows_of(game: int) -> Sequence[Mapping[str, object]]:
        with reading_back(game):
            return page_of(game).rows(game)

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
        record, rows = records.game(game), rows_of(game)
        entries = [asdict(entry) for entry in records.entries(game)]
        whole = {
            "format": RECORDS_FORMAT,
            **described(record),
            "rows": rows,
            "log": entries,
        }
        text = json.dumps(whole, ensure_ascii=False, indent=1)
        return download(text.encode(), f"{record.kind}-{game}.json", "application/json")

    @router.get("/{game}.csv")
    def export_csv(game: int) -> Response:
        page = page_of(game)
        return download(as_csv(rows_of(game)), f"{page.name}-{game}.csv", "text/csv")

    @router.post("/{game}/resume")
    def resume(game: int) -> None:
        page = page_of(game)
        with page.changing(), reading_back(game):
            page.resume(game)

    @router.delete("/{game}")
    def delete(game: int, even_if_running: bool = False) -> None:
        page = page_of(game)
        with page.changing():
            if page.running == game and not even_if_running:
                raise InputError(
                    "That game is on the table now. Finish it, or start another, and then delete it."
                )
            records.delete(game)
            page.forget(game)
        table.recorder.settle()
        table.clips.delete(game)

    return router
