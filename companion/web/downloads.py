"""Files for the browser to save."""

import csv
import io
from collections.abc import Mapping, Sequence

from fastapi import Response

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def download(content: bytes, name: str, media_type: str) -> Response:
    """`name` is ours, never a user's text."""
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)


def as_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """For spreadsheets: a byte order mark keeps accents, and an apostrophe keeps `=1+1` from being run."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(column for row in rows for column in row)))
    writer.writeheader()
    writer.writerows({column: _inert(cell) for column, cell in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
