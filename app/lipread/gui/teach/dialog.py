"""Teaching: choose commands, mouth each three times, try them."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from lipread.gui.bridge import PipelineBridge
from lipread.gui.widgets.checklist import Checklist
from lipread.gui.widgets.gauges import PuppetView
from lipread.gui.widgets.parts import (
    STRETCH,
    Dialog,
    button,
    column,
    confirm,
    is_space,
    label,
    panel,
    row,
    telling_faults,
)
from lipread.gui.widgets.video_view import VideoView
from lipread.labels import LONGEST_TEXT, checked, spelled_as_in
from lipread.recognition.lesson import Lesson
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.guidance import Guidance
from lipread.session.session import Session
from lipread.teaching.enrolment import TAKES, Enrolment
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.status import State, Status


class TeachDialog(Dialog):
    learned = Signal()

    def __init__(
        self, session: Session, bridge: PipelineBridge, reader: Reader, parent: QWidget
    ) -> None:
        super().__init__("Teach Lipread", parent)
        self._session, self._bridge, self._reader = session, bridge, reader
        self.enrolment: Enrolment | None = None
        self._guidance = Guidance()
        self._guidance.note_status(Status(State.RUNNING))
        self._now = self._asked = 0.0
        self.pages = QStackedWidget()
        self.pages.addWidget(self._choosing_page())
        self.pages.addWidget(self._mouthing_page())
        self.setLayout(column(self.pages))
        self.resize(900, 600)
        self._show_reader(reader)
        bridge.reader_changed.connect(self._show_reader)
        bridge.status.connect(self._note_status)
        bridge.tracked.connect(self._note_sight)
        bridge.reading.connect(self._note_reading)
        self.finished.connect(lambda: bridge.allow_pause(0))

    def _choosing_page(self) -> QWidget:
        self.commands = Checklist()
        self.new = QLineEdit(placeholderText="A command of your own, in any language")
        self.new.setMaxLength(LONGEST_TEXT)
        self.new.returnPressed.connect(self._add)
        self.begin = button("&Start", self._begin)
        self.commands.changed.connect(self._allow_start)
        self.new.textChanged.connect(self._allow_start)
        about = "You will mouth each three times. Only your lips are kept, never your face."
        forget = button("&Forget the ticked", self._forget)
        return panel(
            column(
                label("Which commands?", 1.6, bold=True),
                label(about),
                row(self.new, button("&Add", self._add)),
                self.commands,
                row(forget, STRETCH, button("Close", self.reject), self.begin),
            )
        )

    def _mouthing_page(self) -> QWidget:
        self.video, self._synthetic_face = VideoView(self._bridge, words=False), PuppetView()
        self.video.mirror = self._session.settings.mirror
        self._synthetic_face.setMaximumWidth(280)
        self.prompt, self._progress = label(scale=3, bold=True), label(scale=1.2)
        self.message, self._line = label(scale=1.3, bold=True), label()
        self._again = button("Start this one &again", self._start_again)
        self._skip = button("S&kip", self._skip_command)
        buttons = row(self._again, self._skip, STRETCH, button("&Done", self.accept))
        views = row(self.video, self._synthetic_face)
        layout = column(self._progress, self.prompt, views, self.message, self._line, buttons)
        layout.setStretch(2, 1)
        return panel(layout)

    def _show_reader(self, reader: Reader) -> None:
        self._reader = reader
        self.commands.fill(reader.labels, self.commands.ticked, reader.templates.taught)
        self._allow_start()

    def _allow_start(self) -> None:
        self.begin.setEnabled(bool(self.commands.ticked or self.new.text().strip()))

    def _add(self) -> None:
        if not self.new.text().strip():
            return
        with telling_faults(self):
            labels = self.commands.labels
            name = spelled_as_in(labels, checked(self.new.text()))
            ticked, taught = [*self.commands.ticked, name], self._reader.templates.taught
            self.commands.fill(labels if name in labels else [name, *labels], ticked, taught)
            self.new.clear()

    def _forget(self) -> None:
        def forget() -> None:
            with telling_faults(self):
                for name in names:
                    self._session.forget(name)
            self.learned.emit()

        if names := [n for n in self.commands.ticked if n in self._reader.templates.taught]:
            confirm(self, f"Forget your takes of {', '.join(names)}?", "Forget", forget)

    def _begin(self) -> None:
        self._add()
        reader = self._reader
        self.enrolment = Enrolment(reader.model, self.commands.ticked, reader.templates, self._keep)
        self.pages.setCurrentIndex(1)
        self.setFocus()
        self._ask("Look at the camera, rest your lips, then mouth it.")

    def _start_again(self) -> None:
        assert self.enrolment
        self.enrolment.start_again()
        self._ask("From the first take.")

    def _skip_command(self) -> None:
        assert self.enrolment
        self.enrolment.skip()
        self._ask("")

    def _ask(self, message: str) -> None:
        assert self.enrolment
        name, count = self.enrolment.label, len(self.enrolment.takes)
        self._asked = self._now
        self.message.setText(message)
        self._synthetic_face.setVisible(self._synthetic_face.say(name))
        self._again.setVisible(name is not None)
        self._skip.setVisible(name is not None)
        self._bridge.allow_pause(LONG_PAUSE if name else 0)
        if name is None:
            self._progress.setText("Mouth any command. If one is misread, teach it again.")
            self.prompt.setText("Now try it")
        else:
            place = f"Command {self.enrolment.position + 1} of {len(self.enrolment.labels)}"
            dots = " ".join("●" * count + "○" * (TAKES - count))
            self._progress.setText(f"{place}, take {count + 1} of {TAKES}    {dots}")
            self.prompt.setText(name)

    def _note_status(self, status: Status) -> None:
        self._guidance.note_status(status)
        self._line.setText(self._guidance.line(""))

    def _note_sight(self, tracked: TrackedFrame) -> None:
        self._now = tracked.time
        self._guidance.note_tracked(tracked)
        self._line.setText(self._guidance.line("Hands-free, or hold Space while you mouth it."))

    def _note_reading(self, reading: Reading) -> None:
        if self.enrolment is None:
            return
        if self.enrolment.label is None:
            self.video.show_reading(reading)
        elif reading.final and reading.utterance.start >= self._asked:
            with telling_faults(self):
                self._ask(self.enrolment.offer(reading.utterance))

    def _keep(self, lessons: Sequence[Lesson]) -> None:
        self._session.learn(lessons)
        self.learned.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self._bridge.hold(True)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self._bridge.hold(False)
