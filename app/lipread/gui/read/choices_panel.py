"""The tabs that choose what is listened for, and how."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QSlider

from lipread.gui.widgets.checklist import Checklist
from lipread.gui.widgets.controls import button, keeps_space_free, label
from lipread.gui.widgets.layouts import column, panel, row
from lipread.recognition.reader import Reader
from lipread.session.session import Session

_STEPS = 10  # of the sensitivity slider
_PATH_SHOWN = 40  # characters at the end of a model folder: what the tab has room for


class ChoiceTabs(QObject):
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
        models = (
            button("Choose…", self._pick_model),
            button("Built in", lambda: session.use_model("")),
        )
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
        self.engine.addItems(reader.model.calibration.engines)
        self.engine.setCurrentText(reader.engine)
        usual, taught = reader.threshold, reader.taught_threshold
        self._threshold.setText(f"Accepts from {usual:.0%} sure; if taught, from {taught:.0%}.")
        self._model.setText(self._session.model_folder[-_PATH_SHOWN:] or "Built in")

    def _pick_model(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self.settings_tab, "Choose a model folder"):
            self._session.use_model(folder)

    def _choose_commands(self) -> None:
        # With nothing ticked the user is between two choices; the last one stands meanwhile.
        if ticked := self.commands.ticked:
            # Other profiles' commands are not shown here, and stay as they were.
            labels = dict.fromkeys([*self._session.settings.ignored, *self.commands.labels])
            ignored = tuple(name for name in labels if name not in ticked)
            self._session.change_settings(ignored=ignored)

    def _choose_engine(self, engine: str) -> None:
        self._session.change_settings(engine=engine)

    def _choose_sensitivity(self, step: int) -> None:
        self._session.change_settings(sensitivity=step / _STEPS)

    def _choose_mirror(self, mirror: bool) -> None:
        self._session.change_settings(mirror=mirror)
