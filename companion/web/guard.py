"""Who may talk to the server. One guard stands before each listener, for HTTP and WebSockets alike."""

import secrets
from collections.abc import Callable, Collection

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
MAX_BODY_BYTES = 2_000_000  # a phone sends a quarter of this at once
MAX_PHOTO_BYTES = 40_000_000  # above a 48-megapixel JPEG
MAX_VIDEO_BYTES = 40_000_000_000  # an hour of a phone's 4K at 60 frames a second takes about 25 GB
KEYED = "companion.keyed"
"""In the scope of a request that came from the home network."""
_REFUSAL_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Table Companion</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="font: 1.3rem/1.4 sans-serif; max-width: 30em; margin: 2em auto; padding: 0 1em">
<h1>Table Companion</h1><p>{}</p></body></html>"""
_LIMITS = {"photo": MAX_PHOTO_BYTES, "video": MAX_VIDEO_BYTES}
_KEY_COOKIE = "companion-key"
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "cross-origin-resource-policy": "same-origin",  # or any site could show the camera's picture
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    """`hosts` are the names that this listener answers to. With `key`, every request must bring its result."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], key: Callable[[], str] | None = None) -> None:
        self._app, self._hosts, self._key = app, hosts, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        limit = _LIMITS.get(scope["path"].rpartition("/")[2], MAX_BODY_BYTES)
        too_large = f"That is too large: the limit is {limit // 1_000_000:,} MB."
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("cache-control", "no-cache")
                if self._is_key(key := connection.query_params.get("key")):
                    headers.append("set-cookie", f"{_KEY_COOKIE}={key}; Path=/; HttpOnly; SameSite=Lax")
            elif message["type"] == "websocket.send" and not self._has_key(connection):
                await send({"type": "websocket.close", "code": 1008})
                raise ConnectionResetError("The key has ended.")  # ASGI's way to say that the line is closed
            await send(message)

        refusal = self._refusal(connection)
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        elif refusal and "text/html" in connection.headers.get("accept", ""):
            await HTMLResponse(_REFUSAL_PAGE.format(refusal), 403)(scope, receive, send)
        elif refusal:
            await JSONResponse({"error": refusal}, 403)(scope, receive, send)
        elif int(connection.headers.get("content-length", 0)) > limit:
            await JSONResponse({"error": too_large}, 413)(scope, receive, send)
        else:
            await self._app(
                {**scope, KEYED: True} if self._key else scope, receive_within_limit, send_with_headers
            )

    def _refusal(self, connection: HTTPConnection) -> str | None:
        headers = connection.headers
        host = headers.get("host", "").lower()
        if host.partition(":")[0] not in self._hosts:
            return "Open the address that the companion printed."
        scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
        own = f"{scheme}://{host}"
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin", own) != own or (
            from_elsewhere and headers.get("sec-fetch-dest") != "document"
        ):
            return "Only the companion's own page may ask for this."
        if not self._has_key(connection):
            return "This code is old, or is missing. On the laptop, press Camera, and scan the code that it shows."
        return None

    def _has_key(self, connection: HTTPConnection) -> bool:
        offered = (connection.query_params.get("key"), connection.cookies.get(_KEY_COOKIE))
        return self._key is None or any(map(self._is_key, offered))

    def _is_key(self, offered: str | None) -> bool:
        if offered is None or self._key is None:
            return False
        return secrets.compare_digest(offered.encode(), self._key().encode())
