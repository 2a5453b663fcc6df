"""How the features beside live reading scale: on a usual input, and on about ten times as much.

Every figure is in seconds. A command's includes Python's start, and a library call's does not.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.common import DATA, run
from benchmarks.sizes import Timings, at_sizes, many_lessons, many_phrases, real_lips
from lipread import Profiles, Reader, load_model
from lipread.corpus.prompt_file import PromptFile
from lipread.corpus.prompts import MANDARIN, MOST_PROMPTS, Prompt
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import FORMAT, LIPS, NOTES, Slot, TakeMetadata
from lipread.recognition.look_alikes import look_alike_pairs
from lipread.recognition.model import Model
from lipread.recognition.typed import MOST_TYPED
from lipread.recording.review import Review
from lipread.storage import write_arrays, write_json
from lipread.teaching.resemblance import find_look_alikes
from tests.recorded_samples import record

_LIPS, _FACES = DATA / "miracl" / "lips", DATA / "miracl" / "faces"
_CLIP = _FACES / "F02" / "next" / "01.mp4"
_READINGS = 20  # that a reading's time is the mean of
_LESSONS_AT_THE_LIMIT = 9000  # of MIRACL-VC1's length, they nearly fill an export's 256 MB


def seconds(call: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def command(*arguments: object, says: str) -> float:
    """`says` is what its output holds when it has done its job."""
    began, line = time.perf_counter(), [sys.executable, "-m", "lipread", *map(str, arguments)]
    result = subprocess.run(line, capture_output=True, encoding="utf-8")
    assert says in result.stdout, result.stderr
    return time.perf_counter() - began


def reading(reader: Reader) -> float:
    unseen = map(replace, real_lips()[-_READINGS:])
    return float(np.mean([seconds(reader.read, utterance) for utterance in unseen]))


@at_sizes(20, MOST_TYPED)
def typed(count: int, folder: Path) -> Timings:
    """typed commands of four words, drawn from the whole dictionary"""
    phrases = many_phrases(count)
    make = partial(Reader, load_model(), vocabulary="typed", typed=phrases)
    yield "a reader", seconds(make)
    yield "a reading", reading(make())
    yield "finding look-alikes", seconds(look_alike_pairs, phrases)
    arguments = "read", "--one", "--json", "--typed", ",".join(phrases), _CLIP
    yield "read --typed", command(*arguments, says="{")


@at_sizes(20, 200)
def teach(count: int, folder: Path) -> Timings:
    """videos of 20 commands"""
    for label in (_FACES / "F02").iterdir():
        (place := folder / "takes" / label.name).mkdir(parents=True)
        for video in sorted(label.iterdir())[: count // 20]:
            shutil.copy(video, place)
    yield "teach", command("teach", "--profile", "new", folder / "takes", says="Added")


@at_sizes(60, 600, _LESSONS_AT_THE_LIMIT)
def profiles(count: int, folder: Path) -> Timings:
    """lessons in a profile"""
    profile, exported = (
        Profiles().create_like("own", many_lessons(count, 3)),
        folder / "own.lipread",
    )
    yield "opening", seconds(lambda: Profiles().open("own").lessons())
    yield "exporting", seconds(profile.export, exported)
    yield "importing", seconds(Profiles().import_file, exported)


@at_sizes(60, 600)
def lessons(count: int, folder: Path) -> Timings:
    """lessons, three for each command"""
    model, taught = load_model(), many_lessons(count, 3)
    make = partial(Reader, model, lessons=taught)
    yield "the first reader", seconds(make)
    yield "another, as after a change of settings", seconds(make)
    yield "a reading", reading(make())
    yield "finding look-alikes", seconds(find_look_alikes, model, taught, make().labels)
    Profiles().create_like("own", taught)
    yield "read --profile", command("read", "--one", "--json", "--profile", "own", _CLIP, says="{")


@at_sizes(20, 200)
def export(count: int, folder: Path) -> Timings:
    """takes of the synthetic speaker, with sound"""
    corpus = RecordedCorpus.create(folder / "corpus", MANDARIN, count // len(MANDARIN), False)
    first = record(corpus, corpus.add_speaker("one", "aloud", consent=True), Slot(0, 0), "hello")
    for slot in islice(np.ndindex(len(MANDARIN), corpus.takes), 1, None):
        shutil.copytree(first.folder, first.speaker_folder / Slot(*slot).name_of(1))
    for options in ("--layout miracl", "--layout mouths", "--sound --landmarks --data-sheet"):
        arguments = "export", corpus.folder, folder / options, *options.split()
        yield f"export {options}", command(*arguments, says=f"Exported {count} takes")


@at_sizes(100, 1000)
def review(count: int, folder: Path) -> Timings:
    """one speaker's takes, checked and flagged"""
    for name, prompts in (("5 takes of each prompt", count // 5), ("20 prompts", 20)):
        texts = [Prompt(str(number)) for number in range(prompts)]
        corpus = RecordedCorpus.create(folder / name, texts, count // prompts, shuffled=False)
        own = corpus.folder / corpus.add_speaker("one", "silent", consent=True).code
        for slot, lips in zip(np.ndindex(prompts, corpus.takes), real_lips()):
            (take := own / Slot(*slot).name_of(1)).mkdir()
            write_arrays(take / LIPS, vars(lips))
            write_json(take / NOTES, TakeMetadata(FORMAT, (lips.start, lips.end), (), False))
        yield name, seconds(_check_all, corpus.folder, load_model())


def _check_all(folder: Path, model: Model) -> None:
    listing = Review(RecordedCorpus(folder))
    while check := listing.next_check(model, None):
        listing.note(check())


@at_sizes(100, MOST_PROMPTS)
def prompt_files(count: int, folder: Path) -> Timings:
    """rows of a spreadsheet's table"""
    rows = (f"{n};{each.text}{n};{each.hint}" for n, each in zip(range(count), cycle(MANDARIN)))
    table = "\n".join(["id;prompt;pinyin", *rows])

    def read(path: Path) -> None:
        file = PromptFile(path)
        assert len(file.select(file.suggest_layout(file.suggest_separator())).prompts) == count

    for encoding in ("utf-8", "gb18030"):
        (path := folder / f"{encoding}.csv").write_text(table, encoding)
        yield encoding, seconds(read, path)


@at_sizes(200, 2000)
def evaluate(count: int, folder: Path) -> Timings:
    """takes, 200 of each speaker"""
    (corpus := folder / "corpus").mkdir()
    # Under other names, or the networks would be left out. Only the time means anything here.
    for speaker in sorted(_LIPS.iterdir())[-count // 200 :]:
        shutil.copy(speaker, corpus / f"renamed {speaker.name}")
    for protocol in ("random", "speaker-dependent"):
        options = "--network", "head", "--protocol", protocol, "--out", folder / protocol
        yield (
            f"evaluate --protocol {protocol}",
            command("evaluate", corpus, *options, says="fusion"),
        )


if __name__ == "__main__":
    run(typed, teach, profiles, lessons, export, review, prompt_files, evaluate)
