"""What is being played is also kept in memory, so that nothing done to the file can stop a game."""

from companion.records.database import WholeGame

_GAMES_HELD = 20  # more than an evening's: these can be written again if the file is swapped for an older one


class Memory:
    """The latest games and notes, and which of them the file still lacks."""

    def __init__(self) -> None:
        self.games: dict[int, WholeGame] = {}
        """The one that was used last comes last."""
        self.notes: dict[str, bytes] = {}
        self._unsaved_games: set[int] = set()
        self._unsaved_notes: set[str] = set()
        self.changes = 0

    @property
    def unsaved_games(self) -> list[WholeGame]:
        return [self.games[number] for number in sorted(self._unsaved_games)]

    @property
    def unsaved_notes(self) -> dict[str, bytes]:
        return {name: self.notes[name] for name in self._unsaved_notes}

    def hold(self, game: WholeGame) -> None:
        self.games.pop(game.record.id, None)
        self.games[game.record.id] = game

    def put_game(self, game: WholeGame) -> None:
        self.hold(game)
        self._unsaved_games.add(game.record.id)
        self.changes += 1

    def put_note(self, name: str, note: bytes) -> None:
        self.notes[name] = note
        self._unsaved_notes.add(name)

    def drop_game(self, game: int) -> None:
        self.games.pop(game, None)
        self._unsaved_games.discard(game)
        self.changes += 1

    def mark_saved(self, but_for: set[int]) -> None:
        """Also lets the oldest saved games go."""
        self._unsaved_games, self._unsaved_notes = but_for, set()
        for number in set(list(self.games)[:-_GAMES_HELD]) - but_for:
            del self.games[number]

    def mark_unsaved(self) -> None:
        self._unsaved_games, self._unsaved_notes = set(self.games), set(self.notes)
        self.changes += 1
