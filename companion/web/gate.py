"""The way in for a phone. Nothing listens on the home network until a player opens it."""

import threading
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from starlette.types import ASGIApp

from companion.errors import InputError
from companion.web.guard import Guard
from companion.web.lan import Lan, SecretKey, certificate
from companion.web.listeners import answering, can_listen_on, listen, port_of


class PhoneGate:
    """It answers HTTP and HTTPS on the two ports after the page's own, to those who bring the key."""

    def __init__(self, folder: Path, home_port: int) -> None:
        self.lan: Lan | None = None
        self._folder, self._home_port = folder, home_port
        self._listeners, self._lock = ExitStack(), threading.Lock()

    def open(self, app: ASGIApp, addresses: Sequence[str]) -> None:
        """If it is open already, it moves only when the laptop has joined another network."""
        if not (addresses := [address for address in addresses if can_listen_on(address)]):
            raise InputError("This computer is on no home network. Join the phone's Wi-Fi, and try again.")
        with self._lock, ExitStack() as stack:
            if self.lan and set(addresses) <= set(self.lan.addresses):
                return
            self._shut()
            plain, secure = (listen(stack, addresses, [self._home_port + step, 0]) for step in (1, 2))
            try:
                key, pem = SecretKey(self._folder), certificate(self._folder, addresses)
            except OSError as error:
                raise InputError(
                    f"The phone's key cannot be saved in {self._folder}: {error.strerror}."
                ) from None
            guarded = Guard(app, addresses, key.current)
            stack.enter_context(answering(guarded, plain))
            stack.enter_context(answering(guarded, secure, pem))
            self.lan, self._listeners = Lan(addresses, key, port_of(plain), port_of(secure)), stack.pop_all()

    def close(self) -> None:
        with self._lock:
            self._shut()

    def _shut(self) -> None:
        self.lan = None
        self._listeners.close()
