"""The voice process: it gets ready, carries out one request from standard input, and ends.

pyttsx3 blocks while it speaks, needs the main thread on macOS, and calls native code that can
hang or crash. None of that can harm the app from here. A new process also finds a speaker that
has just been plugged in, which PortAudio looks for only as it starts.
"""

import sys
import wave
from contextlib import redirect_stdout, suppress
from tempfile import TemporaryFile
from typing import Any

import msgspec
import numpy as np

from lipread.actions.speech.messages import NO_VOICE, Request, VoiceChoice, VoiceReport
from lipread.arrays import Array
from lipread.errors import LipreadError
from lipread.labels import tidy

# These values are judgements.
_USUAL_WORDS_PER_MINUTE = 160
_FASTEST = 1.6  # times the usual speed; the slowest is as far below it
_CHIME_PITCHES = (784, 659, 784, 659)  # hertz: a doorbell's falling third, twice
_CHIME_NOTE_SECONDS, _CHIME_DECAY_SECONDS, _CHIME_LOUDNESS = 0.45, 0.15, 0.8
_CHIME_RATE = 44_100  # samples a second

_NO_PORTAUDIO = "There is no sound. To add it: sudo apt install libportaudio2"
_NO_SPEAKER = "There is no sound. Plug in a loudspeaker or headphones."

# SAPI reads text that starts with "<" as XML, and macOS obeys [[commands]]. eSpeak NG obeys
# control characters, which `tidy` removes; pyttsx3 leaves its SSML and [[phonemes]] switched off.
_MARKUP = str.maketrans({"<": " less than ", "[": "(", "]": ")"})


def plain_text(text: str) -> str:
    """The text, with nothing left that a voice could take for an instruction."""
    return tidy(text.translate(_MARKUP))


class SystemVoice:
    """SAPI, macOS's voices or eSpeak NG, through pyttsx3. It can speak once."""

    def __init__(self) -> None:
        self.voices: dict[str, str] = {}
        """Empty if there is no voice."""
        with suppress(Exception):  # each driver has errors of its own for a missing engine
            import pyttsx3

            self._engine = pyttsx3.init()
            listed = sorted(self._engine.getProperty("voices"), key=_english_first)
            self.voices = {str(voice.id): str(voice.name) for voice in listed}

    def say(self, text: str, choice: VoiceChoice) -> None:
        """Returns when it has been heard. With no text, it only checks that there is a voice."""
        if not self.voices:
            raise LipreadError(NO_VOICE)
        if not text:
            return
        if choice.voice in self.voices:
            self._engine.setProperty("voice", choice.voice)
        self._engine.setProperty("rate", round(_USUAL_WORDS_PER_MINUTE * _FASTEST**choice.speed))
        if sys.platform == "linux":
            # Left to itself, the driver plays through aplay, and is silent about any failure.
            _play(*self._synthesise(text))
        else:
            errors: list[Exception] = []
            self._engine.connect("error", lambda exception, **_: errors.append(exception))
            self._engine.say(text)
            self._engine.runAndWait()
            if errors:
                raise LipreadError(NO_VOICE)

    if sys.platform == "linux":

        def _synthesise(self, text: str) -> tuple[Array, int]:
            """The samples and their rate. The file is in memory, so nothing said is ever stored."""
            # Not os.memfd_create, which some portable builds of Python lack.
            with TemporaryFile(dir="/dev/shm") as file:
                self._engine.save_to_file(text, f"/proc/self/fd/{file.fileno()}")
                # This driver ends the loop once the file is written. `runAndWait` would return
                # before that, and now and then cancel the change of speed.
                self._engine.startLoop()
                with wave.open(file, "rb") as sound:
                    samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
                    return samples, sound.getframerate()


def _english_first(voice: Any) -> tuple[bool, str]:
    return not any(str(code).startswith("en") for code in voice.languages), str(voice.name)


def _chime() -> Array:
    times = np.arange(round(_CHIME_NOTE_SECONDS * _CHIME_RATE)) / _CHIME_RATE
    fading = _CHIME_LOUDNESS * np.exp(-times / _CHIME_DECAY_SECONDS)
    notes = [fading * np.sin(2 * np.pi * pitch * times) for pitch in _CHIME_PITCHES]
    return np.concatenate(notes, dtype=np.float32)


def _check_speaker() -> None:
    try:
        import sounddevice
    except OSError as error:
        raise LipreadError(_NO_PORTAUDIO) from error
    try:
        sounddevice.query_devices(kind="output")
    except sounddevice.PortAudioError as error:
        raise LipreadError(_NO_SPEAKER) from error


def _play(samples: Array, rate: int) -> None:
    import sounddevice

    try:
        sounddevice.play(samples, rate, blocking=True)
    except sounddevice.PortAudioError as error:
        raise LipreadError(f"The loudspeaker does not play ({error.args[0]}).") from error


def _carry_out(request: Request, voice: SystemVoice) -> str:
    """Returns the fault, if there is one."""
    try:
        _check_speaker()
        if request.is_chime:
            _play(_chime(), _CHIME_RATE)  # it needs no voice
        voice.say(plain_text(request.text), request.choice)
    except LipreadError as error:
        return str(error)
    return ""


def main() -> None:
    with redirect_stdout(sys.stderr):  # pyttsx3 prints
        voice = SystemVoice()
        if not (message := sys.stdin.buffer.read()):
            return  # the app has gone
        fault = _carry_out(msgspec.json.decode(message, type=Request), voice)
    sys.stdout.buffer.write(msgspec.json.encode(VoiceReport(fault, voice.voices)))
    sys.stdout.flush()


if __name__ == "__main__":
    main()
