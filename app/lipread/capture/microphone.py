"""A microphone, through sounddevice. Only the recorder uses one; reading lips never listens."""

import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from lipread.arrays import Array
from lipread.errors import SourceError

_BLOCK = 0.02  # seconds
_MEMORY = 30  # seconds kept: more than the longest take
_GAP = 0.03  # a block this much later than its predecessor promised follows lost sound


@dataclass(frozen=True, eq=False)
class Sound:
    samples: Array
    """Mono, from -1 to 1."""
    rate: int


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise SourceError("PortAudio is missing. On Debian: apt install libportaudio2") from error
    return sounddevice


def list_microphones() -> dict[int, str]:
    """Names by number, the system's default first."""
    library = _sounddevice()
    inputs = [
        (n, d["name"]) for n, d in enumerate(library.query_devices()) if d["max_input_channels"]
    ]
    return dict(sorted(inputs, key=lambda entry: entry[0] != library.default.device[0]))


class Microphone:
    """Stays open, and remembers the last half minute."""

    def __init__(self, number: int) -> None:
        library = _sounddevice()
        self._blocks: deque[tuple[float, Array]] = deque(maxlen=int(_MEMORY / _BLOCK))
        try:
            # Webcams' microphones accept their own rate and no other.
            self.rate = int(library.query_devices(number)["default_samplerate"])
            self._stream = library.InputStream(
                device=number,
                channels=1,
                samplerate=self.rate,
                blocksize=int(_BLOCK * self.rate),
                dtype="float32",
                callback=self._keep,
            )
            self._stream.start()
        except library.PortAudioError as error:
            raise SourceError(f"The microphone does not open: {error.args[0]}") from error

    def close(self) -> None:
        self._stream.close()

    def between(self, start: float, end: float) -> Sound | None:
        """What was heard between two `time.perf_counter()` readings; None if it fell mute."""
        blocks = [(at, data) for at, data in self._blocks.copy() if start - 1 < at < end + 1]
        if not blocks or blocks[-1][0] < start:
            return None
        offsets = np.cumsum([0, *(len(data) for _, data in blocks[:-1])])
        # Callbacks come late, never early, and later ones catch up unless sound was really lost.
        origins = np.array([at for at, _ in blocks]) - offsets / self.rate
        origins = np.minimum.accumulate(origins[::-1])[::-1]
        samples, origin = np.zeros(round((end - start) * self.rate), np.float32), origins[0]
        for (_, data), offset, estimate in zip(blocks, offsets, origins):
            origin = estimate if estimate - origin > _GAP and offset < offsets[-1] else origin
            first = round((origin - start) * self.rate) + offset
            low, high = max(first, 0), min(first + len(data), len(samples))
            if low < high:
                samples[low:high] = data[low - first : high - first]
        return Sound(samples, self.rate)

    def _keep(self, data: Array, count: int, clock: Any, status: Any) -> None:
        """Runs on PortAudio's thread. Some drivers give no capture time, only a latency."""
        age = clock.currentTime - clock.inputBufferAdcTime
        if not (clock.inputBufferAdcTime and 0 <= age < 1):
            age = max(self._stream.latency, count / self.rate)
        self._blocks.append((time.perf_counter() - age, data[:, 0].copy()))


def play(sound: Sound) -> None:
    """Through the default output, without waiting. With none, the take plays in silence."""
    with suppress(SourceError):
        library = _sounddevice()
        with suppress(library.PortAudioError):
            library.play(sound.samples, sound.rate)
