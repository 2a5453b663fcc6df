"""Bayes' rule once more: the built-in model is the prior, and the lessons are new evidence.

It asks two questions: was this any of the taught commands, and if so, which? The untaught ones
share what is left in their old proportions, so teaching some does not pull at the others.
"""

from typing import NamedTuple

import numpy as np

from lipread.arrays import Array
from lipread.recognition.fusion import normalised, probability
from lipread.recognition.templates import Templates
from lipread.tracking.utterance import Utterance

# Set from regressions on MIRACL-VC1's folds 1 and 2, with an encoder that had not seen them.
_MOST_FRAMES = 28
_TRUST_WHETHER, _TRUST_WHICH = 0.8, 0.43  # the prior's weight in either question
_NEW_LABEL, _OPEN_MIND = 0.2, 0.02  # the prior of a label that the model lacks, or that it doubts


class Revision(NamedTuple):
    chances: Array
    """Each label's probability, given the built-in model and the lessons."""
    opinion: Array
    """The same from the lessons alone."""


def revise(
    chances: Array, has_prior: Array, templates: Templates, utterance: Utterance
) -> Revision:
    distances = templates.label_distances(utterance)
    taught = np.isfinite(distances)
    sharpness = templates.matching.evidence_per_frame * min(utterance.length, _MOST_FRAMES)
    which = -2 * sharpness * distances
    prior = np.pad(chances, (0, len(distances) - len(chances)))
    is_new = ~np.r_[has_prior, False]
    among_taught = normalised(which + _TRUST_WHICH * np.log(prior + _NEW_LABEL * is_new + 0.003))

    best, rest = among_taught.argmax(), max(1 - prior[taught].sum(), 1e-6)
    even = templates.matching.even_distance
    evidence = sharpness * (even - distances[best])
    # Only other commands count against it: to the model, an unusual way to say one is none.
    doubt = _NEW_LABEL if is_new[best] else _OPEN_MIND
    odds = (prior[taught].sum() + doubt) / (prior[~taught].sum() + doubt)
    is_taught = probability(evidence + _TRUST_WHETHER * np.log(odds))
    revised = np.where(taught, is_taught * among_taught, (1 - is_taught) * prior / rest)
    return Revision(revised[:-1], (probability(evidence) * normalised(which))[:-1])
