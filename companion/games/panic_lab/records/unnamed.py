"""The rounds of a dropped video until its people have names. Each is on the disk at once, to outlive a restart."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from calibration.lens import Lens
from companion.records.places import write_whole
from ..rules.rounds import Round, Seat

_FACTS, _ROUND, _PORTRAIT = "film.json", "round-{}.json", "portrait-{}.jpg"


@dataclass
class Facts:
    name: str = ""
    size: tuple[int, int] = (0, 0)
    lens: Lens | None = None
    people: list[Seat] = field(default_factory=list)
    portrayed: list[str] = field(default_factory=list)
    """Whom each portrait's file shows."""
    watched_s: float = 0.0
    whole: bool = False
    """It was watched to its end."""
    warnings: list[str] = field(default_factory=list)
    format: int = 1


class Unnamed:
    """A disk that takes nothing stops nothing: all is in memory too."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.facts = Facts()
        self.rounds: list[Round] = []
        self.portraits: dict[str, bytes] = {}

    @classmethod
    def left_in(cls, folder: Path) -> "Unnamed":
        """With as many rounds as can be read."""
        found = cls(folder)
        with suppress(OSError, ValidationError):
            found.facts = TypeAdapter(Facts).validate_json((folder / _FACTS).read_bytes())
            for number in count(1):
                found.rounds.append(_ROUNDS.validate_json((folder / _ROUND.format(number)).read_bytes()))
        for place, person in enumerate(found.facts.portrayed):
            with suppress(OSError):
                found.portraits[person] = (folder / _PORTRAIT.format(place)).read_bytes()
        return found

    @property
    def warning(self) -> str | None:
        facts, (minutes, seconds) = self.facts, divmod(int(self.facts.watched_s), 60)
        stopped = f"{facts.name} was watched only up to {minutes}:{seconds:02}."
        return " ".join([stopped] * (not facts.whole) + facts.warnings) or None

    def add(self, round_: Round) -> None:
        self.rounds.append(round_)
        self._write(_ROUND.format(len(self.rounds)), _ROUNDS.dump_json(round_))

    def portray(self, person: str, jpeg: bytes, *, store: bool) -> None:
        self.portraits[person] = jpeg
        self.facts.portrayed = list(dict.fromkeys([*self.facts.portrayed, person]))
        if store:
            self._write(_PORTRAIT.format(self.facts.portrayed.index(person)), jpeg)

    def save_facts(self) -> None:
        self._write(_FACTS, TypeAdapter(Facts).dump_json(self.facts))

    def erase(self) -> None:
        self.rounds, self.portraits = [], {}
        shutil.rmtree(self._folder, ignore_errors=True)

    def _write(self, name: str, content: bytes) -> None:
        with suppress(OSError):
            write_whole(self._folder / name, content)


_ROUNDS = TypeAdapter(Round)
