"""Trains the network that places a hand's fingers, on rendered pictures alone.

    pip install torch onnx
    python -m scripts.training.arms.train_fingers

It takes about 15 minutes of one core and 3 GB, and replaces companion/vision/models/finger-finder.onnx. The
one there now took these steps in two runs, so measure a new one before keeping it.
"""

import cmath
from collections import deque

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.arm_network import INPUTS
from companion.vision.fingers import CLOSE_UP_PLACES, CLOSE_UP_PX, close_up
from scripts.training.arms.views import SIDE_PX, Props, View, any_props, any_views, recoloured_input
from scripts.training.learning import begin, convolution, export, train

LIMBS, STEPS = 1000, 9500
_VIEWS_A_STEP, _VIEWS_KEPT = 12, 6000
_TRUTH_BLUR_PX = 1.7
_SAME_HAND_RADIANS, _OTHER_HAND_RADIANS = 0.2, 0.4
_NEAR_PX, _FAR_PX = 27, 40


class FingerFinder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(INPUTS, 16, 2), convolution(16, 32, 2))
        self.coarse = convolution(32, 48, 2)
        self.context = nn.ModuleList(convolution(48, 48, dilation=dilation) for dilation in (1, 2, 3, 1))
        self.to_fine, self.fine_again = convolution(48, 32, side=1), convolution(32, 32)
        self.answers = nn.Conv2d(32, 2, 1)
        # A convolution does not know where it is, and the hand that is meant is the one on the middle line.
        self.place = nn.Parameter(0.3 * torch.randn(1, 32, CLOSE_UP_PX[1] // 4, CLOSE_UP_PX[0] // 4))

    def forward(self, close_ups: Tensor) -> Tensor:
        fine = self.fine(close_ups) + self.place
        coarse = self.coarse(fine)
        for layer in self.context:
            coarse = coarse + layer(coarse)
        fine = fine + functional.interpolate(self.to_fine(coarse), scale_factor=2.0)
        return self.answers(fine + self.fine_again(fine))


def any_guess(rng: Generator, view: View) -> tuple[complex, complex]:
    """A point and a heading as the arm network might give them: mostly near a hand's, and sometimes not."""
    if not view.hands or rng.random() < 0.04:
        return complex(*rng.uniform(0, SIDE_PX, 2)), cmath.exp(2j * np.pi * rng.random())
    point, heading = view.hands[rng.integers(len(view.hands))]
    if rng.random() < 0.12:
        return point - heading * rng.uniform(_FAR_PX, 100), heading * rng.choice([1, -1])
    astray = complex(*rng.normal(0, (8, 5))) * rng.uniform(0.5, 1.4)
    return point + heading * astray, heading * cmath.exp(1j * rng.normal(0, 0.07))


def examples(rng: Generator, view: View) -> list[tuple[np.ndarray, np.ndarray]]:
    """Close-ups, each with the chance of each place: all zeros where there is no such hand."""
    planes, made = recoloured_input(rng, view), []
    for _ in range(2):
        point, heading = any_guess(rng, view)
        ways = [((at - point) / (1j * heading), abs(cmath.phase(way / heading))) for at, way in view.hands]
        alike = sorted((way for way in ways if abs(way[0]) < _FAR_PX), key=lambda way: way[1])
        truth = np.zeros(len(CLOSE_UP_PLACES), np.float32)
        if alike and alike[0][1] < _OTHER_HAND_RADIANS:
            at, turned = alike[0]
            if abs(at) > _NEAR_PX or turned > _SAME_HAND_RADIANS:
                continue  # neither plainly that hand nor plainly none
            truth[:] = np.exp(-0.5 * (np.abs(CLOSE_UP_PLACES - at) / _TRUTH_BLUR_PX) ** 2)
            truth /= truth.sum()
        seen, truth = close_up(planes, point, heading), truth.reshape(CLOSE_UP_PX[1] // 4, -1)
        made.append((seen, truth) if rng.random() < 0.5 else (seen[..., ::-1], truth[..., ::-1]))
    return made


def loss_of_a_batch(rng: Generator, network: nn.Module, props: Props, views: deque[View]) -> Tensor:
    """The terms for the place, and for whether there is a hand."""
    if rng.random() < 0.5:
        views += any_views(rng, props, 3)
    batch = [
        made for index in rng.integers(len(views), size=_VIEWS_A_STEP) for made in examples(rng, views[index])
    ]
    batch = [batch[index % len(batch)] for index in range(2 * _VIEWS_A_STEP - 2)]  # one size is quickest
    inputs, truth = (torch.from_numpy(np.array(part)) for part in zip(*batch, strict=True))
    scores, absence = network(inputs.contiguous(memory_format=torch.channels_last)).flatten(2).unbind(1)
    truth = truth.flatten(1)
    misplaced = -(scores.log_softmax(1) * truth).sum() / truth.sum()
    return torch.stack(
        [misplaced, functional.binary_cross_entropy_with_logits(absence.mean(1), 1 - truth.sum(1))]
    )


def main() -> None:
    rng = begin(__doc__, seed=1)
    props = any_props(rng, LIMBS)
    views = deque((view for _ in range(150) for view in any_views(rng, props, 3)), _VIEWS_KEPT)
    network = FingerFinder()
    train(network, STEPS, lambda: loss_of_a_batch(rng, network, props, views))
    export(network, "finger-finder", (INPUTS, *CLOSE_UP_PX[::-1]), {})


if __name__ == "__main__":
    main()
