"""Tables in the middle of a game, each in a room of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from companion.simulation.camera import Light
from companion.simulation.scene import Scene
from companion.simulation.tabletop import Top, cloth, plain, wood
from ..reading.faces import card_names
from ..rules.bots.players import RandomBot
from ..rules.cards import KEEPERS, standard_cards
from ..rules.chance import by_chance
from ..rules.reducer import reduce, start
from ..rules.state import Setup, State
from .table import CARD_PLACES, OVER_THE_BOARD, BoardTable, KitPieces, markers_for


@dataclass(frozen=True)
class MidGame:
    table: BoardTable
    state: State
    rolled: dict[str, int]


def mid_game(
    pieces: KitPieces, seed: int, size: tuple[int, int] = (1920, 1080), tops: Sequence[Top] = ()
) -> MidGame:
    """With all five dice thrown, a few cards in view, and a player's shadow across the board."""
    random = Random(seed)
    table = BoardTable(
        pieces, seed, _room(random, size, tops or (wood(), cloth(), cloth(check_mm=25), plain()))
    )
    state = _some_rounds_in(random)
    table.lay_out(markers_for(state))
    for place in random.sample(range(len(CARD_PLACES)), 4):
        table.lay_card(random.choice(card_names(standard_cards())[len(standard_cards().characters) :]), place)
    rolled = {}
    for die, label in (("d20", ""), ("d4", ""), ("rune", ""), ("d6", ""), ("d6", "b")):
        rolled[die + label] = random.choice(pieces.dice[die][0])
        table.throw(die, rolled[die + label], label)
    table.cast_shadow(random.uniform(0.15, 0.4), random.uniform(4, 25))
    return MidGame(table, state, rolled)


def _room(random: Random, size: tuple[int, int], tops: Sequence[Top]) -> Scene:
    camera = replace(
        OVER_THE_BOARD,
        size=size,
        span_mm=random.uniform(640, 700),
        distance_mm=random.uniform(800, 1100),
        tilt=random.uniform(0, 20),
        turn=random.uniform(-4, 4) + random.choice((0, 180)),
        bend=random.uniform(-0.08, 0),
        blur_px=random.uniform(0.5, 0.9),
        noise=random.uniform(2, 4),
    )
    slant = random.uniform(-0.6, 0.6), random.uniform(-0.6, 0.6)
    light = Light(random.uniform(0.7, 1.05), random.uniform(0, 0.5), random.uniform(0.05, 0.3), slant=slant)
    return Scene(camera, light, random.choice(tops))


def _some_rounds_in(random: Random) -> State:
    """Random play scatters the tourists and leaves many monsters out, which makes for a full board."""
    cards, bot = standard_cards(), RandomBot(random)
    state = start(Setup.of(cards, tuple(random.sample(list(cards.characters), random.choice(KEEPERS)))))
    last_round = random.randint(2, 10)
    while state.round < last_round or state.phase != "trade":
        following, _ = reduce(state, by_chance(state, random) or bot.choose(state))
        if following.outcome:
            break
        state = following
    return state
