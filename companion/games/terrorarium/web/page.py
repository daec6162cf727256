"""The game master's routes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Body, Response
from pydantic import BaseModel, Field

from companion.choices import Choices
from companion.errors import InputError
from companion.web.downloads import download
from companion.web.game_page import GamePage, KitMenu, Summary
from companion.web.table import Table
from printables.kit import Paper, Piece
from .. import NAME, TITLE, rules
from ..kit.art import park, pieces
from ..kit.pages import write_kit
from ..records.history import LoggedWeek
from ..records.shelf import CardShelf
from ..rules.cards import WEEK_DAYS, Cards, standard_cards
from ..rules.helping import Help
from ..rules.moves import Tell, move_from_json
from ..rules.rulebook import RULES, IllegalMove
from ..rules.state import Setup
from . import offers, past, view

_APP_ROLLS = {"none": 0, "one": 1, "all": 10_000}  # "all" stops at the players' next choice
_PLAIN_PICTURES = ("tourists:1", "tourists:3", *(f"rune:{rune}" for rune in range(1, 7)))


class Start(BaseModel):
    keepers: tuple[str, ...]
    difficulty: str = "normal"
    seed: int | None = None
    days: int = WEEK_DAYS
    help: Help | None = None


class Tap(BaseModel):
    version: int
    """Of the game that the page showed, so that a double tap or a second phone does not play twice."""
    move: dict[str, Any] | None = None
    app_rolls: Literal["none", "one", "all"] = "none"
    result: int | None = None
    """Of the action, from players who have rolled and added up already."""
    dice: list[int] = Field([], max_length=100)
    """The players' own, for the rolls that go in together."""


class TerrorariumPage(GamePage):
    name = NAME
    title = TITLE
    blurb = "Keep the tourists uneaten, together. The companion is your game master. 2 to 5 keepers."
    cover = ("avatar:ranger-rosa", "monster:mauler", "tourists:3")
    static = Path(__file__).parent / "static"
    kit_menu = KitMenu(
        essentials="board, markers and a one-page aid; the app deals and rolls",
        parts={
            "rules": "The rules",
            "board": "The board",
            "markers": "Markers",
            "characters": "Character sheets",
            "cards": "Cards",
            "backs": "Card backs",
            "dice": "Dice",
        },
    )

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.session: LoggedWeek | None = None
        self._shelf = CardShelf(table.records.folder)
        self._shown: view.Shown = {}
        self._just_started: tuple[Start, Setup, int, int] | None = None
        self.router.get("/box")(view.box)
        self.router.get("/hint")(self.hint)
        self.router.get("/story")(self.story)
        self.router.get("/example-cards.toml")(self.example_cards)
        self.router.post("/help")(self.set_help)
        self.router.post("/cards")(self.add_cards)
        self.router.delete("/cards")(self.drop_cards)
        self.router.post("/start")(self.start)
        self.router.post("/play")(self.play)
        self.router.post("/undo")(self.undo)
        self.router.post("/leave")(self.leave)

    def view(self) -> Mapping[str, object]:
        if not (session := self.session):
            shelf = self._shelf
            characters = [view.character(card) for card in shelf.cards.characters.values()]
            lobby = {"characters": characters, "card_file": shelf.name, "mistake": shelf.mistake}
            return {"lobby": lobby, "play": None}
        if (self._shown.get("id"), self._shown.get("version")) != (session.game, session.version):
            self._shown = view.game(session)
        return {"lobby": None, "play": self._shown}

    def example_cards(self) -> Response:
        example = (files(rules) / "data" / "example-cards.toml").read_bytes()
        return download(example, "our-cards.toml", "application/toml")

    def set_help(self, help: Annotated[Help, Body(embed=True)]) -> None:
        with self.changing():
            self._open().set_help(help)

    def add_cards(
        self, name: str, data: Annotated[bytes, Body(media_type="application/octet-stream")] = b""
    ) -> None:
        name = " ".join(name.split())[:80] or "The file"
        with self.changing():
            self._shelf.keep(data, name)

    def drop_cards(self) -> None:
        with self.changing():
            self._shelf.clear()

    def start(self, wanted: Start) -> None:
        with self.changing():
            setup = Setup.of(self._shelf.cards, wanted.keepers, wanted.difficulty, wanted.days)
            if self.session and self._just_started == (
                wanted,
                setup,
                self.session.game,
                self.session.version,
            ):
                return  # a double tap
            self.session = LoggedWeek.start(self.table.records, setup, wanted.seed, wanted.help)
            self._just_started = (wanted, setup, self.session.game, self.session.version)

    def play(self, tap: Tap) -> None:
        moves = [] if tap.move is None else [move_from_json(tap.move)]
        moves += [] if tap.result is None else [Tell(tap.result)]
        by = "players" if moves or tap.dice else "app"
        with self._changing_game(tap.version) as session:
            try:
                session.play(*moves, by=by, app_rolls=_APP_ROLLS[tap.app_rolls], dice=tap.dice)
            except IllegalMove as refusal:
                raise InputError(f"{refusal} (Rule: {RULES[refusal.rule].title}.)") from refusal

    def undo(self, version: Annotated[int, Body(embed=True)]) -> None:
        with self._changing_game(version) as session:
            session.undo()

    def leave(self) -> None:
        with self.changing():
            self.session = None

    def hint(self) -> offers.Offer:
        with self.lock:
            advice = offers.hint(self._open().state)
        if advice is None:
            raise InputError("There is nothing to choose just now.")
        return advice

    def story(self) -> list[dict[str, Any]]:
        with self.lock:
            session = self._open()
            return list(view.lines(session.state.setup.cards, session.happened()))

    def _open(self) -> LoggedWeek:
        if not self.session:
            raise InputError("No game is open. Start or resume one.")
        return self.session

    @contextmanager
    def _changing_game(self, version: int) -> Iterator[LoggedWeek]:
        with self.changing():
            if self._open().version != version:
                raise InputError("The game had already moved on, so that tap did nothing.")
            yield self._open()

    def summary(self, game: int) -> Summary:
        return past.summary(LoggedWeek(self.table.records, game))

    def rows(self, game: int) -> Sequence[Mapping[str, object]]:
        return past.rows(LoggedWeek(self.table.records, game))

    def resume(self, game: int) -> None:
        session = LoggedWeek(self.table.records, game, hold=True)
        self._shown = view.game(session)  # a game that cannot be shown is refused here
        self.session = session

    @property
    def at_stake(self) -> int | None:
        return self.session.game if self.session and self.playing else None

    def forget(self, game: int) -> None:
        if self.session and self.session.game == game:
            self.session = None

    @property
    def cards(self) -> Cards:
        """Those of the open game, or else those that the next will have."""
        return self.session.state.setup.cards if self.session else self._shelf.cards

    def piece(self, name: str) -> Piece | None:
        if name == "board":
            return park.whole_board()
        kind, _, card = name.partition(":")
        decks = {"avatar": "characters", "monster": "monsters", "equipment": "equipment", "event": "events"}
        known = kind in decks and any(
            card in getattr(box, decks[kind]) for box in (self.cards, standard_cards())
        )
        return pieces.picture(name) if known or name in _PLAIN_PICTURES else None

    def write_kit(self, folder: Path, paper: Paper, choices: Choices) -> Path:
        return write_kit(
            folder, paper, self.cards, choices.only, calibration=choices.calibration, backs=choices.backs
        )

    @property
    def playing(self) -> bool:
        return bool(self.session and not self.session.state.outcome)
