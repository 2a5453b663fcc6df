"""Recorded corpora of the synthetic speaker, made by the recorder's own writer with no waiting."""

import csv
import hashlib
from functools import cache
from types import SimpleNamespace

import numpy as np

from lipread.capture.camera import Camera
from lipread.capture.microphone import Sound
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.corpus.prompts import Prompt
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import Slot
from lipread.recording import take_writer
from lipread.tracking.detector import TrackedFrame, UtteranceDetector

SOUND_RATE = 16_000


@cache
def filmed(command):
    frames = list(SyntheticSpeaker([command], rest=0.9).frames())
    detector = UtteranceDetector()
    events = (event for frame in frames for event in detector.feed(frame))
    return frames, [event for event in events if isinstance(event, TrackedFrame)]


def swelling_tone(start, end):
    """Its amplitude is a tenth of the seconds since it began, so any part tells where it lay."""
    times = np.arange(round((end - start) * SOUND_RATE)) / SOUND_RATE
    return Sound((times / 10 * np.sin(2 * np.pi * 440 * times)).astype("f"), SOUND_RATE)


def record(corpus, speaker, slot, command):
    frames, tracked = filmed(command)
    microphone = SimpleNamespace(rate=SOUND_RATE, between=swelling_tone)
    draft = corpus.new_draft(speaker)
    writer = take_writer.TakeWriter(draft, Camera(), "=Webcam", microphone, True, [])
    for frame in frames:
        writer._frames.put(frame)  # `add` would drop frames that come faster than a camera's
    writer.finish(tracked, interrupted=False)
    writer.result.result()
    return corpus.keep(speaker, slot, draft)


def make_corpus(folder, said):
    """`said` gives, for each speaker and prompt, what they really mouthed in each take."""
    prompts = list(next(iter(said.values())))
    takes = max(len(commands) for theirs in said.values() for commands in theirs.values())
    corpus = RecordedCorpus.create(folder, list(map(Prompt, prompts)), takes, shuffled=False)
    for name, theirs in said.items():
        speaker = corpus.add_speaker(name, "aloud", consent=True)
        for prompt, commands in theirs.items():
            for take, command in enumerate(commands):
                record(corpus, speaker, Slot(prompts.index(prompt), take), command)
    return corpus


def fingerprints(folder, pattern="*"):
    files = (path for path in folder.rglob(pattern) if path.is_file() and path.name != ".lock")
    return {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def rows_of(table):
    return list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
