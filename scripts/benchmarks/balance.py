"""Prints Terrorarium's balance as Markdown tables: each bot, each difficulty, and each swap of characters.

scripts/benchmark balance --games 1000 --swap-games 4000
"""

import argparse
import time
from itertools import combinations

from companion.games.terrorarium.rules.bots.trials import Result, Tally, Trial
from companion.games.terrorarium.rules.cards import KEEPERS, WEEK_DAYS, WEEKEND_DAYS, standard_cards


def largest_swap(results: list[Result]) -> str:
    """Compares the teams that have one character and lack another with those that have it the other way."""

    def rate(present: str, absent: str) -> float:
        return Tally.of(r for r in results if present in r.keepers and absent not in r.keepers).win_rate

    gap, one, other = max(
        (abs(rate(one, other) - rate(other, one)), one, other)
        for one, other in combinations(standard_cards().characters, 2)
    )
    return f"{100 * gap:.1f} ({one}, {other})"


def row(players: int, options: argparse.Namespace) -> list[str]:
    def run(
        policy: str, difficulty: str = "normal", games: int = options.games, days: int = WEEK_DAYS
    ) -> list[Result]:
        trial = Trial(standard_cards(), players, policy, difficulty, options.seed, days=days)
        return list(trial.run(games, options.workers))

    began = time.perf_counter()
    many = run("careful", games=max(options.games, options.swap_games))
    seconds = (time.perf_counter() - began) * 1000 / len(many)
    careful = Tally.of(many[: options.games])
    others = [run("herding"), run("random"), run("careful", "easy"), run("careful", "hard")]
    others += [run(policy, days=WEEKEND_DAYS) for policy in ("careful", "random")]
    return [
        str(players),
        f"{careful.win_rate:.1%}",
        f"{careful.late_losses / (options.games - careful.endings['won']):.0%}",
        *(f"{Tally.of(results).win_rate:.1%}" for results in others),
        largest_swap(many),
        f"{seconds:.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument(
        "--swap-games", type=int, default=4000, help="a swap is seen in under a third of them"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, help="processes; one for each core by default")
    options = parser.parse_args()
    heads = ["Keepers", "Careful", "Its losses after round 12", "Herding", "Random", "Careful, easy"]
    heads += [
        "Careful, hard",
        "Careful, weekend",
        "Random, weekend",
        "Largest swap, in points",
        "Seconds for 1,000 careful games",
    ]
    print("|", " | ".join(heads), "|\n|" + "---|" * len(heads))
    for players in KEEPERS:
        print("|", " | ".join(row(players, options)), "|", flush=True)


if __name__ == "__main__":
    main()
