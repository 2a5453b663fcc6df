"""The progress bar of the command line."""

from threading import RLock

from tqdm import tqdm


class ProgressBar(tqdm):  # type: ignore[misc]  # tqdm has no annotations
    """Only one process draws it. tqdm's own lock is a semaphore, which a killed program leaks."""


ProgressBar.set_lock(RLock())
