"""Several players take new seats at once."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from .checks import check
from .events import Player, Seated
from .game import Game, apply
from .seats import MIN_SEAT_GAP_HOURS, hours_apart

_HALF_HOURS = tuple(half / 2 for half in range(1, 25))


def reseating(
    game: Game, hours: Mapping[str, float], newcomer: Callable[[Game, str, float], Player]
) -> list[Seated]:
    """The moves are checked as a whole, since two who swap places share a seat for a moment."""
    moves: list[Seated] = []
    for name, oclock in hours.items():
        there = game.player(name)
        player = replace(there, oclock=oclock) if there else newcomer(game, name, oclock)
        moves.append(Seated(player, there.name if there else None))
        game = apply(game, moves[-1])
    named = {move.player.name for move in moves}
    for player in [each for each in game.players if each.name not in named]:
        taken = [other.oclock for other in game.players if other.name != player.name]
        nearest = sorted(_HALF_HOURS, key=lambda hour: hours_apart(hour, player.oclock))
        free = (
            h
            for h in (player.oclock, *nearest)
            if all(hours_apart(h, t) >= MIN_SEAT_GAP_HOURS for t in taken)
        )
        if (oclock := next(free, player.oclock)) != player.oclock:
            moves.append(Seated(replace(player, oclock=oclock), player.name))
            game = apply(game, moves[-1])
    for move in moves:
        check(game, Seated(move.player, move.player.name))
    return moves
