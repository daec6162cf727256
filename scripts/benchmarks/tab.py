"""The memory of the page's tab over an evening of rounds, close races among them.

    scripts/benchmark tab [--minutes 30]

Nothing drives this Chromium. Under a test driver, a tab also keeps a record of every request for the inspector.
"""

import argparse
import itertools
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from scripts.live_rig import (
    QUIET_CHROMIUM,
    SEATS,
    CameraApp,
    Jpegs,
    Remote,
    as_jpegs,
    filmed_game,
    playing,
    report_memory,
)
from scripts.prepare_tests import find_browser

FPS = 15
SAMPLE_EVERY_S = 5.0


def measure(folder: Path, seconds: float) -> None:
    jpegs = as_jpegs(filmed_game(folder, (800, 720), FPS, rounds=3, closest_s=0.22).film.frames())

    def looped() -> Jpegs:
        return ((lap * len(jpegs) / FPS + due, jpeg) for lap in itertools.count() for due, jpeg in jpegs)

    with CameraApp(looped) as app, playing(folder / "data", app.url) as (_, url):
        (remote := Remote(url)).start(SEATS)
        flags = [
            "--headless",
            "--no-sandbox",
            "--window-size=1366,768",
            f"--user-data-dir={folder / 'profile'}",
        ]
        command = [find_browser() or "chromium", *flags, *QUIET_CHROMIUM, url + "panic-lab/"]
        browser, memory_mb, end = psutil.Popen(command, stderr=subprocess.DEVNULL), [], time.time() + seconds
        try:
            while time.time() < end:
                time.sleep(SAMPLE_EVERY_S)
                tabs = [each for each in browser.children(recursive=True) if is_renderer(each)]
                tab = max(tabs, key=lambda each: each.cpu_times().user)
                memory_mb.append(tab.memory_info().rss / 1e6)
            cpu_s = sum(tab.cpu_times()[:2])
        finally:
            browser.terminate()
            browser.wait()
        print(f"{remote.state()['game']['announced']} verdicts in {seconds / 60:.0f} minutes")
    print(f"the tab used {cpu_s / seconds:.2f} of a core")
    report_memory("the tab", memory_mb)


def is_renderer(process: psutil.Process) -> bool:
    try:
        return "--type=renderer" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return False


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        measure(Path(name), 60 * parser.parse_args().minutes)
