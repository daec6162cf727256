"""The error that every refusal of an input derives from."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

INSTALL_THE_RUNTIME = "Install Microsoft's Visual C++ runtime: https://aka.ms/vs/17/release/vc_redist.x64.exe"


class InputError(ValueError):
    """An input was refused. The message is one line for the user: the cause, and what to do."""


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Turns the system's refusal of a user's file into ours."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from None
