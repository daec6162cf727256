"""The camera's routes: its picture, and the choice of source."""

import cv2
from fastapi import APIRouter, Response

from companion.web.table import Table

PREVIEW_PX = 960
_PREVIEW_QUALITY = 75


def camera_routes(table: Table) -> APIRouter:
    router = APIRouter()

    @router.get("/picture.jpg")
    def picture() -> Response:
        if (frame := table.feed.latest) is None:
            return Response(status_code=204)
        scale = min(1, PREVIEW_PX / max(frame.pixels.shape))
        small = cv2.resize(frame.pixels, None, fx=scale, fy=scale)
        _, jpeg = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, _PREVIEW_QUALITY))
        return Response(jpeg.tobytes(), media_type="image/jpeg", headers={"cache-control": "no-store"})

    return router
