"""A refusal is JSON for a script, and a page for somebody who has followed a link."""

from html import escape

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from companion.records.log import NoSuchGame

_PAGE = """<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>{title}</title>
    <link rel="icon" href="/icon.svg">
    <link rel="stylesheet" href="/theme.css">
  </head>
  <body>
    <header class="bar"><h1>{title}</h1></header>
    <main class="narrow">
      <section class="card stack">
        <p>{reason}</p>
        <p class="row"><a class="button go" href="/">Home</a><a class="button" href="/past.html">Past games</a></p>
      </section>
    </main>
  </body>
</html>
"""


def refuse(request: Request, error: Exception) -> Response:
    status, reason = 400, str(error).encode(errors="replace").decode()  # it may quote bad text
    if isinstance(error, HTTPException):
        status, reason = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        reason = f"{first['loc'][-1]}: {first['msg']}."
    if "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"error": reason}, status)
    if isinstance(error, NoSuchGame):
        status, reason = 404, f"{reason} It may have been deleted."
    title = "That is not here" if status == 404 else "That did not work"
    return HTMLResponse(_PAGE.format(title=title, reason=escape(reason)), status)
