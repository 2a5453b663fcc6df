"""All commands and their takes, and the ways to add to them."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lipread.gui.actions.bindings_dialog import ActionsDialog
from lipread.gui.bridge import SessionBridge
from lipread.gui.teach.add_dialog import AddCommandsDialog
from lipread.gui.teach.command_card import CommandCard
from lipread.gui.teach.command_list import CommandList
from lipread.gui.teach.profile_menu import ProfileMenu
from lipread.gui.widgets.controls import button, label, title
from lipread.gui.widgets.layouts import STRETCH, card, column, row
from lipread.session.commands import all_commands
from lipread.session.modes.teaching import TeachingMode
from lipread.teaching.resemblance import find_look_alikes

_LIST_WIDTH = 270  # points


class Overview(QWidget):
    def __init__(self, mode: TeachingMode, bridge: SessionBridge) -> None:
        super().__init__()
        self._mode, self._session = mode, mode.session
        self._look_alikes: dict[str, list[str]] = {}
        self._compared: object = None  # what the look-alikes were last sought among
        self.profiles, self._summary = ProfileMenu(self._session), label(tone="muted")
        self.commands, self.card = CommandList(self._session), CommandCard(mode)
        self.commands.setFixedWidth(_LIST_WIDTH)
        self._refresher = button("&Quick refresh", mode.refresh, "rotate-ccw")
        self._refresher.setToolTip("A few takes, for when your look or the light has changed")
        self._lay_out()
        self.setFocusProxy(self.commands)
        self.commands.itemSelectionChanged.connect(self._show_chosen)
        self.card.renamed.connect(lambda name: self.commands.choose([name]))
        bridge.lessons_changed.connect(self._refresh)
        bridge.settings_changed.connect(self._refresh)
        bridge.reader_changed.connect(self._refresh)

    def _lay_out(self) -> None:
        heading = title("Teach it your lips")
        heading.setWordWrap(False)
        about = label("Presenting? Turn your slides by mouthing “next” and “previous”.")
        presenting = row(
            about,
            button("Control &slides", self._mode.control_slides, "presentation"),
            button("Ke&ys…", self._edit_keys, "keyboard"),
        )
        presenting.setStretchFactor(about, 1)
        left = column(button("&Add your own commands…", self._add, "plus"), self.commands)
        body = row(left, self.card)
        body.setStretchFactor(self.card, 1)
        layout = column(
            row(heading, STRETCH, self._refresher, self.profiles),
            self._summary,
            body,
            card(presenting, "offer", margin=8),
        )
        layout.setStretchFactor(body, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        taught = len(self._session.lesson_book.taught)
        self._summary.setText(
            f"You have taught {taught} of {len(all_commands(self._session))} commands. "
            "Hold Shift to choose several."
            if taught
            else "Lipread reads best what it has seen you say. Choose a command, or add your own."
        )
        self._refresher.setVisible(bool(taught))
        self.profiles.refresh()
        self.commands.refresh(self._look_alikes)
        self._show_chosen()
        self._seek_look_alikes()

    def _show_chosen(self) -> None:
        self.card.show_commands(self.commands.chosen, self._look_alikes)

    def _seek_look_alikes(self) -> None:
        session = self._session
        if session.reader and self._mode.enrolment is None:
            compared = session.reader.model, session.lesson_book.lessons, all_commands(session)
            if compared != self._compared:
                self._compared = compared
                session.worker.run(partial(find_look_alikes, *compared), self._show_look_alikes)

    def _show_look_alikes(self, look_alikes: dict[str, list[str]]) -> None:
        if self._session.mode is self._mode:  # or else this view is gone
            self._look_alikes = look_alikes
            self._refresh()

    def _add(self) -> None:
        dialog = AddCommandsDialog(self._session, self)
        dialog.typed.connect(self.commands.choose)
        dialog.to_teach.connect(self._mode.begin)
        dialog.open()

    def _edit_keys(self) -> None:
        ActionsDialog(self._session, self).open()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
