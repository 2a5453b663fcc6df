"""What the app and its voice process tell each other, as JSON."""

import sys
from dataclasses import dataclass, field

PROCESS_ARGUMENTS = ("-P", "-m", "lipread.actions.speech.process")
"""Those that start the voice process. The stand-alone app answers to them as Python does."""

NO_VOICE = {
    "win32": "No voice works. Add one in Settings > Time & language > Speech.",
    "darwin": "No voice works. Add one in System Settings > Accessibility > Spoken Content.",
}.get(sys.platform, "No voice is installed. To add one: sudo apt install espeak-ng")


@dataclass(frozen=True)
class VoiceChoice:
    voice: str = ""
    """An identifier from `VoiceReport.voices`. The system's default serves for any other."""
    speed: float = 0.0
    """From -1, the slowest, to 1."""


USUAL_VOICE = VoiceChoice()


@dataclass(frozen=True)
class Request:
    """With no text and no chime, it only checks the voice and the speaker."""

    text: str = ""
    choice: VoiceChoice = USUAL_VOICE
    is_chime: bool = False


@dataclass(frozen=True)
class VoiceReport:
    """How the latest request went."""

    fault: str = ""
    """Why there is no sound and what to do, in one line that is fit to show. Empty if none."""
    voices: dict[str, str] = field(default_factory=dict)
    """The names of the system's voices by their identifiers, English ones first."""
