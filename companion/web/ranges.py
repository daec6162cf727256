"""A video from memory. Browsers seek in one, and Safari plays one, only if it can be fetched in parts."""

import re

from fastapi import Request, Response


def video(request: Request, mp4: bytes, name: str) -> Response:
    """`name` is ours, never a user's text."""
    headers = {"accept-ranges": "bytes", "content-disposition": f'inline; filename="{name}"'}
    asked = re.fullmatch(r"bytes=(\d{1,18})-(\d{0,18})", request.headers.get("range", ""))
    if not asked:  # HTTP lets a server answer any other kind of range with the whole
        return Response(mp4, 200, headers, "video/mp4")
    first, last = int(asked[1]), min(int(asked[2] or len(mp4)), len(mp4) - 1)
    if first > last:
        return Response(None, 416, {"content-range": f"bytes */{len(mp4)}"})
    headers["content-range"] = f"bytes {first}-{last}/{len(mp4)}"
    return Response(mp4[first : last + 1], 206, headers, "video/mp4")
