"""The switch for phones, and the choice of a camera on the page."""

import asyncio
import socket

import httpx
import pytest

from companion.web import lan, listeners
from scripts.live_rig import CameraApp, Remote
from tests.media.cameras.test_stream import ten_a_second
from tests.waiting import eventually

UNPLUGGED = "192.0.2.1"  # kept for examples, so no adapter has it


def get(url, **options):
    return httpx.get(url, trust_env=False, timeout=60, **options)


def test_phones_are_let_in_and_shut_out_with_no_restart(serve, monkeypatch):
    monkeypatch.setattr(lan, "home_addresses", lambda: [UNPLUGGED, "127.0.0.1"])
    remote = Remote(serve().url)
    assert remote.get("api/lan")["links"] == []

    (link,) = remote.post("/api/lan", on=True).json()["links"]
    assert remote.post("/api/lan", on=True).json()["links"] == [link]
    assert get(link).status_code == 200
    old = get(link[:-4], headers={"accept": "text/html"})
    assert (old.status_code, old.headers["content-type"][:9]) == (403, "text/html")
    assert "scan the code" in old.text
    from_the_phone = httpx.post(link.replace("phone.html", "api/lan"), json={"on": False}, trust_env=False)
    assert from_the_phone.status_code == 403

    assert remote.post("/api/lan", on=False).json()["links"] == []
    with pytest.raises(httpx.ConnectError):
        get(link)
    assert remote.post("/api/lan", on=True).json()["key"] == link.rpartition("=")[2]


def test_a_laptop_on_no_network_says_so(serve, monkeypatch):
    monkeypatch.setattr(lan, "home_addresses", lambda: [UNPLUGGED])
    assert "no home network" in Remote(serve().url).post("/api/lan", on=True).json()["error"]


def test_the_server_avoids_the_systems_usual_loop(monkeypatch):
    """On Windows that is the proactor, which stops listening after a client's early reset."""
    loops = []

    async def app(scope, receive, send):
        loops.append(asyncio.get_running_loop())
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    with socket.create_server(("127.0.0.1", 0)) as listener, listeners.answering(app, [listener]):
        get(f"http://127.0.0.1:{listener.getsockname()[1]}/")
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_a_mistyped_address_does_not_replace_the_one_that_worked(serve):
    running = serve()
    remote, memory = Remote(running.url), running.table.records.folder / "camera.txt"
    with CameraApp(ten_a_second) as app:
        remote.post("/api/camera", source=app.url.removeprefix("http://"))
        eventually(lambda: running.table.feed.status.state == "live")
        remote.post("/api/camera", source=app.url + "s")
        eventually(lambda: running.table.feed.status.state == "lost")
    assert memory.read_text() == app.url
