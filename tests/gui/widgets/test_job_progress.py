import pytest

from lipread.gui.widgets.job_progress import JobProgress


def test_it_follows_fits_and_the_epochs_within_them():
    progress, shares = JobProgress(), []
    for line in (
        "Left out: Fitted 9 of 9",
        "Resuming: 1 of 4 fits are done.",
        "fold1: epoch 5 of 10, loss 0.512",
        "fold1: epoch 10 of 10, loss 0.201",
        "Fitted 2 of 4: fold1",
        "Fitted 4 of 4: fold3",
    ):
        progress.note(line)
        shares.append(progress.share)
    assert shares == pytest.approx([None, 0.25, 0.375, 0.5, 0.5, 1])
