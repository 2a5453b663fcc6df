"""The recorder's forms: a new corpus, a new speaker, and the devices."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from lipread.capture.camera import PREFIX, Camera, Mode
from lipread.capture.microphone import Microphone, list_microphones
from lipread.corpus.prompts import PROMPT_SETS, read_prompts
from lipread.corpus.recorded import MOST_TAKES, RecordedCorpus, Speaker
from lipread.errors import SourceError
from lipread.gui.camera_picker import CameraPicker
from lipread.gui.parts import STRETCH, Dialog, button, keeps_space_free, label, row, telling_faults
from lipread.labels import LONGEST_TEXT
from lipread.live.settings import Settings

_MODES = (Mode(1920, 1080), Mode(1280, 720), Mode(1280, 720, 60), Mode(640, 480))
_CONSENT = "They agree that video of their face, and their voice, is stored in this corpus."


def font_warning(font: QFont, text: str) -> str:
    """What to tell the user if some of the text would show as empty boxes."""
    metrics = QFontMetrics(font)
    missing = [c for c in dict.fromkeys(text) if c.isalpha() and not metrics.inFontUcs4(ord(c))]
    if not missing:
        return ""
    return (
        f"No installed font has some of these characters (U+{ord(missing[0]):04X}). "
        "For Chinese on Debian: apt install fonts-wqy-microhei"
    )


def _spin(low: int, high: int, value: int, suffix: str = "") -> QSpinBox:
    return QSpinBox(minimum=low, maximum=high, value=value, suffix=suffix)


class CorpusDialog(Dialog):
    made = Signal(RecordedCorpus)

    def __init__(self, folder: Path, parent: QWidget) -> None:
        super().__init__("New corpus", parent)
        self._folder, self._sets = folder, dict(PROMPT_SETS)
        self.prompts, self._preview = QComboBox(), label()
        self.prompts.currentTextChanged.connect(self._show_prompts)
        self.prompts.addItems(list(self._sets))
        self.takes, self.shuffled = _spin(1, MOST_TAKES, 5), QCheckBox("Shuffle each round")
        self.shuffled.setChecked(True)
        self.make = button("&Create", self._make)
        form = QFormLayout(self)
        form.addRow("Folder", label(str(folder)))
        form.addRow("Prompts", row(self.prompts, button("From a file…", self._pick_file)))
        form.addRow("", self._preview)
        form.addRow("Takes of each", self.takes)
        form.addRow("", self.shuffled)
        form.addRow(row(STRETCH, button("Cancel", self.reject), self.make))

    def _show_prompts(self, name: str) -> None:
        texts = [prompt.text for prompt in self._sets[name]]
        listed = f"{len(texts)} prompts: {' · '.join(texts[:10])}{' …' * (len(texts) > 10)}"
        self._preview.setText(font_warning(self.font(), "".join(texts)) or listed)

    def _pick_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Prompts", "", "Prompts (*.txt *.csv *.tsv)")
        if name:
            with telling_faults(self):
                self._sets[Path(name).name] = read_prompts(Path(name))
                self.prompts.addItem(Path(name).name)
                self.prompts.setCurrentIndex(self.prompts.count() - 1)

    def _make(self) -> None:
        prompts, shuffled = self._sets[self.prompts.currentText()], self.shuffled.isChecked()
        with telling_faults(self):
            self.made.emit(
                RecordedCorpus.create(self._folder, prompts, self.takes.value(), shuffled)
            )
            self.accept()


class SpeakerDialog(Dialog):
    added = Signal(Speaker, int)
    """With the number of practice takes."""

    def __init__(self, corpus: RecordedCorpus, parent: QWidget) -> None:
        super().__init__("New speaker", parent)
        self._corpus = corpus
        self.name = QLineEdit(f"speaker {len(corpus.speakers) + 1}", maxLength=LONGEST_TEXT)
        self.name.selectAll()
        self.voice, self.consent = QComboBox(), QCheckBox(_CONSENT)
        self.voice.addItem("Speaks aloud", "aloud")
        self.voice.addItem("Mouths silently", "silent")
        self.practice = _spin(0, 9, 1)
        self.add = button("&Add", self._add)
        self.add.setEnabled(False)
        self.consent.toggled.connect(self.add.setEnabled)
        form = QFormLayout(self)
        form.addRow("Id", self.name)
        form.addRow("Voice", self.voice)
        form.addRow("Practice takes", self.practice)
        form.addRow("Consent", self.consent)
        form.addRow(row(STRETCH, button("Cancel", self.reject), self.add))

    def _add(self) -> None:
        facts = self.name.text(), self.voice.currentData(), self.consent.isChecked()
        with telling_faults(self):
            self.added.emit(self._corpus.add_speaker(*facts), self.practice.value())
            self.accept()


class Devices(QWidget):
    """Shows the recorder's settings, and keeps them up to date."""

    changed = Signal()
    pace_changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, chosen = settings, settings.recorder
        self._cameras = CameraPicker()
        self._cameras.show_source(settings.camera)
        self._cameras.picked.connect(self._pick_camera)
        self.mode, self.microphones, self.pace = QComboBox(), QComboBox(), QComboBox()
        self.mode.addItems([f"{mode.width}x{mode.height}, {mode.fps} fps" for mode in _MODES])
        self.mode.setCurrentText(chosen.mode)
        self._why_mute = "No microphone"
        try:
            for number, name in list_microphones().items():
                self.microphones.addItem(name, number)
        except SourceError as error:
            self._why_mute = str(error)
        self.microphones.addItem("No microphone", None)
        self.microphones.setCurrentText(chosen.microphone)
        self.microphones.setMaximumWidth(220)
        self.pace.addItems(["Hands-free", "Start and stop by key"])
        self.pace.setCurrentIndex(not chosen.hands_free)
        self.countdown = keeps_space_free(_spin(0, 9, chosen.countdown, " s countdown"))
        self.mode.activated.connect(self._pick_devices)
        self.microphones.activated.connect(self._pick_devices)
        self.pace.activated.connect(self._pick_pace)
        self.countdown.valueChanged.connect(self._pick_pace)
        boxes = self.mode, self.microphones, self.pace
        for box, name in zip(boxes, ("Camera mode", "Microphone", "Pace")):
            keeps_space_free(box).setAccessibleName(name)
        layout = row(self._cameras, *boxes, self.countdown, STRETCH)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def camera(self) -> Camera:
        return Camera(self._settings.camera.removeprefix(PREFIX), _MODES[self.mode.currentIndex()])

    def open_microphone(self) -> tuple[Microphone | None, str]:
        """The microphone or None, and a few words about it."""
        if (number := self.microphones.currentData()) is None:
            return None, f"{self._why_mute}: recording video only"
        try:
            microphone = Microphone(number)
        except SourceError as error:
            return None, f"{error}: recording video only"
        return microphone, f"sound at {microphone.rate} Hz"

    def _pick_camera(self, name: str) -> None:
        self._settings.camera = name
        self.changed.emit()

    def _pick_devices(self) -> None:
        self._settings.recorder.mode = self.mode.currentText()
        self._settings.recorder.microphone = self.microphones.currentText()
        self.changed.emit()

    def _pick_pace(self) -> None:
        self._settings.recorder.hands_free = self.pace.currentIndex() == 0
        self._settings.recorder.countdown = self.countdown.value()
        self.pace_changed.emit()
