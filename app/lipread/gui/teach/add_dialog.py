"""Takes a typed or pasted list of commands, to be taught or to be read from their spelling."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget
from shiboken6 import isValid

from lipread.errors import ChoiceError
from lipread.gui.teach.wording import quoted, time_needed
from lipread.gui.widgets.controls import Dialog, button, label, named, primary, title
from lipread.gui.widgets.layouts import STRETCH, column, row
from lipread.gui.widgets.messages import showing_errors
from lipread.plurals import counted
from lipread.session.commands import add_typed, all_commands
from lipread.session.session import Session
from lipread.teaching.enrolment import TAKES
from lipread.teaching.phrase_list import SpellingCheck, check_spelling, parse_phrases

_ABOUT = (
    "Type or paste one to a line. Teaching works in any language, and reads best. English can "
    "also be added untaught: it is then read from its spelling, and presses no keys."
)
_SIZE = 560, 440
_TYPING_PAUSE = 300  # milliseconds after the last key, before the spelling is checked
_PAIRS_SHOWN = 2


class AddCommandsDialog(Dialog):
    typed = Signal(list)
    """These labels have been added, untaught."""
    to_teach = Signal(list)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Add commands", parent)
        self._session = session
        self._phrases: list[str] = []
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Commands, one to a line")
        self.text.setPlaceholderText("Lights on\nOpen the window\nI need some water")
        self.summary, self.warning = label(tone="muted"), label(tone="warning")
        self._type = button("Add &untaught", self._add_untaught)
        self._teach = primary("&Teach now", self._teach_now, "graduation-cap")
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._check_spelling)
        self.text.textChanged.connect(self._read_text)
        buttons = row(button("Cancel", self.reject), STRETCH, self._type, self._teach)
        heading = title("Add your own commands")
        self.setLayout(
            column(heading, label(_ABOUT), self.text, self.warning, self.summary, buttons)
        )
        self.resize(*_SIZE)
        self._read_text()

    def _read_text(self) -> None:
        try:
            self._phrases = parse_phrases(self.text.toPlainText(), all_commands(self._session))
            self._warn([])
        except ChoiceError as error:
            self._phrases = []
            self._warn([str(error)])
        count = len(self._phrases)
        self._type.setEnabled(bool(count))
        self._teach.setEnabled(bool(count))
        self.summary.setText(
            f"Teaching {counted(count, 'command')} takes {time_needed(TAKES * count)}."
            if count
            else "Longer wordings are easier to tell apart than single syllables."
        )
        self._pause.start()

    def _check_spelling(self) -> None:
        if phrases := self._phrases:
            job = partial(check_spelling, phrases, all_commands(self._session))
            self._session.worker.run(job, partial(self._show_check, phrases))

    def _show_check(self, phrases: list[str], check: SpellingCheck) -> None:
        if not isValid(self) or phrases is not self._phrases:
            return  # it has been closed, or the text has changed
        lines = [f"{quoted(pair)} look alike on the lips." for pair in check.look_alikes]
        if len(lines) > _PAIRS_SHOWN:
            lines[_PAIRS_SHOWN:] = [f"So do others: {len(lines)} pairs in all."]
        if check.unknown:
            lines.append(
                f"{quoted(check.unknown)} must be taught: not every word is known English."
            )
        self._type.setEnabled(not check.unknown)
        self._warn(lines)

    def _warn(self, lines: list[str]) -> None:
        self.warning.setText("\n".join(lines))
        self.warning.setVisible(bool(lines))

    def _add_untaught(self) -> None:
        with showing_errors(self):
            add_typed(self._session, self._phrases)
            self.accept()
            self.typed.emit(self._phrases)

    def _teach_now(self) -> None:
        self.accept()
        self.to_teach.emit(self._phrases)
