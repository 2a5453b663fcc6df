"""Shows the network each clip as another camera, tracker, light, pose and speaker might give it.

The ranges are judgements of what real webcams and faces do.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lipread.arrays import Array
from lipread.training.data.rows import DETAIL
from lipread.training.networks.lip_network import COLUMNS, ROWS, Clips

# A warp moves x and y by multiples of x, y, 1, 1 - x², 1 - y² and xy. Bends mimic a turned head.
_WARP = torch.tensor([[0.12, 0.08, 0.08, 0.22, 0.05, 0.05], [0.14, 0.16, 0.12, 0.12, 0.12, 0.1]])
_TREMBLE = torch.tensor([[0.02, 0, 0.02, 0, 0, 0], [0, 0.04, 0.04, 0, 0, 0]])
_LOG_GAMMA, _UNEVEN_LIGHT, _PIXEL_NOISE = 0.5, 0.25, 0.15
_BLUR = 0.2, 0.8  # middle and reach; below 0 it sharpens
_VIGOUR = 0.35  # some people barely move their lips, and some exaggerate
_ASPECT_NOISE, _WIDTH_NOISE = 0.03, 0.015
_WIDTH_DROPOUT = 0.25  # some corpora have no widths


def augmented(clips: Sequence[Array]) -> Clips:
    """From clips of equally many rows (see `data/rows.py`), each changed in its own way."""
    rows = torch.from_numpy(np.array(clips, np.float32))
    count, frames, _ = rows.shape
    patches = _relit(_reframed(rows[..., :-2].reshape(count, frames, *DETAIL)))
    vigour, mean = uniform(1, _VIGOUR, count, 1), patches.mean(dim=1, keepdim=True)
    patches = mean + (patches - mean) * vigour[..., None, None].sqrt()
    patches = patches + _noise(patches, _PIXEL_NOISE) * patches[:, ::4].std((1, 2, 3), keepdim=True)
    aspects, widths = rows[..., -2], rows[..., -1]
    keeps_width = widths.any(dim=1, keepdim=True) & (torch.rand(count, 1) > _WIDTH_DROPOUT)
    return Clips(
        patches,
        aspects * vigour + _noise(aspects, _ASPECT_NOISE),
        (widths * uniform(1, _VIGOUR, count, 1) + _noise(widths, _WIDTH_NOISE)) * keeps_width,
    )


def uniform(middle: float, reach: float, *shape: int) -> Tensor:
    return middle + reach * (2 * torch.rand(shape) - 1)


def _noise(like: Tensor, most: float) -> Tensor:
    """Each clip gets its own amount."""
    return most * torch.rand(len(like), *[1] * (like.ndim - 1)) * torch.randn(like.shape)


def _reframed(patches: Tensor) -> Tensor:
    """Another box around the lips, which trembles, and is mirrored half of the time."""
    clips, frames = patches.shape[:2]
    centres = ((torch.arange(size) + 0.5) / size * 2 - 1 for size in (ROWS, COLUMNS))
    y, x = (axis.flatten() for axis in torch.meshgrid(*centres, indexing="ij"))
    terms = torch.stack([x, y, torch.ones_like(x), 1 - x * x, 1 - y * y, x * y])
    warp = torch.eye(2, len(terms)) + _WARP * uniform(0, 1, clips, 1, *_WARP.shape)
    warp[..., 0] *= torch.randint(2, (clips, 1, 1)) * 2 - 1
    warps = warp + _TREMBLE * _noise(torch.empty(clips, frames, *_WARP.shape), 1)
    grid = (warps.flatten(0, 2) @ terms).reshape(-1, 2, ROWS, COLUMNS).permute(0, 2, 3, 1)
    pictures = patches.flatten(0, 1)[:, None]
    moved = functional.grid_sample(pictures, grid, padding_mode="border", align_corners=False)
    return moved.reshape(clips, frames, ROWS, COLUMNS)


def _relit(patches: Tensor) -> Tensor:
    """Gamma, uneven light, and softer or sharper focus."""
    clips = len(patches)
    gamma = uniform(0, _LOG_GAMMA, clips, 1, 1, 1).exp()
    patches = 255 * ((patches / 255).clamp(min=1e-3).log() * gamma).exp()
    lamps = uniform(1, _UNEVEN_LIGHT, clips, 1, 3, 4)
    light = functional.interpolate(lamps, (ROWS, COLUMNS), mode="bilinear", align_corners=True)
    soft = _box_filter(ROWS) @ patches @ _box_filter(COLUMNS).T
    return light * torch.lerp(patches, soft, uniform(*_BLUR, clips, 1, 1, 1))


def _box_filter(size: int) -> Tensor:
    """The mean of three neighbours as a matrix, which is several times quicker than pooling."""
    near = ((torch.arange(size)[:, None] - torch.arange(size)).abs() <= 1).float()
    return near / near.sum(dim=1, keepdim=True)
