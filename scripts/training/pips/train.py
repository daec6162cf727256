"""Trains the two networks that read pip dice, on rendered pictures alone.

    pip install torch onnx
    python -m scripts.training.pips.train

It takes about 20 minutes of one core, and replaces the networks in companion/vision/dice/models. Measure new
ones with `scripts/benchmark dice`, and bring networks.toml beside them up to date.
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from companion.games.panic_lab.kit import pages as panic_lab
from companion.games.terrorarium.kit import pages as terrorarium
from companion.media.frame import Pixels
from companion.vision.dice import pips
from printables.kit import Paper
from printables.raster import cut_out, render_page
from scripts.training.learning import begin, convolution, export, train
from scripts.training.pips.cubes import NOT_A_DIE, UNCLEAR
from scripts.training.pips.tables import Table, render_table
from scripts.training.surfaces import SIDE_PX, Floats

TABLES, FINDER_STEPS, READER_STEPS = 6000, 3500, 7000
_TABLES_A_STEP, _CLOSE_UPS_A_STEP = 8, 96

Spot = tuple[Table, Sequence[float]]
"""A table, and the x, y, side and label of something on it."""


def convolutions(*layers: tuple[int, int]) -> list[nn.Module]:
    """Each layer is its channels and its stride."""
    befores = (3, *(channels for channels, _ in layers))
    return [convolution(before, *layer) for before, layer in zip(befores, layers, strict=False)]


def new_finder() -> nn.Module:
    answers = nn.Conv2d(48, 4, 1)
    nn.init.constant_(answers.bias[:1], -3)  # most cells hold no die
    return nn.Sequential(*convolutions((16, 2), (24, 2), (32, 2), (32, 1), (48, 1)), answers)


def new_reader() -> nn.Module:
    body = convolutions((32, 2), (32, 1), (48, 2), (48, 1), (64, 2), (96, 2))
    return nn.Sequential(*body, nn.Conv2d(96, UNCLEAR + 1, 2), nn.Flatten())


def printed_things() -> list[Pixels]:
    """The pages and pieces of our kits, which lie on the same tables as dice."""
    pictures = []
    for write_kit in (panic_lab.write_kit, terrorarium.write_kit):
        with tempfile.TemporaryDirectory() as folder:
            pdf = write_kit(Path(folder), Paper.A4)
            pictures += {piece.name: piece.picture for piece in cut_out(pdf.parent, 2.5)}.values()
            pages = len(pypdfium2.PdfDocument(pdf.read_bytes()))
            pictures += [render_page(pdf, page + 1, 2.5) for page in range(pages)]
    return [np.ascontiguousarray(np.asarray(picture)[..., ::-1]) for picture in pictures]


def as_batch(rng: Generator, pictures: Sequence[Pixels]) -> Tensor:
    """With colours swapped and the light changed, so that no picture is ever seen twice."""
    varied = [picture[..., rng.permutation(3)] if rng.random() < 0.6 else picture for picture in pictures]
    gains = np.exp(rng.normal(0, 0.15, (len(pictures), 1, 1, 1))).astype(np.float32)
    values = np.minimum((pips.as_input(np.array(varied)) + 2) * gains - 2, 2)
    return torch.from_numpy(values).contiguous(memory_format=torch.channels_last)


def finder_truth(dice: Floats) -> Floats:
    """What the finder should answer in each cell."""
    y, x = np.mgrid[0 : SIDE_PX : pips.CELL_PX, 0 : SIDE_PX : pips.CELL_PX]
    truth = np.zeros((4, *x.shape), np.float32)
    for die_x, die_y, side, _ in dice:
        near = np.hypot(die_x - x, die_y - y) < max(0.33 * side, 0.75 * pips.CELL_PX)
        right, down = (die_x - x[near]) / pips.CELL_PX, (die_y - y[near]) / pips.CELL_PX
        truth[:, near] = np.broadcast_arrays(1, right, down, np.log(side / pips.USUAL_SIDE_PX))
    return truth


def flipped(rng: Generator, table: Table) -> Table:
    pixels, dice = table.pixels, table.dice.copy()
    for axis in (0, 1):
        if rng.random() < 0.5:
            pixels, dice[:, axis] = np.flip(pixels, 1 - axis), SIDE_PX - 1 - dice[:, axis]
    return Table(pixels, dice)


def finder_loss(rng: Generator, finder: nn.Module, tables: Sequence[Table]) -> Tensor:
    batch = [flipped(rng, tables[index]) for index in rng.integers(len(tables), size=_TABLES_A_STEP)]
    answers = finder(as_batch(rng, [table.pixels for table in batch]))
    truth = torch.from_numpy(np.array([finder_truth(table.dice) for table in batch]))
    on_die = truth[:, :1]
    missed = functional.binary_cross_entropy_with_logits(answers[:, :1], on_die, reduction="sum")
    misplaced = ((answers - truth)[:, 1:].abs() * on_die * torch.tensor([1, 1, 3])[:, None, None]).sum()
    return (missed + misplaced) / (on_die.sum() + 1)


def false_alarms(finder: nn.Module, tables: Sequence[Table]) -> list[Spot]:
    """What the finder half takes for dice, which the reader must learn to turn down."""
    alarms: list[Spot] = []
    for table in tables:
        with torch.no_grad():
            answers = finder(torch.from_numpy(pips.as_input(table.pixels[None])))[0].numpy()
        answers[0] += 2  # near misses too
        for x, y, side, _ in pips.spots_in(answers).tolist():
            if (np.hypot(*(table.dice[:, :2] - (x, y)).T) > 0.55 * table.dice[:, 2]).all():
                alarms.append((table, (x, y, side, NOT_A_DIE)))
    return alarms


def reader_loss(rng: Generator, reader: nn.Module, dice: Sequence[Spot], alarms: Sequence[Spot]) -> Tensor:
    views, labels = [], []
    for _ in range(_CLOSE_UPS_A_STEP):
        pool = alarms if rng.random() < 0.3 else dice
        table, (x, y, side, label) = pool[rng.integers(len(pool))]
        right, down, zoom = rng.normal(0, (0.06, 0.06, 0.1))
        at = (x + right * side, y + down * side)
        views.append(
            pips.close_up(table.pixels, at, side * np.exp(zoom), rng.uniform(0, 360), cv2.INTER_LINEAR)
        )
        labels.append(int(label))
    return functional.cross_entropy(reader(as_batch(rng, views)), torch.tensor(labels))


def main() -> None:
    rng, printed = begin(__doc__), printed_things()
    tables = [render_table(rng, printed, has_dice=number % 4 > 0) for number in range(TABLES)]
    finder, reader = new_finder(), new_reader()
    train(finder, FINDER_STEPS, lambda: finder_loss(rng, finder, tables))
    dice = [(table, die) for table in tables for die in table.dice.tolist()]
    alarms = false_alarms(finder, tables)
    train(reader, READER_STEPS, lambda: reader_loss(rng, reader, dice, alarms))
    shape = (3, pips.CLOSE_UP_PX, pips.CLOSE_UP_PX)
    export(finder, "pip-finder", shape, {2: "height", 3: "width"})
    export(reader, "pip-reader", shape, {0: "views"})


if __name__ == "__main__":
    main()
