"""Shows the network each take as another camera, tracker, light and speaker might give it."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from lipread.training.networks.lip_network import COLUMNS, ROWS


class Clips(NamedTuple):
    patches: Tensor
    """(clips, frames, rows, columns), from 0 to 255."""
    aspects: Tensor
    lengths: Tensor


def distorted(clips: Clips) -> Clips:
    """At the network's size, and otherwise different for each clip."""
    patches, aspects, lengths = clips
    count = len(patches)
    patches = _relit(_reframed(functional.avg_pool2d(patches, 2)))
    # Some people barely move their lips, and some exaggerate.
    vigour = _around(1, 0.3, count, 1)
    mean = patches.mean(dim=1, keepdim=True)
    patches = mean + (patches - mean) * vigour[..., None, None] ** 0.5
    opening = aspects.log() * vigour + 0.03 * torch.rand(count, 1) * torch.randn(aspects.shape)
    return Clips(patches, opening.exp(), lengths * (0.22 * torch.randn(count)).exp())


def _around(middle: float, reach: float, *shape: int) -> Tensor:
    return middle + reach * (2 * torch.rand(shape) - 1)


def _reframed(patches: Tensor) -> Tensor:
    """Another box around the lips, which trembles, and is mirrored half of the time."""
    clips, frames = patches.shape[:2]
    box = torch.eye(2, 3) + _around(0, 1, clips, 1, 2, 3) * torch.tensor(
        [[0.12, 0.06, 0.08], [0.12, 0.16, 0.12]]
    )
    box[..., 0] *= torch.randint(2, (clips, 1, 1)) * 2 - 1
    tremble = torch.tensor([[0.02, 0, 0.02], [0, 0.04, 0.04]]) * torch.rand(clips, 1, 1, 1)
    boxes = (box + tremble * torch.randn(clips, frames, 2, 3)).flatten(0, 1)
    grid = functional.affine_grid(boxes, [len(boxes), 1, ROWS, COLUMNS], align_corners=False)
    pictures = patches.flatten(0, 1)[:, None]
    moved = functional.grid_sample(pictures, grid, padding_mode="border", align_corners=False)
    return moved.reshape(clips, frames, ROWS, COLUMNS)


def _relit(patches: Tensor) -> Tensor:
    """Gamma, uneven light, softer or sharper focus, and sensor noise."""
    clips = len(patches)
    patches = 255 * (patches / 255).clamp(min=1e-3) ** _around(0, 0.4, clips, 1, 1, 1).exp()
    light = functional.interpolate(
        _around(1, 0.15, clips, 1, 2, 3), (ROWS, COLUMNS), mode="bilinear", align_corners=True
    )
    soft = functional.avg_pool2d(patches, 3, 1, 1, count_include_pad=False)
    patches = light * torch.lerp(patches, soft, _around(0, 0.8, clips, 1, 1, 1))
    contrast = patches.std(dim=(1, 2, 3), keepdim=True)
    return patches + 0.15 * contrast * torch.rand(clips, 1, 1, 1) * torch.randn(patches.shape)
