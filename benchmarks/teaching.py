"""Reading after a person has taught it, and what actions then do."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.common import DATA, Figures, fold0, grid_for_measuring, run, share, unseen_speakers
from lipread import Reader, Recogniser, load_model, open_source
from lipread.actions.bindings import SLIDES
from lipread.actions.guard import REST, Guard
from lipread.corpus.loading import load_corpora
from lipread.corpus.take import Take
from lipread.recognition.lesson import Lesson
from lipread.vocabulary import COMMANDS


def lessons(takes: Sequence[Take], count: int, labels: Sequence[str] = ()) -> list[Lesson]:
    chosen = [take for take in takes if take.label in labels or not labels]
    return [Lesson(take.label, take.utterance) for take in chosen if take.number <= count]


@cache
def italian_takes() -> list[Take]:
    return load_corpora([DATA / "italian"]).takes


def miracl() -> Figures:
    """five speaker folds; the first takes teach, and takes 6 to 10 test"""
    hits = defaultdict(list)
    for model, takes in unseen_speakers():
        readers = {f"{n} takes teach": Reader(model, lessons=lessons(takes, n)) for n in (0, 1, 3)}
        halves = [Reader(model, lessons=lessons(takes, 3, COMMANDS[odd::2])) for odd in (0, 1)]
        slides = Reader(model, lessons=lessons(takes, 3, list(SLIDES)))
        for take in (take for take in takes if take.number >= 6):
            other_half = halves[1 - COMMANDS.index(take.label) % 2]
            for name, reader in (*readers.items(), ("only the other half is taught", other_half)):
                hits[name].append(reader.read(take.utterance).label == take.label)
            reading = replace(slides.read(take.utterance), rested=REST)
            acts = reading.label in SLIDES and Guard().objection(reading) is None
            if take.label in SLIDES:
                hits["slides taught: the right key"].append(acts and reading.label == take.label)
            hits["slides taught: a wrong key"].append(acts and reading.label != take.label)
    return {name: share(values) for name, values in hits.items()}


def italian() -> dict[str, list[bool]]:
    takes = italian_takes()
    labels, tests = sorted({take.label for take in takes}), [t for t in takes if t.number > 3]
    everything = Reader(lessons=lessons(takes, 3))
    ten = Reader(lessons=lessons(takes, 3, labels[:10]))
    answers = [(take.label, ten.read(take.utterance)) for take in tests]
    return {
        "19 taught: right": [everything.read(take.utterance).label == take.label for take in tests],
        "10 taught: accepted and right": [
            r.accepted and r.label == label for label, r in answers if label in labels[:10]
        ],
        "10 taught: others accepted": [r.accepted for label, r in answers if label in labels[10:]],
    }


def new_phrases() -> Figures:
    """italian/, shipped model; takes 1 to 3 teach, and 4 to 6 test"""
    recogniser = Recogniser(Reader(lessons=lessons(italian_takes(), 3)))
    clips = sorted(DATA.glob("italian/*/*/*.mp4"))
    whole = [len(list(recogniser.read(open_source(clip)))) == 1 for clip in clips]
    return {name: share(hits) for name, hits in (italian() | {"found as one": whole}).items()}


def stray_keys() -> Figures:
    """keys that the slides preset sends during talk; each clip counts as following a rest"""
    clips = {
        "not-commands": sorted(DATA.glob("not-commands/*/*.mp4")),
        "italian": sorted(DATA.glob("italian/*/*/*.mp4")),
        "GRID": grid_for_measuring(),
    }
    own = load_corpora([DATA / "miracl" / "lips" / "F01.npz"]).takes
    readers = {
        "untaught": Reader(),
        "taught by F01": Reader(fold0(), lessons=lessons(own, 3, list(SLIDES))),
    }
    recogniser, keys = Recogniser(), defaultdict(int)
    for name, paths in clips.items():
        for path in paths:
            for count, heard in enumerate(recogniser.read(open_source(path))):
                for kind, reader in readers.items():
                    rested = heard.rested if count else REST
                    reading = replace(reader.read(heard.utterance), rested=rested)
                    acts = reading.label in SLIDES and not Guard().objection(reading)
                    keys[f"{name}, {kind}"] += acts
    return dict(keys)


def speed() -> Figures:
    """milliseconds on one core"""
    takes = load_corpora([DATA / "miracl" / "lips"]).takes
    figures: Figures = {}
    for name, commands, count, pool in (
        ("20 commands of 3 takes", 20, 3, takes),
        ("100 commands of 5 takes", 100, 5, takes),
        ("19 long phrases of 5 takes", 19, 5, italian_takes()),
    ):
        model, began = load_model(), time.perf_counter()
        taught = [Lesson(str(at // count), pool[at].utterance) for at in range(commands * count)]
        reader = Reader(model, lessons=taught)
        figures[f"{name}: learning"] = round(1000 * (time.perf_counter() - began))
        stamps = [time.perf_counter() for take in pool[-19:] if reader.read(take.utterance)]
        figures[f"{name}: reading"] = round(1000 * np.median(np.diff(stamps)))
    return figures


if __name__ == "__main__":
    run(miracl, new_phrases, stray_keys, speed)
