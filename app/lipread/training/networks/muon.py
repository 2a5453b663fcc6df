"""The Muon optimiser: Nesterov momentum, with each matrix's step made nearly orthogonal.

PyTorch's own always works in bfloat16. Most processors must emulate that, and it then takes three
quarters of the training time.
"""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim import Optimizer

_QUINTIC = 3.4445, -4.7750, 2.0315  # Keller Jordan's; repeated, it takes singular values near to 1
_NEWTON_SCHULZ_STEPS = 4  # one fewer than usual, to save time
_ADAM_STEP_SIZE = 0.2  # its usual root mean square, matched so that both can share a learning rate


class Muon(Optimizer):
    def __init__(
        self, matrices: Iterable[Tensor], lr: float, weight_decay: float, momentum: float
    ) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay, "momentum": momentum})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]  # it takes no closure
        for group in self.param_groups:
            rate, momentum = group["lr"], group["momentum"]
            for matrix in group["params"]:
                if matrix.grad is None:
                    continue
                mean = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
                mean.lerp_(matrix.grad, 1 - momentum)
                direction = _orthogonalised(matrix.grad.lerp(mean, momentum))
                matrix *= 1 - rate * group["weight_decay"]
                matrix -= rate * _ADAM_STEP_SIZE * max(matrix.shape) ** 0.5 * direction


def _orthogonalised(matrix: Tensor) -> Tensor:
    rows, columns = matrix.shape
    if rows > columns:
        return _orthogonalised(matrix.T).T  # for the smaller Gram matrix
    linear, cubic, quintic = _QUINTIC
    matrix = torch.nn.functional.normalize(matrix, dim=(0, 1), eps=1e-7)
    for _ in range(_NEWTON_SCHULZ_STEPS):
        gram = matrix @ matrix.T
        matrix = linear * matrix + (cubic * gram + quintic * gram @ gram) @ matrix
    return matrix
