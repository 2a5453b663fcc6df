"""A microphone, through sounddevice. Only the recorder uses one; reading lips never listens."""

import platform
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from lipread.arrays import Array
from lipread.capture.twins import number_twins
from lipread.errors import SourceError

USUAL_RATE = 48_000  # samples a second

# These values are judgements.
_BLOCK_SECONDS = 0.02
_BUFFER_SECONDS = 30  # more than the longest take
_DROPOUT_SECONDS = 0.03  # a block that starts this long after the last one's end follows lost sound
_MAX_LATENCY_SECONDS = 1  # no block is taken to arrive later than this

# PortAudio is not thread-safe, and its drivers can take seconds, so one thread makes every call.
_portaudio = ThreadPoolExecutor(1, "portaudio")
_open_microphones: set[Microphone] = set()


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


def list_microphones() -> list[str]:
    """The names of those attached now, the system's default first. It may take seconds."""
    return _portaudio.submit(_rescan).result()


def _rescan() -> list[str]:
    # PortAudio looks for devices only as it starts, and no stream survives its end.
    library, interrupted = _sounddevice(), list(_open_microphones)
    library.stop()
    for microphone in interrupted:
        microphone._stop()
    try:
        library._terminate()
        library._initialize()
    except library.PortAudioError as error:
        raise SourceError(f"PortAudio does not start: {error.args[0]}") from error
    for microphone in interrupted:
        with suppress(SourceError):  # it has been unplugged, and its takes are flagged as mute
            microphone._start(_inputs(library))
    return list(_inputs(library))


def _inputs(library: Any) -> dict[str, int]:
    """PortAudio's numbers by name, the system's default first."""
    inputs = [device for device in library.query_devices() if device["max_input_channels"]]
    if platform.system() == "Windows":  # each of its four audio interfaces lists every microphone
        inputs = [device for device in inputs if device["hostapi"] == library.default.hostapi]
    names = number_twins((device["index"], device["name"]) for device in inputs)
    numbers = sorted(names, key=lambda number: number != library.default.device[0])
    return {names[number]: number for number in numbers}


class Microphone:
    """Stays open, and remembers the last half minute. No method waits for the driver."""

    def __init__(self, name: str = "") -> None:
        """The system's default serves if no microphone has that name."""
        self.name, self.rate, self.closed = name, USUAL_RATE, False
        self._blocks: deque[tuple[float, Array]] = deque(
            maxlen=int(_BUFFER_SECONDS / _BLOCK_SECONDS)
        )
        self._stream: Any = None
        self._interrupted = float("-inf")
        self.opening = _portaudio.submit(self._open)
        """A future. It raises `SourceError`, or sets `name` and `rate` to the device's."""

    def close(self) -> None:
        self.closed = True
        _portaudio.submit(self._close)

    def between(self, start: float, end: float) -> Sound | None:
        """What was heard between two `time.perf_counter()` readings; None if it fell mute."""
        earliest, latest = start - _MAX_LATENCY_SECONDS, end + _MAX_LATENCY_SECONDS
        blocks = [(at, data) for at, data in self._blocks.copy() if earliest < at < latest]
        if not blocks or blocks[-1][0] < start or start < self._interrupted:
            return None
        offsets = np.cumsum([0, *(len(data) for _, data in blocks[:-1])])
        # Callbacks come late, never early, and later ones catch up unless sound was really lost.
        origins = np.array([at for at, _ in blocks]) - offsets / self.rate
        origins = np.minimum.accumulate(origins[::-1])[::-1]
        samples, origin = np.zeros(round((end - start) * self.rate), np.float32), origins[0]
        for (_, data), offset, estimate in zip(blocks, offsets, origins):
            origin = (
                estimate
                if estimate - origin > _DROPOUT_SECONDS and offset < offsets[-1]
                else origin
            )
            first = round((origin - start) * self.rate) + offset
            low, high = max(first, 0), min(first + len(data), len(samples))
            if low < high:
                samples[low:high] = data[low - first : high - first]
        return Sound(samples, self.rate)

    def _open(self) -> None:
        inputs = _inputs(_sounddevice())
        if self.name not in inputs:
            self.name = next(iter(inputs), "")
        self._start(inputs)
        _open_microphones.add(self)

    def _close(self) -> None:
        _open_microphones.discard(self)
        self._stop()

    def _start(self, inputs: dict[str, int]) -> None:
        library = _sounddevice()
        if self.name not in inputs:
            raise SourceError("No microphone")
        try:
            # Webcams' microphones accept their own rate and no other.
            self.rate = int(library.query_devices(inputs[self.name])["default_samplerate"])
            self._stream = library.InputStream(
                device=inputs[self.name],
                channels=1,
                samplerate=self.rate,
                blocksize=int(_BLOCK_SECONDS * self.rate),
                dtype="float32",
                callback=self._store_block,
            )
            self._stream.start()
        except library.PortAudioError as error:
            self._stop()
            raise SourceError(f"The microphone does not open: {error.args[0]}") from error

    def _stop(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream, self._interrupted = None, time.perf_counter()
            self._blocks.clear()

    def _store_block(self, data: Array, count: int, clock: Any, status: Any) -> None:
        """Runs on PortAudio's thread. Some drivers give no capture time, only a latency."""
        age = clock.currentTime - clock.inputBufferAdcTime
        if not (clock.inputBufferAdcTime and 0 <= age < _MAX_LATENCY_SECONDS):
            age = max(self._stream.latency, count / self.rate)
        self._blocks.append((time.perf_counter() - age, data[:, 0].copy()))


def play(sound: Sound) -> None:
    """Through the default output, without waiting. With none, the take plays in silence."""
    _portaudio.submit(lambda: _sounddevice().play(sound.samples, sound.rate))
