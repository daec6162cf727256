"""Whole games played by bots, to measure the balance."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from random import Random
from signal import SIG_IGN, SIGINT, signal
from typing import NamedTuple, get_args

from ..cards import WEEK_DAYS, Cards
from ..chance import by_chance
from ..reducer import reduce, start
from ..state import Ending, Setup, State
from .players import Bot, CarefulBot, HerdingBot, RandomBot

GAMES_A_BATCH = 100  # enough to pay for a process, and for the odds that each bot works out anew
LATE_AFTER = 12  # rounds: a game that is lost later was worth sitting down to

POLICIES: dict[str, Callable[[Random], Bot]] = {
    "careful": lambda _: CarefulBot(),
    "random": RandomBot,
    "herding": lambda _: HerdingBot(),
}


class Result(NamedTuple):
    keepers: tuple[str, ...]
    outcome: Ending
    round: int
    """The bots stop as soon as the game cannot be won."""


@dataclass(frozen=True)
class Tally:
    endings: Counter[Ending]
    late_losses: int

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Tally":
        endings: Counter[Ending] = Counter()
        late_losses = 0
        for result in results:
            endings[result.outcome] += 1
            late_losses += result.outcome != "won" and result.round > LATE_AFTER
        return cls(endings, late_losses)

    @property
    def win_rate(self) -> float:
        return self.endings["won"] / self.endings.total()

    def to_json(self) -> dict[str, object]:
        return {
            "games": self.endings.total(),
            "won": self.endings["won"],
            "lost": {how: self.endings[how] for how in get_args(Ending) if how != "won"},
            "lost_after_round_12": self.late_losses,
        }

    def __str__(self) -> str:
        return (
            f"Won {self.endings['won']} of {self.endings.total()} ({self.win_rate:.0%}).\n"
            f"Lost with too few tourists: {self.endings['too-few-tourists']}.\n"
            f"Lost with every keeper knocked out: {self.endings['all-knocked-out']}."
        ) + (f"\nLosses that came after round {LATE_AFTER}: {self.late_losses}." if self.late_losses else "")


def play_out(state: State, bot: Bot, random: Random) -> State:
    while not state.outcome:
        state, _ = reduce(state, by_chance(state, random) or bot.choose(state))
    return state


@dataclass(frozen=True)
class Trial:
    cards: Cards
    players: int
    policy: str
    difficulty: str = "normal"
    seed: int = 0
    days: int = WEEK_DAYS

    def team(self, random: Random) -> Setup:
        keepers = random.sample(list(self.cards.characters), self.players)
        return Setup.of(self.cards, tuple(keepers), self.difficulty, self.days)

    def play(self, games: range) -> list[Result]:
        """Each game has its own seed, so the results do not depend on how the games are shared out."""
        random = Random()
        bot = POLICIES[self.policy](random)
        results = []
        for game in games:
            random.seed(f"{self.seed}/{game}")
            end = play_out(start(self.team(random)), bot, random)
            assert end.outcome
            results.append(Result(end.setup.keepers, end.outcome, end.round))
        return results

    def run(self, games: int, workers: int | None = None) -> Iterator[Result]:
        """On every core, unless `workers` says how many."""
        batches = [range(at, min(games, at + GAMES_A_BATCH)) for at in range(0, games, GAMES_A_BATCH)]
        workers = min(len(batches), workers or os.cpu_count() or 1, 61)  # Windows takes no more
        if workers <= 1:
            yield from self.play(range(games))
            return
        # Ctrl+C is ours to handle.
        pool = ProcessPoolExecutor(workers, get_context("spawn"), signal, (SIGINT, SIG_IGN))
        try:
            for results in pool.map(self.play, batches):
                yield from results
        finally:
            pool.shutdown(cancel_futures=True)
