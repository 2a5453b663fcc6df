"""Trains the network to read visemes: first from running speech, then with commands mixed in."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional
from torch.optim.lr_scheduler import LinearLR

from lipread.corpus.take import Take
from lipread.recognition.pronunciation import phonemes
from lipread.recognition.visemes import Visemes, to_visemes
from lipread.training.data.excerpts import AugmentedExcerpt, batches_of_one_length, draw_excerpts
from lipread.training.data.talk import COMMANDS, ENGLISH, GRID, LETTERS, THAI, Recording, Word
from lipread.training.networks.augmentation import augmented, uniform
from lipread.training.networks.epochs import best_device, mixed_precision, run_epochs
from lipread.training.networks.lip_network import Clips, LipNetwork
from lipread.training.networks.optimisers import LARGEST_GRADIENT, make_optimisers, tune
from lipread.training.progress import TrainingRun

PRETRAINING_EPOCHS, STEPS_PER_EPOCH = 20, 200
"""Run four times as long, it learns its speech by heart, and then tunes four points worse."""

_PRETRAINING_RATE, _PRETRAINING_FRAMES = 3e-3, 1600
_WARM_UP_STEPS = 150  # the rate then holds; it is tuning that lets it fall
_PRETRAINING_SHARES = {THAI: 0.57, ENGLISH: 0.32, GRID: 0.05, LETTERS: 0.06}
# A word's mean differs from a sentence's, so means are taken over windows this many frames wide.
_MEAN_WINDOW = 25, 19  # middle and reach
_HEARD_WEIGHT = 2.0

# Chosen on MIRACL-VC1's folds 1 and 2 and the held-out English. With less talk, the network
# reads the commands better and forgets other words.
_TUNING_RATE, _TUNING_FRAMES = 2e-3, 1100
_TUNING_SHARES = {COMMANDS: 0.5, THAI: 0.225, ENGLISH: 0.2, GRID: 0.025, LETTERS: 0.05}
_COMMAND_CTC_WEIGHT, _CHOICE_WEIGHT, _CHOICE_SHARPNESS = 0.5, 2.0, 0.5
_UNFITTING = 200.0  # the loss of a command that has more visemes than the clip has steps


def pretrain(talk: Sequence[Recording], run: TrainingRun) -> LipNetwork:
    torch.manual_seed(run.seed)
    network = LipNetwork().to(best_device())
    optimisers = make_optimisers(network, network, _PRETRAINING_RATE)

    def losses(rng: Generator) -> Iterator[Tensor]:
        excerpts = draw_excerpts(talk, _PRETRAINING_SHARES, rng)
        batches = batches_of_one_length(excerpts, _PRETRAINING_FRAMES, rng)
        for batch in islice(batches, STEPS_PER_EPOCH):
            yield _speech_loss(network, batch, _random_mean_windows(batch))[0]

    schedules = [
        LinearLR(each, 1 / _WARM_UP_STEPS, total_iters=_WARM_UP_STEPS) for each in optimisers
    ]
    run_epochs(run, network, optimisers, losses, schedules, LARGEST_GRADIENT)
    return network


def tune_sounds(
    network: LipNetwork,
    takes: Sequence[Take],
    talk: Sequence[Recording],
    log_priors: Sequence[float],
    run: TrainingRun,
) -> None:
    """Beside CTC, each take must score higher as its own command than as any other."""
    spoken = [
        Recording.of(
            COMMANDS, take.speaker, take.utterance, [Word(take.label, 0, 0, phonemes(take.label))]
        )
        for take in takes
    ]
    commands = sorted({to_visemes(each.words[0].phonemes) for each in spoken})
    priors = torch.tensor([sum(log_priors[viseme] for viseme in each) for each in commands])
    choice_loss = partial(_choice_loss, commands, priors.to(best_device()))

    def losses(rng: Generator) -> Iterator[Tensor]:
        excerpts = draw_excerpts([*talk, *spoken], _TUNING_SHARES, rng)
        for batch in batches_of_one_length(excerpts, _TUNING_FRAMES, rng):
            loss, log_probabilities = _speech_loss(network, batch)
            yield loss + _CHOICE_WEIGHT * choice_loss(batch, log_probabilities) / len(batch)

    tune(run, network.to(best_device()), network, _TUNING_RATE, len(takes), losses)


def ctc_losses(log_probabilities: Tensor, wanted: Sequence[Visemes]) -> Tensor:
    """For each clip, the negative log probability of its visemes; 0 if they cannot fit in it."""
    return functional.ctc_loss(
        log_probabilities.transpose(0, 1),
        torch.tensor([viseme for each in wanted for viseme in each], dtype=torch.long),
        torch.full((len(wanted),), log_probabilities.shape[1]),
        torch.tensor([len(each) for each in wanted]),
        reduction="none",
        zero_infinity=True,
    )


def _speech_loss(
    network: LipNetwork, batch: Sequence[AugmentedExcerpt], frame_shares: Tensor | None = None
) -> tuple[Tensor, Tensor]:
    """CTC and the error in what was heard; and the log probabilities that CTC was given."""
    device = best_device()
    kinds = np.array([each.excerpt.recording.kind for each in batch])
    clips = Clips(*(part.to(device) for part in augmented([each.rows for each in batch])))
    with mixed_precision():
        _, context = network(clips, frame_shares)
        log_probabilities = network.log_probabilities(
            context, torch.tensor(kinds == THAI).to(device)
        )
        guessed = network.heard(context).float()
    wanted = [each.excerpt.visemes for each in batch]
    weights = torch.tensor(np.where(kinds == COMMANDS, _COMMAND_CTC_WEIGHT, 1), device=device)
    ctc = (ctc_losses(log_probabilities, wanted) * weights.float()).sum() / sum(map(len, wanted))
    heard = torch.from_numpy(np.array([each.heard for each in batch])).to(device)
    errors = (guessed - heard.nan_to_num()).square() * heard.isfinite()
    return ctc + _HEARD_WEIGHT * errors.mean(), log_probabilities


def _choice_loss(
    commands: list[Visemes],
    priors: Tensor,
    batch: Sequence[AugmentedExcerpt],
    log_probabilities: Tensor,
) -> Tensor | float:
    """Cross-entropy over the commands' `VisemeScorer.evidence`, summed over the batch's takes."""
    rows = [row for row, each in enumerate(batch) if each.excerpt.recording.kind == COMMANDS]
    if not rows:
        return 0.0
    repeated = log_probabilities[rows].repeat_interleave(len(commands), dim=0)
    losses = ctc_losses(repeated, commands * len(rows)).reshape(len(rows), -1)
    evidence = -torch.where(losses == 0, _UNFITTING, losses) - priors
    truths = torch.tensor([commands.index(batch[row].excerpt.visemes) for row in rows])
    return functional.cross_entropy(
        _CHOICE_SHARPNESS * evidence, truths.to(evidence.device), reduction="sum"
    )


def _random_mean_windows(batch: Sequence[AugmentedExcerpt]) -> Tensor:
    clips, frames = len(batch), len(batch[0].rows)
    offsets = torch.arange(frames) - frames * torch.rand(clips, 1)
    return torch.softmax(-((offsets / uniform(*_MEAN_WINDOW, clips, 1)) ** 2), 1).to(best_device())
