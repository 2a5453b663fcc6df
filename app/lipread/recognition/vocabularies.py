"""Which of a reader's labels are listened for."""

from collections.abc import Sequence

from lipread.errors import ChoiceError
from lipread.labels import from_folder_name, spelled_as_in, tidy
from lipread.vocabulary import PHRASES, WORDS

type Vocabulary = str | Sequence[str]
"""`all`, `words`, `phrases`, `taught`, `typed`, labels with commas between, or a list of labels."""

TYPED = "typed"


def active_labels(
    vocabulary: Vocabulary, labels: Sequence[str], taught: Sequence[str], typed: Sequence[str]
) -> list[str]:
    """The labels that a vocabulary names, in the order of `labels`."""
    groups = {"all": labels, "words": WORDS, "phrases": PHRASES, "taught": taught}
    if typed:  # otherwise the word may be a label
        groups[TYPED] = typed
    if isinstance(vocabulary, str) and vocabulary in groups:
        chosen = [label for label in labels if label in groups[vocabulary]]
    else:
        if isinstance(vocabulary, str):
            vocabulary = [vocabulary] if vocabulary in labels else vocabulary.split(",")
        wanted = {_known(text, labels) for text in vocabulary if tidy(text)}
        chosen = [label for label in labels if label in wanted]
    if not chosen:
        raise ChoiceError(f"The vocabulary '{vocabulary}' holds no commands.")
    return chosen


def _known(text: str, labels: Sequence[str]) -> str:
    for spelling in (tidy(text), from_folder_name(text)):
        if (label := spelled_as_in(labels, spelling)) in labels:
            return label
    raise ChoiceError(f"There is no command '{tidy(text)}'. Choose from: {', '.join(labels)}.")
