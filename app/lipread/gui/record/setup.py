"""The recorder's forms: a new corpus, a new speaker, and the devices."""

from pathlib import Path

from PySide6.QtCore import QSize, Signal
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
from lipread.capture.microphone import Microphone
from lipread.corpus.prompt_file import PromptFile
from lipread.corpus.prompts import PROMPT_SETS, Prompt
from lipread.corpus.recorded import MOST_TAKES, RecordedCorpus, Speaker
from lipread.gui.record.prompt_preview import PromptPreview
from lipread.gui.widgets.camera_picker import CameraPicker
from lipread.gui.widgets.microphone_picker import MicrophonePicker
from lipread.gui.widgets.parts import (
    STRETCH,
    Dialog,
    button,
    keeps_space_free,
    label,
    row,
    telling_faults,
)
from lipread.labels import LONGEST_TEXT
from lipread.session.settings import Settings

_MODES = (Mode(1920, 1080), Mode(1280, 720), Mode(1280, 720, 60), Mode(640, 480))
_SIZE_WITH_PREVIEW = QSize(760, 600)  # fits a screen of 1280x720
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
        self._folder = folder
        self._preview: PromptPreview | None = None
        self.prompts, self._summary = QComboBox(), label()
        self.prompts.addItems(list(PROMPT_SETS))
        self.takes, self.shuffled = _spin(1, MOST_TAKES, 5), QCheckBox("Shuffle each round")
        self.shuffled.setChecked(True)
        self.make = button("&Create", self._make)
        form = self._form = QFormLayout(self)
        form.addRow("Folder", label(str(folder)))
        form.addRow("Prompts", row(self.prompts, button("From a file…", self._pick_file)))
        form.addRow("", self._summary)
        form.addRow("Takes of each", self.takes)
        form.addRow("", self.shuffled)
        form.addRow(row(STRETCH, button("Cancel", self.reject), self.make))
        self.prompts.currentIndexChanged.connect(self._show_prompts)
        self._show_prompts()

    def _chosen_prompts(self) -> tuple[Prompt, ...]:
        if self._preview and self._is_file_chosen():
            return self._preview.prompts
        return PROMPT_SETS[self.prompts.currentText()]

    def _is_file_chosen(self) -> bool:
        return self.prompts.currentIndex() == len(PROMPT_SETS)

    def _show_prompts(self) -> None:
        texts = [prompt.text for prompt in self._chosen_prompts()]
        listed = f"{len(texts)} prompts: {' · '.join(texts[:10])}{' …' * (len(texts) > 10)}"
        self._summary.setText(font_warning(self.font(), "".join(texts)) or listed if texts else "")
        self.make.setEnabled(bool(texts))
        if self._preview:
            self._form.setRowVisible(self._preview, self._is_file_chosen())

    def _pick_file(self) -> None:
        kinds = "Prompts (*.txt *.csv *.tsv);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Prompts", "", kinds)
        if name:
            with telling_faults(self):
                self._preview_file(PromptFile(Path(name)))

    def _preview_file(self, file: PromptFile) -> None:
        if self._preview:
            self.prompts.removeItem(len(PROMPT_SETS))
            self._form.removeRow(self._preview)
        self._preview = PromptPreview(file)
        self._preview.changed.connect(self._show_prompts)
        self._form.insertRow(2, "", self._preview)
        self.prompts.addItem(file.name)
        self.prompts.setCurrentIndex(len(PROMPT_SETS))
        self.resize(self.size().expandedTo(_SIZE_WITH_PREVIEW))

    def _make(self) -> None:
        prompts, shuffled = self._chosen_prompts(), self.shuffled.isChecked()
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
        self._camera: Camera | None = None
        self.mode, self.pace = QComboBox(), QComboBox()
        self.mode.addItems([f"{mode.width}x{mode.height}, {mode.fps} fps" for mode in _MODES])
        self.mode.setCurrentText(chosen.mode)
        self.microphones = MicrophonePicker(chosen.microphone)
        self.microphones.setMaximumWidth(220)
        self.pace.addItems(["Hands-free", "Start and stop by key"])
        self.pace.setCurrentIndex(not chosen.hands_free)
        self.countdown = keeps_space_free(_spin(0, 9, chosen.countdown, " s countdown"))
        self.mode.activated.connect(self._pick_mode)
        self.microphones.picked.connect(self._pick_microphone)
        self.microphones.failed.connect(self.changed)
        self.pace.activated.connect(self._pick_pace)
        self.countdown.valueChanged.connect(self._pick_pace)
        boxes = self.mode, self.microphones, self.pace
        for box, name in zip(boxes, ("Camera mode", "Microphone", "Pace")):
            keeps_space_free(box).setAccessibleName(name)
        layout = row(self._cameras, *boxes, self.countdown, STRETCH)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def camera(self) -> Camera:
        """The same object until the user picks a device, so that it need not be reopened."""
        if self._camera is None:
            which = self._settings.camera.removeprefix(PREFIX)
            self._camera = Camera(which, _MODES[self.mode.currentIndex()])
        return self._camera

    def open_microphone(self) -> tuple[Microphone | None, str]:
        """The microphone or None, and a few words about it."""
        return self.microphones.open()

    def _pick_camera(self, name: str) -> None:
        self._settings.camera = name
        self._reopen()

    def _pick_mode(self) -> None:
        self._settings.recorder.mode = self.mode.currentText()
        self._reopen()

    def _pick_microphone(self, name: str) -> None:
        self._settings.recorder.microphone = name
        self._reopen()

    def _reopen(self) -> None:
        self._camera = None
        self.changed.emit()

    def _pick_pace(self) -> None:
        self._settings.recorder.hands_free = self.pace.currentIndex() == 0
        self._settings.recorder.countdown = self.countdown.value()
        self.pace_changed.emit()
