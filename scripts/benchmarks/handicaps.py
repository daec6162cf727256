"""How often a child wins who takes 6 s longer than two adults, and errs three times as often.

    scripts/benchmark handicaps [--games 200] [--seeds 3]

The family starts with no handicaps, and takes the proposal after every third game. Every game counts but the first
three. Their times do not have the shape that the proposal assumes.
"""

import argparse
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

from companion.games.panic_lab.rules.played import handicaps
from companion.games.panic_lab.web.session import Session
from companion.records.log import Records
from scripts.family import Family, champions

EVERY = 3
FAMILIES = {
    "usual": Family(),
    "steady": Family(luck_s=0.4),
    "erratic": Family(luck_s=2.0),
    "quick on long chases": Family(step_s=0.05),
    "careless": Family(adult_wrong=0.13, child_wrong=0.39),
}


def season(family: Family, seed: int, games: int) -> str:
    with tempfile.TemporaryDirectory() as name, closing(Records(Path(name))) as records, records.together():
        session = Session(records)
        won = list(islice(champions(session, family, seed, EVERY), EVERY, EVERY + games))
        last = ", ".join(f"{ms / 1000:.1f}" for ms in handicaps(session.game.players).values())
    early = won[:20].count("Child")
    return f"the child wins {won.count('Child') / games:.0%} ({early} of the first 20); handicaps at the end {last} s"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    for label, each in FAMILIES.items():
        for number in range(1, options.seeds + 1):
            print(f"{label}, seed {number}: {season(each, number, options.games)}", flush=True)
