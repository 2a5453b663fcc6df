"""The full screen of the event game."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QWidget

from lipread.event.deck import HAND
from lipread.event.game import TAKES, EventGame, Stage
from lipread.gui.bridge import SessionBridge
from lipread.gui.event.finish import Confetti, LipStrip, Votes
from lipread.gui.event.parts import Card, CardStyle, ChoiceButton, Mirror, RoundMarkers, Text
from lipread.gui.event.places import LANDSCAPE, PORTRAIT
from lipread.gui.event.wording import HOW_IT_CHOOSES, PRIVACY, WHAT_TO_TEACH, choices_for, words_for
from lipread.gui.theme import BACKGROUND, FOREGROUND, MUTED, SUCCESS, WARNING
from lipread.gui.widgets.full_screen import FullScreenView
from lipread.session.modes.event import EventMode
from lipread.tracking.status import State, Status

_RESTART_AFTER = 2000  # milliseconds
_MOST_CHOICES = 3
_CARD_COLUMNS = 2
_MAIN_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space
_IDLE_STAGES = Stage.NO_CAMERA, Stage.WAITING, Stage.WELCOME


class EventScreen(FullScreenView):
    def __init__(self, mode: EventMode, bridge: SessionBridge, window: QWidget) -> None:
        super().__init__(mode, mode.session.settings.event_screen)
        self._mode = mode
        self._shown: object = None
        self._celebrated_turn = 0
        self.setPalette(QPalette(BACKGROUND, BACKGROUND))
        if self.game.always_names_cards:
            self.setCursor(Qt.CursorShape.BlankCursor)
        self.mirror, self.votes = Mirror(self, bridge), Votes(self)
        self.headline, self.line = Text(self, FOREGROUND, bold=True), Text(self, FOREGROUND)
        self._title, self._privacy = Text(self, MUTED, bold=True), Text(self, MUTED)
        self._advice, self.note = Text(self, WARNING, bold=True), Text(self, MUTED)
        self._title.show_text(self._mode.session.settings.event_title)
        self._privacy.show_text(PRIVACY)
        self.score, self.takes, self.strip = RoundMarkers(self), RoundMarkers(self), LipStrip(self)
        self.cards = [Card(self) for _ in range(HAND)]
        for card in self.cards:
            card.clicked.connect(partial(self._touch, card))
        self._buttons = [ChoiceButton(self) for _ in range(_MOST_CHOICES)]
        for index, button in enumerate(self._buttons):
            button.clicked.connect(partial(self._choose, index))
        self.confetti = Confetti(self)
        self._restart = QTimer(self, singleShot=True, interval=_RESTART_AFTER)
        self._restart.timeout.connect(mode.session.restart_source)
        bridge.status.connect(self._note_status)
        bridge.mode_changed.connect(self._refresh)

    @property
    def game(self) -> EventGame:
        return self._mode.game

    # What the visitor does

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        for index, choice in enumerate(choices_for(self.game)):
            if event.text().upper() == choice.key or (choice.is_main and event.key() in _MAIN_KEYS):
                self._choose(index)
        super().keyPressEvent(event)

    def _choose(self, index: int) -> None:
        if index < len(choices := choices_for(self.game)):
            choices[index].act()
            self._refresh()

    def _touch(self, card: Card) -> None:
        """After the reveal, a visitor may answer by touching the card that they had picked."""
        if verdict := self.game.visit.verdict:
            self.game.confirm(card.card == verdict.card)
            self._refresh()

    def _note_status(self, status: Status) -> None:
        if status.state is State.FAILED:
            self._restart.start()  # nobody is there to do it

    # What the screen shows

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        game, advice = self.game, self._mode.session.guidance.advice
        words = words_for(game)
        if (shown := (game.turn, words, advice, self.size())) == self._shown:
            return
        self._shown = shown
        self.headline.show_text(words.headline, self._headline_colour())
        self.line.show_text(words.line, WARNING if game.retry else FOREGROUND)
        self._advice.show_text(advice.value if advice else "")
        if advice and game.stage is Stage.WELCOME:
            self.line.show_text(advice.value, WARNING)
        self.score.show_marks(game.visit.results, game.rounds)
        self.takes.show_marks([True] * game.visit.takes, TAKES)
        self._show_cards()
        self._show_finish()
        self._place_parts()

    def _headline_colour(self) -> QColor:
        if self.game.stage is Stage.RESULT:
            return SUCCESS if self.game.visit.results[-1] else WARNING
        return FOREGROUND

    def _show_cards(self) -> None:
        game = self.game
        for widget, card in zip(self.cards, game.cards):
            widget.show_card(card, *_look_of(card, game))
        is_teaching = game.stage is Stage.TEACHING
        self.note.show_text(WHAT_TO_TEACH if is_teaching else HOW_IT_CHOOSES)

    def _show_finish(self) -> None:
        game = self.game
        verdict = game.visit.highlight if game.stage is Stage.FINISH else None
        self.strip.show_verdict(verdict)
        self.votes.show_verdict(verdict)
        if verdict is None:
            self.confetti.clear()
        elif self._celebrated_turn != game.turn:
            self._celebrated_turn = game.turn
            self.confetti.throw()

    def _place_parts(self) -> None:
        game, size = self.game, self.size()
        places = PORTRAIT if size.height() > size.width() else LANDSCAPE
        is_idle, is_finish = game.stage in _IDLE_STAGES, game.stage is Stage.FINISH
        is_playing = not (is_idle or is_finish)
        for part, place, is_visible in (
            (self._title, places.title, True),
            (self.score, places.score, not is_idle),
            (self.headline, places.headline, True),
            (self.line, places.line, True),
            (self.mirror, places.mirror if is_idle else places.video, not is_finish),
            (self._advice, places.advice, is_playing),
            (self.takes, places.cards, game.stage is Stage.TEACHING),
            (self.note, places.note, is_playing),
            (self.strip, places.strip, is_finish),
            (self.votes, places.votes, is_finish),
            (self._privacy, places.privacy, True),
        ):
            part.setGeometry(place.on(size))
            part.setVisible(is_visible)
        for index, card in enumerate(self.cards):
            card.setGeometry(places.cards.cell(size, index, _CARD_COLUMNS, HAND // _CARD_COLUMNS))
            card.setVisible(index < len(game.cards))
        choices = choices_for(game)
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(choices))
            if index < len(choices):
                button.show_choice(choices[index])
                place = places.choices if len(choices) > 1 else places.lone_choice
                button.setGeometry(place.cell(size, index, len(choices)))
        self.confetti.setGeometry(self.rect())


def _look_of(card: str, game: EventGame) -> tuple[CardStyle, str]:
    verdict = game.visit.verdict
    if verdict is None:
        return (
            (CardStyle.CHOSEN, "Mouth this one")
            if card == game.named_card
            else (CardStyle.PLAIN, "")
        )
    if card != verdict.card:
        return CardStyle.FADED, "The card that was named" if card == game.named_card else ""
    if game.stage is Stage.REVEAL:
        return CardStyle.CHOSEN, "This one?"
    return (CardStyle.HIT, "✓ Right") if game.visit.results[-1] else (CardStyle.MISS, "✗ Wrong")
