"""The page on which an organiser chooses the cards, starts the game and sees the day's count."""

from datetime import date

from PySide6.QtGui import QGuiApplication, QHideEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from lipread.errors import ChoiceError
from lipread.event.deck import HAND, parse_own_cards
from lipread.event.tally import Tally
from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.checklist import Checklist
from lipread.gui.widgets.controls import label, named, primary, set_tone, title
from lipread.gui.widgets.layouts import PAGE_MARGIN, card, column, row
from lipread.labels import LONGEST_TEXT, tidy
from lipread.session.modes.event import EventMode, EventSetupMode

_EXPLANATION = (
    "Visitors pick one of four cards in secret and mouth it, and Lipread reveals which. "
    "They never see your profile, and nothing of theirs is stored."
)
_READY = "The game fills the screen and keeps it awake. Esc brings you back here."


class EventSetupPage(QWidget):
    def __init__(self, mode: EventSetupMode, bridge: SessionBridge, window: QWidget) -> None:
        super().__init__()
        self._session, settings = mode.session, mode.session.settings
        self.heading = named(QLineEdit(settings.event_title, maxLength=LONGEST_TEXT), "Title")
        self._screens = named(QComboBox(), "Screen")
        self._screens.addItems([screen.name() for screen in QGuiApplication.screens()])
        self._screens.setCurrentText(settings.event_screen)
        self.has_input = QCheckBox("&Visitors have a keyboard, a mouse or a touch screen")
        self.has_input.setChecked(not settings.event_names_cards)
        self.commands = Checklist()
        self.commands.sets["Taught"].hide()
        self.own_cards = named(QPlainTextEdit("\n".join(settings.event_cards)), "Your own cards")
        self.own_cards.setTabChangesFocus(True)
        self.own_cards.setPlaceholderText("One on each line, such as:\nHappy birthday\nPineapple")
        self.tally = label(_describe(settings.event_tally.on(date.today())), bold=True)
        self.line = label()
        self.start = primary("&Start the game", self._start, "play")
        self._lay_out()
        self.ensurePolished()  # or the list measures its rows without the theme's padding
        self._list_commands()
        self.commands.changed.connect(self._check)
        self.own_cards.textChanged.connect(self._check)
        bridge.reader_changed.connect(self._list_commands)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("&Title", self.heading)
        form.addRow("Sc&reen", self._screens)
        form.setRowVisible(self._screens, self._screens.count() > 1)
        form.addRow("", self.has_input)
        own_heading = label("Your own cards, in English", bold=True)
        cards = row(
            card(column(label("Ready-made cards", bold=True), self.commands)),
            card(column(own_heading, self.own_cards)),
        )
        heading = row(title("Event game"), card(row(self.tally), "offer", margin=8))
        footer = row(self.line, self.start)
        self.tally.setWordWrap(False)
        for line in (heading, footer, cards):
            line.setStretch(0, 1)
        cards.setStretch(1, 1)
        page = column(heading, label(_EXPLANATION, tone="muted"), form, cards, footer)
        page.setStretchFactor(cards, 1)
        page.setContentsMargins(*[PAGE_MARGIN] * 4)
        self.setLayout(page)

    def _list_commands(self) -> None:
        """The model's, and never what was taught or typed: a profile is private."""
        reader, ignored = self._session.reader, self._session.settings.event_ignored
        if reader and list(labels := reader.model.labels) != self.commands.labels:
            self.commands.fill(labels, [name for name in labels if name not in ignored], taught=())
        self._check()

    def _check(self) -> None:
        fault = self._fault()
        self.line.setText(fault or _READY)
        set_tone(self.line, "warning" if fault else "muted")
        self.start.setEnabled(not fault)

    def _fault(self) -> str:
        if not self.commands.labels:
            return "Getting ready…"
        try:
            cards = *self.commands.ticked, *parse_own_cards(self.own_cards.toPlainText())
        except ChoiceError as error:
            return str(error)
        least = min(HAND, len(self.commands.labels))
        if len({name.casefold() for name in cards}) < least:
            return f"Tick or type at least {least} cards."
        return ""

    def _save(self) -> None:
        ticked = self.commands.ticked
        lines = map(tidy, self.own_cards.toPlainText().splitlines())
        self._session.change_settings(
            event_title=tidy(self.heading.text()),
            event_screen=self._screens.currentText(),
            event_names_cards=not self.has_input.isChecked(),
            event_ignored=tuple(name for name in self.commands.labels if name not in ticked),
            event_cards=tuple(dict.fromkeys(filter(None, lines))),
        )

    def _start(self) -> None:
        self._save()
        self._session.enter(EventMode(self._session))
        if not self._session.is_live:
            self._session.play_camera()

    def hideEvent(self, event: QHideEvent) -> None:
        """What was typed is kept, even if no game is started."""
        if self.commands.labels:
            self._save()


def _describe(tally: Tally) -> str:
    if not tally.games:
        return "No games yet today"
    games = "1 game" if tally.games == 1 else f"{tally.games} games"
    return f"Today: {games}, {tally.hits} of {tally.rounds} rounds read right"
