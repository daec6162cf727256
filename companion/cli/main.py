"""The `companion` program: its commands, and how a refusal reaches the user."""

import io
import os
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
from companion.errors import InputError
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


def main() -> None:
    # Our matrices are too small to share out, and NumPy's idle threads would spin between them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")  # or each try at an absent webcam prints a warning
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show a name must not stop us.
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="companion")
    except (InputError, PrintError, CalibrationError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
