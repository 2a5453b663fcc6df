"""The training loop that all networks share, with its checkpoint."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LRScheduler

from lipread.storage import DAMAGE, replacing
from lipread.training.progress import TrainingRun, report


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision() -> torch.autocast:
    """bfloat16, but only where the hardware has it: emulated, it is slower than float32."""
    if torch.cuda.is_available():
        return torch.autocast("cuda", torch.bfloat16, torch.cuda.is_bf16_supported(False))
    abilities = torch.cpu.get_capabilities()
    return torch.autocast(
        "cpu", torch.bfloat16, any(abilities.get(f"{unit}_bf16") for unit in ("avx512", "amx"))
    )


def run_epochs(
    run: TrainingRun,
    network: nn.Module,
    optimisers: Sequence[Optimizer],
    losses: Callable[[np.random.Generator], Iterator[Tensor]],
    schedules: Sequence[LRScheduler] = (),
    largest_gradient: float = np.inf,
) -> None:
    """In each epoch, step on every loss that `losses` yields. Resuming gives the same weights."""
    parts: list[Any] = [network, *optimisers, *schedules]
    done = 0
    if saved := _read_checkpoint(run.checkpoint):
        done = saved["done"]
        for part, state in zip(parts, saved["states"]):
            part.load_state_dict(state)
    network.train()
    for epoch in range(done, run.epochs):
        rng = np.random.default_rng([run.seed, epoch])
        torch.manual_seed(int(rng.integers(1 << 31)))
        seen = []
        for loss in losses(rng):
            network.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), largest_gradient)
            for part in parts[1:]:
                part.step()
            seen.append(loss.item())
        with replacing(run.checkpoint) as file:
            torch.save({"states": [part.state_dict() for part in parts], "done": epoch + 1}, file)
        report(f"{run.name}: epoch {epoch + 1} of {run.epochs}, loss {np.mean(seen):.3f}")
    network.eval().cpu()


def _read_checkpoint(path: Path) -> dict[str, Any] | None:
    """None if it is missing or damaged, and so training has to start over."""
    try:
        return torch.load(path, "cpu", weights_only=True)
    except (*DAMAGE, UnpicklingError):
        return None
