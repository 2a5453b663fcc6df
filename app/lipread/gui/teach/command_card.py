"""The chosen commands: what Lipread knows of them, and what can be done about it."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QInputDialog, QSizePolicy, QWidget

from lipread.actions.bindings import ACTION_KINDS
from lipread.gui.teach.first_steps import FirstSteps
from lipread.gui.teach.takes_view import TakesView
from lipread.gui.teach.wording import quoted
from lipread.gui.widgets.controls import button, capitalised, label, primary, quiet
from lipread.gui.widgets.layouts import STRETCH, card, column, row
from lipread.gui.widgets.messages import confirm, showing_errors
from lipread.plurals import counted
from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.session.commands import built_in_commands, remove_command, rename_command
from lipread.session.modes.teaching import TeachingMode

COUNTER_EXAMPLES = "Not commands"
"""What the page calls the lessons that are labelled `NOT_A_COMMAND`."""

_WHY_TALK = "If Lipread takes your talk for commands, show it what your talk looks like."


class CommandCard(QWidget):
    renamed = Signal(str)

    def __init__(self, mode: TeachingMode) -> None:
        super().__init__()
        self._mode, self._session = mode, mode.session
        self._labels: list[str] = []
        self.name, self.about = label(scale=1.4, bold=True), label(tone="muted")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.warning, self.first_steps = label(tone="warning"), FirstSteps()
        self.takes = TakesView()
        self.takes.hide()  # together with the first steps, it would stretch a small window
        self._why_talk = label(_WHY_TALK)
        self._why_talk.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._teach = primary("", self._begin, "graduation-cap")
        self._delete = button("Delete this ta&ke", self._delete_take)
        self._rename = quiet("Re&name…", self._ask_for_name, "pencil")
        self._remove = quiet("Re&move…", self._ask_to_remove, "trash-2")
        shortcut = QShortcut(QKeySequence.StandardKey.Delete, self.takes.list, self._delete_take)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        buttons = row(self._teach, self._delete, STRETCH, self._rename, self._remove)
        bodies = self.takes, self.first_steps, self._why_talk
        contents = column(self.name, self.about, self.warning, *bodies, buttons)
        for body in bodies:
            contents.setStretchFactor(body, 1)
        layout = column(card(contents))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def _commands(self) -> list[str]:
        return [name for name in self._labels if name != NOT_A_COMMAND]

    def show_commands(self, labels: Sequence[str], look_alikes: Mapping[str, list[str]]) -> None:
        self._labels, book = list(labels), self._session.lesson_book
        only = labels[0] if len(labels) == 1 else None
        takes = book.takes_of(only)[::-1] if only is not None else []
        own = [name for name in self._commands if name not in built_in_commands(self._session)]
        self.takes.show_takes(takes)
        self.first_steps.show_commands(self._commands)
        if takes:
            self.first_steps.hide()  # first, so that the two never show at once
        self.takes.setVisible(bool(takes))
        self.first_steps.setVisible(not takes and only != NOT_A_COMMAND)
        self._why_talk.setVisible(not takes and only == NOT_A_COMMAND)
        self._delete.setVisible(bool(takes))
        self._teach.setVisible(bool(labels))
        self._rename.setVisible(only in own)
        self._remove.setVisible(bool(own) or any(map(book.takes_of, labels)))
        others = look_alikes.get(only or "", [])
        self.warning.setVisible(bool(others))
        if others:
            advice = "so they may be mixed up. A longer wording would help."
            self.warning.setText(f"It looks like {quoted(others)} on the lips, {advice}")
        if only is None:
            self._describe_several()
        elif only == NOT_A_COMMAND:
            self.name.setText(COUNTER_EXAMPLES)
            self.about.setText("Your ordinary talk, and whatever you have said was no command.")
            self._teach.setText("&Teach it my talk")
        else:
            self._describe_one(only, len(takes), only in own)

    def _describe_one(self, name: str, takes: int, is_own: bool) -> None:
        settings = self._session.settings
        if takes:
            about = [f"Read from your own lips, with {counted(takes, 'take')}."]
        elif is_own:
            about = ["Not taught yet. It is read from its spelling alone."]
        else:
            about = ["Not taught yet. It is read as other people's lips say it."]
        if binding := settings.bindings.get(name):
            heading = "Action" if takes else "Action, once it is taught"
            about.append(f"{heading}: {ACTION_KINDS[binding.kind].title.lower()} {binding.value}.")
        if name in settings.ignored:
            about.append("It is switched off, and teaching it switches it on.")
        self.name.setText(capitalised(name))
        self.about.setText(" ".join(about))
        self._teach.setText("&Teach it again" if takes else "&Teach it")

    def _describe_several(self) -> None:
        commands = self._commands
        self.name.setText(counted(len(commands), "command") if commands else "")
        self.about.setText(quoted(commands) if commands else "Choose a command in the list.")
        self._teach.setText(f"&Teach these {len(commands)}")

    def _begin(self) -> None:
        if self._commands:
            self._mode.begin(self._commands)
        else:
            self._mode.teach_talk()

    def _delete_take(self) -> None:
        def delete(take: Lesson) -> None:
            with showing_errors(self):
                self._session.lesson_book.remove([take])

        session, take = self._session, self.takes.chosen
        if take is None:
            return
        staying = (NOT_A_COMMAND, *session.settings.typed, *built_in_commands(session))
        if session.lesson_book.takes_of(take.label) == [take] and take.label not in staying:
            self._ask_to_remove()  # the command goes with its last take
        else:
            confirm(
                self, "Delete this take? This cannot be undone.", "Delete", partial(delete, take)
            )

    def _ask_for_name(self) -> None:
        [old] = self._labels
        about = "Its takes and its key stay. If you will mouth other words, add a new command."
        text, given = QInputDialog.getText(self, "Rename", about, text=old)
        if given:
            with showing_errors(self):
                self.renamed.emit(rename_command(self._session, old, text))

    def _ask_to_remove(self) -> None:
        def remove() -> None:
            with showing_errors(self):
                for name in labels:
                    remove_command(self._session, name)

        labels, built_in = self._labels, built_in_commands(self._session)
        takes = sum(len(self._session.lesson_book.takes_of(name)) for name in labels)
        names = quoted([name or COUNTER_EXAMPLES for name in labels])
        if all(name in built_in for name in labels):
            question = f"Remove your {counted(takes, 'take')} of {names}? Built-in commands stay."
        elif takes:
            question = f"Remove {names}, with your {counted(takes, 'take')}? This cannot be undone."
        else:
            question = f"Remove {names}?"
        confirm(self, question, "Remove", remove)
