"""Installs a wheel in a clean environment and uses it, and checks that `git+file://` gives the same files.

    python scripts/check_installs.py

The manual's tests run on the installed wheel, and with them the demo.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("calibration", "companion", "printables")
GAMES = ("panic-lab", "terrorarium")
PATIENCE_S = 900
INSTALLERS = {
    "pip": ("pip", "--python", "{}", "install", "--no-compile"),
    "uv": ("uv", "--system-certs", "pip", "install", "--python", "{}"),  # quicker for the many libraries
}


class Failure(Exception):
    pass


def require(holds: object, what: str) -> None:
    if not holds:
        raise Failure(what)


def run(*command: str | Path, folder: Path) -> str:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", timeout=PATIENCE_S
    )
    require(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


COMMIT = run("git", "rev-parse", "HEAD", folder=ROOT).strip()


class Install:
    """A clean environment, and a working folder beside it."""

    def __init__(self, folder: Path, installer: str, *requirement: str) -> None:
        self.folder = folder / "Zoë's games"
        self.folder.mkdir(parents=True)
        programs = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
        self.python, self.companion = programs / "python", programs / "companion"
        self.run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
        install = [word.format(folder / "venv") for word in INSTALLERS[installer]]
        self.run(sys.executable, "-m", *install, *requirement)
        self.packages = next(folder.glob("venv/**/site-packages"))

    def run(self, *command: str | Path) -> str:
        return run(*command, folder=self.folder)

    def check_files(self) -> None:
        for name in run("git", "ls-tree", "-r", "--name-only", COMMIT, *PACKAGES, folder=ROOT).splitlines():
            require((self.packages / name).is_file(), f"{name} is not in the package")

    def check_print(self) -> None:
        for game in GAMES:
            self.run(self.companion, "print", game, "--out", game)
            require((self.folder / game / "kit.pdf").read_bytes().startswith(b"%PDF"), f"{game} has no kit")

    def check_manual(self) -> None:
        os.environ["INSTALLED_COMPANION"] = str(self.companion)
        manual = (ROOT / "tests" / "test_manual.py", "--basetemp", self.folder / "tests")
        print(run(sys.executable, "-m", "pytest", "-q", *manual, folder=ROOT))

    def check_play(self) -> None:
        command = [self.companion, "play", "--no-browser", "--port", "0", "--data", "data"]
        command += ["--source", next(self.folder.glob("tests/*/demo/game.mp4"))]
        with subprocess.Popen(
            list(map(str, command)), cwd=self.folder, stdout=subprocess.PIPE, text=True
        ) as play:
            watchdog = threading.Timer(PATIENCE_S, play.kill)
            watchdog.start()
            try:
                assert play.stdout
                address = play.stdout.readline().strip().rstrip("/")
                require(address.startswith("http"), f"play printed {address!r}, not its address")
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                for page in ("", "theme.css", "fonts/title.ttf", *(f"{game}/" for game in GAMES)):
                    with direct.open(f"{address}/{page}", timeout=PATIENCE_S) as reply:
                        require(reply.read(), f"/{page} is empty")
            finally:
                watchdog.cancel()
                play.terminate()

    def check(self) -> None:
        self.check_files()
        self.check_print()
        self.check_manual()
        self.check_play()


def check_wheel(folder: Path) -> str:
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT, folder=folder)
    Install(folder / "wheel", "uv", str(next(folder.glob("*.whl")))).check()
    return "The wheel ran print, play, the demo and the README's examples"


def check_git(folder: Path) -> str:
    Install(folder / "git", "pip", "--no-deps", f"git+{ROOT.as_uri()}@{COMMIT}").check_files()
    return "The git install has every file"


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        for check in [pool.submit(check, Path(folder)) for check in (check_wheel, check_git)]:
            try:
                print(f"{check.result()} ({time.monotonic() - start:.0f} s).")
            except Failure as failure:
                sys.exit(str(failure))


if __name__ == "__main__":
    main()
