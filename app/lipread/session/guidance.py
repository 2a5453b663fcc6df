"""The one line that says what is happening, or what to change."""

from lipread.tracking.advice import Advice
from lipread.tracking.detector import NO_FACE, TrackedFrame
from lipread.tracking.status import State, Status

CAMERA_PAUSED = "camera paused"
"""The detail of the status with which a camera ends when the user pauses it."""

_ADVICE_DELAY = 0.5  # seconds that advice must hold before it shows, lest the line flicker


class Guidance:
    """Show it every status and tracked frame, and ask it for the line at any time."""

    def __init__(self) -> None:
        self.note_status(Status(State.OPENING))

    def note_status(self, status: Status) -> None:
        self.status = status
        self.advice: Advice | None = None
        self._tracked: TrackedFrame | None = None
        self._advice_began = 0.0

    def note_tracked(self, tracked: TrackedFrame) -> None:
        if self._tracked is None or tracked.advice is not self._tracked.advice:
            self._advice_began = tracked.time
        if self._tracked is None or tracked.time - self._advice_began >= _ADVICE_DELAY:
            self.advice = tracked.advice
        self._tracked = tracked

    def line(self, ready: str) -> str:
        """`ready` is what to say when all is well and the lips are still."""
        detail, advice = self.status.detail, self.status.advice
        match self.status.state:
            case State.OPENING:
                return "Opening…"
            case State.LOST:
                return f"No camera ({detail}). Still trying."
            case State.FAILED:
                return detail
            case State.ENDED if detail == CAMERA_PAUSED:
                return "The camera is off, and free for other programs."
            case State.ENDED if advice and advice is not Advice.NO_FACE:
                return f"The video has ended. {advice.value}"
            case State.ENDED if detail == NO_FACE:
                return "The video has ended. No face was found in it."
            case State.ENDED:
                return "The video has ended."
        if self._tracked is None:
            return "Getting ready…"
        if self._tracked.speaking and self._tracked.face:
            return "Reading your lips…"
        return self.advice.value if self.advice else ready
