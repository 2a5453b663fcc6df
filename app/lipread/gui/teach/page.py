"""The Teach page: the commands and their takes, or the prompts while some are being mouthed."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.teach.overview import Overview
from lipread.gui.teach.prompt_view import PromptView
from lipread.gui.widgets.layouts import PAGE_MARGIN
from lipread.session.modes.teaching import TeachingMode


class TeachPage(QStackedWidget):
    def __init__(self, mode: TeachingMode, bridge: SessionBridge, parent: QWidget) -> None:
        super().__init__(parent)
        self._mode = mode
        self.overview, self.prompts = Overview(mode, bridge), PromptView(mode, bridge)
        self.addWidget(self.overview)
        self.addWidget(self.prompts)
        self.setContentsMargins(PAGE_MARGIN, PAGE_MARGIN, PAGE_MARGIN, PAGE_MARGIN)
        bridge.mode_changed.connect(self._refresh)

    def _refresh(self) -> None:
        view = self.prompts if self._mode.enrolment else self.overview
        if view is not self.currentWidget():
            self.setCurrentWidget(view)
            view.setFocus()
