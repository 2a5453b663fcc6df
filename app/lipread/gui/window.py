"""The main window: a bar of choices over the reading page or the recorder."""

from PySide6.QtCore import QByteArray, QEvent, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget

from lipread.capture.frame import Source
from lipread.capture.sources import open_source
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.capture.video import SUFFIXES
from lipread.errors import LipreadError
from lipread.gui.actions.bar import ActionsBar
from lipread.gui.bridge import PipelineBridge
from lipread.gui.event.screen import EventDialog, EventScreen
from lipread.gui.read.page import ReadPage
from lipread.gui.record.page import RecordPage
from lipread.gui.teach.dialog import TeachDialog
from lipread.gui.teach.profile_menu import ProfileMenu
from lipread.gui.widgets.camera_picker import CameraPicker
from lipread.gui.widgets.parts import (
    STRETCH,
    button,
    column,
    describe_fault,
    is_space,
    panel,
    row,
    tell,
)
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.session import Session

_FAULTS_SHOWN = 6  # more would push the button of a message off a small screen


class Window(QMainWindow):
    _load_faults_found = Signal(list)

    def __init__(self, session: Session, tracker: str = "mediapipe") -> None:
        super().__init__()
        self.setWindowTitle("Lipread")
        self.setAcceptDrops(True)
        self.session, self.bridge = session, PipelineBridge(tracker, self)
        self.kiosk: EventScreen | None = None
        self.recorder: RecordPage | None = None
        self._untold_faults: list[str] = []
        self._last_save_failed = False
        offers = [button("Open a video…", self._pick_video), button("Play the demo", self.demo)]
        self.page = ReadPage(session, self.bridge, [*offers])
        self.cameras, self.profiles = CameraPicker(), ProfileMenu(session)
        self.actions_bar = ActionsBar(session.settings, self.bridge)
        self._lay_out()
        self._connect()
        self.resize(1240, 690)
        self.restoreGeometry(QByteArray.fromBase64(session.settings.geometry.encode()))
        self.page.video.mirror = session.settings.mirror
        self.page.video.setFocus()
        self.bridge.build_reader(self._first_reader)

    def _lay_out(self) -> None:
        bar = row(
            self.cameras,
            button("Open &video…", self._pick_video),
            button("&Demo", self.demo),
            STRETCH,
            self.profiles,
            button("&Teach…", self.teach),
            self.actions_bar,
            STRETCH,
            button("&Record…", self.record),
            button("&Event mode…", self._set_up_event),
        )
        bar.setContentsMargins(9, 9, 9, 0)
        self._pages = QStackedWidget()
        self._pages.addWidget(panel(column(bar, self.page)))
        self.setCentralWidget(self._pages)

    def _connect(self) -> None:
        for changed in (
            self.page.choices.changed,
            self.page.history.learned,
            self.profiles.changed,
            self.actions_bar.changed,
        ):
            changed.connect(self.apply_choices)
        self.profiles.changed.connect(self.page.history.refresh)
        self.profiles.changed.connect(lambda: self._tell_owner(self.session.profile_faults))
        self._load_faults_found.connect(self._tell_owner, Qt.ConnectionType.QueuedConnection)
        self.cameras.picked.connect(self._use_camera)
        self.actions_bar.notice.connect(self.page.notify)
        self.bridge.reading.connect(self._show_reading)
        self.bridge.reader_changed.connect(self.profiles.refresh)
        self.bridge.fault.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        QShortcut(QKeySequence.StandardKey.Open, self, self._pick_video)
        QShortcut(QKeySequence.StandardKey.Undo, self.page, self.page.history.undo.click)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)

    def play(self, source: Source) -> None:
        self.cameras.show_source(source.name)
        self.bridge.play(source)

    def play_camera(self) -> None:
        self.play(open_source(self.session.settings.camera))

    def demo(self) -> None:
        self.play(SyntheticSpeaker())

    def apply_choices(self) -> None:
        self.page.video.mirror = self.session.settings.mirror
        self.bridge.build_reader(self.session.reader)
        self._save_settings()

    def teach(self) -> None:
        if self.bridge.reader is None:
            return
        self._insist_on_camera()
        self.actions_bar.pause()
        dialog = TeachDialog(self.session, self.bridge, self.bridge.reader, self)
        dialog.learned.connect(self.apply_choices)
        dialog.learned.connect(self.page.history.refresh)
        dialog.open()

    def record(self, folder: str = "") -> None:
        self.actions_bar.pause()
        self.bridge.stop()
        self.recorder = RecordPage(self.session.settings, self.bridge, folder)
        self.recorder.left.connect(self._leave_recorder)
        self._pages.setCurrentIndex(self._pages.addWidget(self.recorder))

    def start_event(self) -> None:
        self.actions_bar.pause()
        self.actions_bar.mini.hide()
        self.session.at_event = True
        self.apply_choices()
        self.kiosk = EventScreen(self.session.settings, self.bridge)
        self.kiosk.left.connect(self._leave_event)
        self.kiosk.present()
        self.hide()

    def _set_up_event(self) -> None:
        if self.bridge.reader:
            dialog = EventDialog(self.session.settings, self.bridge.reader, self)
            dialog.accepted.connect(self._insist_on_camera)
            dialog.accepted.connect(self.start_event)
            dialog.open()

    def _insist_on_camera(self) -> None:
        if not (self.bridge.source and self.bridge.source.live):
            self.play_camera()

    def _leave_event(self) -> None:
        self.kiosk, self.session.at_event = None, False
        self.apply_choices()
        self.show()
        self._tell_owner([])

    def _leave_recorder(self, model: str) -> None:
        assert self.recorder
        self.recorder.deleteLater()
        self.recorder = None
        self._pages.setCurrentIndex(0)
        if model:
            self.page.choices.use_model(model)
        self.play_camera()

    def _first_reader(self) -> Reader:
        self._load_faults_found.emit(self.session.load())
        return self.session.reader()

    def _save_settings(self) -> None:
        try:
            self.session.settings.save()
            self._last_save_failed = False
        except (LipreadError, OSError) as error:
            if not self._last_save_failed:  # once, and not at each step of a slider
                self._tell_owner([describe_fault(error)])
            self._last_save_failed = True

    def _tell_owner(self, faults: list[str]) -> None:
        """These may name profiles, so during an event they wait for its end."""
        self._untold_faults += faults
        if self._untold_faults and not self.session.at_event:
            shown, rest = self._untold_faults[:_FAULTS_SHOWN], self._untold_faults[_FAULTS_SHOWN:]
            tell(self, "\n\n".join([*shown, f"And {len(rest)} more."] if rest else shown))
            self._untold_faults = []

    def _tell(self, text: str) -> None:
        tell(self.kiosk or self, text)

    def _show_reading(self, reading: Reading) -> None:
        # Lessons, and what visitors and recorded speakers say, stay out of the history.
        if not (self.kiosk or self.recorder or self.findChild(TeachDialog)):
            self.page.show_reading(reading)
            self.actions_bar.consider(reading)

    def _use_camera(self, name: str) -> None:
        self.session.settings.camera = name
        self.play_camera()

    def _pick_video(self) -> None:
        if not self.recorder:
            kinds = f"Videos ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
            name, _ = QFileDialog.getOpenFileName(self, "Open a video", "", kinds)
            if name:
                self.play(open_source(name))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(bool(urls) and urls[0].isLocalFile() and not self.recorder)

    def dropEvent(self, event: QDropEvent) -> None:
        self.play(open_source(event.mimeData().urls()[0].toLocalFile()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self.bridge.hold(True)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self.bridge.hold(False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.bridge.hold(False)  # the key's release will go to another window
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.kiosk:
            self.kiosk.left.disconnect(self._leave_event)
            self.kiosk.close()
            self.kiosk = None
        if self.recorder:
            self.recorder.shut_down()
        self.actions_bar.shut_down()
        self.bridge.close()
        self.session.settings.geometry = self.saveGeometry().toBase64().toStdString()
        self._save_settings()
