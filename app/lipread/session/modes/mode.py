"""What every mode has in common."""

from typing import TYPE_CHECKING, ClassVar

from lipread.capture.frame import Frame
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.reader_choices import ReaderChoices
from lipread.session.topics import Topic
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import Status

if TYPE_CHECKING:
    from lipread.session.session import Session


class Mode:
    """One thing that the app can be doing. Override the hooks that it needs.

    Only the present mode gets events. All hooks but `capture_frame` run on the session's thread.
    """

    is_public: ClassVar[bool] = False
    """Whether strangers see the screen, so that nothing of the owner's may be shown."""
    plays_files: ClassVar[bool] = False
    """Whether the user may open a video meanwhile."""

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def least_pause(self) -> float:
        """Seconds of stillness that end an utterance, where the reader's own would be too few."""
        return 0.0

    def leave(self) -> None:
        """Go back to reading, unless another mode has taken over already."""
        if self.session.mode is self and not self.session.is_closed:
            self.session.enter(self.session.reading_mode)

    def changed(self) -> None:
        """Have the view refreshed."""
        self.session.announce(Topic.MODE_CHANGED, self)

    def start(self) -> None:
        """It has become the session's mode. Its view is made next."""

    def stop(self) -> None:
        """Free what it holds: another mode follows, or the app is closing."""

    def adjust_reader(self, choices: ReaderChoices) -> ReaderChoices:
        """What to read with in this mode, given the user's own choices."""
        return choices

    def note_reader(self, reader: Reader) -> None:
        """A new reader has taken over."""

    def note_status(self, status: Status) -> None:
        """The source has opened, ended, failed or been lost."""

    def note_tracked(self, tracked: TrackedFrame) -> None:
        """A frame has been tracked."""

    def note_reading(self, reading: Reading) -> None:
        """An utterance has been read. Check `reading.final`."""

    def capture_frame(self, frame: Frame) -> None:
        """Runs on the capture thread for every frame, and must be quick."""
