"""People outside MIRACL-VC1, read from the spelling of what they say, by the shipped model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import Figures, clips_of, run
from lipread import Reader, load_model
from lipread.tracking.utterance import Utterance

_AMONG, _DRAWS = 20, 10
_UNHEARD = False, False  # a clip in which no speech is found is neither right nor accepted
_RESPELLED = {"mikhayla": "michaela", "teodora": "theodora"}  # the dictionary lacks these two


def said_in(path: Path) -> str:
    return path.name.split(".")[0].replace("_", " ")


def among_twenty(clips: Sequence[tuple[str, Utterance | None]]) -> dict[str, float]:
    """Each clip against its own text and 19 of the others', in several seeded draws."""
    model, rng = load_model(), np.random.default_rng(0)
    texts, verdicts = sorted({text for text, _ in clips}), []
    for text, utterance in clips:
        others = [other for other in texts if other != text]
        for _ in range(_DRAWS if len(texts) > _AMONG else 1):
            typed = sorted([text, *rng.choice(others, _AMONG - 1, replace=False).tolist()])
            reading = utterance and Reader(model, vocabulary="typed", typed=typed).read(utterance)
            verdicts.append((reading.label == text, reading.accepted) if reading else _UNHEARD)
    right, accepted = np.transpose(verdicts)
    return {
        "clips": len(clips),
        "right": round(right.mean(), 3),
        "accepted and right": round((accepted & right).mean(), 3),
        "accepted and wrong": round((accepted & ~right).mean(), 3),
    }


def typed() -> Figures:
    """typed commands, among 20"""
    speech = [(said_in(path), each) for path, each in clips_of("not-commands/speech").items()]
    names = [(path.parent.name, each) for path, each in clips_of("names").items()]
    return {
        "single words": among_twenty([clip for clip in speech if " " not in clip[0]]),
        "sentences": among_twenty([clip for clip in speech if " " in clip[0]]),
        "names": among_twenty([(_RESPELLED.get(name, name), each) for name, each in names]),
    }


if __name__ == "__main__":
    run(typed)
