"""Follows a simulated Terrorarium game at 1080p30, and measures what that costs.

The players never pause for more than a second, so this is the most work that a game can ask for.

scripts/benchmark terrorarium_following --rounds 3
"""

import argparse
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from random import Random

import cv2

from companion.games.terrorarium.kit.pages import write_kit
from companion.games.terrorarium.reading.following.follower import GameFollower
from companion.games.terrorarium.reading.watch import BoardWatch
from companion.games.terrorarium.rules.bots.players import CarefulBot
from companion.games.terrorarium.rules.cards import standard_cards
from companion.games.terrorarium.rules.chance import by_chance
from companion.games.terrorarium.rules.moves import DiceRoll, Draw, Move, Walk
from companion.games.terrorarium.rules.reducer import reduce, start
from companion.games.terrorarium.rules.state import Setup, State
from companion.games.terrorarium.simulated.film import BoardFilm
from companion.games.terrorarium.simulated.table import BoardTable, KitPieces, markers_for
from companion.media.frame import Frame


class Companion:
    def __init__(self, state: State) -> None:
        self.state, self.cpu_s = state, 0.0
        self.taken: list[Move] = []
        self._watch, self._follower = BoardWatch(state.setup.cards), GameFollower()

    def see(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            began = time.process_time()
            if sight := self._watch.see(frame):
                for move in self._follower.look(sight, self.state):
                    self.state, _ = reduce(self.state, move)
                    self.taken.append(move)
            self.cpu_s += time.process_time() - began


def _in_order(move: Move) -> Move:
    return DiceRoll(tuple(sorted(move.values))) if isinstance(move, DiceRoll) else move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fps", type=int, default=30)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    cards, random, bot = standard_cards(), Random(options.seed), CarefulBot()
    state = start(Setup.of(cards, tuple(random.sample(list(cards.characters), 3))))
    with tempfile.TemporaryDirectory() as folder:
        table = BoardTable(KitPieces(write_kit(Path(folder)).parent), options.seed)
    table.lay_out(markers_for(state))
    film, companion = BoardFilm(table, options.fps), Companion(state)
    companion.see(film.wait())

    companion.cpu_s, began, followed, missed = 0.0, film.time, 0, 0
    while state.round <= options.rounds and not state.outcome:
        move = by_chance(state, random) or bot.choose(state)
        after, _ = reduce(state, move)
        if isinstance(move, DiceRoll | Draw) or (
            isinstance(move, Walk) and move.to != state.keepers[move.keeper].space
        ):
            companion.taken.clear()
            companion.see(film.play(state, move))
            followed += 1
            if [*map(_in_order, companion.taken)] != [_in_order(move)]:
                missed += 1
                print(f"Round {state.round}: {move} was taken as {companion.taken}.")
            companion.state = after
        else:  # a tap on the page
            companion.state = after
            companion.see(film.play(state, move))
        state = after
    played_s, playing_cpu_s = film.time - began, companion.cpu_s
    companion.see(film.wait(10))
    print(f"{followed - missed} of {followed} rolls, draws and walks were followed in {played_s:.0f} s.")
    print(f"Share of one core: {playing_cpu_s / played_s:.0%} in play, ", end="")
    print(f"{(companion.cpu_s - playing_cpu_s) / 10:.0%} while the table is still.")


if __name__ == "__main__":
    main()
