"""What both networks share: the loop over epochs with its checkpoint, and the export to ONNX."""

import io
import warnings
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from lipread.storage import DAMAGE, replacing
from lipread.training.progress import Run, report


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def run_epochs(
    run: Run,
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    losses: Callable[[int, np.random.Generator], Iterator[Tensor]],
) -> None:
    """Step on every loss that `losses(epoch, rng)` yields. Resuming gives the very same weights."""
    done = 0
    if saved := _read_checkpoint(run.checkpoint):
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    network.train()
    for epoch in range(done, run.epochs):
        rng = np.random.default_rng([run.seed, epoch])
        torch.manual_seed(int(rng.integers(1 << 31)))
        seen = []
        for loss in losses(epoch, rng):
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            seen.append(loss.item())
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        with replacing(run.checkpoint) as file:
            torch.save({**state, "done": epoch + 1}, file)
        report(f"{run.name}: epoch {epoch + 1} of {run.epochs}, loss {np.mean(seen):.3f}")
    network.eval().cpu()


def _read_checkpoint(path: Path) -> dict[str, Any] | None:
    """None if it is missing or damaged, and so training has to start over."""
    try:
        return torch.load(path, "cpu", weights_only=True)
    except (*DAMAGE, UnpicklingError):
        return None


def to_onnx(
    network: nn.Module, inputs: Mapping[str, Tensor], outputs: list[str], free_axes: int
) -> bytes:
    """The first `free_axes` axes of every input and output may have any size."""
    ranks = dict.fromkeys(outputs, free_axes) | {name: value.ndim for name, value in inputs.items()}
    axes = {
        name: {axis: f"axis{axis}" for axis in range(min(free_axes, rank))}
        for name, rank in ranks.items()
    }
    graph = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter needs one more package, and writes source paths into the graph.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network,
            tuple(inputs.values()),
            graph,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return graph.getvalue()
