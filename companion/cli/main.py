"""The `companion` program: its commands, and how a refusal reaches the user."""

import ctypes
import io
import os
import platform
import sys

import typer

from calibration.errors import CalibrationError
from companion.cli import (
    calibrate,
    check,
    demo,
    dice,
    disputes,
    play,
    print_kit,
    read,
    referee,
    simulate,
    solve,
)
from companion.errors import INSTALL_THE_RUNTIME, InputError
from companion.media.cameras.address import holds_password
from printables.errors import PrintError

app = typer.Typer(
    help="A camera referee for table games that you print at home.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command("demo")(demo.demo)
app.command("print")(print_kit.print_kit)
app.command("play")(play.play)
app.command("read")(read.read)
app.command("referee")(referee.referee)
app.command("solve")(solve.solve)
app.command("simulate")(simulate.simulate)
app.command("dice")(dice.dice)
app.command("check")(check.check)
app.command("calibrate")(calibrate.calibrate)
app.command("save-dispute")(disputes.save_dispute)
app.command("replay-disputes")(disputes.replay_disputes)


_M_ARENA_MAX = -8  # from glibc's malloc.h


def main() -> None:
    # Our matrices and crops are too small to share out, and the libraries' idle threads would spin between them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")  # or each try at an absent webcam prints a warning
    if platform.libc_ver()[0] == "glibc":
        # Frames pass between threads. With a heap for each, the live table grew by 150 MB in three minutes.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show a name must not stop us.
            stream.reconfigure(errors="backslashreplace")
    _refuse_a_stray_password(sys.argv[1:])
    try:
        app(prog_name="companion")
    except (InputError, PrintError, CalibrationError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except ImportError as error:
        if not str(error).startswith("DLL load failed"):
            raise
        sys.exit(f"Windows cannot load {error.name or 'a library'}. {INSTALL_THE_RUNTIME}")


def _refuse_a_stray_password(arguments: list[str]) -> None:
    """Anywhere but in a camera's place it would pass for a file or a wrong call, and the refusal would quote it."""
    words = [word for each in arguments for word in (each.split("=", 1) if each.startswith("--") else [each])]
    for place, word in enumerate(words):
        before = [each for each in words[:place] if each not in ("--json", "--")]
        in_place = before[-1:] == ["--source"] or before == ["check"] or before[:-1] == ["check", "--lens"]
        if holds_password(word) and not in_place and not os.path.exists(word):  # noqa: PTH110 (it never raises)
            print(
                "A camera's address goes after `companion play --source` or `companion check`.",
                file=sys.stderr,
            )
            sys.exit(2)
