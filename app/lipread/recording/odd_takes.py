"""Finds takes that are unlike a speaker's others of the same prompt, as a wrong word would be.

Only ratios of one speaker's own distances are used, so the rule holds whatever their scale.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from lipread.arrays import Array
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recognition.templates import Templates

ODDNESS_LIMIT = 1.25
"""The highest, in steps of 0.05, that flags 95% of either kind of wrong word that is planted among
the takes of MIRACL-VC1's F02 and M01: `python -m benchmarks.recorder choosing_the_limit`."""

# Where there is no other prompt to compare with, one is taken to lie this many times as far as
# takes of one prompt do. A judgement.
_USUAL_SEPARATION = 2.0
_LEAST_DISTANCE = 1e-9  # keeps ratios finite when takes are copies of each other


@dataclass(frozen=True)
class Likeness:
    """How a take compares with the speaker's other takes."""

    oddness: float
    """Below 1 for most good takes, and 0 for a prompt's only take."""
    nearer_prompt: str
    """Another prompt whose takes it is more like than those of its own, if there is one."""

    @property
    def is_odd(self) -> bool:
        return self.oddness > ODDNESS_LIMIT


def distances_between(model: Model, takes: Sequence[Lesson]) -> Array:
    """From each take to each."""
    return Templates(model, takes).mutual_distances()


def likenesses(distances: Array, prompts: Sequence[str]) -> list[Likeness]:
    """For each of one speaker's takes, given their prompts and the distances between them.

    Oddness is a take's distance to its own prompt, over the geometric mean of two yardsticks: the
    speaker's usual such distance, and this take's distance to the nearest other prompt.
    """
    names, owners = np.unique(prompts, return_inverse=True)
    to_prompts = np.column_stack(
        [_to_prompt(distances, owners == owner) for owner in range(len(names))]
    )
    is_own = owners[:, None] == np.arange(len(names))
    own, others = to_prompts[is_own], np.where(is_own, np.inf, to_prompts)
    has_fellows = np.isfinite(own)
    if not has_fellows.any():
        return [Likeness(0, "")] * len(prompts)
    usual = np.median(own[has_fellows])
    nearest = others.min(axis=1) if len(names) > 1 else np.full(len(own), _USUAL_SEPARATION * usual)
    oddness = np.where(has_fellows, own / np.sqrt(usual * nearest), 0)
    is_nearer = has_fellows & (others.min(axis=1) < own)
    nearer = np.where(is_nearer, names[others.argmin(axis=1)], "")
    return [Likeness(float(value), str(name)) for value, name in zip(oddness, nearer)]


def _to_prompt(distances: Array, is_member: Array) -> Array:
    """Each take's mean distance to the nearer half of a prompt's takes, itself apart.

    The farther half is left out so that one wrong take does not make its fellows look odd.
    """
    is_self = np.eye(len(distances), dtype=bool)[:, is_member]
    rising = np.sort(np.where(is_self, np.inf, distances[:, is_member]), axis=1)
    count = max(ceil((is_member.sum() - 1) / 2), 1)
    return np.maximum(rising[:, :count].mean(axis=1), _LEAST_DISTANCE)
