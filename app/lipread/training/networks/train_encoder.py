"""Trains our network, and turns it into an ONNX encoder and a linear head."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.recognition.linear import Linear
from lipread.recognition.networks import WINDOW, Encoder
from lipread.tracking.patch import HEIGHT, WIDTH
from lipread.training.data.talk import Talk
from lipread.training.networks.augmentation import Clips, distorted
from lipread.training.networks.batches import Batch, Batches
from lipread.training.networks.epochs import best_device, run_epochs, to_onnx
from lipread.training.networks.lip_network import DEPTH, LipNetwork, SeedEnsemble
from lipread.training.progress import Run

_SEEDS = 2
_LEARNING_RATE, _WARM_UP, _WEIGHT_DECAY = 1e-2, 0.2, 0.2
_MIXUP, _SMOOTHING, _VISEME_WEIGHT = 0.4, 0.1, 1.5


def train_network(
    takes: Sequence[Take], labels: Sequence[str], talk: Talk, run: Run
) -> tuple[Encoder, Linear]:
    batches = Batches(takes, labels, talk.sentences)
    networks = []
    for turn in range(_SEEDS):
        name, checkpoint = f"{run.name}, network {turn + 1}", f"{run.checkpoint.name}{turn}"
        own = replace(run, name=name, checkpoint=run.checkpoint.with_name(checkpoint))
        networks.append(
            _train_one(batches, len(labels), replace(own, seed=_SEEDS * run.seed + turn))
        )
    return _encoder(networks), _head(networks)


def _train_one(batches: Batches, label_count: int, run: Run) -> LipNetwork:
    torch.manual_seed(run.seed)
    network = LipNetwork(label_count).to(best_device())
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)

    def losses(epoch: int, rng: np.random.Generator) -> Iterator[Tensor]:
        for step, batch in enumerate(batches.epoch(rng)):
            done = (epoch + (step + 0.5) / len(batches)) / run.epochs
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * _one_cycle(done)
            yield _loss(network, batch, rng)

    run_epochs(run, network, optimiser, losses)
    return network


def _one_cycle(done: float) -> float:
    return float(1 - np.cos(np.pi * np.interp(done, (0, _WARM_UP, 1), (0.1, 1, 0)))) / 2


def _loss(network: LipNetwork, batch: Batch, rng: np.random.Generator) -> Tensor:
    """Mixup: each clip is blended with another, and is asked for both answers in proportion."""
    device, labelled = best_device(), len(batch.truths)
    share = float(rng.beta(_MIXUP, _MIXUP))
    own = np.arange(len(batch.visemes))
    other = np.r_[rng.permutation(own[:labelled]), rng.permutation(own[labelled:])]
    mixed = Clips(*(part.lerp(part[other], 1 - share).to(device) for part in _plain(batch.clips)))
    _, context = network(mixed.patches, mixed.aspects.exp(), mixed.lengths)
    scores = network.classify(context[:labelled])
    shapes = network.visemes(context).log_softmax(dim=2).transpose(0, 1)

    def against(order: Array) -> Tensor:
        truths = batch.truths[order[:labelled]].to(device)
        loss = functional.cross_entropy(scores, truths, label_smoothing=_SMOOTHING)
        return loss + _VISEME_WEIGHT * _viseme_loss(shapes, [batch.visemes[at] for at in order])

    return share * against(own) + (1 - share) * against(other)


def _plain(clips: Clips) -> Clips:
    """Distorted, and on scales where two clips can be blended: unit contrast and log aspect."""
    patches, aspects, lengths = distorted(clips)
    patches = patches - patches.mean(dim=(2, 3), keepdim=True)
    return Clips(
        30 * patches / (patches.std(dim=(1, 2, 3), keepdim=True) + 1), aspects.log(), lengths
    )


def _viseme_loss(shapes: Tensor, wanted: Sequence[list[int]]) -> Tensor:
    counts = torch.tensor([len(each) for each in wanted])
    targets = torch.tensor([shape for each in wanted for shape in each], dtype=torch.long)
    frames = torch.full_like(counts, WINDOW)
    losses = functional.ctc_loss(
        shapes, targets, frames, counts, reduction="none", zero_infinity=True
    )
    return (losses * ((counts > 0) / counts.clamp(min=1)).to(losses.device)).mean()


def _encoder(networks: Sequence[LipNetwork]) -> Encoder:
    example = Clips(torch.rand(2, WINDOW, HEIGHT, WIDTH), torch.ones(2, WINDOW), torch.ones(2))
    committee = SeedEnsemble(networks).eval()
    return Encoder(to_onnx(committee, example._asdict(), ["moments", "frames"], free_axes=2))


def _head(networks: Sequence[LipNetwork]) -> Linear:
    """The mean of their last layers, laid out for `Encoder.summarise`, less "something else"."""
    weights = np.array([network.labels.weight.detach().numpy() for network in networks])
    bias = np.mean([network.labels.bias.detach().numpy() for network in networks], axis=0)
    by_pooling = weights.reshape(len(networks), len(bias), 2, DEPTH).transpose(2, 0, 3, 1)
    matrix = by_pooling.reshape(-1, len(bias)) / len(networks)
    return Linear(matrix[:, :-1] - matrix[:, -1:], bias[:-1] - bias[-1])
