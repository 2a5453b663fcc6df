"""How a `LipNetwork` is optimised: Muon for its hidden matrices, and AdamW for the rest."""

from collections.abc import Callable, Iterator
from itertools import islice

from numpy.random import Generator
from torch import Tensor, nn
from torch.optim import AdamW, Optimizer
from torch.optim.lr_scheduler import OneCycleLR

from lipread.training.networks.epochs import run_epochs
from lipread.training.networks.lip_network import LipNetwork
from lipread.training.networks.muon import Muon
from lipread.training.progress import TrainingRun

LARGEST_GRADIENT = 2.0

_MATRIX_DECAY, _OTHER_DECAY, _MOMENTUM = 0.12, 0.02, 0.9
_TAKES_PER_STEP, _FEWEST_STEPS = 48, 2  # of one epoch of tuning
_WARM_UP = 0.15  # share of the steps


def make_optimisers(whole: nn.Module, lips: LipNetwork, rate: float) -> list[Optimizer]:
    """`whole` is `lips`, or a module that holds it."""
    matrices = list(lips.hidden_matrices())
    others = [each for each in whole.parameters() if not any(each is one for one in matrices)]
    muon = Muon(matrices, rate, _MATRIX_DECAY, _MOMENTUM)
    return [muon, AdamW(others, rate, weight_decay=_OTHER_DECAY, fused=True)]


def tune(
    run: TrainingRun,
    whole: nn.Module,
    lips: LipNetwork,
    rate: float,
    take_count: int,
    losses: Callable[[Generator], Iterator[Tensor]],
) -> None:
    """One cycle of the learning rate. `losses` yields without end."""
    steps = max(take_count // _TAKES_PER_STEP, _FEWEST_STEPS)
    optimisers = make_optimisers(whole, lips, rate)
    cycles = [
        OneCycleLR(
            optimiser,
            rate,
            steps * run.epochs + 1,  # it refuses the step that follows the last
            pct_start=_WARM_UP,
            anneal_strategy="linear",
            cycle_momentum=False,
        )
        for optimiser in optimisers
    ]
    run_epochs(
        run, whole, optimisers, lambda rng: islice(losses(rng), steps), cycles, LARGEST_GRADIENT
    )
