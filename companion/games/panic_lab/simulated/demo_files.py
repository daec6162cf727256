"""What the demo leaves in its folder before the referee looks."""

import json
from pathlib import Path

from companion.errors import InputError
from companion.media.pictures import save_picture
from companion.simulation.paper import Pieces
from ..kit.pages import write_kit
from .demo_game import SEATS, demo_game
from .truth import TrueRound

VIDEO, PHOTO, SCRIPT, VERDICTS = "game.mp4", "table.jpg", "demo-script.json", "verdicts"


def film_demo(folder: Path) -> list[TrueRound]:
    """Prints the kit into a claimed folder, and films a game with it. Returns what happened in it."""
    game = demo_game(Pieces(write_kit(folder).parent))
    script = [
        {
            "rolled_at": round(round_.rolled_at, 3),
            "roll": round_.table.roll.to_json(),
            "winner": round_.winner,
            "payers": sorted(round_.payers),
            "landed_at": {landing.player: round(landing.landed_at, 3) for landing in round_.landings},
        }
        for round_ in game.rounds
    ]
    (folder / SCRIPT).write_text(json.dumps({"seats": SEATS, "rounds": script}, indent=1), encoding="utf-8")
    save_picture(folder / PHOTO, game.rounds[0].table.picture())
    game.film.write(folder / VIDEO)
    return game.rounds


def claim_folder(folder: Path) -> None:
    """An earlier demo is written over, but never somebody's own kit or film."""
    if not (folder / SCRIPT).exists():
        for name in ("kit.pdf", "kit.json", VIDEO, PHOTO, VERDICTS):
            if (folder / name).exists():
                raise InputError(
                    f"The demo would write over {folder / name}. Choose another folder with --out."
                )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / SCRIPT).touch()
