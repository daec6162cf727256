"""`companion solve`."""

import json
from typing import Annotated

import typer

from companion.cli.options import AsJson


def solve(
    ring: Annotated[str, typer.Option(metavar="TILE,TILE,...", help="The tiles, clockwise.")],
    roll: Annotated[
        str, typer.Option(metavar="LAB,DIRECTION,COLOUR,SHAPE,PATTERN", help="What the dice show.")
    ],
    as_json: AsJson = False,
) -> None:
    """Solve a Panic Lab chase from typed tiles and dice.

    \b
    Example:
      companion solve --ring lab:red,mutate:colour,amoeba:red-crawling-spotted \\
                      --roll red,clockwise,purple,crawling,spotted
    """
    from companion.games.panic_lab.rules import chase as rules
    from companion.games.panic_lab.rules import words

    tiles = rules.parse_ring(ring)
    chase = rules.solve(tiles, rules.Roll.parse(roll))
    if as_json:
        print(json.dumps({"answer": chase.to_json(), "explanation": words.explain(chase)}))
        return
    print(*words.explain(chase), sep="\n")
    if chase.index is not None:
        print(
            f"The answer is tile {chase.index + 1} of your list, {words.tile_in_words(tiles[chase.index])}."
        )
