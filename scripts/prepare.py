"""Brings .venv up to date with pyproject.toml, on any system. `prepare.py dev` adds the test tools.

Every launcher runs this first, so when there is nothing to do it imports next to nothing.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
USER_STAMP, DEV_STAMP = VENV / "installed", VENV / "installed-dev"
# Take the newest release that has a wheel, and never start a compiler. This font has no wheel, and is only files.
NEVER_COMPILE = ("--only-binary", ":all:", "--no-binary", "font-roboto")


def prepare(dev: bool) -> None:
    # An environment holds its own path, so a checkout that has moved needs it again.
    wanted = bytes(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    stamp = DEV_STAMP if dev else USER_STAMP
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up. This takes a minute or two, once.", file=sys.stderr)
    has_pip = PYTHON.exists() and succeeds(PYTHON, "-c", "import pip")
    afresh = () if PYTHON.exists() else ("--clear",)  # the Python that it was made with may be gone
    if not has_pip and not succeeds(sys.executable, "-m", "venv", *afresh, VENV):
        sys.exit(f"Python could not make {VENV}. On Debian or Ubuntu, install python3-venv and try again.")
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", *NEVER_COMPILE)
    if not succeeds(PYTHON, *install, *(("--editable", ".[dev]") if dev else dependencies())):
        sys.exit(
            "The set-up failed, for the reason above. It needs the internet once: check that, and try again. "
            "If no matching version was found, this Python is too new for this system: install the one before it."
        )
    for done in {USER_STAMP, stamp}:
        done.write_bytes(wanted)


def dependencies() -> list[str]:
    """The project itself is not installed: start.py runs it from here."""
    import tomllib

    return list(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])


def succeeds(*command: str | Path) -> bool:
    """Its output goes to standard error, which keeps standard output for a command's JSON."""
    import subprocess

    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode == 0


if __name__ == "__main__":
    try:
        prepare(dev=sys.argv[1:] == ["dev"])
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. It will carry on next time.")
