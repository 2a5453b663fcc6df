"""What can be wrong with a take, found while the speaker is still in the chair."""

from collections.abc import Sequence

import numpy as np

from lipread.capture.microphone import Sound
from lipread.tracking.advice import Advice
from lipread.tracking.detector import NO_SPEECH, TrackedFrame
from lipread.tracking.utterance import LONGEST, Utterance

_ADVICE = {
    Advice.TOO_FAR: "face too small",
    Advice.TOO_DARK: "too dark",
    Advice.BLACK: "too dark",
    Advice.TURNED: "head turned away",
    Advice.OUT_OF_FRAME: "mouth out of the picture",
}
_MISSING_FRAMES = 0.03  # the share that passes
_SLOWEST = 20  # frames a second; in dim light, cameras halve their rate
_LEAST_MARGIN = 0.2  # seconds of rest after the speech
_LONGEST_WHOLE = LONGEST - 0.5  # seconds; the gate ends speech at LONGEST, less its quiet edges
_SILENCE, _FULL_SCALE, _CLIPPED_SAMPLES = 0.003, 0.99, 10


def find_problems(
    times: Sequence[float],
    tracked_frames: Sequence[TrackedFrame],
    speech: Utterance | None,
    sound: Sound | None,
    expects_voice: bool,
    interrupted: bool = False,
) -> list[str]:
    """`interrupted` says that time ran out while the lips were still moving."""
    problems = []
    if sum(tracked.face is None for tracked in tracked_frames) > 1:
        problems.append("face lost")
    seen = [_ADVICE.get(tracked.advice) for tracked in tracked_frames if tracked.advice]
    problems += [
        p for p in dict.fromkeys(_ADVICE.values()) if 2 * seen.count(p) > len(tracked_frames)
    ]
    if dropped_share(times) > _MISSING_FRAMES:
        problems.append("dropped frames")
    elif (rate := (len(times) - 1) / (times[-1] - times[0])) < _SLOWEST:
        problems.append(f"only {rate:.0f} frames a second")
    if interrupted or (speech and speech.duration > _LONGEST_WHOLE):
        problems.append("speech too long")
    elif speech is None:
        problems.append(NO_SPEECH)
    elif speech.end > times[-1] - times[0] - _LEAST_MARGIN:
        problems.append("speech cut off")
    if expects_voice and not (sound and np.abs(sound.samples).max(initial=0) > _SILENCE):
        problems.append("no sound")
    if sound and np.sum(np.abs(sound.samples) >= _FULL_SCALE) >= _CLIPPED_SAMPLES:
        problems.append("clipped sound")
    return problems


def dropped_share(times: Sequence[float]) -> float:
    """Judged by the camera's own usual step. Frames that come late but do come are not dropped."""
    if len(times) < 3:
        return 1.0
    expected = (times[-1] - times[0]) / float(np.median(np.diff(times))) + 1
    return max(1 - len(times) / round(expected), 0.0)
