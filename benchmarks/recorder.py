"""The recorder at 1080p, through the real window with fake devices. It needs a display."""

import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from benchmarks.common import Figures, run
from benchmarks.window import open_window, wait
from lipread import open_source
from lipread.corpus.prompts import MANDARIN
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import VIDEO
from lipread.recording.run import Phase
from lipread.session.settings import RecorderSettings
from tests.devices import FakeSound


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
    """seconds to show a corpus of 15,000 takes"""
    with open_window((640, 480)) as (window, _), tempfile.TemporaryDirectory() as folder:
        corpus = RecordedCorpus.create(Path(folder), MANDARIN, 5, shuffled=True)
        for number in range(300):
            code = corpus.add_speaker(str(number), "aloud", consent=True).code
            for prompt, take in np.ndindex(10, 5):
                Path(folder, code, f"p{prompt + 1:03}-t{take + 1:02}-v1").mkdir()
        window.record()
        began = time.perf_counter()
        window.view.open_corpus(Path(folder))
        window.repaint()
        seconds = time.perf_counter() - began
        return {"takes": len(list(window.view.mode.corpus.current_takes())), "seconds": seconds}


if __name__ == "__main__":
    run(recording, opening)
