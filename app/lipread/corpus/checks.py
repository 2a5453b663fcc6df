"""Checks a take as soon as it is recorded, so that the speaker can repeat it."""

from collections.abc import Sequence

import numpy as np

from lipread.capture.microphone import Sound
from lipread.tracking.advice import Advice
from lipread.tracking.detector import NO_SPEECH, TrackedFrame
from lipread.tracking.utterance import LONGEST, Utterance

_PROBLEM_BY_ADVICE = {
    Advice.TOO_FAR: "face too small",
    Advice.TOO_DARK: "too dark",
    Advice.BLACK: "too dark",
    Advice.TURNED: "head turned away",
    Advice.OUT_OF_FRAME: "mouth out of the picture",
}
_FACE_LOST, _DROPPED, _TOO_LONG = "face lost", "dropped frames", "speech too long"
_CUT_OFF, _NO_SOUND, _CLIPPED = "speech cut off", "no sound", "clipped sound"
_REMEDIES = {
    _PROBLEM_BY_ADVICE[Advice.TOO_FAR]: "Come a little closer.",
    _PROBLEM_BY_ADVICE[Advice.TOO_DARK]: "Put more light on your face.",
    _PROBLEM_BY_ADVICE[Advice.TURNED]: "Face the camera.",
    _PROBLEM_BY_ADVICE[Advice.OUT_OF_FRAME]: "Move to the middle.",
    _FACE_LOST: "Stay in front of the camera.",
    _DROPPED: "Close other programs, or choose a smaller picture.",
    _TOO_LONG: "Rest your lips once you have said it.",
    NO_SPEECH: "Begin when the cue appears.",
    _CUT_OFF: "Finish before you stop the take.",
    _NO_SOUND: "Check the microphone.",
    _CLIPPED: "Turn the microphone down.",
}
# These limits are judgements, not fits.
_MAX_FRAMES_WITHOUT_FACE = 1
_MAX_DROPPED_SHARE = 0.03
_MIN_FPS = 20  # in dim light, cameras halve their rate
_MIN_REST_AFTER_SECONDS = 0.2
_MAX_SPEECH_SECONDS = LONGEST - 0.5  # the gate ends speech at LONGEST, less its quiet edges
SILENT_AMPLITUDE, CLIPPED_AMPLITUDE = 0.003, 0.99  # of full scale
_MIN_CLIPPED_SAMPLES = 10


def find_problems(
    times: Sequence[float],
    tracked_frames: Sequence[TrackedFrame],
    speech: Utterance | None,
    sound: Sound | None,
    expects_voice: bool,
    interrupted: bool = False,
) -> list[str]:
    """What is wrong with a take, in a few words each.

    `times` are those of all its frames. `interrupted` says that time ran out while the lips moved.
    """
    problems = []
    if sum(tracked.face is None for tracked in tracked_frames) > _MAX_FRAMES_WITHOUT_FACE:
        problems.append(_FACE_LOST)
    seen = [_PROBLEM_BY_ADVICE.get(tracked.advice) for tracked in tracked_frames if tracked.advice]
    problems += [
        p
        for p in dict.fromkeys(_PROBLEM_BY_ADVICE.values())
        if 2 * seen.count(p) > len(tracked_frames)
    ]
    if dropped_share(times) > _MAX_DROPPED_SHARE:
        problems.append(_DROPPED)
    elif (rate := (len(times) - 1) / (times[-1] - times[0])) < _MIN_FPS:
        problems.append(f"only {rate:.0f} frames a second")
    if interrupted or (speech and speech.duration > _MAX_SPEECH_SECONDS):
        problems.append(_TOO_LONG)
    elif speech is None:
        problems.append(NO_SPEECH)
    elif speech.end > times[-1] - times[0] - _MIN_REST_AFTER_SECONDS:
        problems.append(_CUT_OFF)
    if expects_voice and not (sound and np.abs(sound.samples).max(initial=0) > SILENT_AMPLITUDE):
        problems.append(_NO_SOUND)
    if sound and np.sum(np.abs(sound.samples) >= CLIPPED_AMPLITUDE) >= _MIN_CLIPPED_SAMPLES:
        problems.append(_CLIPPED)
    return problems


def describe_problems(problems: Sequence[str]) -> str:
    """Names each problem once, and says what to do about the likeliest cause of them all."""
    remedy = next((remedy for problem, remedy in _REMEDIES.items() if problem in problems), "")
    return f"Problem: {', '.join(problems)}. {remedy}".strip()


def dropped_share(times: Sequence[float]) -> float:
    """The share of frames that are missing, by the camera's usual step. Late ones are not."""
    if len(times) < 3:
        return 1.0
    expected = (times[-1] - times[0]) / float(np.median(np.diff(times))) + 1
    return max(1 - len(times) / round(expected), 0.0)
