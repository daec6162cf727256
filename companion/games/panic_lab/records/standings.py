"""Each player's record over a span of dates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import median

from ..rules.names import name_key
from .results import Result
from .roster import Remembered


@dataclass
class Standing:
    """Practice adds to the times, and to no count but its own."""

    player: Remembered
    games: int = 0
    games_won: int = 0
    rounds: int = 0
    rounds_won: int = 0
    wrong_tiles: int = 0
    practice_rounds: int = 0
    times_s: dict[date, list[float]] = field(default_factory=dict)
    """For the Monday of each week."""

    @property
    def weekly_s(self) -> dict[date, float]:
        return {monday: round(median(times), 2) for monday, times in sorted(self.times_s.items())}

    def row(self) -> dict[str, object]:
        times = [time for week in self.times_s.values() for time in week]
        return {
            "player": self.player.name,
            "games": self.games,
            "games_won": self.games_won,
            "rounds": self.rounds,
            "rounds_won": self.rounds_won,
            "wrong_tiles": self.wrong_tiles,
            "practice_rounds": self.practice_rounds,
            "median_s": round(median(times), 2) if times else None,
            "best_s": round(min(times), 2) if times else None,
        }


COLUMNS = tuple(Standing(Remembered("")).row())


def standings(
    players: Iterable[Remembered], results: Iterable[Result], since: date | None, until: date | None
) -> list[Standing]:
    """The best first. Both days count, and a game belongs to the local day of its first round."""
    table = {name_key(player.name): Standing(player) for player in players}
    for result in results:
        if result.played_at is None:
            continue
        day = date.fromtimestamp(result.played_at)
        if (since or day) <= day <= (until or day):
            _add(table, result, day - timedelta(day.weekday()))
    shown = (each for each in table.values() if each.player.listed or each.games or each.practice_rounds)
    return sorted(shown, key=lambda each: (-each.games_won, -each.rounds_won, -each.games))


def _add(table: dict[str, Standing], result: Result, monday: date) -> None:
    for part in result.parts:
        standing = table.setdefault(name_key(part.player.name), Standing(part.player))
        if part.times_s:
            standing.times_s.setdefault(monday, []).extend(part.times_s)
        if result.practice:
            standing.practice_rounds += part.rounds
        elif part.rounds or part.champion:  # not somebody who sat down when it was over
            standing.games += 1
            standing.games_won += part.champion
            standing.rounds += part.rounds
            standing.rounds_won += part.rounds_won
            standing.wrong_tiles += part.wrong_tiles


def rows_with_weeks(table: Sequence[Standing]) -> list[dict[str, object]]:
    """A row for each player, with a column for each week in which anybody has a time."""
    weeks = sorted({monday for standing in table for monday in standing.times_s})
    medians = [standing.weekly_s for standing in table]
    return [
        standing.row() | {f"median_s_week_of_{monday}": weekly.get(monday) for monday in weeks}
        for standing, weekly in zip(table, medians, strict=True)
    ]
