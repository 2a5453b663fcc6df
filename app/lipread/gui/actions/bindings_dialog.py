"""Binds commands to keys, text and the other kinds of action."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from lipread.actions.bindings import ACTION_KINDS, SLIDES, Binding
from lipread.errors import ChoiceError
from lipread.gui.actions.key_button import KeyButton
from lipread.gui.widgets.controls import Dialog, button, capitalised, label, named, primary, title
from lipread.gui.widgets.layouts import STRETCH, column, panel, row, scrolling
from lipread.gui.widgets.messages import showing_errors
from lipread.session.commands import all_commands
from lipread.session.session import Session

_ABOUT = "A command acts only once you have taught it, and only after your lips have rested."
_SIZE = 700, 480
_NAME_WIDTH, _KEY_BUTTON_WIDTH = 200, 120  # points


class BindingRow:
    """A kind and a value, kept in step so that no value ever stands beside "Do nothing"."""

    def __init__(self, command: str) -> None:
        self._command = command
        self.kind = named(QComboBox(), f"What {command} does")
        self.value = named(QLineEdit(), f"The key or text of {command}")
        self.key = named(KeyButton(), f"Choose the key of {command} by pressing it")
        self.key.setMinimumWidth(_KEY_BUTTON_WIDTH)
        self.kind.addItem("Do nothing", None)
        for name, action in ACTION_KINDS.items():
            self.kind.addItem(action.title, name)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self.value.textChanged.connect(self._follow_value)
        self.key.captured.connect(lambda keys: self.show(Binding("key", keys)))

    def show(self, binding: Binding) -> None:
        self.kind.setCurrentIndex(self.kind.findData(binding.kind))
        self.value.setText(binding.value)

    def binding(self) -> Binding | None:
        """Raises `ChoiceError` if the value does not suit the kind."""
        if not (kind := self.kind.currentData()):
            return None
        try:
            ACTION_KINDS[kind].check(self.value.text())
        except ChoiceError as error:
            raise ChoiceError(f"“{self._command}”: {error}") from error
        return Binding(kind, self.value.text())

    def _follow_kind(self) -> None:
        if not self.kind.currentData():
            self.value.clear()

    def _follow_value(self) -> None:
        if self.value.text() and not self.kind.currentData():
            self.kind.setCurrentIndex(self.kind.findData("key"))


class ActionsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("What commands do", parent)
        self._session, settings, taught = session, session.settings, session.lesson_book.taught
        labels = all_commands(session)
        order = sorted(labels, key=lambda name: (name not in settings.bindings, name not in taught))
        self.rows = {name: BindingRow(name) for name in order}
        self.wake = named(QComboBox(), "Wake command")
        self.wake.setMaximumWidth(_NAME_WIDTH)
        for name in dict.fromkeys(("", *labels, settings.wake_command)):
            self.wake.addItem(capitalised(name) or "None", name)
        self.wake.setCurrentIndex(self.wake.findData(settings.wake_command))
        preset = button("Slides &preset", lambda: self._show(SLIDES), "presentation")
        wake = row(label("Act only after this wake command:", wrap=False), self.wake, STRETCH)
        buttons = row(preset, STRETCH, button("Cancel", self.reject), primary("&Save", self._save))
        about = label(_ABOUT, tone="muted")
        self.setLayout(column(title("What commands do"), about, self._table(), wake, buttons))
        self.resize(*_SIZE)
        self._show(settings.bindings)

    def _table(self) -> QWidget:
        grid, taught = QGridLayout(), self._session.lesson_book.taught
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for index, (name, editor) in enumerate(self.rows.items()):
            heading = label(capitalised(name), bold=True)
            if name not in taught:
                heading = label(f"{capitalised(name)} (not taught)", tone="muted")
            heading.setFixedWidth(_NAME_WIDTH)
            for place, widget in enumerate((heading, editor.kind, editor.value, editor.key)):
                grid.addWidget(widget, index, place)
        return scrolling(panel(grid, 4))

    def _show(self, bindings: Mapping[str, Binding]) -> None:
        for name in self.rows.keys() & bindings.keys():
            self.rows[name].show(bindings[name])

    def _save(self) -> None:
        # The commands of other profiles and models are not shown here, and keep their bindings.
        bound = self._session.settings.bindings
        bindings = {name: binding for name, binding in bound.items() if name not in self.rows}
        with showing_errors(self):
            for name, editor in self.rows.items():
                if binding := editor.binding():
                    bindings[name] = binding
            self._session.change_settings(bindings=bindings, wake_command=self.wake.currentData())
            self.accept()
