"""Says, across the top of the window, that commands are pressing keys."""

from PySide6.QtWidgets import QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.controls import button, label
from lipread.gui.widgets.layouts import PAGE_MARGIN, card, row

_TITLES = {False: "Lipread", True: "Lipread: actions are on"}


class ActionsBanner(QWidget):
    """It sets the window's title too, which the task bar shows while the window is minimised."""

    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._mode = bridge.session.reading_mode
        contents = row(
            label("Actions are on", 1.2, bold=True, wrap=False, tone="warning"),
            label("Your commands press keys in other programs."),
            button("Switch off", lambda: self._mode.switch_actions(False)),
        )
        contents.setStretch(1, 1)
        contents.setSpacing(PAGE_MARGIN)
        layout = row(card(contents, "alert", margin=PAGE_MARGIN // 2))
        layout.setContentsMargins(PAGE_MARGIN, PAGE_MARGIN, PAGE_MARGIN, 0)
        self.setLayout(layout)
        self.hide()
        bridge.reading_mode_changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.setVisible(self._mode.actions_are_on)
        self.window().setWindowTitle(_TITLES[self._mode.actions_are_on])
