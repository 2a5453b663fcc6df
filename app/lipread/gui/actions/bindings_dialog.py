"""Binds commands to keys and text."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QScrollArea, QWidget

from lipread.actions.bindings import ACTION_KINDS, SLIDES, Binding
from lipread.errors import ChoiceError
from lipread.gui.widgets.controls import Dialog, button, label, named
from lipread.gui.widgets.layouts import STRETCH, column, panel, row
from lipread.gui.widgets.messages import showing_errors
from lipread.session.session import Session

_ABOUT = (
    "Keys are written like right, page down, f5 or ctrl+shift+t. So that ordinary talk presses "
    "nothing, a command must be one that you have taught, and follow a moment's rest. "
    "Or choose a wake command, which then lets any command through."
)


class ActionsDialog(Dialog):
    def __init__(self, session: Session, labels: Sequence[str], parent: QWidget) -> None:
        super().__init__("What commands do", parent)
        self._session, settings = session, session.settings
        self.rows: dict[str, tuple[QComboBox, QLineEdit]] = {}
        grid = QGridLayout()
        for index, name in enumerate(sorted(labels, key=lambda n: n not in settings.bindings)):
            kind, value = self.rows[name] = _binding_editor(name)
            for place, widget in enumerate((label(name), kind, value)):
                grid.addWidget(widget, index, place)
        table = QScrollArea(widgetResizable=True)
        table.setWidget(panel(grid, 8))
        self.wake = named(QComboBox(), "Wake command")
        for name in dict.fromkeys(("", *labels, settings.wake_command)):
            self.wake.addItem(name or "None", name)
        self.wake.setCurrentIndex(self.wake.findData(settings.wake_command))
        self.save = button("&Save", self._save)
        preset = button("Slides &preset", lambda: self._show(SLIDES))
        wake = row(label("Act only after this wake command:", wrap=False), self.wake, STRETCH)
        buttons = row(preset, STRETCH, button("Cancel", self.reject), self.save)
        self.setLayout(column(label(_ABOUT), table, wake, buttons))
        self.resize(600, 560)
        self._show(settings.bindings)

    def _show(self, bindings: Mapping[str, Binding]) -> None:
        for name, (kind, value) in self.rows.items():
            if binding := bindings.get(name):
                kind.setCurrentIndex(kind.findData(binding.kind))
                value.setText(binding.value)

    def _save(self) -> None:
        # The commands of other profiles and models are not shown here, and keep their bindings.
        bound = self._session.settings.bindings
        bindings = {name: binding for name, binding in bound.items() if name not in self.rows}
        with showing_errors(self):
            for name, (kind, value) in self.rows.items():
                if kind.currentData():
                    bindings[name] = _checked(name, Binding(kind.currentData(), value.text()))
            self._session.change_settings(bindings=bindings, wake_command=self.wake.currentData())
            self.accept()


def _binding_editor(command: str) -> tuple[QComboBox, QLineEdit]:
    """A kind and a value, kept in step so that no value ever stands beside "Do nothing"."""
    kind, value = named(QComboBox(), f"What {command} does"), named(QLineEdit(), command)
    kind.addItem("Do nothing", None)
    for name, action in ACTION_KINDS.items():
        kind.addItem(action.title, name)

    def follow_kind() -> None:
        if not kind.currentData():
            value.clear()

    def follow_value() -> None:
        if value.text() and not kind.currentData():
            kind.setCurrentIndex(kind.findData("key"))

    kind.currentIndexChanged.connect(follow_kind)
    value.textChanged.connect(follow_value)
    return kind, value


def _checked(command: str, binding: Binding) -> Binding:
    try:
        ACTION_KINDS[binding.kind].check(binding.value)
    except ChoiceError as error:
        raise ChoiceError(f"“{command}”: {error}") from error
    return binding
