"""Checks that each system which we name can install the project without a compiler.

It only resolves the packages. Nothing is installed or run.
"""

import os
import subprocess
import sys

from prepare import NEVER_COMPILE, ROOT

SYSTEMS = ("x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin", "aarch64-manylinux_2_28")
PYTHONS = ("3.11", "3.14")
OLDEST_MACOS = "13.0"


def resolves(system: str, python: str) -> bool:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--system-certs", *NEVER_COMPILE]
    command += ["--python-platform", system, "--python-version", python, str(ROOT / "pyproject.toml")]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    chosen = [line for line in done.stdout.splitlines() if line.startswith(("av==", "opencv"))]
    print(f"{system}, Python {python}: {', '.join(chosen) or done.stderr}")
    return done.returncode == 0


if __name__ == "__main__":
    sys.exit([resolves(system, python) for system in SYSTEMS for python in PYTHONS].count(False))
