"""The reading page's video, and what stands in its place when there is no picture."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from lipread.capture.synthetic import SyntheticSpeaker
from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.controls import button, primary, title
from lipread.gui.widgets.layouts import STRETCH, card, column, row
from lipread.gui.widgets.video_view import VideoView
from lipread.tracking.status import State, Status

_IDLE_TITLES = {State.LOST: "No picture from the camera", State.FAILED: "That did not work"}
_IDLE_MARGIN = 24  # points


class Stage(VideoView):
    def __init__(self, bridge: SessionBridge, pick_video: Callable[[], None]) -> None:
        super().__init__(bridge)
        session = self._session
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._title = title()
        self._title.setWordWrap(False)
        self._title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._camera = primary("Turn the camera on", session.play_camera, "video")
        self._demo = primary("Play the demo", lambda: session.play(SyntheticSpeaker()), "play")
        offers = self._camera, self._demo, button("Open a video…", pick_video, "folder-open")
        contents = column(self._title, row(STRETCH, *offers, STRETCH))
        contents.setSpacing(_IDLE_MARGIN // 2)
        self.idle = card(contents, margin=_IDLE_MARGIN)
        self.setLayout(column(STRETCH, row(STRETCH, self.idle, STRETCH), STRETCH))
        self.idle.hide()
        bridge.status.connect(self._show_status)
        bridge.reading_mode_changed.connect(self._show_caption)

    def _show_status(self, status: Status) -> None:
        source = self._session.source
        heading = _IDLE_TITLES.get(status.state, "") if source else "The camera is off"
        self._title.setText(heading)
        self._demo.setVisible(status.state is State.LOST)
        self._camera.setVisible(status.state is not State.LOST)
        self.idle.setVisible(bool(heading))
        is_synthetic = isinstance(source, SyntheticSpeaker)
        self.badge = "Synthetic speaker: not a real person" if is_synthetic else ""

    def _show_caption(self) -> None:
        mode = self._session.reading_mode
        entry = mode.entry if mode.latest and mode.latest.final else None
        self.show_reading(mode.latest, entry.correction if entry else None)
