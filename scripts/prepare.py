"""Brings .venv up to date with pyproject.toml, on any system. `prepare.py dev` adds the test tools.

Every launcher runs this first, so when there is nothing to do it imports next to nothing.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
USER_STAMP, DEV_STAMP = VENV / "installed", VENV / "installed-dev"


def prepare(dev: bool) -> None:
    # The install points at this folder, so a checkout that has moved needs it again.
    wanted = bytes(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    stamp = DEV_STAMP if dev else USER_STAMP
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up. This takes a minute or two, once.", file=sys.stderr)
    has_pip = PYTHON.exists() and succeeds(PYTHON, "-c", "import pip")
    afresh = () if PYTHON.exists() else ("--clear",)  # the Python that it was made with may be gone
    if not has_pip and not succeeds(sys.executable, "-m", "venv", *afresh, VENV):
        sys.exit(f"Python could not make {VENV}. On Debian or Ubuntu, install python3-venv and try again.")
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable")
    if not succeeds(PYTHON, *install, ".[dev]" if dev else "."):
        sys.exit(
            "The set-up failed, for the reason above. It needs the internet once: check that, and try again."
        )
    for done in {USER_STAMP, stamp}:
        done.write_bytes(wanted)


def succeeds(*command: str | Path) -> bool:
    """Its output goes to standard error, which keeps standard output for a command's JSON."""
    import subprocess

    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode == 0


if __name__ == "__main__":
    try:
        prepare(dev=sys.argv[1:] == ["dev"])
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. It will carry on next time.")
