"""The family's own card file, kept with their games so that it is there after a restart."""

from contextlib import suppress
from pathlib import Path

from companion.errors import InputError, opening
from ..rules.cards import standard_cards
from ..rules.own_cards import parse_cards


class CardShelf:
    def __init__(self, folder: Path) -> None:
        self._file, self._name_file = folder / "terrorarium-cards.toml", folder / "terrorarium-cards-name.txt"
        self.cards, self.name = standard_cards(), ""
        self.mistake = ""
        """Why the last file was refused. The cards are then those from before it."""
        if self._file.is_file():
            name = (
                self._name_file.read_text("utf-8", "replace")
                if self._name_file.is_file()
                else self._file.name
            )
            with suppress(InputError), opening(self._file):
                self._take(self._file.read_bytes(), name)

    def keep(self, data: bytes, name: str) -> None:
        self._take(data, name)
        try:
            self._name_file.write_text(name, "utf-8")
            self._file.write_bytes(data)
        except OSError as error:
            self.mistake = f"These cards cannot be kept for next time: {error.strerror}."

    def clear(self) -> None:
        with opening(self._file):
            self._file.unlink(missing_ok=True)
        self.cards, self.name, self.mistake = standard_cards(), "", ""

    def _take(self, data: bytes, name: str) -> None:
        try:
            self.cards, self.name, self.mistake = parse_cards(data, name), name, ""
        except InputError as error:
            self.mistake = str(error)
            raise
