"""The rounds of a video as games, which can be stored, shown and overruled like any others."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.errors import InputError
from ..drawing.evidence import CHASE_FILE, FINISH_FILE
from ..refereeing.whole_video import RefereedVideo
from ..rules.chase import Variant
from ..rules.checks import check
from ..rules.events import Configured, Event, Mode, Player, Ruled, Seated, Started
from ..rules.game import apply, replay
from ..rules.judging import judge
from ..rules.names import tidy_name, visible_text
from ..rules.played import Played
from ..rules.rounds import Round, Seat, Stop
from ..rules.score import TOKENS_TO_WIN
from ..rules.seats import MIN_SEAT_GAP_HOURS, hours_apart
from .summary import Shown, summary_page


def games_of(
    rounds: Sequence[Round],
    players: Sequence[Player],
    size: tuple[int, int],
    lens: dict[str, Any] | None = None,
    tokens_to_win: int = TOKENS_TO_WIN,
) -> list[list[Event]]:
    """The events of each game. The round after a win begins the next."""
    variant = next((each for each in Variant if len(each.tiles) == len(rounds[0].ring)), Variant.FULL)
    opening: list[Event] = [
        *map(Seated, players),
        Configured(variant, Mode.REFEREE, tokens_to_win),
        Started(players[0].name if players else ""),
    ]
    games, game = [list(opening)], replay(opening)
    for round_ in rounds:
        if game.champion:
            games.append(list(opening))
            game = replay(opening)
        games[-1].append(ruled := Ruled(round_, judge(round_), size, lens))
        game = apply(game, ruled)
    return games


def seated(people: Sequence[Seat], typed: Sequence[str]) -> tuple[list[Player], Mapping[str, str]]:
    """The players, and the name of each of the people who is one."""
    game, names = replay(()), {}
    for place, text in enumerate(typed):
        if not visible_text(text):
            continue
        if (player := game.player(name := tidy_name(text))) is None:
            taken = [*(seat.oclock for seat in people), *(other.oclock for other in game.players)]
            free = (
                hour / 2
                for hour in range(1, 25)
                if all(hours_apart(hour / 2, at) >= MIN_SEAT_GAP_HOURS for at in taken)
            )
            hour = round(people[place].oclock, 1) or 12 if place < len(people) else next(free, 12)
            check(game, joined := Seated(player := game.newcomer(name, hour)))
            game = apply(game, joined)
        if place < len(people):
            names[people[place].name] = player.name
    if len(game.players) < 2:
        raise InputError("Name two players or more.")
    return list(game.players), names


def renamed(rounds: Iterable[Round], names: Mapping[str, str]) -> list[Round]:
    """Whoever gets no name is an onlooker, and two who get the same name are one player."""

    def stop_of(stop: Stop) -> Stop:
        chances: dict[str, float] = {}
        for stranger, chance in zip(stop.players, stop.player_chances, strict=True):
            if name := names.get(stranger):
                chances[name] = chances.get(name, 0) + chance
        players = tuple(sorted(chances, key=chances.__getitem__, reverse=True))
        return replace(stop, players=players, player_chances=tuple(chances[name] for name in players))

    return [replace(round_, stops=tuple(map(stop_of, round_.stops))) for round_ in rounds]


def save_summary(match: RefereedVideo, size: tuple[int, int], folder: Path) -> None:
    """`index.html`, beside the files of `save_evidence`."""
    players = [Player(name, 12, cuff) for cuff, name in enumerate(match.tokens, 1)]
    games = [replay(events) for events in games_of([ruled.round for ruled in match.rounds], players, size)]

    def shown(place: int, played: Played) -> Shown:
        number = sum(len(game.rounds) for game in games[:place]) + played.number
        return Shown(number, CHASE_FILE.format(number), FINISH_FILE.format(number))

    (folder / "index.html").write_text(summary_page(games, shown), "utf-8")
