"""The camera's routes: its picture, the choice of source, and a phone's frames."""

import threading
from typing import Annotated

import cv2
from fastapi import APIRouter, Body, HTTPException, Query, Request, Response

from companion.errors import InputError
from companion.media.cameras.choice import camera_named, remember_camera
from companion.media.cameras.listing import list_webcams
from companion.media.cameras.phone import Codec, Phone, Shot, shots_in
from companion.media.cameras.source import CameraLost, Source
from companion.media.cameras.stream import Stream
from companion.media.cameras.webcam import Webcam
from companion.media.frame import Pixels
from companion.web.table import Table

PREVIEW_PX = 960
_PREVIEW_QUALITY = 75
_TRIAL_S = 20  # guessed: a camera may take 10 s to its next key frame
_Sender = Annotated[str, Query(max_length=64)]


def preview_jpeg(pixels: Pixels) -> bytes:
    scale = min(1, PREVIEW_PX / max(pixels.shape))
    size = [max(1, round(scale * side)) for side in pixels.shape[1::-1]]
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale <= 0.5 else cv2.INTER_LINEAR)
    return cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, _PREVIEW_QUALITY))[1].tobytes()


def _try(camera: Webcam | Stream) -> None:
    if isinstance(camera, Webcam):  # it is not opened, since only one can be at a time
        if camera.name is None:
            raise InputError(
                f"There is no webcam {camera.number}. An address looks like 192.168.1.23:8080/video."
            )
        return
    too_long = threading.Event()
    clock = threading.Timer(_TRIAL_S, too_long.set)
    clock.start()
    try:
        camera.check(too_long)
    except CameraLost as error:
        raise InputError(str(error)) from None
    finally:
        clock.cancel()


def camera_routes(table: Table) -> APIRouter:
    router, feed = APIRouter(), table.feed
    phones: dict[str, Phone] = {}
    chosen: Source | None = None

    @router.get("")
    def status() -> dict[str, object]:
        address = feed.source.address.safe_to_keep if isinstance(feed.source, Stream) else None
        return {**table.camera(), "address": address, "frames_seen": table.frames_seen}

    @router.get("/picture.jpg")
    def picture() -> Response:
        if (frame := feed.latest) is None:
            return Response(status_code=204)
        return Response(preview_jpeg(frame.pixels), 200, {"cache-control": "no-store"}, "image/jpeg")

    @router.get("/webcams")
    def webcams() -> list[dict[str, object]]:
        in_use = feed.source.number if isinstance(feed.source, Webcam) and feed.current else None
        found = list_webcams().items()
        return [{"number": number, "name": name, "in_use": number == in_use} for number, name in found]

    @router.post("")
    def choose(source: Annotated[str, Body(embed=True, max_length=2000)]) -> None:
        """A camera is tried first, so that a slip of the keys never costs the one that works."""
        nonlocal chosen
        chosen = camera = camera_named(source)
        _try(camera)
        if chosen is camera:  # nothing else was chosen during the trial
            feed.use(camera, lambda: remember_camera(table.records.folder, camera))
            table.changed()

    def phone_of(sender: str) -> Phone:
        """A new sender takes over as the camera."""
        if sender not in phones:
            phones[sender] = Phone()
            feed.use(phones[sender])
        if feed.source is not phones[sender]:
            raise HTTPException(409, "Another camera has taken over.")
        return phones[sender]

    # Not a WebSocket: some Safaris open none to a certificate that the user has merely let pass.
    @router.post("/film")
    async def phone_film(request: Request, sender: _Sender, codec: Codec) -> None:
        shots = list(shots_in(await request.body(), codec))
        phone_of(sender).put(shots, in_order=True)

    @router.post("/frame")
    async def phone_frame(
        request: Request, sender: _Sender, taken_at: Annotated[float, Query(ge=0, le=1e10)]
    ) -> None:
        """One JPEG. `taken_at` is in seconds on the sender's own clock."""
        shot = Shot(taken_at, await request.body())
        phone_of(sender).put([shot], in_order=False)

    return router
