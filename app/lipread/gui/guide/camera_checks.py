"""The camera's checks, each with a mark and a remark."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from lipread.gui.theme import colours, icon
from lipread.gui.widgets.controls import label, set_tone
from lipread.session.camera_check import Check

_ICON_SIZE = 22  # points
_GAP = 8  # points between two checks


class CameraChecks(QWidget):
    def __init__(self, checks: Sequence[Check]) -> None:
        super().__init__()
        self._marks, self.remarks = [QLabel() for _ in checks], [label() for _ in checks]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(1, 1)
        for index, check in enumerate(checks):
            top = 3 * index
            grid.addWidget(self._marks[index], top, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(label(check.name, bold=True), top, 1)
            grid.addWidget(self.remarks[index], top + 1, 1)
            grid.setRowMinimumHeight(top + 2, _GAP)

    def show_checks(self, checks: Sequence[Check]) -> None:
        theme = colours()
        icons = {
            True: icon("circle-check", theme.success),
            False: icon("triangle-alert", theme.warning),
            None: icon("circle-dashed", theme.muted),
        }
        for check, mark, remark in zip(checks, self._marks, self.remarks):
            mark.setPixmap(icons[check.passed].pixmap(_ICON_SIZE))
            remark.setText(check.remark)
            set_tone(remark, "warning" if check.passed is False else "muted")
