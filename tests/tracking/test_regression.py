from dataclasses import replace

import numpy as np
import pytest

from lipread.corpus.loading import load_corpora
from lipread.training.shape_regression import fit_regressor, labelled_patches, slipped


def labelled(data, *speakers):
    takes = load_corpora([data / "miracl" / "lips" / f"{name}.npz" for name in speakers]).takes
    return labelled_patches(take.utterance for take in takes)


@pytest.fixture(scope="module")
def regressor(data):
    return fit_regressor(*labelled(data, "F05", "F06", "F07", "M02", "M04"), seed=0)


def test_it_finds_an_unseen_speakers_lips_better_than_the_mean_shape(regressor, data):
    patches, truths = labelled(data, "F08")
    mean_error = np.abs(regressor.first.mean - truths).mean()
    assert np.abs(regressor(patches) - truths).mean() < 0.9 * mean_error


def test_a_restart_rescues_a_box_that_has_slipped_off_the_lips(regressor, data):
    patches, truths = slipped(*labelled(data, "F08"), np.random.default_rng(0))
    without = np.abs(replace(regressor, restart=None)(patches) - truths).mean()
    assert np.abs(regressor(patches) - truths).mean() < 0.75 * without
