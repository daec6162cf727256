"""Gets what the tests need beside Python's packages: a browser, libzbar, fonts and the hand models.

python -m scripts.prepare_tests
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from companion.vision.hands import model_files

# The first draws no window of its own, which saves each test more than a second.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_SIGNS = "李ل🦊"  # the tests give players such names
_DEBIAN_FONTS = "fontconfig fonts-droid-fallback fonts-dejavu-core fonts-noto-color-emoji"
_FEDORA_FONTS = "fontconfig google-droid-sans-fonts dejavu-sans-fonts google-noto-color-emoji-fonts"
PACKAGES = {
    "apt-get": {"Chromium": "chromium-headless-shell", "libzbar": "libzbar0", "fonts": _DEBIAN_FONTS},
    "dnf": {"Chromium": "chromium", "libzbar": "zbar", "fonts": _FEDORA_FONTS},
    "brew": {"Chromium": "google-chrome", "libzbar": "zbar"},
}


def find_browser() -> str | None:
    names = (os.environ["CHROMIUM"],) if os.environ.get("CHROMIUM") else BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


def has_libzbar() -> bool:
    return succeeds(sys.executable, "-c", "import pyzbar.pyzbar", quietly=True)


def has_fonts() -> bool:
    """macOS and Windows come with them."""
    patterns = (f":charset={ord(sign):x}" for sign in _SIGNS)
    return sys.platform != "linux" or all(succeeds("fc-list", "--quiet", pattern) for pattern in patterns)


def lacking() -> list[str]:
    needs = {"Chromium": find_browser(), "libzbar": has_libzbar(), "fonts": has_fonts()}
    return [name for name, there in needs.items() if not there]


def install(names: list[str]) -> None:
    """Where that needs a password, it exits with the command to type."""
    needs = f"The tests need {' and '.join(names)}."
    if not (manager := next(filter(shutil.which, PACKAGES), None)):
        sys.exit(f"{needs} Install that, and try again. CHROMIUM may name a browser's path.")
    as_root = [] if manager == "brew" or os.geteuid() == 0 else ["sudo"]
    allowed = not as_root or succeeds("sudo", "-n", "true", quietly=True)
    packages = [package for name in names for package in PACKAGES[manager][name].split()]
    if manager == "apt-get":
        if allowed:
            succeeds(*as_root, manager, "update", "-qq")
        if not succeeds("apt-cache", "show", shell := PACKAGES[manager]["Chromium"], quietly=True):
            packages = ["chromium" if package == shell else package for package in packages]  # Ubuntu
    options = {"apt-get": ["-y", "--no-install-recommends"], "dnf": ["-y"], "brew": []}[manager]
    command = [*as_root, manager, "install", *options, *packages]
    if not (allowed and succeeds(*command)) or lacking():
        sys.exit(f"{needs} Run this, and try again: {' '.join(command)}")


def succeeds(*command: str, quietly: bool = False) -> bool:
    if not shutil.which(command[0]):
        return False
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=quietly).returncode == 0


def fetch_models() -> None:
    """From their makers' package, so that a package index is all that the tests need to reach."""
    folder = Path(os.environ.get(model_files.FOLDER_VARIABLE) or model_files.cache_folder()).expanduser()
    if not all(model.is_in(folder) for model in model_files.MODELS):
        model_files.fetch_from_wheel(folder)
    try:
        model_files.models_folder()
    except model_files.NoHandModels as refusal:
        sys.exit(str(refusal))


if __name__ == "__main__":
    if os.environ.get("CHROMIUM") and not find_browser():
        sys.exit(f"CHROMIUM names {os.environ['CHROMIUM']}, which is no program.")
    if names := lacking():
        install(names)
    fetch_models()
