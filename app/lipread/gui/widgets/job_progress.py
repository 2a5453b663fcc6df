"""How far a job is, from the lines that it prints on standard error."""

import re

_STEP = re.compile(r"(?:Fitted|Resuming:|Writing take) (\d+) of (\d+)")
_EPOCH = re.compile(r"(.+): epoch (\d+) of (\d+)")


class JobProgress:
    def __init__(self) -> None:
        self.text = "Reading the takes…"
        self._done = self._total = 0
        self._epochs: dict[str, float] = {}
        """For each network in training, the share of its epochs that is done."""

    @property
    def share(self) -> float | None:
        """From 0 to 1; None while the job has not said how much there is to do."""
        if self._total:
            return min((self._done + sum(self._epochs.values())) / self._total, 1)
        return min(self._epochs.values(), default=None)

    def note(self, line: str) -> None:
        if step := _STEP.match(line):
            self._done, self._total = int(step[1]), int(step[2])
            self._epochs = {name: share for name, share in self._epochs.items() if share < 1}
            self.text = f"{self._done} of {self._total} done."
        elif epoch := _EPOCH.match(line):
            self._epochs[epoch[1]] = int(epoch[2]) / int(epoch[3])
            self.text = f"Training {epoch[0]}."
