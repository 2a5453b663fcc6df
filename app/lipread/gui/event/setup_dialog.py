"""The dialog that sets an event up."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from lipread.gui.widgets.checklist import Checklist
from lipread.gui.widgets.controls import Dialog, button, label
from lipread.gui.widgets.layouts import STRETCH, row
from lipread.labels import LONGEST_TEXT, tidy
from lipread.session.session import Session


class EventDialog(Dialog):
    def __init__(self, session: Session, labels: Sequence[str], parent: QWidget) -> None:
        """`labels` are the model's, and never what was taught: a profile is private."""
        super().__init__("Event mode", parent)
        self._session, settings = session, session.settings
        self.title, self._screens = QLineEdit(settings.event_title), QComboBox()
        self.title.setMaxLength(LONGEST_TEXT)
        self._screens.addItems([screen.name() for screen in QGuiApplication.screens()])
        self._screens.setCurrentText(settings.event_screen)
        self.commands = Checklist()
        ticked = [name for name in labels if name not in settings.event_ignored]
        self.commands.fill(labels, ticked or labels, taught=())
        self.commands.sets["Taught"].hide()
        self.start = button("&Start", self._start)
        self.commands.changed.connect(lambda: self.start.setEnabled(bool(self.commands.ticked)))
        form = QFormLayout(self)
        form.addRow("&Title", self.title)
        form.addRow("Sc&reen", self._screens)
        form.addRow("Commands", self.commands)
        form.addRow(label("It fills the screen and keeps it awake. Press Esc to leave."))
        form.addRow(row(STRETCH, button("Cancel", self.reject), self.start))
        self.resize(520, 520)

    def _start(self) -> None:
        ticked = self.commands.ticked
        self._session.change_settings(
            event_title=tidy(self.title.text()),
            event_screen=self._screens.currentText(),
            event_ignored=tuple(name for name in self.commands.labels if name not in ticked),
        )
        if not self._session.is_live:
            self._session.play_camera()
        self.accept()
