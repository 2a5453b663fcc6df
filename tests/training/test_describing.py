import os
from functools import partial

import numpy as np
import psutil
import pytest

from lipread.recognition.classifiers.centroid import CentroidClassifier
from lipread.training import describing
from samples import said


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(describing, "effective_n_jobs", lambda _: 2)
    monkeypatch.setattr(describing, "_UTTERANCES_PER_CORE", 1)
    monkeypatch.setattr(describing, "_CHUNK", 3)


def test_rows_keep_their_order_and_the_worker_ends(model):
    utterances = [said("stop", take) for take in range(20)]
    centroid = partial(describing.describe, CentroidClassifier, model.backbone)
    describers = {"centroid": centroid, "process": lambda _: np.array([os.getpid()])}
    tables = describing.describe_all(describers, utterances)
    assert np.array_equal(tables["centroid"], list(map(centroid, utterances)))
    [worker] = set(tables["process"].ravel().tolist()) - {os.getpid()}
    assert not psutil.pid_exists(worker)


def test_a_fault_on_any_core_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        describing.describe_all({"inverse": lambda x: np.array([1 / x])}, [1] * 3 + [0] * 20)
