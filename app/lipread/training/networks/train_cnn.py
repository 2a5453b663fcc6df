"""Tunes the pretrained network into the 3D CNN, which tells the labels apart in a fixed window."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.recognition.pronunciation import is_pronounceable, pronunciations
from lipread.recognition.visemes import Visemes
from lipread.tracking.utterance import RATE, Utterance
from lipread.training.data.excerpts import draw_excerpts, uneven_pace
from lipread.training.data.rows import resampled_rows
from lipread.training.data.talk import ENGLISH, GRID, LETTERS, Recording
from lipread.training.data.variants import garbled, loosened, pick
from lipread.training.networks.augmentation import augmented
from lipread.training.networks.epochs import best_device, mixed_precision
from lipread.training.networks.lip_network import DEPTH, Clips, LipNetwork
from lipread.training.networks.optimisers import tune
from lipread.training.networks.train_sounds import ctc_losses
from lipread.training.progress import TrainingRun

# Chosen on MIRACL-VC1's folds 1 and 2.
_RATE, _MIXUP, _LABEL_SMOOTHING, _DROPOUT = 1.5e-3, 0.4, 0.1, 0.2
_COMMANDS, _GARBLED, _TALK = 48, 4, 8  # clips in a batch
_LOOSE_SHARE = 0.3  # with none, loose cuts are misread; with all, clean ones are
_CUT_ERROR = 0.7 / RATE  # seconds by which a cut may be early or late
_TALK_SHARES, _LONGEST_TALK = {ENGLISH: 0.6, GRID: 0.15, LETTERS: 0.25}, 1.3
_CONTRAST = 30  # grey levels; any will do, so long as two clips that are blended have the same


class Cnn(nn.Module):
    def __init__(self, lips: LipNetwork, label_count: int) -> None:
        super().__init__()
        self.lips = lips
        self.head = nn.Linear(2 * DEPTH, label_count + 1)
        """The last output is "something else"."""

    def classify(self, context: Tensor) -> Tensor:
        pooled = torch.cat([context.mean(dim=1), context.amax(dim=1)], dim=1)
        return self.head(functional.dropout(pooled, _DROPOUT, self.training)).float()


def tune_cnn(
    network: LipNetwork,
    takes: Sequence[Take],
    labels: Sequence[str],
    talk: Sequence[Recording],
    window: int,
    run: TrainingRun,
) -> tuple[Array, Array]:
    """Returns the weights and bias of its head, as log odds against "something else".

    Talk keeps its visemes alive, but is never an example of "something else": the network would
    learn that an unfamiliar face means no command.
    """
    torch.manual_seed(run.seed)
    cnn = Cnn(network, len(labels)).to(best_device())
    spelled = [pronunciations(label)[0] if is_pronounceable(label) else () for label in labels]
    by_speaker = defaultdict(list)
    for take in takes:
        by_speaker[take.speaker].append(take.utterance)

    def losses(rng: Generator) -> Iterator[Tensor]:
        excerpts = draw_excerpts(talk, _TALK_SHARES, rng) if talk else iter(())
        short = (each for each in excerpts if each.end - each.start < _LONGEST_TALK)
        while True:
            chosen = [pick(takes, rng) for _ in range(_COMMANDS)]
            utterances = [
                loosened(take.utterance, by_speaker[take.speaker], rng)
                if rng.random() < _LOOSE_SHARE
                else take.utterance
                for take in chosen
            ]
            utterances += [garbled(by_speaker[take.speaker], rng) for take in chosen[:_GARBLED]]
            truths = [labels.index(take.label) for take in chosen]
            visemes = [spelled[truth] for truth in truths] + [()] * _GARBLED
            for excerpt in islice(short, _TALK):
                utterances.append(excerpt.recording.utterance(excerpt.start, excerpt.end))
                visemes.append(excerpt.visemes)
            clips = augmented([_window_of(utterance, window, rng) for utterance in utterances])
            yield _mixup_loss(
                cnn, clips, torch.tensor(truths + [len(labels)] * _GARBLED), visemes, rng
            )

    tune(run, cnn, network, _RATE, len(takes), losses)
    weights, bias = cnn.head.weight.detach().numpy().T, cnn.head.bias.detach().numpy()
    return weights[:, :-1] - weights[:, -1:], bias[:-1] - bias[-1]


def _window_of(utterance: Utterance, frames: int, rng: Generator) -> Array:
    """Its rows, cut a little early or late and said at an uneven pace."""
    start, end = utterance.times[[0, -1]]
    error = min(_CUT_ERROR, (end - start) / 8)
    start, end = start + rng.uniform(-error, error), end + rng.uniform(-error, error)
    return resampled_rows(utterance.at(start + (end - start) * uneven_pace(frames, rng)))


def _mixup_loss(
    cnn: Cnn, clips: Clips, truths: Tensor, visemes: Sequence[Visemes], rng: Generator
) -> Tensor:
    """Each clip is blended with another, and is asked for both answers in proportion.

    The clips with a truth come first, and are blended only with each other.
    """
    device, labelled = best_device(), len(truths)
    share, own = float(rng.beta(_MIXUP, _MIXUP)), np.arange(len(visemes))
    other = np.r_[rng.permutation(own[:labelled]), rng.permutation(own[labelled:])]
    patches = clips.patches - clips.patches.mean(dim=(2, 3), keepdim=True)
    patches = _CONTRAST * patches / (patches.std(dim=(1, 2, 3), keepdim=True) + 1)
    mixed = (part.lerp(part[other.tolist()], 1 - share) for part in clips._replace(patches=patches))
    with mixed_precision():
        _, context = cnn.lips(Clips(*(part.to(device) for part in mixed)))
        scores, sounds = cnn.classify(context[:labelled]), cnn.lips.log_probabilities(context)

    def against(order: Array) -> Tensor:
        wanted = [visemes[at] for at in order]
        per_viseme = torch.tensor(
            [1 / len(each) if each else 0.0 for each in wanted], device=device
        )
        answers = truths[order[:labelled]].to(device)
        loss = functional.cross_entropy(scores, answers, label_smoothing=_LABEL_SMOOTHING)
        return loss + (ctc_losses(sounds, wanted) * per_viseme).mean()

    return share * against(own) + (1 - share) * against(other)
