"""All the choices that shape a fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec

from lipread.corpus.take import Take
from lipread.errors import ChoiceError
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.centroid import CentroidClassifier
from lipread.recognition.classifiers.paper_cnn import PaperCnnClassifier
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.recognition.classifiers.sounds import SoundsClassifier
from lipread.recognition.pronunciation import is_pronounceable
from lipread.training.data.talk import Talk

EPOCHS, PAPER_EPOCHS = 16, 6

# With less, the bundled model's networks are the better ones; a judgement.
_TAKES_TO_TUNE, _SPEAKERS_TO_TUNE = 1000, 8


@dataclass(frozen=True, eq=False)
class Recipe:
    base: Backbone
    classifiers: tuple[str, ...]
    tunes_networks: bool = False
    """If so, they start from the pretrained network. If not, the base's are borrowed."""
    seed: int = 0
    epochs: int = EPOCHS
    paper_epochs: int = PAPER_EPOCHS
    talk: Talk = field(default_factory=Talk)

    def __post_init__(self) -> None:
        if self.tunes_networks or PaperCnnClassifier.name in self.classifiers:
            require_pytorch()


def usual_classifiers(labels: Sequence[str], talk: Talk) -> tuple[str, ...]:
    """All that are fused, less those that these labels or this talk leave without a use."""
    left_out = set()
    if not all(map(is_pronounceable, labels)):
        left_out.add(SoundsClassifier.name)
    elif talk.for_rejection:
        # It would also reject unfamiliar faces, and real talk shows how to do without it.
        left_out.add(CentroidClassifier.name)
    return tuple(
        name for name, kind in CLASSIFIERS.items() if kind.is_fused and name not in left_out
    )


def has_pytorch() -> bool:
    return bool(find_spec("torch") and find_spec("onnx"))


def require_pytorch() -> None:
    if not has_pytorch():
        raise ChoiceError("Training a network needs PyTorch: pip install torch onnx")


def is_enough_to_tune(takes: Sequence[Take]) -> bool:
    speakers = {take.speaker for take in takes}
    return len(takes) >= _TAKES_TO_TUNE and len(speakers) >= _SPEAKERS_TO_TUNE
