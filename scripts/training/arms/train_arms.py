"""Trains the network that finds arms, on rendered pictures alone.

    pip install torch onnx
    python -m scripts.training.arms.train_arms

It takes about 50 minutes of one core and 3 GB, and replaces companion/vision/models/arm-finder.onnx. The
one there now took these steps in two runs, so measure a new one before keeping it.
"""

from collections import deque
from dataclasses import replace

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.arm_network import ANSWERS, INPUTS, SPREAD_UNIT_PX, WAY_UNIT_PX
from scripts.training.arms.views import Props, View, any_props, any_views, recoloured_input
from scripts.training.learning import begin, convolution, export, train

LIMBS, STEPS = 1200, 17500
_VIEWS_A_STEP, _VIEWS_KEPT = 12, 8000


class ArmFinder(nn.Module):
    """Goes down to a sixteenth, where a cell sees a whole forearm, and back up to a quarter."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(INPUTS, 16, 2), convolution(16, 32, 2))
        self.middle = nn.Sequential(convolution(32, 48, 2), convolution(48, 48))
        self.coarse = convolution(48, 64, 2)
        self.context = nn.ModuleList(convolution(64, 64, dilation=dilation) for dilation in (1, 2, 1, 2))
        self.to_middle, self.to_fine = convolution(64, 48, side=1), convolution(48, 32, side=1)
        self.middle_again = nn.ModuleList(convolution(48, 48) for _ in range(2))
        self.fine_again = convolution(32, 32)
        self.answers = nn.Conv2d(32, ANSWERS, 1)

    def forward(self, views: Tensor) -> Tensor:
        fine = self.fine(views)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        for layer in self.context:
            coarse = coarse + layer(coarse)
        middle = middle + functional.interpolate(self.to_middle(coarse), scale_factor=2.0)
        for layer in self.middle_again:
            middle = middle + layer(middle)
        fine = fine + functional.interpolate(self.to_fine(middle), scale_factor=2.0)
        return self.answers(fine + self.fine_again(fine))


def varied(rng: Generator, view: View) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The input, cover and cells of a view, turned, mirrored, and with its colours swapped."""
    pictures, cells = [view.now, view.backdrop, view.shown, view.cover], view.cells.copy()
    if rng.random() < 0.5:
        pictures, cells = [cv2.transpose(picture) for picture in pictures], cells.transpose(0, 2, 1)
        cells[2:] = 1j * cells[2:].conj()
    for axis, sign in ((0, 1), (1, -1)):
        if rng.random() < 0.5:
            pictures, cells = [cv2.flip(picture, axis) for picture in pictures], np.flip(cells, axis + 1)
            cells[2:] = sign * cells[2:].conj()
    now, backdrop, shown, cover = pictures
    share, votes, way, heading = cells
    pairs = [part for pair in (way, heading, heading**2) for part in (pair.real, pair.imag)]
    truth = np.array([share.real, votes.real, *pairs])
    half = cv2.resize(cover, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return (
        recoloured_input(rng, replace(view, now=now, backdrop=backdrop, shown=shown)),
        half[None] / np.float32(255),
        truth,
    )


def loss_of(answers: Tensor, cover: Tensor, truth: Tensor) -> Tensor:
    """The terms for the mask, nearness, heading, axis and vote."""
    on_arm = (truth[:, 0] * 2 - 0.5).clamp(0, 1)
    voting = on_arm * truth[:, 1]
    mask = functional.binary_cross_entropy_with_logits(functional.pixel_shuffle(answers[:, :4], 2), cover)
    near = functional.binary_cross_entropy_with_logits(answers[:, 4], truth[:, 1], reduction="none")
    astray = ((answers[:, 7:9] - truth[:, 4:6]).square().sum(1) + 1e-3).sqrt()
    askew = ((answers[:, 10:] - truth[:, 6:]).square().sum(1) + 1e-3).sqrt()
    miss = ((answers[:, 5:7] * WAY_UNIT_PX - truth[:, 2:4]).square().sum(1) + 0.25).sqrt() / SPREAD_UNIT_PX
    vote = miss * torch.exp(-answers[:, 9]) + answers[:, 9]
    # Hard cells would otherwise be given up for a wide spread.
    vote = vote * torch.exp(answers[:, 9].detach().clamp(-2, 2) / 2)
    arms, voters = on_arm.sum() + 1, voting.sum() + 1
    on_arms = [weight * (term * on_arm).sum() / arms for weight, term in ((1, near), (1, astray), (2, askew))]
    return torch.stack([6 * mask, *on_arms, 0.5 * (vote * voting).sum() / voters])


def loss_of_a_batch(rng: Generator, network: nn.Module, props: Props, views: deque[View]) -> Tensor:
    """Each view is seen about six times, never twice alike."""
    views += any_views(rng, props, 2)
    batch = [varied(rng, views[index]) for index in rng.integers(len(views), size=_VIEWS_A_STEP)]
    inputs, cover, truth = (torch.from_numpy(np.array(part)) for part in zip(*batch, strict=True))
    answers = network(inputs.contiguous(memory_format=torch.channels_last))
    return loss_of(answers.contiguous(), cover, truth)


def main() -> None:
    rng = begin(__doc__)
    props = any_props(rng, LIMBS)
    views = deque((view for _ in range(300) for view in any_views(rng, props, 2)), _VIEWS_KEPT)
    network = ArmFinder()
    train(network, STEPS, lambda: loss_of_a_batch(rng, network, props, views))
    export(network, "arm-finder", (INPUTS, 64, 64), {2: "height", 3: "width"})


if __name__ == "__main__":
    main()
