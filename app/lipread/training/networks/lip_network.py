"""Our network: a 3D convolution, 2D ones, and then residual convolutions over time.

It is pretrained once on running speech. One copy is then tuned into the sounds network, and
another into the 3D CNN. It is shown little of how a mouth looks: each clip's own mean is removed
from the pixels, from the features, and from the mouth's proportions.
"""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from lipread.recognition.visemes import VISEMES
from lipread.training.data.excerpts import HEARD_DEPTH

ROWS, COLUMNS = 16, 24
DEPTH = 256
STEPS_PER_FRAME = 2  # speech has up to 25 visemes a second, and CTC needs a step for each

_SYMBOLS = len(VISEMES) + 1
_DILATIONS = (1, 1, 2, 1, 3, 1, 4)  # together they reach about a second to either side
_DROPOUT = 0.1
# These bring each input to about unit variance.
_MOTION_GAIN, _ASPECT_GAIN, _WIDTH_GAIN, _SPEED_GAIN = 1.5, 5, 12, 2


class Clips(NamedTuple):
    patches: Tensor
    """(clips, frames, rows, columns), in grey levels."""
    log_aspects: Tensor
    log_widths: Tensor
    """(clips, frames) each. The width is all 0 where it is not known."""


class Convolution(nn.Module):
    """With batch norm and ReLU. Its weights are kept as a matrix, as the Muon optimiser needs."""

    def __init__(
        self, inputs: int, outputs: int, size: tuple[int, int], stride: int = 1, dilation: int = 1
    ) -> None:
        super().__init__()
        self.shape, self.stride, self.dilation = (outputs, *size, inputs), stride, (1, dilation)
        self.padding = (size[0] - 1) // 2, (size[1] - 1) // 2 * dilation
        matrix = torch.empty(outputs, size[0] * size[1] * inputs)
        self.weight = nn.Parameter(nn.init.kaiming_uniform_(matrix, a=1))
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, pictures: Tensor) -> Tensor:
        # Channels last in memory, which convolves half as fast again on a CPU.
        kernel = self.weight.view(self.shape).permute(0, 3, 1, 2)
        result = functional.conv2d(pictures, kernel, None, self.stride, self.padding, self.dilation)
        return self.norm(result).relu_()


class LipNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.motion = Convolution(6, 32, (5, 5), stride=2)
        """The 3D convolution: 3x5x5 on two channels, with the three frames as channels too."""
        self.down1 = Convolution(32, 96, (3, 3), stride=2)
        self.same = Convolution(96, 96, (3, 3))
        self.down2 = Convolution(96, 160, (2, 2), stride=2)
        self.project = nn.Linear(160 * (ROWS // 8) * (COLUMNS // 8), DEPTH, bias=False)
        self.geometry = nn.Linear(4, DEPTH, bias=False)
        self.joined = nn.BatchNorm2d(DEPTH)
        self.blocks = nn.ModuleList(Convolution(DEPTH, DEPTH, (1, 3), 1, d) for d in _DILATIONS)
        self.out_norm = nn.BatchNorm2d(DEPTH)
        self.visemes = nn.Linear(DEPTH, STEPS_PER_FRAME * _SYMBOLS)
        self.foreign = nn.Linear(DEPTH, STEPS_PER_FRAME * _SYMBOLS)
        """Added for speech that is not English, so that `visemes` need not learn its habits."""
        nn.init.zeros_(self.foreign.weight)
        nn.init.zeros_(self.foreign.bias)
        self.heard = nn.Linear(DEPTH, HEARD_DEPTH)
        """Guesses what was heard: a target for every frame, which only training uses."""

    def forward(self, clips: Clips, frame_shares: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Two embeddings, each (clips, frames, DEPTH): of the moment, and of its context too.

        `frame_shares` weigh the frames in each clip's mean. By default they are equal.
        """
        if frame_shares is None:
            frame_shares = torch.softmax(torch.zeros_like(clips.log_aspects), dim=1)
        pictures = self.down1(self.motion(_neighbouring_frames(clips.patches, frame_shares)))
        pictures = self.down2(pictures + self.same(pictures)).permute(0, 2, 3, 1)
        flat = pictures.reshape(*frame_shares.shape, self.project.in_features)
        seen = _centred(self.project(flat * self._dropout_mask(flat[:, :1])).float(), frame_shares)
        geometry = self.geometry(_geometry(clips, frame_shares))
        # Time becomes the columns of a picture that is one row high.
        joined = (seen + geometry).to(geometry.dtype)[:, None].permute(0, 3, 1, 2)
        context = moments = self.joined(joined).relu()
        for block in self.blocks:
            context = context + block(context) * self._dropout_mask(context[..., :1])
        return moments[:, :, 0].transpose(1, 2), self.out_norm(context)[:, :, 0].transpose(1, 2)

    def log_probabilities(self, context: Tensor, is_foreign: Tensor | None = None) -> Tensor:
        """(clips, steps, blank and visemes)"""
        logits = self.visemes(context)
        if is_foreign is not None:
            logits = logits + self.foreign(context) * is_foreign[:, None, None]
        return logits.float().reshape(context.shape[0], -1, _SYMBOLS).log_softmax(dim=2)

    def hidden_matrices(self) -> Iterator[nn.Parameter | Tensor]:
        yield from (layer.weight for layer in self.modules() if isinstance(layer, Convolution))
        yield self.project.weight

    def _dropout_mask(self, one_frame: Tensor) -> Tensor | float:
        """The same for all frames of a clip, which costs far fewer random numbers."""
        return functional.dropout(torch.ones_like(one_frame), _DROPOUT) if self.training else 1.0


def _centred(values: Tensor, frame_shares: Tensor) -> Tensor:
    shares = frame_shares[(..., *[None] * (values.ndim - 2))]
    return values - (values * shares).sum(dim=1, keepdim=True)


def _neighbouring_frames(patches: Tensor, frame_shares: Tensor) -> Tensor:
    """(clips * frames, 6, rows, columns): three frames, each as it is and less the clip's mean."""
    frames = patches - patches.mean(dim=(2, 3), keepdim=True)
    frames = frames / (frames.square().mean(dim=(1, 2, 3), keepdim=True).sqrt() + 1)
    both = torch.stack([frames, _MOTION_GAIN * _centred(frames, frame_shares)], dim=4)
    held = torch.cat([both[:, :1], both, both[:, -1:]], dim=1)
    stacked = torch.cat([held[:, :-2], held[:, 1:-1], held[:, 2:]], dim=4)
    return stacked.flatten(0, 1).permute(0, 3, 1, 2)


def _geometry(clips: Clips, frame_shares: Tensor) -> Tensor:
    """How open and how wide the mouth is, and how fast each changes."""
    sizes = torch.stack([_ASPECT_GAIN * clips.log_aspects, _WIDTH_GAIN * clips.log_widths], dim=2)
    sizes = _centred(sizes, frame_shares)
    speeds = sizes - torch.cat([sizes[:, :1], sizes[:, :-1]], dim=1)
    return torch.cat([sizes, _SPEED_GAIN * speeds], dim=2)
