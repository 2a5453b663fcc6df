"""The 3D CNN paper's network (its figure 6) and training settings (its table II)."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import update_bn

from lipread.corpus.take import Take
from lipread.recognition.classifiers.paper_cnn import PaperCnnClassifier, paper_window
from lipread.training.networks.epochs import best_device, run_epochs
from lipread.training.networks.export import to_onnx
from lipread.training.progress import TrainingRun

_BATCH, _LEARNING_RATE, _L2, _DROPOUT = 32, 1e-2, 1e-2, 0.2
_SAMPLE = 512  # takes that settle batch norm


class PaperCnn(nn.Module):
    def __init__(self, label_count: int) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for inputs, outputs in ((1, 8), (8, 16), (16, 32)):
            layers += [nn.Conv3d(inputs, outputs, 3), nn.BatchNorm3d(outputs), nn.ReLU(True)]
        self.convolutions = nn.Sequential(*layers, nn.MaxPool3d((1, 3, 3), (1, 2, 2)))
        self.hidden, self.output = nn.Linear(32 * 9 * 11 * 20, 32), nn.Linear(32, label_count)
        self.between = nn.Sequential(nn.BatchNorm1d(32), nn.ReLU(), nn.Dropout(_DROPOUT))

    def forward(self, window: Tensor) -> Tensor:
        """(batch, 15, 30, 48) to a score for each label."""
        volume = self.convolutions(window[..., None].permute(0, 4, 1, 2, 3))
        return self.output(self.between(self.hidden(volume.flatten(1))))


def train_paper_network(
    takes: Sequence[Take], labels: Sequence[str], run: TrainingRun
) -> PaperCnnClassifier:
    torch.manual_seed(run.seed)
    device, network = best_device(), PaperCnn(len(labels))
    network.to(device).convolutions.to(memory_format=torch.channels_last_3d)
    windows = torch.from_numpy(np.array([paper_window(take.utterance) for take in takes], "f"))
    truths = torch.tensor([labels.index(take.label) for take in takes])

    def losses(rng: np.random.Generator) -> Iterator[Tensor]:
        order = torch.from_numpy(rng.permutation(len(takes)))
        for batch in order.tensor_split(max(len(takes) // _BATCH, 1)):
            scores = network(windows[batch].to(device))
            penalty = network.hidden.weight.square().sum() + network.output.weight.square().sum()
            yield nn.functional.cross_entropy(scores, truths[batch].to(device)) + _L2 * penalty

    run_epochs(run, network, [torch.optim.SGD(network.parameters(), _LEARNING_RATE)], losses)
    # After a short run, batch norm's running means still lag far behind the weights.
    sample = windows[np.random.default_rng(run.seed).permutation(len(takes))[:_SAMPLE].tolist()]
    update_bn(sample.tensor_split(max(len(sample) // _BATCH, 1)), network)
    graph = to_onnx(network, {"window": windows[:1]}, ["scores"], free_axes=1)
    return PaperCnnClassifier(np.frombuffer(graph, np.uint8))
