"""The pretrained network's file. It has seen no commands, so one serves every corpus and fold."""

from pathlib import Path

import msgspec
import numpy as np
import torch

from lipread.storage import read_arrays, write_arrays
from lipread.training.networks.lip_network import LipNetwork
from lipread.training.pretraining_facts import FACTS, PretrainingFacts, read_facts


def save_pretrained(path: Path, network: LipNetwork, facts: PretrainingFacts) -> None:
    # Matrices are halved. Variances are not: some are too small for half precision.
    weights = {
        name: (values.half() if values.ndim > 1 else values).numpy()
        for name, values in network.state_dict().items()
    }
    write_arrays(path, weights | {FACTS: np.frombuffer(msgspec.json.encode(facts), np.uint8)})


def load_pretrained(path: Path) -> tuple[LipNetwork, PretrainingFacts]:
    stored, network = read_arrays(path), LipNetwork().eval()
    del stored[FACTS]
    network.load_state_dict({name: torch.from_numpy(values) for name, values in stored.items()})
    return network, read_facts(path)
