"""Runs the table's server on a thread of its own."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.media.cameras.source import Source
from companion.records.lock import sole_use
from companion.web.app import make_app
from companion.web.game_page import GamePage
from companion.web.gate import PhoneGate
from companion.web.guard import LOOPBACK_NAMES, Guard
from companion.web.lan import Lan
from companion.web.listeners import answering, listen, port_of
from companion.web.table import Table

USUAL_PORT = 8642


@dataclass(frozen=True)
class Running:
    url: str
    table: Table
    pages: dict[str, GamePage]
    gate: PhoneGate

    @property
    def lan(self) -> Lan | None:
        return self.gate.lan


@contextmanager
def serving(
    games: Sequence[type[GamePage]],
    folder: Path,
    source: Source | None = None,
    port: int | None = 0,
    *,
    lan_addresses: Sequence[str] | None = None,
    lens_file: Path | None = None,
    keep_pictures: bool = True,
) -> Iterator[Running]:
    """The server answers from entry to exit. Port 0 takes any free one, and None tries the usual one first.

    With `lan_addresses`, the gate for phones is open from the start.
    """
    with ExitStack() as stack:
        address_file = stack.enter_context(sole_use(folder))
        home = listen(stack, ["127.0.0.1"], [USUAL_PORT, 0] if port is None else [port])
        url = f"http://127.0.0.1:{port_of(home)}/"
        if address_file:
            with suppress(OSError):
                address_file.write_text(url, "ascii")
        table = stack.enter_context(closing(Table(folder, lens_file)))
        table.clips.forbidden = not keep_pictures
        pages = {game.name: game(table) for game in games}
        gate = stack.enter_context(closing(PhoneGate(folder, port_of(home))))
        app = make_app(table, pages, gate)
        if lan_addresses is not None:
            gate.open(app, lan_addresses)
        table.feed.use(source)
        stack.enter_context(answering(Guard(app, LOOPBACK_NAMES), home))
        yield Running(url, table, pages, gate)
