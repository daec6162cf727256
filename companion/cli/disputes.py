"""`companion save-dispute` and `companion replay-disputes`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import AsJson, DataFolder, HandModels
from companion.errors import InputError


def save_dispute(
    game: Annotated[
        int | None, typer.Option(metavar="N", help="As numbered in Past games. Default: the last one played.")
    ] = None,
    number: Annotated[int | None, typer.Option("--round", metavar="N", help="Default: the last.")] = None,
    winner: Annotated[
        str | None, typer.Option(metavar="NAME|nobody", help="Who really won. Default: as it stands.")
    ] = None,
    payers: Annotated[
        list[str] | None,
        typer.Option("--pays", metavar="NAME|nobody", help="Whose hand was on a wrong tile. Repeat it."),
    ] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="What happened, in your words.")] = "",
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the file.")] = Path("disputes"),
    data: DataFolder = None,
) -> None:
    """Save a disputed round as one file.

    It holds the clip, the settings and what the players say happened.

    \b
    Example:
      companion save-dispute --round 4 --winner Bo --note "Bo's hand was underneath"
    """
    from contextlib import closing

    from companion.games.panic_lab.records.disputes import account_of, dispute_name, pack
    from companion.games.panic_lab.records.history import recorded_game
    from companion.records.clips import Clips
    from companion.records.database import DATABASE_NAME
    from companion.records.log import Records
    from companion.records.places import default_folder

    folder = data or default_folder()
    if not (folder / DATABASE_NAME).is_file():
        raise InputError(f"{folder} has no records. Play a game first, or name its folder with --data.")
    with closing(Records(folder)) as records:
        logged = recorded_game(records, game)
    played = logged.state.played(len(logged.state.rounds) if number is None else number)
    packed = pack(logged, played.number, Clips(folder), account_of(played, winner, payers, note))
    out.mkdir(parents=True, exist_ok=True)
    (path := out / dispute_name(logged, played.number)).write_bytes(packed)
    print(path)


def replay_disputes(
    paths: Annotated[
        list[Path], typer.Argument(metavar="FOLDER|FILE...", help="Saved disputes and warm-ups.")
    ],
    hand_models: HandModels = None,
    as_json: AsJson = False,
) -> None:
    """Referee saved disputes and warm-ups again.

    It says which verdicts agree with the players, and how many calls of a warm-up it gets right.

    \b
    Example:
      companion replay-disputes disputes
    """
    from companion.games.panic_lab.records.disputes import Agreement, Retrial, dispute_files, retry
    from companion.games.panic_lab.records.warm_ups import is_warm_up, retry_warm_up
    from companion.vision.hands.model_files import models_folder

    models_folder()  # or every file would be refused for the lack of them
    tally = dict.fromkeys([*Agreement, "refused"], 0)
    for path in dispute_files(paths):
        try:
            retrial = retry_warm_up(path) if is_warm_up(path) else retry(path)
        except InputError as error:
            status, line, fields = "refused", str(error), {"reason": str(error)}
        else:
            status = retrial.agreement if isinstance(retrial, Retrial) else "warm-up"
            line, fields = f"{path}: {retrial}", retrial.to_json()
        tally[status] = tally.get(status, 0) + 1
        print(
            json.dumps({"file": str(path), "status": status, **fields}) if as_json else f"{status:9} {line}"
        )
    print(
        ", ".join(f"{status}: {n}" for status, n in tally.items()), file=sys.stderr if as_json else sys.stdout
    )
    if tally["refused"]:
        raise typer.Exit(1)
