"""How long `companion --help` takes, and how much a second `scripts/run` adds. Run it on a quiet machine."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 15
COMMANDS = {
    "a bare Python": [sys.executable, "-c", "pass"],
    "companion --help": [sys.executable, "-m", "companion", "--help"],
    "scripts/run --help": [str(Path(__file__).parents[1] / "run"), "--help"],
}


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


if __name__ == "__main__":
    runs = [{name: seconds(command) for name, command in COMMANDS.items()} for _ in range(RUNS)]
    medians = {name: statistics.median(run[name] for run in runs) for name in COMMANDS}
    medians["added by scripts/run"] = medians["scripts/run --help"] - medians["companion --help"]
    for name, median in medians.items():
        print(f"{name:22}{median:6.3f} s")
