"""What is listened for, and how. Reading goes on meanwhile, and each change is kept at once."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QFrame,
    QLayout,
    QSlider,
    QWidget,
)

from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.camera_picker import SessionCameraPicker
from lipread.gui.widgets.checklist import Checklist
from lipread.gui.widgets.controls import button, keeps_space_free, label, named, primary, title
from lipread.gui.widgets.layouts import PAGE_MARGIN, STRETCH, card, column, panel, row, scrolling
from lipread.recognition.calibration import FUSION
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.recognition.reader import Reader
from lipread.session.modes.guide import GuideMode

_STEPS = 10  # of the sensitivity slider
_PATH_SHOWN = 32  # characters at the end of a model folder: what the page has room for
_LABEL_WIDTH = 96  # points, so that the fields of all cards line up
_APPEARANCES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_ENGINE_TITLES = {
    FUSION: "All classifiers together",
    "paper-fusion": "The paper's fusion",
    **{name: f"{kind.title} alone" for name, kind in CLASSIFIERS.items()},
}


class SettingsPage(QWidget):
    def __init__(self, bridge: SessionBridge, done: Callable[[], None]) -> None:
        super().__init__()
        self._session = session = bridge.session
        self.commands = Checklist()
        self.commands.changed.connect(self._choose_commands)
        self._commands_note = label(tone="muted")
        cards = self._camera_card(bridge), self._reading_card(), self._window_card()
        left = scrolling(panel(column(*cards, self._model_card(), STRETCH)))
        heading = label("Commands to listen for", bold=True)
        body = row(left, card(column(heading, self._commands_note, self.commands)))
        body.setStretch(0, 4)
        body.setStretch(1, 3)
        layout = column(row(title("Settings"), STRETCH, primary("Done", done)), body)
        layout.setContentsMargins(*[PAGE_MARGIN] * 4)
        self.setLayout(layout)
        if session.reader:
            self._show_reader(session.reader)
        bridge.reader_changed.connect(self._show_reader)

    def _camera_card(self, bridge: SessionBridge) -> QFrame:
        session = self._session
        self.mirror = keeps_space_free(QCheckBox("Show me as a mirror does"))
        self.mirror.setChecked(session.settings.mirror)
        self.mirror.toggled.connect(lambda on: session.change_settings(mirror=on))
        guide = button("Run the guide again", lambda: session.enter(GuideMode(session)))
        return _card(
            ("Camera", SessionCameraPicker(bridge)), ("", self.mirror), ("", row(guide, STRETCH))
        )

    def _reading_card(self) -> QFrame:
        session = self._session
        slider = named(QSlider(Qt.Orientation.Horizontal), "Sensitivity")
        self.sensitivity = keeps_space_free(slider)
        slider.setRange(0, _STEPS)
        slider.setPageStep(1)
        slider.setValue(round(session.settings.sensitivity * _STEPS))
        slider.valueChanged.connect(lambda step: session.change_settings(sensitivity=step / _STEPS))
        ends = [label(text, 0.9, wrap=False, tone="muted") for text in ("Careful", "Eager")]
        note = "When eager, it says “Not sure” less often, and is wrong more often."
        return _card(
            ("Sensitivity", row(ends[0], slider, ends[1])), ("", label(note, tone="muted"))
        )

    def _window_card(self) -> QFrame:
        session = self._session
        choice = self.appearance = keeps_space_free(named(QComboBox(), "Theme"))
        for name, text in _APPEARANCES.items():
            choice.addItem(text, name)
        choice.setCurrentIndex(choice.findData(session.settings.appearance))
        choice.activated.connect(lambda: session.change_settings(appearance=choice.currentData()))
        return _card(("Theme", choice))

    def _model_card(self) -> QFrame:
        session = self._session
        choice = self.engine = keeps_space_free(named(QComboBox(), "Read with"))
        choice.activated.connect(lambda: session.change_settings(engine=choice.currentData()))
        self._model = label()
        self._built_in = button("Use the built-in one", lambda: session.use_model(""))
        models = row(button("Use your own…", self._pick_model), self._built_in, STRETCH)
        return _card(("Model", self._model), ("", models), ("Read with", choice))

    def _show_reader(self, reader: Reader) -> None:
        self.commands.fill(reader.labels, reader.active, reader.templates.taught)
        self._commands_note.setText("A command that is not ticked is never accepted.")
        self.engine.clear()
        for name in reader.model.calibration.engines:
            self.engine.addItem(_ENGINE_TITLES.get(name, name), name)
        self.engine.setCurrentIndex(self.engine.findData(reader.engine))
        self._model.setText(self._session.model_folder[-_PATH_SHOWN:] or "Built in")
        self._built_in.setVisible(bool(self._session.settings.model))

    def _pick_model(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose a model folder"):
            self._session.use_model(folder)

    def _choose_commands(self) -> None:
        if ticked := self.commands.ticked:
            # Other profiles' commands are not shown here, and stay as they were.
            labels = dict.fromkeys([*self._session.settings.ignored, *self.commands.labels])
            ignored = tuple(name for name in labels if name not in ticked)
            self._session.change_settings(ignored=ignored)
        else:
            self._commands_note.setText("Tick at least one. Until then, your last choice holds.")


def _card(*rows: tuple[str, QWidget | QLayout]) -> QFrame:
    form = QFormLayout()
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        heading = label(name, bold=True, wrap=False)
        heading.setMinimumWidth(_LABEL_WIDTH)
        form.addRow(heading, field)
    return card(form)
