"""The recorder and its review. Measures of the real window, with fake devices, need a display."""

import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from benchmarks.common import DATA, ROOT, Figures, fold0, run, share
from benchmarks.window import open_window, wait
from lipread import open_source
from lipread.corpus.prepared import read_prepared
from lipread.corpus.prompts import MANDARIN
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import FORMAT, VIDEO, Slot, Speaker
from lipread.recognition.lesson import Lesson
from lipread.recording.odd_takes import ODDNESS_LIMIT, distances_between, likenesses
from lipread.recording.run import Phase
from lipread.session.settings import RecorderSettings
from lipread.storage import write_json
from tests.devices import FakeSound

_SAMPLE_TAKE = ROOT / "tests" / "stored" / "format1" / "corpus" / "S001" / "p001-t01-v1"


def recording() -> Figures:
    """ten takes at 1920x1080 and 30 fps, with sensor noise for the encoder to chew on"""
    sys.modules["sounddevice"] = FakeSound()
    with open_window((1920, 1080)) as (window, scene), tempfile.TemporaryDirectory() as folder:
        grains = np.random.default_rng(0).integers(0, 6, (7, 1080, 1920, 3), np.uint8)
        clean = scene.picture
        scene.picture = lambda now, size: cv2.add(clean(now, size), grains[scene.frames_sent % 7])
        corpus = RecordedCorpus.create(Path(folder), MANDARIN, 1, shuffled=False)
        speaker = corpus.add_speaker("one", "aloud", consent=True)
        window.session.change_settings(recorder=RecorderSettings(folder, speaker.code))
        window.record(folder)
        scene.say("hello", after=3)
        wait(5)
        run, before = window.view.mode.run, None
        while run.phase is not Phase.DONE:
            if run.phase in (Phase.READY, Phase.REVIEW):
                run.proceed()
            if run.phase is Phase.RECORDING and before is not Phase.RECORDING:
                scene.say("hello", after=0.5)
            before = run.phase
            wait(0.05)
        kept = expected = 0
        for take in RecordedCorpus(Path(folder)).current_takes():
            times = [frame.time for frame in open_source(take.folder / VIDEO).frames()]
            kept, expected = kept + len(times), expected + round(30 * times[-1]) + 1
        return {"frames dropped": f"{expected - kept} of {expected}"}


def opening() -> Figures:
    """seconds to open a corpus of 15,000 takes and show its review"""
    sys.modules["sounddevice"] = FakeSound()
    with open_window((640, 480)) as (window, _), tempfile.TemporaryDirectory() as folder:
        corpus = RecordedCorpus.create(Path(folder), MANDARIN, 5, shuffled=True)
        for number in range(300):
            speaker = Speaker(FORMAT, f"S{number + 1:03}", str(number), "aloud", "")
            (speaker_folder := corpus.folder / speaker.code).mkdir()
            write_json(speaker_folder / "speaker.json", speaker)
            for slot in np.ndindex(len(MANDARIN), corpus.takes):
                (speaker_folder / Slot(*slot).name_of(1)).symlink_to(_SAMPLE_TAKE)
        window.record()
        while not window.session.reader:
            wait(0.1)
        page, began, began_working = window.view, time.perf_counter(), time.thread_time()
        page.open_corpus(corpus.folder)
        window.repaint()
        opened = time.perf_counter()
        page.tabs.setCurrentWidget(page.review)
        window.repaint()
        return {
            "takes listed": page.review.table.model().rowCount(),
            "to the Record tab": opened - began,
            "to the Review tab, in all": time.perf_counter() - began,
            "of which the window was on a core": time.thread_time() - began_working,
        }


def wrong_words() -> Figures:
    """each of F01's takes filed in turn under a wrong prompt, with the fold 0 model"""
    figures = {}
    for count in (10, 5, 3):
        for name, values in planted_oddness(["F01"], count).items():
            figures[f"{count} takes of each, {name}, flagged"] = share(values > ODDNESS_LIMIT)
    return figures


def choosing_the_limit() -> Figures:
    """the same for fold 0's other speakers, F02 and M01, with 10, 5 and 3 takes of each together"""
    parts = [planted_oddness(["F02", "M01"], count) for count in (10, 5, 3)]
    pooled = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return {
        f"limit {limit:.2f}, {name}, flagged": share(values > limit)
        for limit in np.arange(1.1, 1.41, 0.05)
        for name, values in pooled.items()
    }


def planted_oddness(speakers: list[str], takes_of_each: int) -> dict[str, np.ndarray]:
    """That of good takes, and of each take when it is planted under a random other prompt."""
    random, good, planted, foreign = np.random.default_rng(0), [], [], []
    for speaker in speakers:
        takes = read_prepared(DATA / "miracl" / "lips" / f"{speaker}.npz")
        lessons = [Lesson(t.label, t.utterance) for t in takes if t.number <= takes_of_each]
        distances = distances_between(fold0(), lessons)
        labels = np.array([lesson.label for lesson in lessons])
        good += [likeness.oddness for likeness in likenesses(distances, labels)]
        for index, label in enumerate(labels):
            filed = labels.copy()
            filed[index] = random.choice(np.unique(labels[labels != label]))
            planted.append(likenesses(distances, filed)[index].oddness)
            kept = filed != label  # as if what was said were none of the corpus's prompts
            found = likenesses(distances[np.ix_(kept, kept)], filed[kept])
            foreign.append(found[kept[:index].sum()].oddness)
    return {
        "good takes": np.array(good),
        "another prompt said": np.array(planted),
        "no prompt said": np.array(foreign),
    }


if __name__ == "__main__":
    run(recording, opening, wrong_words, choosing_the_limit)
