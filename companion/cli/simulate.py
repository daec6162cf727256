"""`companion simulate`."""

import json
import sys
from typing import Annotated

import typer

from companion.cli.options import AsJson, CardsOption, one_of


def simulate(
    game: Annotated[str, typer.Argument(metavar="terrorarium", parser=one_of("terrorarium"))],
    players: Annotated[int, typer.Option(metavar="N", min=2, max=5, help="The number of keepers.")] = 3,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=1_000_000, help="How many to play.")] = 200,
    policy: Annotated[
        str,
        typer.Option(
            metavar="careful|random|herding",
            parser=one_of("careful", "random", "herding"),
            help="The bot. The herding one gathers the tourists and sits with them.",
        ),
    ] = "careful",
    difficulty: Annotated[
        str, typer.Option(metavar="easy|normal|hard", parser=one_of("easy", "normal", "hard"))
    ] = "normal",
    days: Annotated[int, typer.Option(metavar="3|7", help="A long weekend, or the week.")] = 7,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 0,
    cards: CardsOption = None,
    as_json: AsJson = False,
) -> None:
    """Let a bot play whole games, and count how they end.

    \b
    Examples:
      companion simulate terrorarium --players 4 --games 1000 --difficulty hard
      companion simulate terrorarium --cards our-cards.toml --json
    """
    from rich.console import Console
    from rich.progress import track

    from companion.games.terrorarium.rules.bots.trials import Tally, Trial
    from companion.games.terrorarium.rules.own_cards import load_cards

    results = Trial(load_cards(cards), players, policy, difficulty, seed, days).run(games)
    quiet = not sys.stderr.isatty()
    tally = Tally.of(
        track(results, "Playing", games, console=Console(stderr=True), transient=True, disable=quiet)
    )
    print(json.dumps(tally.to_json()) if as_json else tally)
