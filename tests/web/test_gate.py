"""The switch for phones, and the choice of a camera on the page."""

import asyncio
import socket
import time
from contextlib import suppress
from itertools import islice
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from companion.media.cameras import listing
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


def test_the_key_is_renewed_after_twelve_hours_while_the_gate_stays_open(serve, monkeypatch):
    running = serve(lan_addresses=["127.0.0.1"])
    remote, (old,) = Remote(running.url), running.lan.to_json()["links"]

    def hours_later(hours):
        monkeypatch.setattr(lan, "time", SimpleNamespace(time=lambda: time.time() + hours * 3600))

    with connect(old.replace("http", "ws").replace("phone.html", "panic-lab/state"), proxy=None) as states:
        states.recv(60)
        hours_later(11.9)
        assert get(old).status_code == 200
        hours_later(12.1)
        assert get(old).status_code == 403
        remote.post("players", name="Ana", oclock=3).raise_for_status()
        assert not [state for state in until_closed(states) if "Ana" in state]
    (new,) = remote.get("api/lan")["links"]
    assert get(new).status_code == 200
    assert new.endswith((running.table.records.folder / "lan-key.txt").read_text())


def until_closed(states):
    with suppress(ConnectionClosed):
        while True:
            yield states.recv(60)


@pytest.mark.parametrize("key", ["none", "another's"])
def test_a_certificate_without_its_key_is_made_again(serve, tmp_path, key):
    def halves(folder):
        folder.mkdir()
        private, mark, public = (
            lan.certificate(folder, ["127.0.0.1"]).read_text().partition("-----BEGIN CERT")
        )
        return private, mark + public

    private = "" if key == "none" else halves(tmp_path / "other")[0]
    (tmp_path / "data" / "lan-certificate.pem").write_text(private + halves(tmp_path / "data")[1])
    opened = serve(lan_addresses=["127.0.0.1"]).lan
    assert get(f"https://127.0.0.1:{opened.secure_port}/?key={opened.key}", verify=False).status_code == 200


def test_a_mistyped_address_never_replaces_a_camera_that_works(serve, monkeypatch):
    monkeypatch.setattr(listing, "list_webcams", dict)
    running = serve()
    remote, feed = Remote(running.url), running.table.feed
    with (
        CameraApp(ten_a_second) as app,
        CameraApp(lambda: islice(ten_a_second(), 1)) as snapshot,
        socket.socket() as deaf,
    ):
        deaf.bind(("127.0.0.1", 0))
        remote.post("/api/camera", source=app.url.removeprefix("http://")).raise_for_status()
        working = eventually(lambda: feed.current and feed.source)
        for typed, cause in (
            (app.url + "s", "sends no video"),
            (snapshot.url, "sends no video"),
            (f"127.0.0.1:{deaf.getsockname()[1]}/video", "does not answer"),
            ("127,0,0,1", "not a camera's address"),
            ("127", "no webcam 127"),
        ):
            assert cause in remote.post("/api/camera", source=typed).json()["error"]
            assert feed.source is working
    assert (running.table.records.folder / "camera.txt").read_text() == app.url
