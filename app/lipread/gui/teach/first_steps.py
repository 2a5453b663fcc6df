"""What teaching will ask of the user, for commands that have no takes yet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from lipread.gui.teach.wording import time_needed
from lipread.gui.widgets.controls import label
from lipread.gui.widgets.layouts import PAGE_MARGIN, STRETCH, column, panel, row
from lipread.gui.widgets.synthetic_speaker_view import SyntheticSpeakerView
from lipread.teaching.enrolment import TAKES

_HEADINGS = "Face the camera", f"Mouth it {TAKES} times", "Try it out"
_NUMBER_SCALE, _HEADING_SCALE = 2.0, 1.25  # times the size of ordinary text
_WIDEST_STEPS = 460  # points


class FirstSteps(QWidget):
    """Beside them, the synthetic speaker says the command if it is a built-in one."""

    def __init__(self) -> None:
        super().__init__()
        self.example = SyntheticSpeakerView()
        self._details = [label(tone="muted") for _ in _HEADINGS]
        steps = QGridLayout()
        steps.setSpacing(PAGE_MARGIN)
        steps.setColumnStretch(1, 1)
        for index, (heading, detail) in enumerate(zip(_HEADINGS, self._details)):
            number = label(str(index + 1), _NUMBER_SCALE, bold=True, wrap=False, tone="muted")
            words = column(label(heading, _HEADING_SCALE, bold=True), detail)
            words.setSpacing(0)
            steps.addWidget(number, index, 0, Qt.AlignmentFlag.AlignTop)
            steps.addLayout(words, index, 1)
        layout = row()
        layout.addWidget(self.example, 1)
        guide = panel(column(STRETCH, steps, STRETCH), PAGE_MARGIN // 2)
        guide.setMaximumWidth(_WIDEST_STEPS)
        layout.addWidget(guide, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_commands(self, labels: list[str]) -> None:
        details = (
            "Sit where you will use it, with light from the front.",
            f"Rest your lips in between. It takes {time_needed(TAKES * len(labels))} in all.",
            "It is read from your own lips at once. Your face is never kept.",
        )
        for detail, text in zip(self._details, details):
            detail.setText(text)
        self.example.setVisible(self.example.say(labels[0] if len(labels) == 1 else None))
