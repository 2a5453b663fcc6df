"""The phrase to mouth while teaching, and how far the pass has come."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lipread.gui.speak.large import LargeText
from lipread.gui.widgets.controls import capitalised, label
from lipread.gui.widgets.layouts import column
from lipread.teaching.enrolment import TAKES, Enrolment


class TeachingPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.takes = label(scale=1.3, tone="muted"), label(scale=1.5, bold=True)
        self.phrase = LargeText("The phrase to mouth")
        for line in (self.heading, self.takes):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.heading, self.phrase, self.takes))

    def refresh(self, enrolment: Enrolment) -> None:
        place, done = enrolment.position + 1, len(enrolment.takes)
        self.heading.setText(f"Teaching phrase {place} of {len(enrolment.steps)}. Please mouth:")
        self.phrase.show_text(capitalised(enrolment.label or ""))
        self.takes.setText(f"{'● ' * done}{'○ ' * (TAKES - done)} {done} of {TAKES} times")
