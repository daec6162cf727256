"""The pieces of Panic Lab, and the chase."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from enum import StrEnum
from itertools import permutations, product

from companion.errors import InputError

LABS = ("red", "blue", "yellow")
DIRECTIONS = ("clockwise", "counterclockwise")
_DIRECTION_WORDS = {  # white and black are the colours of the kit's arrows
    **dict.fromkeys(("clockwise", "cw", "white"), "clockwise"),
    **dict.fromkeys(("counterclockwise", "anticlockwise", "ccw", "acw", "black"), "counterclockwise"),
}
TRAITS = {"colour": ("red", "purple"), "shape": ("tentacled", "crawling"), "pattern": ("striped", "spotted")}
VENT = "vent"
LAB_TILES = tuple(f"lab:{lab}" for lab in LABS)
ROOMS = tuple(f"mutate:{trait}" for trait in TRAITS)
AMOEBAS = tuple("amoeba:" + "-".join(traits) for traits in product(*TRAITS.values()))
TILES = (*LAB_TILES, VENT, *ROOMS, *AMOEBAS)

DICE = {
    "lab": tuple(f"lab:{lab}:{direction}" for lab in LABS for direction in DIRECTIONS),
    **{trait: tuple(f"{trait}:{value}" for value in values) for trait, values in TRAITS.items()},
}
"""The different faces of each die."""

MAX_PLAYERS = 10
ROOM_PASSES_TO_VANISH = 4
MAX_UNSEEN_TO_TRY = 6  # tiles: their 720 orders take some 30 ms to solve

Ring = Sequence[str | None]
"""Tile names, clockwise as the players see them. None stands for a tile that the camera could not see."""


class Variant(StrEnum):
    FULL = "full"
    NO_ROOMS = "no-rooms"
    NO_ROOMS_OR_VENTS = "no-rooms-or-vents"

    @property
    def tiles(self) -> tuple[str, ...]:
        vents = () if self is Variant.NO_ROOMS_OR_VENTS else (VENT,) * 3
        return (*LAB_TILES, *AMOEBAS, *AMOEBAS, *vents, *(ROOMS if self is Variant.FULL else ()))


def canonical(name: str) -> str:
    """A name as it was typed, in the spelling that the rules use."""
    return ":".join(part.strip() for part in name.casefold().split(":")).replace("color", "colour")


def _choose(typed: str, choices: Sequence[str], what: str) -> str:
    name = canonical(typed)
    if choices is DIRECTIONS:
        name = _DIRECTION_WORDS.get(name.replace("-", "").replace(" ", ""), name)
    if name in choices:
        return name
    close = get_close_matches(name[:80], choices, 1)
    hint = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(choices)}."
    raise InputError(f"{typed.strip()[:80]!r} is not a {what}. {hint}")


def parse_tile(typed: str) -> str:
    return _choose(typed, TILES, "tile")


def parse_ring(typed: str) -> list[str]:
    """Tile names between commas. A ring may lack tiles, but not hold more of one than a kit does."""
    ring = [parse_tile(name) for name in typed.split(",") if name.strip()]
    if not ring:
        raise InputError("The ring is empty. List its tiles clockwise, with commas between them.")
    for tile in Counter(ring) - Counter(Variant.FULL.tiles):
        raise InputError(
            f"The ring has {ring.count(tile)} of {tile}, and a kit has {Variant.FULL.tiles.count(tile)}."
        )
    return ring


@dataclass(frozen=True)
class Roll:
    lab: str
    direction: str
    colour: str
    shape: str
    pattern: str

    @classmethod
    def parse(cls, typed: str) -> "Roll":
        """From `LAB,DIRECTION,COLOUR,SHAPE,PATTERN`."""
        words = [word for word in typed.split(",") if word.strip()]
        fields = {"lab": LABS, "direction": DIRECTIONS, **TRAITS}
        if len(words) != len(fields):
            raise InputError(
                "A roll is a lab, a direction, a colour, a shape and a pattern, "
                "such as red,clockwise,purple,crawling,spotted."
            )
        return cls(*(_choose(word, fields[what], what) for word, what in zip(words, fields, strict=True)))

    @classmethod
    def from_faces(cls, faces: Mapping[str, str]) -> "Roll":
        """From the top face of each die in `DICE`."""
        _, lab, direction = faces["lab"].split(":")
        return cls(lab, direction, *(faces[trait].split(":")[1] for trait in TRAITS))

    @property
    def traits(self) -> dict[str, str]:
        return {"colour": self.colour, "shape": self.shape, "pattern": self.pattern}

    @property
    def faces(self) -> dict[str, str]:
        lab = f"lab:{self.lab}:{self.direction}"
        return {"lab": lab, **{trait: f"{trait}:{value}" for trait, value in self.traits.items()}}

    def to_json(self) -> dict[str, str]:
        return asdict(self)

    def __str__(self) -> str:
        return f"{self.colour} {self.shape} {self.pattern}, {self.direction} from the {self.lab} lab"


ROLLS = tuple(Roll(*values) for values in product(LABS, DIRECTIONS, *TRAITS.values()))


class Outcome(StrEnum):
    FOUND = "found"
    VANISHED = "vanished"
    ENDLESS = "endless"


class ChaseMove(StrEnum):
    START = "start"
    PASS = "pass"
    ENTER_VENT = "enter-vent"
    IN_VENT = "in-vent"
    LEAVE_VENT = "leave-vent"
    MUTATE = "mutate"
    FIND = "find"
    VANISH = "vanish"


@dataclass(frozen=True, slots=True)
class ChaseStep:
    index: int
    move: ChaseMove
    wanted: str
    """The amoeba that is being chased, after this step."""


@dataclass(frozen=True)
class Chase:
    outcome: Outcome
    path: tuple[ChaseStep, ...]
    """Every tile that the amoeba goes by, from its lab."""

    @property
    def index(self) -> int | None:
        """The answer's place in the ring, or None if the chase never ends."""
        return None if self.outcome is Outcome.ENDLESS else self.path[-1].index

    def to_json(self) -> dict[str, object]:
        return {
            "index": self.index,
            "outcome": self.outcome.value,
            "path": [asdict(step) for step in self.path],
        }


def solve(ring: Ring, roll: Roll) -> Chase:
    """Follows the amoeba. An unseen tile is passed like a lab."""
    if f"lab:{roll.lab}" not in ring:
        raise InputError(f"The roll starts from the {roll.lab} lab, which is not in the ring.")
    path = tuple(_walk(ring, roll))
    endings = {ChaseMove.FIND: Outcome.FOUND, ChaseMove.VANISH: Outcome.VANISHED}
    return Chase(endings.get(path[-1].move, Outcome.ENDLESS), path)


def sure_chase(ring: Ring, roll: Roll) -> Chase | None:
    """The chase, if the tiles in view fix its answer whatever the unseen ones are."""
    seen = Counter(tile for tile in ring if tile is not None)
    unseen = [index for index, tile in enumerate(ring) if tile is None]
    variant = next((v for v in Variant if len(v.tiles) == len(ring) and not seen - Counter(v.tiles)), None)
    if variant is None or f"lab:{roll.lab}" not in seen:
        return None
    chase = solve(ring, roll)
    if chase.index is None:
        return None
    # No unseen tile acts as long as none can be a tile that would act where the amoeba meets it.
    lacking = Counter(variant.tiles) - seen
    for step in chase.path:
        acting = {VENT} if step.move is ChaseMove.IN_VENT else {VENT, step.wanted, *ROOMS}
        if step.index in unseen and acting & lacking.keys():
            return _chase_of_every_filling(ring, roll, unseen, lacking)
    return chase


def _chase_of_every_filling(ring: Ring, roll: Roll, unseen: list[int], lacking: Counter[str]) -> Chase | None:
    if len(unseen) > MAX_UNSEEN_TO_TRY:
        return None
    chases = []
    for filling in sorted(set(permutations(lacking.elements()))):
        guesses = dict(zip(unseen, filling, strict=True))
        chases.append(solve([guesses.get(index, tile) for index, tile in enumerate(ring)], roll))
        if chases[-1].index != chases[0].index or chases[-1].index is None:
            return None
    return chases[0]


def _walk(ring: Ring, roll: Roll) -> Iterator[ChaseStep]:
    index = start = ring.index(f"lab:{roll.lab}")
    stride = 1 if roll.direction == "clockwise" else -1
    traits = roll.traits
    wanted = "amoeba:" + "-".join(traits.values())
    in_vent, passes = False, 0
    laps = {(in_vent, passes)}
    yield ChaseStep(index, ChaseMove.START, wanted)
    while True:
        index = (index + stride) % len(ring)
        tile = ring[index]
        if tile == VENT:
            move = ChaseMove.LEAVE_VENT if in_vent else ChaseMove.ENTER_VENT
            in_vent = not in_vent
        elif in_vent:
            move = ChaseMove.IN_VENT
        elif tile in ROOMS:
            passes += 1
            if passes == ROOM_PASSES_TO_VANISH:
                yield ChaseStep(index, ChaseMove.VANISH, wanted)
                return
            trait = tile.removeprefix("mutate:")
            traits[trait] = next(value for value in TRAITS[trait] if value != traits[trait])
            wanted, move = "amoeba:" + "-".join(traits.values()), ChaseMove.MUTATE
        elif tile == wanted:
            yield ChaseStep(index, ChaseMove.FIND, wanted)
            return
        else:
            move = ChaseMove.PASS
        yield ChaseStep(index, move, wanted)
        if index == start:
            if (in_vent, passes) in laps:
                return
            laps.add((in_vent, passes))
