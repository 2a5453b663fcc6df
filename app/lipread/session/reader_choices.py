"""All that a reader is made from, as one value that a worker can be handed."""

from dataclasses import dataclass

from lipread.recognition.calibration import FUSION
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recognition.pronunciation import is_pronounceable
from lipread.recognition.reader import Reader
from lipread.recognition.templates import Templates
from lipread.recognition.typed import MOST_TYPED


@dataclass(frozen=True)
class ReaderChoices:
    """The session makes a new reader whenever these differ from the last."""

    model: Model
    engine: str
    sensitivity: float
    lessons: tuple[Lesson, ...]
    ignored: tuple[str, ...]
    """Commands that are switched off. If that leaves none, all are on."""
    typed: tuple[str, ...] = ()
    """Commands to read from their spelling. Any with no known pronunciation is passed over."""

    def make_reader(self) -> Reader:
        """Slow if there are many new lessons."""
        typed = list(filter(is_pronounceable, self.typed))[:MOST_TYPED]
        labels = Templates.labels_of(self.model, self.lessons, typed)
        active = [label for label in labels if label not in self.ignored]
        engine = self.engine if self.engine in self.model.calibration.engines else FUSION
        return Reader(self.model, engine, active or "all", self.lessons, self.sensitivity, typed)
