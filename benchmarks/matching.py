"""Fits the constants with which lessons are weighed: `MATCHING` in training/sounds_calibration.py.

Only the six speakers of MIRACL-VC1's folds 1 and 2 are used, each with their fold's model, and the
half of the Arabic that is not for measuring. Their later takes are read as they are, and as on
another day.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from benchmarks.common import DATA, Figures, run, unseen_speakers
from benchmarks.teaching import lessons
from lipread import Reader
from lipread.recognition.fusion import normalised
from lipread.recognition.revision import Match
from lipread.recognition.templates import Templates
from lipread.tracking.patch import HEIGHT, WIDTH
from lipread.tracking.utterance import Utterance
from lipread.training.data.talk import read_talk
from lipread.training.data.variants import loosened, slowed

_FOLDS = 1, 2
_PROFILE_SIZES = 1, 4, 4, 10, 19  # commands taught
_TAUGHT_SHARE = 0.5  # of what the owner of a profile mouths; a judgement


def another_day(rng: Generator) -> Callable[[Utterance], Utterance]:
    """One change of pose and light."""
    y, x = np.mgrid[-1 : 1 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]
    wide, turn, left, high, up, tilt, gamma = rng.uniform(-1, 1, 7)
    columns = (x * (1 + 0.1 * wide) + 0.25 * turn * (1 - x * x) + 0.06 * left + 1) * (WIDTH - 1) / 2
    rows = (y * (1 + 0.15 * high) + 0.12 * up + 0.1 * tilt * x + 1) * (HEIGHT - 1) / 2
    places = np.dstack([columns, rows]).astype(np.float32)
    light = cv2.resize(rng.uniform(0.6, 1.3, (3, 4)), (WIDTH, HEIGHT))

    def change(utterance: Utterance) -> Utterance:
        moved = [
            cv2.remap(p, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
            for p in utterance.patches
        ]
        lit = 255 * (np.array(moved) / 255) ** np.exp(gamma / 2) * light
        return replace(utterance, patches=np.clip(rng.normal(lit, 2), 0, 255).astype(np.uint8))

    return change


def matches() -> Iterator[tuple[Match, int]]:
    """Against profiles of several sizes, each with the place of the true label, or -1."""
    rng, scraps = np.random.default_rng(0), read_talk(DATA / "talk" / "arabic.npz")
    for model, takes in unseen_speakers(_FOLDS):
        change, own, reader = another_day(rng), [take.utterance for take in takes], Reader(model)
        tests = [(take.utterance, take.label) for take in takes if take.number in (6, 8, 10)]
        later = (take for take in takes if take.number in (7, 9))
        tests += [(change(slowed(loosened(t.utterance, own, rng), rng)), t.label) for t in later]
        tests += [(scraps[at].utterance(), "") for at in rng.integers(len(scraps) // 2, size=30)]
        profiles = [Templates(model, lessons(takes, count)) for count in (1, 3, 3)]
        for (utterance, label), templates in product(tests, profiles):
            whole = templates.match(utterance, reader.weigh(utterance)[0])
            truth = model.labels.index(label) if label else -1
            for size in _PROFILE_SIZES:
                distances = whole.distances.copy()
                distances[rng.permutation(len(model.labels))[size:]] = np.inf
                match = whole._replace(distances=distances)
                yield match, truth
                # And as if they were the person's own commands, of which the model knows nothing.
                yield (
                    match._replace(prior=0 * match.prior, is_new=np.ones_like(match.is_new)),
                    truth,
                )


def distances() -> dict[str, float]:
    """between one speaker's takes"""
    same, different = [], []
    for model, takes in unseen_speakers(_FOLDS):
        first = lessons(takes, 1)
        templates, labels = Templates(model, first), np.array([lesson.label for lesson in first])
        for take in (take for take in takes if take.number in (2, 3)):
            found = templates.distances(take.utterance)
            same += list(found[labels == take.label])
            different += list(found[labels != take.label])
    return {
        "usual_spread": float(np.median(same)),
        "farthest_fellow": float(np.quantile(same, 0.95)),
        "unrelated_distance": float(np.median(different)),
    }


def weights() -> Figures:
    """of the two questions of recognition/revision.py"""
    cases, unrelated = list(matches()), distances()["unrelated_distance"]
    is_taught = np.array([truth >= 0 and match.taught[truth] for match, truth in cases])
    asked = [
        (m.choice_features(), m.taught[:t].sum()) for (m, t), yes in zip(cases, is_taught) if yes
    ]

    def surprise(choice: np.ndarray) -> float:
        return -np.mean([np.log(normalised(rows @ choice)[at] + 1e-9) for rows, at in asked])

    choice = minimize(surprise, [5, 0.5], bounds=[(0, None)] * 2).x
    bests = [np.flatnonzero(m.taught)[(m.choice_features() @ choice).argmax()] for m, _ in cases]
    features = [
        match.presence_features(best, unrelated)[:-1] for (match, _), best in zip(cases, bests)
    ]
    # Profiles of every size get the same share of taught commands, or size would stand in for it.
    sizes, balance = np.array([match.taught.sum() for match, _ in cases]), np.zeros(len(cases))
    for size, answer in product(set(sizes), (True, False)):
        rows = (sizes == size) & (is_taught == answer)
        balance[rows] = (
            (_TAUGHT_SHARE if answer else 1 - _TAUGHT_SHARE) * np.sum(sizes == size) / rows.sum()
        )
    fitted = LogisticRegression(alpha=0.01, max_iter=1000).fit(features, is_taught, balance)
    presence = np.r_[fitted.coef_[0], fitted.intercept_]
    return {"choice": tuple(choice.round(2)), "presence": tuple(presence.round(2))}


if __name__ == "__main__":
    run(distances, weights)
