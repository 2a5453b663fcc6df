"""Where the phrases are edited, the voice is chosen and teaching begins."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QPlainTextEdit, QSlider, QWidget

from lipread.actions.speech.messages import VoiceChoice
from lipread.actions.speech.phrases import STARTER_PHRASES
from lipread.errors import ChoiceError
from lipread.gui.widgets.controls import button, label, named, primary, title
from lipread.gui.widgets.layouts import STRETCH, card, column, panel, row, scrolling
from lipread.recognition.look_alikes import look_alike_pairs
from lipread.session.modes.speak import SpeakMode
from lipread.teaching.enrolment import TAKES

_SPEED_STEPS = 4  # on either side of the usual speed
_CAUTION = (
    "Lipread is not a medical device, and not a way to call for help. "
    "Keep the call button within reach."
)


class SetUpPanel(QWidget):
    def __init__(self, mode: SpeakMode) -> None:
        super().__init__()
        self._mode = mode
        self.editor = named(QPlainTextEdit(tabChangesFocus=True), "Phrases, one to a line")
        self.editor.setPlainText("\n".join(mode.phrases))
        self.warning, self.progress = label(tone="warning"), label()
        self.teach = primary("Teach the phrases", self._teach)
        self.voices = named(QComboBox(), "Voice")
        self.voices.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.speed = named(QSlider(Qt.Orientation.Horizontal), "Speed")
        self.speed.setPageStep(1)
        self.speed.setTracking(False)  # the sample is spoken once, when the handle is let go
        self.speed.setRange(-_SPEED_STEPS, _SPEED_STEPS)
        self.speed.setValue(round(mode.session.settings.speak_speed * _SPEED_STEPS))
        self._listed_voices: dict[str, str] | None = None
        self._lay_out()
        self.voices.activated.connect(self._choose_voice)
        self.speed.valueChanged.connect(self._choose_voice)

    def _lay_out(self) -> None:
        phrases = column(
            title("Your phrases"),
            label("One to a line, in any language. Longer ones are read better.", tone="muted"),
            self.editor,
            self.warning,
            row(button("Save", self.save), button("Add the starter list", self._restore)),
        )
        speed = row(label("Slow", wrap=False), self.speed, label("Fast", wrap=False))
        voice = row(self.voices, button("Hear it", self._choose_voice))
        voice.setStretchFactor(self.voices, 1)
        choices = column(
            card(column(title("Your lips"), self.progress, self.teach)),
            card(column(title("Your voice"), voice, speed)),
            STRETCH,
        )
        self._halves = row()
        self._halves.addWidget(card(phrases), 1)
        self._halves.addWidget(scrolling(panel(choices)), 1)
        layout = column(self._halves, label(_CAUTION, tone="muted"))
        layout.setStretchFactor(self._halves, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        direction, is_tall = QBoxLayout.Direction, self.height() > self.width()
        self._halves.setDirection(direction.TopToBottom if is_tall else direction.LeftToRight)

    def refresh(self) -> None:
        mode = self._mode
        total, taught = len(mode.phrases), len(mode.phrases) - len(mode.untaught)
        self.progress.setText(
            f"{taught} of {total} phrases are taught. You mouth each one {TAKES} times, "
            "and can rest whenever you like."
        )
        self.teach.setEnabled(mode.session.reader is not None)
        if (voices := mode.voice_report.voices) != self._listed_voices:
            self._listed_voices = voices
            with QSignalBlocker(self.voices):
                self.voices.clear()
                for identifier, name in {"": "The usual voice", **voices}.items():
                    self.voices.addItem(name, identifier)
                chosen = self.voices.findData(mode.session.settings.speak_voice)
                self.voices.setCurrentIndex(max(chosen, 0))

    def save(self) -> bool:
        """Keep the phrases as they are typed, or say why not. Returns whether they were kept."""
        try:
            self._mode.set_phrases(self.editor.toPlainText())
        except ChoiceError as error:
            self.warning.setText(str(error))
            return False
        self.warning.clear()
        job = partial(look_alike_pairs, self._mode.phrases)
        self._mode.session.worker.run(job, self._warn_of_look_alikes)
        return True

    def _warn_of_look_alikes(self, pairs: list[tuple[str, str]]) -> None:
        if pairs and self._mode.session.mode is self._mode:
            first, second = pairs[0]
            self.warning.setText(f"“{first}” looks like “{second}” on the lips. Reword one.")

    def _restore(self) -> None:
        typed = self.editor.toPlainText().casefold().splitlines()
        for phrase in STARTER_PHRASES:
            if phrase.casefold() not in typed:
                self.editor.appendPlainText(phrase)
        self.save()

    def _teach(self) -> None:
        if self.save():
            self._mode.teach()

    def _choose_voice(self) -> None:
        # Until the voices are listed, a change of speed must not lose the chosen one.
        stored = self._mode.session.settings.speak_voice
        voice = self.voices.currentData() if self._listed_voices else stored
        self._mode.choose_voice(VoiceChoice(voice, self.speed.value() / _SPEED_STEPS))
