"""The tabs that choose what is listened for, and how."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QSlider

from lipread.gui.widgets.checklist import Checklist
from lipread.gui.widgets.parts import (
    button,
    column,
    keeps_space_free,
    label,
    panel,
    row,
    telling_faults,
)
from lipread.recognition.calibration import ENGINES
from lipread.recognition.reader import Reader
from lipread.session.session import Session

_STEPS = 10


class Choices(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, settings = session, session.settings
        self.commands = Checklist()
        self.commands.changed.connect(self._choose_commands)
        self.commands_tab = panel(column(self.commands), 8)

        self.engine = keeps_space_free(QComboBox())
        self.engine.textActivated.connect(self._choose_engine)
        self.sensitivity = keeps_space_free(QSlider(Qt.Orientation.Horizontal))
        self.sensitivity.setRange(0, _STEPS)
        self.sensitivity.setPageStep(1)
        self.sensitivity.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.sensitivity.setValue(round(settings.sensitivity * _STEPS))
        self.sensitivity.valueChanged.connect(self._choose_sensitivity)
        self._threshold, self._model = label(scale=0.9), label()
        self.mirror = keeps_space_free(QCheckBox("Mirror the picture"))
        self.mirror.setChecked(settings.mirror)
        self.mirror.toggled.connect(self._choose_mirror)
        models = button("Choose…", self._pick_model), button("Built in", lambda: self.use_model(""))
        form = QFormLayout()
        form.addRow("Sensitivit&y", self.sensitivity)
        form.addRow("", self._threshold)
        form.addRow("En&gine", self.engine)
        form.addRow("Model", self._model)
        form.addRow("", row(*models))
        form.addRow(self.mirror)
        self.settings_tab = panel(form, 8)

    def show_reader(self, reader: Reader) -> None:
        self.commands.fill(reader.labels, reader.active, reader.templates.taught)
        self.engine.clear()
        self.engine.addItems([name for name in ENGINES if name in reader.model.calibration.engines])
        self.engine.setCurrentText(reader.engine)
        usual, taught = reader.threshold, reader.taught_threshold
        self._threshold.setText(f"Accepts from {usual:.0%} sure; if taught, from {taught:.0%}.")
        self._model.setText(self._session.model_folder[-40:] or "Built in")

    def use_model(self, folder: str) -> None:
        with telling_faults(self.settings_tab):
            self._session.use_model(folder)
            self.changed.emit()

    def _pick_model(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self.settings_tab, "Choose a model folder"):
            self.use_model(folder)

    def _choose_commands(self) -> None:
        # With nothing ticked the user is between two choices; the last one stands meanwhile.
        if ticked := self.commands.ticked:
            # Other profiles' commands are not shown here, and stay as they were.
            labels = dict.fromkeys([*self._session.settings.ignored, *self.commands.labels])
            self._session.settings.ignored = [name for name in labels if name not in ticked]
            self.changed.emit()

    def _choose_engine(self, engine: str) -> None:
        self._session.settings.engine = engine
        self.changed.emit()

    def _choose_sensitivity(self, step: int) -> None:
        self._session.settings.sensitivity = step / _STEPS
        self.changed.emit()

    def _choose_mirror(self, mirror: bool) -> None:
        self._session.settings.mirror = mirror
        self.changed.emit()
