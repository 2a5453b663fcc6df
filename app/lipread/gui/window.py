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
from lipread.gui.actions_bar import ActionsBar
from lipread.gui.camera_picker import CameraPicker
from lipread.gui.kiosk import EventDialog, Kiosk
from lipread.gui.link import Link
from lipread.gui.parts import STRETCH, button, column, describe_fault, is_space, panel, row, tell
from lipread.gui.profile_menu import ProfileMenu
from lipread.gui.read_page import ReadPage
from lipread.gui.record_page import RecordPage
from lipread.gui.teach_dialog import TeachDialog
from lipread.live.desk import Desk
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading

_FAULTS_SHOWN = 6  # more would push the button of a message off a small screen


class Window(QMainWindow):
    _load_faults_found = Signal(list)

    def __init__(self, desk: Desk, tracker: str = "mediapipe") -> None:
        super().__init__()
        self.setWindowTitle("Lipread")
        self.setAcceptDrops(True)
        self.desk, self.link = desk, Link(tracker, self)
        self.kiosk: Kiosk | None = None
        self.recorder: RecordPage | None = None
        self._untold_faults: list[str] = []
        self._last_save_failed = False
        offers = [button("Open a video…", self._pick_video), button("Play the demo", self.demo)]
        self.page = ReadPage(desk, self.link, [*offers])
        self.cameras, self.profiles = CameraPicker(), ProfileMenu(desk)
        self.actions_bar = ActionsBar(desk.settings, self.link)
        self._lay_out()
        self._connect()
        self.resize(1240, 690)
        self.restoreGeometry(QByteArray.fromBase64(desk.settings.geometry.encode()))
        self.page.video.mirror = desk.settings.mirror
        self.page.video.setFocus()
        self.link.build_reader(self._first_reader)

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
        self.profiles.changed.connect(lambda: self._tell_owner(self.desk.profile_faults))
        self._load_faults_found.connect(self._tell_owner, Qt.ConnectionType.QueuedConnection)
        self.cameras.picked.connect(self._use_camera)
        self.actions_bar.notice.connect(self.page.notify)
        self.link.reading.connect(self._show_reading)
        self.link.reader_changed.connect(self.profiles.refresh)
        self.link.fault.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        QShortcut(QKeySequence.StandardKey.Open, self, self._pick_video)
        QShortcut(QKeySequence.StandardKey.Undo, self.page, self.page.history.undo.click)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)

    def play(self, source: Source) -> None:
        self.cameras.show_source(source.name)
        self.link.play(source)

    def play_camera(self) -> None:
        self.play(open_source(self.desk.settings.camera))

    def demo(self) -> None:
        self.play(SyntheticSpeaker())

    def apply_choices(self) -> None:
        self.page.video.mirror = self.desk.settings.mirror
        self.link.build_reader(self.desk.reader)
        self._save_settings()

    def teach(self) -> None:
        if self.link.reader is None:
            return
        self._insist_on_camera()
        self.actions_bar.pause()
        dialog = TeachDialog(self.desk, self.link, self.link.reader, self)
        dialog.learned.connect(self.apply_choices)
        dialog.learned.connect(self.page.history.refresh)
        dialog.open()

    def record(self, folder: str = "") -> None:
        self.actions_bar.pause()
        self.link.stop()
        self.recorder = RecordPage(self.desk.settings, self.link, folder)
        self.recorder.left.connect(self._leave_recorder)
        self._pages.setCurrentIndex(self._pages.addWidget(self.recorder))

    def start_event(self) -> None:
        self.actions_bar.pause()
        self.actions_bar.mini.hide()
        self.desk.at_event = True
        self.apply_choices()
        self.kiosk = Kiosk(self.desk.settings, self.link)
        self.kiosk.left.connect(self._leave_event)
        self.kiosk.present()
        self.hide()

    def _set_up_event(self) -> None:
        if self.link.reader:
            dialog = EventDialog(self.desk.settings, self.link.reader, self)
            dialog.accepted.connect(self._insist_on_camera)
            dialog.accepted.connect(self.start_event)
            dialog.open()

    def _insist_on_camera(self) -> None:
        if not (self.link.source and self.link.source.live):
            self.play_camera()

    def _leave_event(self) -> None:
        self.kiosk, self.desk.at_event = None, False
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
        self._load_faults_found.emit(self.desk.load())
        return self.desk.reader()

    def _save_settings(self) -> None:
        try:
            self.desk.settings.save()
            self._last_save_failed = False
        except (LipreadError, OSError) as error:
            if not self._last_save_failed:  # once, and not at each step of a slider
                self._tell_owner([describe_fault(error)])
            self._last_save_failed = True

    def _tell_owner(self, faults: list[str]) -> None:
        """These may name profiles, so during an event they wait for its end."""
        self._untold_faults += faults
        if self._untold_faults and not self.desk.at_event:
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
        self.desk.settings.camera = name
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
            self.link.hold(True)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self.link.hold(False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.link.hold(False)  # the key's release will go to another window
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.kiosk:
            self.kiosk.left.disconnect(self._leave_event)
            self.kiosk.close()
            self.kiosk = None
        if self.recorder:
            self.recorder.shut_down()
        self.actions_bar.shut_down()
        self.link.close()
        self.desk.settings.geometry = self.saveGeometry().toBase64().toStdString()
        self._save_settings()
