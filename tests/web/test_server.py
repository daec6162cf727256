import json
import os
import socket
import ssl
import time
from types import SimpleNamespace

import cv2
import httpx
import numpy as np
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from companion.errors import InputError
from companion.media.cameras import phone
from companion.web import lan
from companion.web.guard import MAX_BODY_BYTES, MAX_PHOTO_BYTES
from companion.web.server import serving
from tests.browser import pages
from tests.waiting import eventually


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with serving(pages(), tmp_path_factory.mktemp("data"), lan_addresses=["127.0.0.1"]) as running:
        yield running


@pytest.fixture
def client(running):
    """It trusts the companion's certificate, and no other."""
    trust = ssl.create_default_context(cafile=running.table.records.folder / "lan-certificate.pem")
    trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
    with httpx.Client(base_url=running.url, trust_env=False, verify=trust, timeout=60) as client:
        yield client


def first_state(port, **headers):
    with (
        socket.create_connection(("127.0.0.1", port)) as line,
        connect(
            f"ws://{headers.pop('host', '127.0.0.1')}:{port}/panic-lab/state",
            sock=line,
            additional_headers=headers,
        ) as states,
    ):
        return json.loads(states.recv(60))


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.test"},
        {"host": "localhost.other.test"},
        {"origin": "http://other.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"},
    ],
)
def test_another_site_gets_nothing(client, headers):
    assert client.get("api/lan", headers=headers).status_code == 403
    assert client.post("panic-lab/api/new-game", headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        first_state(client.base_url.port, **headers)


def test_our_own_page_and_a_link_to_it_get_through(client):
    port = client.base_url.port
    assert "game" in first_state(port, host="localhost", origin=f"http://localhost:{port}")
    assert (
        client.get("", headers={"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}).status_code
        == 200
    )


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_network_needs_the_key_once(running, client, scheme):
    url = f"{scheme}://127.0.0.1:{running.lan.port if scheme == 'http' else running.lan.secure_port}/"
    for path in ("", "api/lan", "api/camera/picture.jpg", "phone.html?key=", "phone.html?key=é"):
        assert client.get(url + path).status_code == 403
    assert client.get(f"{url}phone.html?key={running.lan.key}").status_code == 200
    assert client.get(url + "api/records").status_code == 200


def test_the_networks_websocket_needs_the_key(running):
    with pytest.raises(InvalidStatus, match="403"):
        first_state(running.lan.port)
    assert "game" in first_state(running.lan.port, cookie=f"companion-key={running.lan.key}")


def test_uploads_are_limited_whether_or_not_they_say_their_length(client):
    pieces = (bytes(100_000) for _ in range(MAX_BODY_BYTES // 100_000 + 1))
    assert client.post("api/camera/frame?sender=a&taken_at=0", content=pieces).status_code == 413
    with socket.create_connection(("127.0.0.1", client.base_url.port)) as line:
        request = (
            f"POST /panic-lab/api/photo HTTP/1.1\r\nhost: localhost\r\ncontent-length: {MAX_PHOTO_BYTES + 1}"
        )
        line.sendall(request.encode() + b"\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("panic-lab/api/players", b"{"),
        ("panic-lab/api/players", b'{"name": "Ana", "oclock": NaN}'),
        ("panic-lab/api/players", b'{"name": "\\ud800", "oclock": 3}'),
        ("panic-lab/api/leave", b'{"name": 7}'),
        (f"panic-lab/api/games/{'9' * 300}/rounds/1/open", b"{}"),
        (f"api/records/{'9' * 300}/resume", b"{}"),
        ("panic-lab/api/photo", b"not a photo"),
        ("panic-lab/api/games/7/rounds/1/void", b""),
        ("api/camera", b'{"source": "game.mp4"}'),
        (f"api/records/{10**30}/resume", b""),
    ],
)
def test_bad_input_gets_one_line(client, path, body):
    reply = client.post(path, content=body, headers={"content-type": "application/json"})
    assert reply.status_code == 400
    assert "\n" not in reply.json()["error"]


def test_a_second_phone_takes_over_and_its_late_frames_are_put_in_order(running, client, monkeypatch):
    monkeypatch.setattr(phone, "_LATE_S", 2.5)  # for a busy machine

    def send(sender, taken_at):
        jpeg = cv2.imencode(".jpg", np.zeros((48, 64, 3), np.uint8))[1].tobytes()
        return client.post(f"api/camera/frame?sender={sender}&taken_at={taken_at}", content=jpeg).status_code

    assert [send("old", 5), send("new", 900), send("old", 6)] == [200, 200, 409]
    assert [send("new", 900.5), send("new", 900.25), send("new", 900.625)] == [200] * 3
    times = eventually(lambda: len(times := running.table.feed.frame_times) == 4 and times)
    assert np.diff(times) == pytest.approx([0.25, 0.25, 0.125])


def test_a_game_that_cannot_be_read_hides_no_other(running, client):
    records = running.table.records
    records.start_game("panic-lab")
    records.append(records.start_game("panic-lab"), {"type": "from the future"})
    headlines = [game["headline"] for game in client.get("api/records").json()["games"]]
    assert "newer version" in headlines[0]
    assert headlines[1] == "Setting up"


def test_a_port_in_use_is_one_line(client, tmp_path):
    with pytest.raises(InputError, match="is in use"), serving(pages(), tmp_path, port=client.base_url.port):
        pass


def test_the_key_lasts_an_evening_and_the_certificate_while_it_fits(tmp_path):
    key, pem = lan.SecretKey(tmp_path).current(), lan.certificate(tmp_path, ["127.0.0.1"]).read_bytes()
    assert (lan.SecretKey(tmp_path).current(), lan.certificate(tmp_path, ["127.0.0.1"]).read_bytes()) == (
        key,
        pem,
    )
    os.utime(tmp_path / "lan-key.txt", (0, time.time() - 11 * 3600))  # it would end during tonight's game
    assert lan.SecretKey(tmp_path).current() != key
    assert lan.certificate(tmp_path, ["127.0.0.2"]).read_bytes() != pem


def test_only_home_addresses_are_offered_with_wifi_first(monkeypatch):
    named = {"lo": "127.0.0.1", "docker0": "192.168.200.1", "vpn": "10.8.0.2", "wlan0": "192.168.1.5"}
    named |= {"self-assigned": "169.254.3.4", "six": ("fe80::1", 0, 2)}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: adapters)
    assert lan.home_addresses() == ["192.168.1.5", "10.8.0.2", "192.168.200.1"]
    del adapters[1:]
    assert lan.home_addresses() == []
