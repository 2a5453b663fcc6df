"""Reading after a person has taught it, and what actions then do."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.common import DATA, Figures, arabic_for_measuring, run, share, unseen_speakers
from lipread import Reader, Reading, Recogniser, load_model, open_source
from lipread.actions.bindings import SLIDES
from lipread.actions.guard import REST, Guard
from lipread.corpus.loading import load_corpora
from lipread.corpus.take import Take
from lipread.recognition.lesson import Lesson
from lipread.teaching.counter_examples import LOOK_ALIKE_TAKES, choose_look_alikes
from lipread.vocabulary import COMMANDS


def lessons(takes: Sequence[Take], count: int, labels: Sequence[str] = ()) -> list[Lesson]:
    chosen = [take for take in takes if take.label in labels or not labels]
    return [Lesson(take.label, take.utterance) for take in chosen if take.number <= count]


@cache
def italian_takes() -> list[Take]:
    return load_corpora([DATA / "italian"]).takes


def miracl() -> Figures:
    """five speaker folds; the first takes teach, and takes 6 to 10 test"""
    hits, speakers = defaultdict(list), []
    for model, takes in unseen_speakers():
        readers = {f"{n} takes teach": Reader(model, lessons=lessons(takes, n)) for n in (0, 1, 3)}
        halves = [Reader(model, lessons=lessons(takes, 3, COMMANDS[odd::2])) for odd in (0, 1)]
        for take in (take for take in takes if take.number >= 6):
            speakers.append(take.speaker)
            other_half = halves[1 - COMMANDS.index(take.label) % 2]
            for name, reader in (*readers.items(), ("only the other half is taught", other_half)):
                reading = reader.read(take.utterance)
                hits[f"{name}, right"].append(right := reading.label == take.label)
                hits[f"{name}, accepted and right"].append(right and reading.accepted)
    return {name: share(values, speakers) for name, values in hits.items()}


def names() -> Figures:
    """names/, shipped model: right / accepted and right / accepted and wrong"""
    takes, figures = load_corpora([DATA / "names"]).takes, {}
    for first, second in (("shaved", "bearded"), ("bearded", "shaved")):
        own, later = ([take for take in takes if take.speaker == name] for name in (first, second))
        count = min(take.number for take in own) + 2
        taught = lessons(own, count)
        reader = Reader(lessons=taught)
        figures[f"{first}, its other takes"] = verdicts(
            reader, [t for t in own if t.number > count]
        )
        figures[f"{first} teaches, {second} tests"] = verdicts(reader, later)
        only_names = Reader(vocabulary="taught", lessons=taught)
        figures[f"{second}, with the built-in commands switched off"] = verdicts(only_names, later)
        # A refresh asks for one take each of five commands that have missed.
        opening = [take for take in later if take.number == later[0].number]
        missed = [take for take in opening if not is_hit(reader.read(take.utterance), take)]
        refreshed = Reader(lessons=taught + next_day(missed[:5]))
        rest = [take for take in later if take not in missed[:5]]
        figures[f"{second} after a refresh of five takes"] = verdicts(refreshed, rest)
        whole = Reader(lessons=taught + next_day(opening))
        rest = [take for take in later if take not in opening]
        figures[f"{second} after one take of every name"] = verdicts(whole, rest)
    return figures


def next_day(takes: Sequence[Take]) -> list[Lesson]:
    return [Lesson(take.label, take.utterance, taught_at=24 * 3600) for take in takes]


def is_hit(reading: Reading, take: Take) -> bool:
    return reading.accepted and reading.label == take.label


def verdicts(reader: Reader, takes: Sequence[Take]) -> str:
    readings = [reader.read(take.utterance) for take in takes]
    right = np.array([reading.label == take.label for reading, take in zip(readings, takes)])
    accepted = np.array([reading.accepted for reading in readings])
    return (
        f"{right.sum()} / {(accepted & right).sum()} / {(accepted & ~right).sum()} of {len(takes)}"
    )


def key_of(reading: Reading) -> str | None:
    """The slide command that a reading would act as, after a rest."""
    acts = reading.label in SLIDES and not Guard().objection(replace(reading, rested=REST))
    return reading.label if acts else None


def slides_profile(takes: Sequence[Take]) -> list[Lesson]:
    """What "Control slides" teaches, less the talk, which MIRACL-VC1 does not have."""
    look_alikes = choose_look_alikes(SLIDES, COMMANDS)
    return lessons(takes, 3, list(SLIDES)) + lessons(takes, LOOK_ALIKE_TAKES, look_alikes)


def slides() -> Figures:
    """each speaker's slides profile, with look-alikes but no talk of theirs; takes 6 to 10 test"""
    recogniser = Recogniser()
    strays = {"arabic": arabic_for_measuring()}
    for kind in ("speech", "faces"):
        clips = sorted((DATA / "not-commands" / kind).iterdir())
        strays[kind] = [reading.utterance for clip in clips for reading in recogniser.read(clip)]
    hits = defaultdict(list)
    for model, takes in unseen_speakers():
        reader, speaker = Reader(model, lessons=slides_profile(takes)), takes[0].speaker
        for take in (take for take in takes if take.number >= 6):
            key = key_of(reader.read(take.utterance))
            if take.label in SLIDES:
                hits["their commands that fire"].append((key == take.label, speaker))
            hits["any command that sends a wrong key"].append(
                (key not in (None, take.label), speaker)
            )
        for kind, utterances in strays.items():
            hits[f"keys from {kind}"] += [
                (key_of(reader.read(each)), speaker) for each in utterances
            ]
    return {name: share(*zip(*rows)) for name, rows in hits.items()}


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
    run(miracl, names, new_phrases, slides, speed)
