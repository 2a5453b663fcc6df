import numpy as np

from lipread.corpus.loading import load_corpora
from lipread.training.shape_regression import fit_regressor, labelled_patches


def test_it_finds_an_unseen_speakers_lips_better_than_the_mean_shape(data):
    def labelled(*speakers):
        takes = load_corpora([data / "miracl" / "lips" / f"{name}.npz" for name in speakers]).takes
        return labelled_patches(take.utterance for take in takes)

    regressor = fit_regressor(*labelled("F05", "F06", "F07", "M02", "M04"), seed=0)
    patches, truths = labelled("F08")
    assert (
        np.abs(regressor(patches) - truths).mean()
        < 0.9 * np.abs(regressor.first.mean - truths).mean()
    )
