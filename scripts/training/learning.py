"""What the trainings share: a layer, the loop, and saving a network for OpenCV."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from companion.vision.dice import pips

MODELS = Path(pips.__file__).with_name("models")
_KERNEL_RATE, _OTHER_RATE = 0.012, 4e-3
_WARM_UP_STEPS, _COOLING_SHARE = 100, 0.6
_REPORT_STEPS = 250


def begin(description: str, seed: int = 0) -> np.random.Generator:
    """Answers --help, and keeps the work to one core and one sequence of chances."""
    argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    ).parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    return np.random.default_rng(seed)


def convolution(before: int, after: int, stride: int = 1, dilation: int = 1, side: int = 3) -> nn.Module:
    layer = nn.Conv2d(before, after, side, stride, dilation * (side // 2), dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Muon(torch.optim.Optimizer):
    """Steps along the orthogonal part of each kernel's momentum. Torch's own takes no kernels."""

    def __init__(self, kernels: Iterable[Tensor]) -> None:
        super().__init__(kernels, {"lr": _KERNEL_RATE})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:
        (group,) = self.param_groups
        for kernel in group["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            way = kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.07), 0.93).flatten(1)
            way = way / (way.norm() + 1e-7)
            for _ in range(5):
                square = way @ way.T
                way = 3.4445 * way + (2.0315 * square @ square - 4.775 * square) @ way
            kernel.mul_(1 - 0.03 * group["lr"]).sub_(way.view(kernel.shape), alpha=group["lr"])


def train(network: nn.Module, steps: int, loss_of_a_batch: Callable[[], Tensor]) -> None:
    """The loss may come as several terms."""
    network.to(memory_format=torch.channels_last).train()
    kernels = [
        layer.weight for layer in network.modules() if isinstance(layer, nn.Conv2d) and layer.bias is None
    ]
    others = [weights for weights in network.parameters() if not any(weights is kernel for kernel in kernels)]
    optimisers = _Muon(kernels), torch.optim.AdamW(others, _OTHER_RATE, weight_decay=0, fused=True)

    def rate(step: int) -> float:
        return min((step + 1) / _WARM_UP_STEPS, 1, (1 - step / steps) / _COOLING_SHARE)

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, rate) for optimiser in optimisers]
    losses = []
    for step in range(1, steps + 1):
        network.zero_grad()
        terms = loss_of_a_batch()
        terms.sum().backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        losses.append(terms.detach().numpy())
        if step % _REPORT_STEPS == 0:
            print(f"step {step} of {steps}: loss {np.mean(losses[-_REPORT_STEPS:], 0).round(3)}", flush=True)
    network.eval()


def export(network: nn.Module, name: str, shape: tuple[int, ...], free_axes: dict[int, str]) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, *shape),),
        MODELS / f"{name}.onnx",
        input_names=["in"],
        dynamic_axes={"in": free_axes},
        opset_version=13,
        dynamo=False,
    )
