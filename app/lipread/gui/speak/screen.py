"""Speak's full screen. Its buttons keep their places, so that none moves from under a hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QPushButton, QStackedWidget, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.speak.large import ButtonGrid, LargeButton, LargeText
from lipread.gui.speak.set_up import SetUpPanel
from lipread.gui.speak.teaching import TeachingPanel
from lipread.gui.widgets.controls import label
from lipread.gui.widgets.full_screen import FullScreenView
from lipread.gui.widgets.layouts import PAGE_MARGIN, column, panel, row, scrolling
from lipread.gui.widgets.video_view import VideoView
from lipread.session.modes.speak import SpeakMode, Stage

# These values are judgements, from screenshots. Shares are of the screen's height.
_STRIP_SHARE, _BAR_SHARE = 0.2, 0.115
_VIDEO_ASPECT, _WIDEST_VIDEO = 4 / 3, 0.27  # the second is a share of the screen's width
_USUAL_TEXT_SCREEN = 520  # points on the shorter side; text grows with a screen that has more


class SpeakScreen(FullScreenView):
    def __init__(self, mode: SpeakMode, bridge: SessionBridge, window: QWidget) -> None:
        super().__init__(mode, window.screen().name())
        self.mode = mode
        self.board, self.phrase = ButtonGrid(), LargeText("What was said")
        self.set_up, self.teaching = SetUpPanel(mode), TeachingPanel()
        self.video = VideoView(bridge)
        self.line, self.voice_fault = (
            label(scale=1.15),
            label(scale=1.15, bold=True, tone="warning"),
        )
        self.choices = ButtonGrid()
        """The guesses at a doubtful reading, or the ways out of the present stage."""
        self._again = LargeButton("Say it again", self._after_saving(mode.say_again))
        self._wrong = LargeButton("That was wrong", self._after_saving(mode.retract))
        self._shortcuts = {
            Qt.Key.Key_A: LargeButton("Attention", mode.chime, is_primary=True),
            Qt.Key.Key_S: self._again,
            Qt.Key.Key_W: self._wrong,
            Qt.Key.Key_P: LargeButton("Phrases", self._going_to(Stage.BOARD)),
            Qt.Key.Key_U: LargeButton("Set up or leave", self._going_to(Stage.SET_UP)),
        }
        self._panels: dict[Stage, QWidget] = {
            Stage.BOARD: scrolling(self.board),
            Stage.PHRASE: self.phrase,
            Stage.SET_UP: self.set_up,
            Stage.TEACHING: self.teaching,
        }
        self._lay_out()
        # Labels and the theme's buttons have fonts of their own, which do not follow the screen's.
        texts = self, *self.findChildren(QLabel), *self.set_up.findChildren(QPushButton)
        self._usual_points = {each: each.font().pointSizeF() for each in texts}
        bridge.mode_changed.connect(self._refresh)
        bridge.lessons_changed.connect(self._refresh)
        bridge.tracked.connect(self._refresh_line)
        self._refresh()
        self.setFocus()

    def _lay_out(self) -> None:
        self._stack, self._bar = QStackedWidget(), ButtonGrid(list(self._shortcuts.values()))
        for each in self._panels.values():
            self._stack.addWidget(each)
        beside_video = column(self.line)
        beside_video.addWidget(self.choices, 1)
        strip = row(self.video, beside_video)
        strip.setSpacing(PAGE_MARGIN)
        self._strip = panel(strip)
        layout = column(self.voice_fault)
        layout.addWidget(self._stack, 1)
        layout.addWidget(self._strip)
        layout.addWidget(self._bar)
        layout.setContentsMargins(*[PAGE_MARGIN] * 4)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def _refresh(self) -> None:
        mode = self.mode
        self._stack.setCurrentWidget(self._panels[mode.stage])
        self.phrase.show_text(mode.said)
        _show_buttons(self.board, [(each, partial(mode.say, each)) for each in mode.phrases])
        self._fit_board()
        _show_buttons(self.choices, self._present_choices())
        self.choices.setVisible(bool(self.choices.buttons))
        self.set_up.refresh()
        if mode.teaching:
            self.teaching.refresh(mode.teaching.enrolment)
        self._again.setEnabled(bool(mode.said))
        self._wrong.setEnabled(mode.can_retract)
        self.voice_fault.setText(mode.voice_report.fault)
        self.voice_fault.setVisible(bool(mode.voice_report.fault))
        self._refresh_line()

    def _fit_board(self) -> None:
        """A long list on a small screen scrolls."""
        self.board.setMinimumHeight(self.board.least_height(self.width() - 2 * PAGE_MARGIN))

    def _refresh_line(self) -> None:
        self.line.setText(self.mode.line)

    def _present_choices(self) -> list[tuple[str, Callable[[], object]]]:
        mode, to_board = self.mode, self._going_to(Stage.BOARD)
        if mode.stage is Stage.SET_UP:
            return [("Done", to_board), ("Leave Speak", self._after_saving(self.close))]
        if mode.teaching:
            return [("Skip this phrase", mode.teaching.skip), ("Stop for now", to_board)]
        if mode.guesses:
            guesses = [(guess, partial(mode.pick, guess)) for guess in mode.guesses]
            return [*guesses, ("None of these", mode.dismiss_guesses)]
        return []

    def _going_to(self, stage: Stage) -> Callable[[], None]:
        return self._after_saving(partial(self.mode.show, stage))

    def _after_saving(self, action: Callable[[], object]) -> Callable[[], None]:
        """Phrases that were typed are never lost: if they cannot be kept, the editor stays."""

        def act() -> None:
            if self.mode.stage is not Stage.SET_UP or self.set_up.save():
                action()

        return act

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if event.isAutoRepeat():
            return  # a weak hand may rest on a key
        if key == Qt.Key.Key_Escape and self.mode.stage in (Stage.SET_UP, Stage.TEACHING):
            self._going_to(Stage.BOARD)()
        elif key in self._shortcuts:
            self._shortcuts[key].click()
        elif 0 <= (index := event.key() - Qt.Key.Key_1) < len(self.mode.guesses):
            self.mode.pick(self.mode.guesses[index])
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width, height = self.width(), self.height()
        self._enlarge_text(max(min(width, height) / _USUAL_TEXT_SCREEN, 1))
        self._bar.setFixedHeight(round(_BAR_SHARE * height))
        self._strip.setFixedHeight(strip := round(_STRIP_SHARE * height))
        video_width = round(min(_VIDEO_ASPECT * strip, _WIDEST_VIDEO * width))
        self.video.setFixedSize(video_width, round(video_width / _VIDEO_ASPECT))
        self._fit_board()

    def _enlarge_text(self, scale: float) -> None:
        for widget, points in self._usual_points.items():
            font = widget.font()
            font.setPointSizeF(points * scale)
            widget.setFont(font)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.mode.stage is Stage.SET_UP:
            self.set_up.save()
        super().closeEvent(event)


def _show_buttons(grid: ButtonGrid, wanted: list[tuple[str, Callable[[], object]]]) -> None:
    """Buttons are remade only when their words change, so that a press in progress counts."""
    if [button.words for button in grid.buttons] != [words for words, _ in wanted]:
        grid.replace_buttons([LargeButton(words, clicked) for words, clicked in wanted])
