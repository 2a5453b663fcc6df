"""Strangers: how often the built-in commands are read, and how often other things are."""

import csv
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from benchmarks.common import (
    DATA,
    Figures,
    Frames,
    arabic_for_measuring,
    fold0,
    grid_for_measuring,
    run,
    share,
    unseen_speakers,
)
from benchmarks.rough import rough_frames, rough_utterance, slow_frames
from benchmarks.webcam import as_mjpg_webcam
from lipread import Frame, Reader, Reading, Recogniser, open_source
from lipread.capture.frame import Source
from lipread.corpus.clips import clips_of_corpus
from lipread.training.data.talk import grid_words
from lipread.training.evaluation.figures import calibration_error
from lipread.vocabulary import COMMANDS, PHRASES, WORDS

STREAMS = [DATA / "miracl" / "streams" / f"{speaker}.mp4" for speaker in ("F01", "F02")]

_H264 = "-crf 18 -preset ultrafast"
_FORMS = {
    "10 fps.mp4": f"-vf framerate=10 {_H264}",
    "60 fps.mp4": f"-vf fps=60 {_H264}",
    "variable rate.mkv": f"-vf fps=30,select='gt(random(0),0.3)' -fps_mode vfr {_H264}",
    "mirrored.mov": f"-vf hflip {_H264}",
    "dim.mp4": f"-vf lutrgb=r=val/3:g=val/3:b=val/3 {_H264}",
    "clip.avi": "-c:v mjpeg -q:v 3",
    "clip.webm": "-c:v libvpx -deadline realtime -cpu-used 8 -b:v 2M",
}


def folds() -> Figures:
    """MIRACL-VC1's five speaker folds, each with its own model and threshold"""
    chances, rough, truths, thresholds, speakers = [], [], [], [], []
    for model, takes in unseen_speakers():
        reader = Reader(model)
        for seed, take in enumerate(takes):
            chances.append(reader.weigh(take.utterance)[0])
            rough.append(reader.weigh(rough_utterance(take.utterance, seed))[0].argmax())
            truths.append(COMMANDS.index(take.label))
            thresholds.append(reader.threshold)
            speakers.append(take.speaker)
    figures: Figures = {"rough conditions": share(np.equal(rough, truths), speakers)}
    for name, vocabulary in (("all", COMMANDS), ("words", WORDS), ("phrases", PHRASES)):
        active = np.isin(COMMANDS, vocabulary)
        narrowed, inside = np.array(chances) * active, active[truths]
        right, accepted = narrowed.argmax(axis=1) == truths, narrowed.max(axis=1) >= thresholds
        who = np.array(speakers)[inside]
        figures |= {
            f"{name}, right": share(right[inside], who),
            f"{name}, accepted and right": share((accepted & right)[inside], who),
            f"{name}, accepted and wrong": share((accepted & ~right)[inside], who),
            f"{name}, calibration error": calibration_error(narrowed.max(axis=1), right),
        }
        if not inside.all():
            figures[f"{name}, other commands accepted"] = share(accepted[~inside])
    return figures


def engines() -> Figures:
    """accepted and right / accepted and wrong, by each engine at its own threshold; five folds"""
    verdicts = defaultdict(list)
    for model, takes in unseen_speakers():
        for engine in model.calibration.engines:
            reader = Reader(model, engine)
            readings = ((reader.read(take.utterance), take.label) for take in takes)
            verdicts[engine] += [(r.accepted, r.label == label) for r, label in readings]
    return {
        engine: f"{np.mean(accepted & right):.1%} / {np.mean(accepted & ~right):.1%}"
        for engine, rows in verdicts.items()
        for accepted, right in [np.transpose(rows)]
    }


def read_faces(form: str = "clean") -> tuple[list[bool], list[bool]]:
    """For each clip, whether it was read right, and whether it was accepted too."""
    recogniser, right, accepted = Recogniser(Reader(fold0())), [], []
    clips = list(clips_of_corpus(DATA / "miracl" / "faces"))
    for seed, clip in enumerate(clips):
        frames = open_source(clip.path).frames()
        if form == "rough conditions":
            frames = rough_frames(frames, seed)
        elif form == "half speed, with idling":
            own = [other.path for other in clips if other.speaker == clip.speaker]
            before, after = np.random.default_rng(seed).choice(own, 2)
            frames = slow_frames(frames, *(list(open_source(p).frames()) for p in (before, after)))
        reading = recogniser.read_one(Frames(frames))
        right.append(reading is not None and reading.label == clip.label)
        accepted.append(right[-1] and reading.accepted)
    return right, accepted


def faces() -> Figures:
    """miracl/faces from video, fold 0 model: right / accepted and right"""
    forms = "clean", "half speed, with idling", "rough conditions"
    return {form: " / ".join(map(share, read_faces(form))) for form in forms}


def cues(stream: Path) -> list[tuple[float, float, str]]:
    with stream.with_suffix(".tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(float(row["start"]), float(row["end"]), row["label"]) for row in rows]


def during(readings: Sequence[Reading], start: float, end: float) -> list[Reading]:
    return [r for r in readings if r.utterance.start < end and r.utterance.end > start]


def streams(videos: Sequence[Path | Source] = STREAMS) -> dict[str, int]:
    """miracl/streams hands-free, fold 0 model, of 120 commands"""
    recogniser = Recogniser(Reader(fold0()))
    found = right = accepted_right = accepted = 0
    for stream, video in zip(STREAMS, videos):
        readings = list(recogniser.read(video))
        accepted += sum(reading.accepted for reading in readings)
        for start, end, label in cues(stream):
            answers = during(readings, start, end)
            found += len(answers) == 1
            right += any(reading.label == label for reading in answers)
            accepted_right += any(r.label == label and r.accepted for r in answers)
    return {
        "found as one utterance": found,
        "right": right,
        "accepted and right": accepted_right,
        "accepted and wrong": accepted - accepted_right,
    }


def forms() -> Figures:
    """miracl/streams in other forms, of 120 commands"""
    figures: Figures = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, options in _FORMS.items():
            copies = [Path(folder, f"{stream.stem} {name}") for stream in STREAMS]
            for stream, copy in zip(STREAMS, copies):
                subprocess.run(
                    ["ffmpeg", "-v", "error", "-i", stream, *options.split(), copy], check=True
                )
            figures[name] = streams(copies)
    return figures


def webcam() -> Figures:
    """miracl/streams as a 720p webcam's MJPG, decoded as a camera's is, of 120 commands"""
    return streams([Frames(as_mjpg_webcam(open_source(stream).frames())) for stream in STREAMS])


def grid(every: int = 1) -> dict[str, float]:
    """GRID's sentences that are kept for measuring, shipped model"""
    recogniser, words = Recogniser(), grid_words(DATA / "grid")
    clips, errors, accepted, seconds = grid_for_measuring()[::every], [], 0, 0.0
    for clip in clips:
        first, *_, last = words[f"s1/{clip.name}"]
        readings = list(recogniser.read(source := open_source(clip)))
        accepted += any(reading.accepted for reading in readings)
        seconds += source.duration or 0
        if len(answers := during(readings, first.start, last.end)) == 1:
            errors.append(
                (answers[0].utterance.start - first.start, answers[0].utterance.end - last.end)
            )
    early, late = np.median(errors, axis=0)
    return {
        "sentences": len(clips),
        "found as one utterance": len(errors),
        "median start error, s": early,
        "median end error, s": late,
        "accepted": accepted,
        "accepted per hour": accepted * 3600 / seconds,
    }


def not_commands() -> Figures:
    """clips of not-commands/ in which anything was accepted"""
    figures: Figures = {}
    for name, reader in (("fold 0", Reader(fold0())), ("shipped", Reader())):
        recogniser = Recogniser(reader)
        for kind in ("speech", "faces"):
            clips = sorted((DATA / "not-commands" / kind).iterdir())
            hits = [any(r.accepted for r in recogniser.read(open_source(clip))) for clip in clips]
            figures[f"{kind}, {name} model"] = share(hits)
        scraps = (reader.read(scrap).accepted for scrap in arabic_for_measuring())
        figures[f"second half of talk/arabic, {name} model"] = share(scraps)
    return figures


def resting_frames(seconds: float, fps: float = 15) -> Iterator[Frame]:
    """The still moments before a GRID sentence, to and fro, with head movement and noise."""
    words, rng = grid_words(DATA / "grid"), np.random.default_rng(0)
    clip = max(grid_for_measuring(), key=lambda clip: words[f"s1/{clip.name}"][0].start)
    still = [frame.image for frame in open_source(clip).frames() if 0.05 < frame.time < 0.45]
    height, width, _ = still[0].shape
    for index, time in enumerate(np.arange(0, seconds, 1 / fps)):
        roll, zoom, x, y = np.sin(time * np.array([0.9, 0.37, 1.3, 0.71]))
        move = cv2.getRotationMatrix2D((width / 2, height), 5 * roll, 1 + 0.06 * zoom)
        move[:, 2] += 14 * x, 6 * y
        image = (still + still[::-1])[index % (2 * len(still))]
        moved = cv2.warpAffine(image, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
        yield Frame(
            time, np.clip(moved + rng.integers(-8, 9, moved.shape), 0, 255).astype(np.uint8)
        )


def resting(seconds: float = 600) -> dict[str, int]:
    """ten minutes of a resting face, shipped model"""
    recogniser = Recogniser()
    readings = list(recogniser.read(Frames(resting_frames(seconds))))
    assert recogniser.detector.saw_face
    return {"utterances": len(readings), "accepted": sum(r.accepted for r in readings)}


if __name__ == "__main__":
    run(folds, engines, faces, streams, forms, webcam, grid, not_commands, resting)
