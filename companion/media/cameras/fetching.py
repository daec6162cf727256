"""HTTP to a camera, with whichever login it asks for: basic, or a digest by MD5 or SHA-256."""

import warnings
from collections.abc import Iterator
from contextlib import suppress

import requests
import urllib3
from requests.auth import HTTPBasicAuth, HTTPDigestAuth

from companion.media.cameras.address import Address

_CHUNK_BYTES = 1 << 16
_HEADERS = {"accept-encoding": "identity", "connection": "close"}


def get(address: Address, timeout_s: float) -> requests.Response:
    """The reply, with its body still to come."""
    # Nobody certifies a camera in a living room.
    warnings.filterwarnings("ignore", category=urllib3.exceptions.InsecureRequestWarning)
    with requests.Session() as session:
        session.trust_env = False  # the camera is in the room, whatever proxy the environment names

        def ask(auth: HTTPBasicAuth | HTTPDigestAuth | None) -> requests.Response:
            url = address.without_login
            return session.get(url, auth=auth, headers=_HEADERS, stream=True, timeout=timeout_s, verify=False)

        reply = ask(None)
        if reply.status_code != requests.codes.unauthorized or not address.login:
            return reply
        reply.close()
        name, password = address.login
        if "digest " in reply.headers.get("www-authenticate", "").lower():
            return ask(HTTPDigestAuth(name, password))
        return ask(HTTPBasicAuth(name.encode(), password.encode()))


def arriving(reply: requests.Response) -> Iterator[bytes]:
    """Each chunk as soon as it has come, until the line breaks. `iter_content` would wait for a full one."""
    with suppress(OSError, urllib3.exceptions.HTTPError):
        yield from iter(lambda: reply.raw.read1(_CHUNK_BYTES), b"")
