"""Our network: 3D convolutions in front, and residual convolutions over time behind.

Fourteen speakers are too few to learn what all lips look like, so it is shown little of how they
look: each take's own mean is removed from the pixels, from the features and from the aspect.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from lipread.training.data.visemes import VISEMES

ROWS, COLUMNS = 16, 24
"""About the detail that the training mouths have."""
DEPTH = 128


def shrunk(patches: Tensor) -> Tensor:
    """(clips, frames, 30, 48) at the network's size, with the frames left as channels."""
    halved = functional.avg_pool2d(patches, 2)
    return functional.interpolate(halved, (ROWS, COLUMNS), mode="bilinear")


class LipNetwork(nn.Module):
    def __init__(self, label_count: int) -> None:
        super().__init__()
        self.motion = nn.Conv3d(2, 32, (3, 5, 5), (1, 2, 2), (1, 2, 2), bias=False)
        layers: list[nn.Module] = [nn.BatchNorm2d(32), nn.ReLU(True)]
        for inputs, outputs, stride in ((32, 48, 2), (48, 48, 1), (48, 96, 2)):
            convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
            layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU(True)]
        self.picture = nn.Sequential(*layers, nn.Flatten(), nn.Dropout(0.1), nn.Linear(576, DEPTH))
        self.geometry = nn.Linear(3, DEPTH)
        self.joined = nn.Sequential(nn.BatchNorm1d(DEPTH), nn.ReLU())
        self.blocks = nn.ModuleList(_block(dilation) for dilation in (1, 2, 3))
        self.visemes = nn.Linear(DEPTH, len(VISEMES) + 1)
        self.dropout = nn.Dropout(0.2)
        self.labels = nn.Linear(2 * DEPTH, label_count + 1)
        """The last output is "something else"."""

    def forward(self, patches: Tensor, aspects: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Two embeddings, each (clips, frames, DEPTH): of the moment, and of its context too."""
        clips, frames = aspects.shape
        volume = self.motion(_channels(patches)).transpose(1, 2).flatten(0, 1)
        seen = self.picture(volume.contiguous(memory_format=torch.channels_last))
        seen = _centred(seen.reshape(clips, frames, DEPTH))
        moments = self.joined((seen + self.geometry(_geometry(aspects, lengths))).transpose(1, 2))
        context = moments
        for block in self.blocks:
            context = context + block(context)
        return moments.transpose(1, 2), context.transpose(1, 2)

    def classify(self, context: Tensor) -> Tensor:
        return self.labels(self.dropout(torch.cat([context.mean(1), context.amax(1)], dim=1)))


class SeedEnsemble(nn.Module):
    """Networks from different seeds, side by side as one encoder. They err on different takes."""

    def __init__(self, networks: Sequence[LipNetwork]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, patches: Tensor, aspects: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        small = shrunk(patches)
        moments, contexts = zip(*(network(small, aspects, lengths) for network in self.networks))
        return torch.cat(moments, dim=2), torch.cat(contexts, dim=2)


def _block(dilation: int) -> nn.Module:
    convolution = nn.Conv1d(DEPTH, DEPTH, 3, padding=dilation, dilation=dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm1d(DEPTH), nn.ReLU(), nn.Dropout(0.1))


def _centred(values: Tensor) -> Tensor:
    return values - values.mean(dim=1, keepdim=True)


def _channels(patches: Tensor) -> Tensor:
    """Each frame at unit contrast, and how it differs from the take's mean."""
    frames = patches - patches.mean(dim=(2, 3), keepdim=True)
    frames = frames / (frames.square().mean(dim=(1, 2, 3), keepdim=True).sqrt() + 1)
    # Channels last in memory, which convolves half as fast again on a CPU.
    return torch.stack([frames, 1.5 * _centred(frames)], dim=4).permute(0, 4, 1, 2, 3)


def _geometry(aspects: Tensor, lengths: Tensor) -> Tensor:
    """How far the mouth is open, how fast it opens, and how long the take is."""
    opening = 5 * _centred(aspects.log())
    speed = opening - torch.cat([opening[:, :1], opening[:, :-1]], dim=1)
    return torch.stack([opening, speed, (lengths.log()[:, None] - 2.5).expand_as(opening)], dim=2)
