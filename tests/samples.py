"""Made-up input: videos, utterances and corpora of the synthetic speaker."""

import subprocess
from functools import cache

import numpy as np

from lipread.capture.frame import Frame
from lipread.capture.synthetic import load_synthetic_face
from lipread.corpus.movie import MovieWriter
from lipread.tracking.detector import UtteranceDetector


def write_video(path, frames):
    path.parent.mkdir(parents=True, exist_ok=True)
    first, *rest = frames
    movie = MovieWriter(path, first, 30)
    for frame in (first, *rest):
        movie.add(frame)
    movie.finish()
    return path


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments)], check=True)
    return arguments[-1]


def mouthing(text, take=0):
    """Commands run together, such as "web+hello". Each take has its own pace and noise."""
    synthetic_face, rng = load_synthetic_face(), np.random.default_rng([take, *text.encode()])
    parts = [synthetic_face.sayings[name][1:-1] for name in text.split("+")]
    mouths = np.concatenate([[synthetic_face.rest] * 3, *parts, [synthetic_face.rest] * 3])
    step = rng.uniform(0.9, 1.15) / 15
    for index, mouth in enumerate(mouths):
        yield Frame(index * step, synthetic_face.wearing(mouth + rng.normal(0, 1.5, mouth.shape)))


@cache
def said(text, take=0):
    """The utterance that the detector finds in `mouthing(text, take)`."""
    return _detector().detect_one(mouthing(text, take))


def write_prepared(folder, speakers, labels, takes):
    """A corpus of prepared `.npz` files, with this many takes of each label by each speaker."""
    folder.mkdir(exist_ok=True)
    for index, speaker in enumerate(speakers):
        rows = [(label, take) for label in labels for take in range(1, takes + 1)]
        utterances = [said(label, index * takes + take) for label, take in rows]
        np.savez(
            folder / f"{speaker}.npz",
            frames=np.concatenate([each.patches for each in utterances]),
            aspect=np.concatenate([each.aspects for each in utterances]),
            lengths=[len(each.times) for each in utterances],
            labels=[label for label, _ in rows],
            takes=[take for _, take in rows],
            fps=15,
        )
    return folder


_detector = cache(UtteranceDetector)
