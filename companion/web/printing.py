"""A game's kit for the printing page: its PDF, its list of pieces and pages, and a picture of each page."""

import hashlib
import json
import tempfile
from collections import deque
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from starlette.exceptions import HTTPException

from companion.choices import Choices
from companion.web.downloads import download
from companion.web.game_page import GamePage
from printables.kit import Paper
from printables.raster import render_page

_PREVIEW_PX_PER_MM = 2.5  # enough to read the headings
_KITS_KEPT = 4  # for a few open tabs
_MOST_CHOICES = 60  # more than any kit has parts and tiles

Repeated = Annotated[list[str] | None, Query(max_length=_MOST_CHOICES)]


@dataclass(frozen=True)
class _Printed:
    paper: Paper
    pdf: bytes
    listing: bytes


def kit_routes(game: GamePage) -> APIRouter:
    router = APIRouter()
    recent: deque[tuple[str, int, bytes]] = deque(maxlen=_KITS_KEPT)

    def printed(
        paper: Paper = Paper.A4,
        only: Repeated = None,
        name: Repeated = None,
        size: str | None = None,
        dice_mm: int | None = None,
        kit_format: int | None = None,
        calibration: bool = False,
        backs: bool = False,
    ) -> _Printed:
        wanted = [part for part in only or () if part]
        choices = Choices(wanted, name or (), None, size, dice_mm, kit_format, calibration, backs)
        with tempfile.TemporaryDirectory() as folder:
            pdf = game.write_kit(Path(folder), paper, choices)
            return _Printed(paper, pdf.read_bytes(), pdf.with_suffix(".json").read_bytes())

    @router.get("/kit.pdf")
    def pdf(kit: Annotated[_Printed, Depends(printed)]) -> Response:
        return download(kit.pdf, f"{game.name}-{kit.paper}.pdf", "application/pdf")

    @router.get("/kit.json")
    def listing(kit: Annotated[_Printed, Depends(printed)]) -> dict[str, object]:
        """`previews` are the addresses of the pages' pictures, which last until a few more kits are listed."""
        key, found = hashlib.sha256(kit.pdf).hexdigest()[:16], json.loads(kit.listing)
        recent.append((key, found["pages"], kit.pdf))
        return {
            **found,
            "previews": [f"/{game.name}/kit/{key}/{page + 1}.png" for page in range(found["pages"])],
        }

    @router.get("/kit/{key}/{page}.png")
    def preview(key: str, page: int) -> Response:
        for its_key, pages, pdf in list(recent):
            if its_key == key and 1 <= page <= pages:
                png = BytesIO()
                render_page(pdf, page, _PREVIEW_PX_PER_MM).save(png, "PNG", compress_level=1)
                return Response(png.getvalue(), media_type="image/png")
        raise HTTPException(404)

    return router
