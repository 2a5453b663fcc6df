"""Teaching: choose commands, mouth each three times, try them."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.checklist import Checklist
from lipread.gui.widgets.controls import Dialog, button, is_space, label
from lipread.gui.widgets.layouts import STRETCH, column, panel, row
from lipread.gui.widgets.messages import confirm, showing_errors
from lipread.gui.widgets.synthetic_speaker_view import SyntheticSpeakerView
from lipread.gui.widgets.video_view import VideoView
from lipread.labels import LONGEST_TEXT, checked, spelled_as_in
from lipread.recognition.reader import Reader
from lipread.session.modes.teaching import TeachingMode
from lipread.teaching.enrolment import TAKES


class TeachDialog(Dialog):
    def __init__(self, mode: TeachingMode, bridge: SessionBridge, parent: QWidget) -> None:
        super().__init__("Teach Lipread", parent)
        self._mode, self._session, self._bridge = mode, mode.session, bridge
        assert self._session.reader
        self._reader = self._session.reader
        self.pages = QStackedWidget()
        self.pages.addWidget(self._choosing_page())
        self.pages.addWidget(self._mouthing_page())
        self.setLayout(column(self.pages))
        self.resize(900, 600)
        self._show_reader(self._reader)
        bridge.reader_changed.connect(self._show_reader)
        bridge.status.connect(self._show_guidance)
        bridge.tracked.connect(self._show_guidance)
        bridge.mode_changed.connect(self._refresh)
        self.finished.connect(lambda: mode.leave())

    def _choosing_page(self) -> QWidget:
        self.commands = Checklist()
        self.new = QLineEdit(placeholderText="A command of your own, in any language")
        self.new.setMaxLength(LONGEST_TEXT)
        self.new.returnPressed.connect(self._add)
        self.begin = button("&Start", self._begin)
        self.commands.changed.connect(self._allow_start)
        self.new.textChanged.connect(self._allow_start)
        about = "You will mouth each three times. Only your lips are kept, never your face."
        forget = button("&Remove selected commands", self._forget)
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
        self.video, self._example = VideoView(self._bridge, words=False), SyntheticSpeakerView()
        self._example.setMaximumWidth(280)
        self.prompt, self._progress = label(scale=3, bold=True), label(scale=1.2)
        self.message, self._line = label(scale=1.3, bold=True), label()
        self._again = button("Start this one &again", self._mode.restart_command)
        self._skip = button("S&kip", self._mode.skip_command)
        buttons = row(self._again, self._skip, STRETCH, button("&Done", self.accept))
        views = row(self.video, self._example)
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
        with showing_errors(self):
            labels = self.commands.labels
            name = spelled_as_in(labels, checked(self.new.text()))
            ticked, taught = [*self.commands.ticked, name], self._reader.templates.taught
            self.commands.fill(labels if name in labels else [name, *labels], ticked, taught)
            self.new.clear()

    def _forget(self) -> None:
        def forget() -> None:
            with showing_errors(self):
                for name in names:
                    self._session.lesson_book.forget(name)

        if names := [n for n in self.commands.ticked if n in self._reader.templates.taught]:
            confirm(self, f"Remove your takes of {', '.join(names)}?", "Remove", forget)

    def _begin(self) -> None:
        self._add()
        self.pages.setCurrentIndex(1)
        self.setFocus()
        self._mode.begin(self.commands.ticked)

    def _refresh(self) -> None:
        enrolment = self._mode.enrolment
        if enrolment is None:
            return
        self.pages.setCurrentIndex(1)
        name, count = enrolment.label, len(enrolment.takes)
        self.message.setText(self._mode.message)
        self.video.show_reading(self._mode.trial)
        self._example.setVisible(self._example.say(name))
        self._again.setVisible(name is not None)
        self._skip.setVisible(name is not None)
        if name is None:
            self._progress.setText("Mouth any command. If one is misread, teach it again.")
            self.prompt.setText("Now try it")
        else:
            place = f"Command {enrolment.position + 1} of {len(enrolment.steps)}"
            dots = " ".join("●" * count + "○" * (TAKES - count))
            self._progress.setText(f"{place}, take {count + 1} of {TAKES}    {dots}")
            self.prompt.setText(name)

    def _show_guidance(self) -> None:
        ready = "Hands-free, or hold Space while you mouth it."
        self._line.setText(self._session.guidance.line(ready))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self._session.hold(True)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self._session.hold(False)
