"""`companion demo`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import AsJson, HandModels


def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for its files.")] = Path("demo"),
    hand_models: HandModels = None,
    as_json: AsJson = False,
) -> None:
    """Referee a simulated game, with no camera or printer.

    It lays out the real Panic Lab kit, films four rounds, and rules on the video as `referee` does.

    \b
    Example:
      companion demo --out demo
    """
    from companion.cli.refereeing import print_match, referee_video
    from companion.errors import InputError
    from companion.games.panic_lab.rules.rounds import Seat
    from companion.games.panic_lab.simulated.demo_files import VERDICTS, VIDEO, claim_folder, film_demo
    from companion.games.panic_lab.simulated.demo_game import SEATS
    from companion.media.videos import Video
    from companion.vision.hands.model_files import models_folder

    models_folder()  # if they cannot be had, that is better known before the wait
    claim_folder(out)
    print("Printing the kit, and filming four rounds on a simulated table...", file=sys.stderr)
    script = film_demo(out)
    print("Refereeing the video, from its pixels alone...", file=sys.stderr)
    seats = [Seat(name, oclock) for name, oclock in SEATS.items()]
    match = referee_video(Video(out / VIDEO), seats, None, out / VERDICTS)
    agreed = sum(
        (ruled.ruling.winner, set(ruled.ruling.payers)) == (true.winner, true.payers)
        for ruled, true in zip(match.rounds, script, strict=False)
    )
    score = f"The referee named the true winner and payers in {agreed} of {len(script)} rounds."
    if as_json:
        print(json.dumps(match.to_json()))
    else:
        print_match(match)
        print(f"{score}\n")
        _list_files(out)
    if not agreed == len(script) == len(match.rounds):
        raise InputError(score)


def _list_files(out: Path) -> None:
    from companion.games.panic_lab.simulated.demo_files import VERDICTS, VIDEO

    print(f"  {out / VERDICTS / 'index.html'}: each chase, verdict and photo finish")
    print(f"  {out / VIDEO}: the game")
    print(f"  {out / 'kit.pdf'}: the kit, to print and play for real with the `play` command")
