"""The top guesses, as buttons. Picking the right one is a lesson."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.controls import button, capitalised, icon_button, label, literal
from lipread.gui.widgets.layouts import STRETCH, row
from lipread.gui.widgets.messages import showing_errors
from lipread.recognition.lesson import NOT_A_COMMAND

_GUESSES = 3
_BUTTON_PADDING = 56  # points of a button that its command cannot use: number, border and gap


class GuessBar(QWidget):
    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._session, self._mode = bridge.session, bridge.session.reading_mode
        self.question = label(wrap=False, tone="muted")
        self.buttons = [button("", partial(self._pick, index)) for index in range(_GUESSES)]
        for index, each in enumerate(self.buttons):
            each.setCheckable(True)
            each.setToolTip(f"Teach Lipread that this is what you said (key {index + 1})")
            QShortcut(str(index + 1), self, partial(self._pick, index))
        self.menu = QMenu(self)
        self.other = button("Other…", self._offer_the_rest)
        self.undo = icon_button("Undo the last lesson", self._undo, "undo-2")
        QShortcut("0", self, partial(self._confirm, NOT_A_COMMAND))
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        layout = row(self.question, *self.buttons, self.other, STRETCH, self.undo)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        # Whatever it holds, it must not move the video or widen the window.
        self.setFixedHeight(self.other.sizeHint().height())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._refresh()
        bridge.reading_mode_changed.connect(self._refresh)
        bridge.lessons_changed.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    @property
    def _guesses(self) -> list[str]:
        entry = self._mode.entry
        return [guess.label for guess in entry.reading.guesses] if entry else []

    def _refresh(self) -> None:
        entry, guesses, can_confirm = self._mode.entry, self._guesses, self._mode.can_confirm
        if can_confirm:
            self.question.setText("I said:")
        elif runners_up := guesses[1:]:
            self.question.setText(f"Runners-up: {', '.join(map(capitalised, runners_up))}")
        else:
            self.question.setText("")
        self.other.setVisible(can_confirm)
        self.undo.setVisible(self._session.lesson_book.can_undo)
        taken = sum(each.sizeHint().width() for each in (self.question, self.other, self.undo))
        room = self.width() - taken - _GUESSES * _BUTTON_PADDING
        # Each command may use an equal share, and whatever the shorter ones leave of theirs.
        widths = sorted(self.fontMetrics().horizontalAdvance(capitalised(g)) for g in guesses)
        shares = ((room - sum(widths[:count])) // (_GUESSES - count) for count in range(_GUESSES))
        widest = max(shares)
        for index, each in enumerate(self.buttons):
            each.setVisible(can_confirm and index < len(guesses))
            if entry and index < len(guesses):
                name = capitalised(guesses[index])
                text = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, widest)
                each.setText(f"{index + 1} · {literal(text)}")
                each.setAccessibleName(f"I said {name}")
                each.setChecked(entry.correction == guesses[index])

    def _pick(self, index: int) -> None:
        if index < len(self._guesses):
            self._confirm(self._guesses[index])

    def _confirm(self, name: str) -> None:
        if self._mode.entry and self._mode.can_confirm:
            with showing_errors(self):
                self._mode.confirm(self._mode.entry, name)
        self._refresh()

    def _offer_the_rest(self) -> None:
        """The menu keeps to its entry, though more may be read while it is open."""
        reader, entry = self._session.reader, self._mode.entry
        if reader is None or entry is None:
            return

        def confirm(name: str) -> None:
            with showing_errors(self):
                self._mode.confirm(entry, name)

        self.menu.clear()
        self.menu.addAction("Not a command", partial(confirm, NOT_A_COMMAND))
        self.menu.addSeparator()
        for name in sorted(reader.labels, key=str.casefold):
            self.menu.addAction(literal(capitalised(name)), partial(confirm, name))
        self.menu.popup(self.other.mapToGlobal(self.other.rect().bottomLeft()))

    def _undo(self) -> None:
        if self._session.lesson_book.can_undo:
            with showing_errors(self):
                self._mode.undo()
