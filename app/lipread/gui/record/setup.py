"""The recorder's forms: a new corpus and a new speaker."""

from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from lipread.corpus.prompt_file import PromptFile, TypedPrompts
from lipread.corpus.prompts import PROMPT_SETS, Prompt
from lipread.corpus.recorded import MOST_TAKES, RecordedCorpus
from lipread.corpus.stored_take import Speaker
from lipread.errors import CorpusError
from lipread.gui.record.prompt_preview import PromptPreview
from lipread.gui.widgets.controls import Dialog, button, label, named, primary, title
from lipread.gui.widgets.layouts import STRETCH, row
from lipread.gui.widgets.messages import showing_errors
from lipread.labels import LONGEST_TEXT

_SIZE_WITH_PREVIEW = QSize(760, 500)  # fits a screen of 960x540
_TYPED = "Type or paste your own"
_FILE_PLACE = len(PROMPT_SETS) + 1  # in the list, after the built-in sets and the typed one
_PREVIEW_ROW = 3  # of the form: below the heading, the folder and the list
_MOST_PRACTICE_TAKES = 9
_USUAL_TAKES = 5
_PROMPTS_LISTED = 10  # in the summary; about what two lines hold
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


def _spin(low: int, high: int, value: int) -> QSpinBox:
    return QSpinBox(minimum=low, maximum=high, value=value)


class CorpusDialog(Dialog):
    made = Signal(RecordedCorpus)

    def __init__(self, folder: Path, parent: QWidget) -> None:
        super().__init__("New corpus", parent)
        self._folder = folder
        self._preview: PromptPreview | None = None
        self.prompts, self._summary = named(QComboBox(), "Prompts"), label()
        self.prompts.addItems([*PROMPT_SETS, _TYPED])
        self.typed = named(QPlainTextEdit(tabChangesFocus=True), "Your prompts")
        self.typed.setPlaceholderText("One prompt a line, or cells from a spreadsheet")
        self.takes = _spin(1, MOST_TAKES, _USUAL_TAKES)
        self.shuffled = QCheckBox("Shuffle each round")
        self.shuffled.setChecked(True)
        self.make = primary("&Create", self._make)
        form = self._form = QFormLayout(self)
        form.addRow(title("New corpus"))
        form.addRow("Folder", label(str(folder)))
        form.addRow("Prompts", row(self.prompts, button("From a file…", self._pick_file), STRETCH))
        form.addRow("", self.typed)
        form.addRow("", self._summary)
        form.addRow(
            "Takes of each", row(named(self.takes, "Takes of each"), self.shuffled, STRETCH)
        )
        form.addRow(row(STRETCH, button("Cancel", self.reject), self.make))
        self.prompts.currentIndexChanged.connect(self._show_prompts)
        self.typed.textChanged.connect(self._show_prompts)
        self._show_prompts()

    def _chosen_prompts(self) -> tuple[tuple[Prompt, ...], list[str]]:
        """With sentences on whatever is left out of typed ones."""
        if self._preview and self._is_file_chosen():
            return self._preview.prompts, []
        if self.prompts.currentText() != _TYPED:
            return PROMPT_SETS[self.prompts.currentText()], []
        if not (text := self.typed.toPlainText()).strip():
            return (), []
        try:
            selection = TypedPrompts(text).selection()
        except CorpusError as error:
            return (), [str(error)]
        return tuple(selection.prompts.values()), selection.remarks

    def _is_file_chosen(self) -> bool:
        return self.prompts.currentIndex() == _FILE_PLACE

    def _show_prompts(self) -> None:
        prompts, remarks = self._chosen_prompts()
        texts = [prompt.text for prompt in prompts]
        more = " …" if len(texts) > _PROMPTS_LISTED else ""
        count = f"{len(texts)} {'prompt' if len(texts) == 1 else 'prompts'}"
        listed = [f"{count}: {' · '.join(texts[:_PROMPTS_LISTED])}{more}"] if texts else []
        warning = font_warning(self.font(), "".join(texts))
        self._summary.setText("\n".join([*([warning] if warning else listed), *remarks]))
        self.make.setEnabled(bool(texts))
        self._form.setRowVisible(self.typed, self.prompts.currentIndex() == len(PROMPT_SETS))
        if self._preview:
            self._form.setRowVisible(self._preview, self._is_file_chosen())

    def _pick_file(self) -> None:
        kinds = "Prompts (*.txt *.csv *.tsv);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Prompts", "", kinds)
        if name:
            with showing_errors(self):
                self._preview_file(PromptFile(Path(name)))

    def _preview_file(self, file: PromptFile) -> None:
        if self._preview:
            self.prompts.removeItem(_FILE_PLACE)
            self._form.removeRow(self._preview)
        self._preview = PromptPreview(file)
        self._preview.changed.connect(self._show_prompts)
        self._form.insertRow(_PREVIEW_ROW, "", self._preview)
        self.prompts.addItem(file.name)
        self.prompts.setCurrentIndex(_FILE_PLACE)
        self.resize(self.size().expandedTo(_SIZE_WITH_PREVIEW))

    def _make(self) -> None:
        prompts, shuffled = self._chosen_prompts()[0], self.shuffled.isChecked()
        with showing_errors(self):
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
        self.practice = _spin(0, _MOST_PRACTICE_TAKES, 1)
        self.add = primary("&Add", self._add)
        self.add.setDefault(True)  # Enter presses it
        self.add.setEnabled(False)
        self.consent.toggled.connect(self.add.setEnabled)
        form = QFormLayout(self)
        form.addRow(title("New speaker"))
        form.addRow(label("Ask for their consent, and tick it, before you add them.", tone="muted"))
        form.addRow("Name or number", named(self.name, "Name or number"))
        form.addRow("Voice", named(self.voice, "Voice"))
        form.addRow("Practice takes", row(named(self.practice, "Practice takes"), STRETCH))
        form.addRow("Consent", self.consent)
        form.addRow(row(STRETCH, button("Cancel", self.reject), self.add))

    def _add(self) -> None:
        facts = self.name.text(), self.voice.currentData(), self.consent.isChecked()
        with showing_errors(self):
            self.added.emit(self._corpus.add_speaker(*facts), self.practice.value())
            self.accept()
