"""Where a researcher checks what was recorded: a list of takes, and the one that is selected."""

import logging
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableView, QWidget

from lipread.corpus.stored_take import StoredTake
from lipread.gui.bridge import SessionBridge
from lipread.gui.record.device_bar import shrinkable
from lipread.gui.record.take_editor import TakeEditor
from lipread.gui.record.take_player import add_key
from lipread.gui.record.take_table import TakeTable
from lipread.gui.widgets.background import BackgroundCall
from lipread.gui.widgets.controls import capitalised, label, named
from lipread.gui.widgets.layouts import column, panel, row
from lipread.recording.review import (
    ANY_PROBLEM,
    NOT_KEPT,
    REJECTED,
    TRIMMED,
    Findings,
    Review,
    TakeFilter,
)
from lipread.session.modes.recording import RecordingMode

_COLUMN_WIDTHS = 80, 110, 50  # points; the notes have the rest
_LIST_SHARE, _EDITOR_SHARE = 5, 6  # of the width


class ReviewTab(QWidget):
    """Checks run only while it is in view, so that they never take frames from a recording."""

    def __init__(self, mode: RecordingMode, bridge: SessionBridge) -> None:
        super().__init__()
        self._mode = mode
        self._review: Review | None = None
        self._check: tuple[Review, Callable[[], Findings | None]] | None = None
        """The one in progress."""
        self._failure = ""
        self.speakers, self.prompts, self.marks = self._filters = [
            named(shrinkable(QComboBox()), name) for name in ("Speaker", "Prompt", "Problem")
        ]
        self._rows, self.table = TakeTable(), named(QTableView(), "Takes")
        self.summary, self.empty, self.editor = label(tone="muted"), label(), TakeEditor()
        self._lay_out()
        self._checking = BackgroundCall(self._run_check, self)
        self._checking.done.connect(self._note_findings)
        bridge.reader_changed.connect(self._check_next)
        for box in self._filters:
            box.activated.connect(self._apply_filter)
        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.editor.edited.connect(self._list_takes)
        add_key(self.table, "Space").activated.connect(self.editor.player.toggle)
        for widget in (self.table, self.editor.player.timeline):
            add_key(widget, "Del").activated.connect(self.editor.toggle_rejection)

    def _lay_out(self) -> None:
        self.table.setModel(self._rows)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        headings = self.table.horizontalHeader()
        headings.setStretchLastSection(True)
        headings.setHighlightSections(False)
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for place, width in enumerate(_COLUMN_WIDTHS):
            headings.resizeSection(place, width)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = row()
        layout.addWidget(panel(column(row(*self._filters), self.table, self.summary)), _LIST_SHARE)
        layout.addWidget(panel(column(self.editor, self.empty)), _EDITOR_SHARE)
        self.setLayout(layout)

    def refresh(self) -> None:
        """Catch up with the mode's corpus, which may be another one."""
        if (review := self._mode.review) is None:
            return
        if review is not self._review:
            self._review, self._failure = review, ""
            self.editor.show_take(review, None)
            for box in self._filters:
                box.clear()
        corpus = review.corpus
        _offer(self.speakers, "All speakers", [(who.id, who.code) for who in corpus.speakers])
        prompts = [(capitalised(each.text), place) for place, each in enumerate(corpus.prompts)]
        _offer(self.prompts, "All prompts", prompts)
        self._offer_marks(review)
        self._list_takes()
        self.table.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._check_next()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._check:
            self._check[0].cancel_check()

    def _offer_marks(self, review: Review) -> None:
        marks = ANY_PROBLEM, REJECTED, NOT_KEPT, TRIMMED, *sorted(review.kinds_of_problem)
        _offer(self.marks, "All takes", [(capitalised(mark), mark) for mark in marks])

    def _apply_filter(self) -> None:
        self._list_takes(keeps_current=False)

    def _list_takes(self, keeps_current: bool = True) -> None:
        """With `keeps_current`, the selected take stays even if an edit has taken its mark away."""
        assert self._review
        review, code, before = self._review, self.speakers.currentData(), self.editor.take
        speaker = next((who for who in review.corpus.speakers if who.code == code), None)
        wanted = TakeFilter(speaker, self.prompts.currentData(), self.marks.currentData() or "")
        current = review.up_to_date(before) if before else None
        takes = review.takes(wanted, also=current if keeps_current else None)
        self._rows.show_takes(review, takes)
        self.table.selectRow(next((row for row, take in enumerate(takes) if take is current), 0))
        self._show_current()
        self._check_next()

    def _show_current(self) -> None:
        assert self._review
        place = self.table.currentIndex().row()
        take = self._rows.takes[place] if place >= 0 else None
        if take is not self.editor.take:  # or a check that ends would disturb a drag
            self.editor.show_take(self._review, take)
        self.editor.setVisible(take is not None)
        self.empty.setVisible(take is None)

    def _check_next(self) -> None:
        if not (self._review and self.isVisible()):
            return
        reader, take = self._mode.session.reader, self.editor.take
        if not (self._check or self._failure):
            model, first = reader.model if reader else None, take.speaker if take else None
            if check := self._review.next_check(model, first):
                self._check = self._review, check
                self._checking.start()
        self._show_summary(self._review, self._rows.takes)

    def _run_check(self) -> Findings | Exception | None:
        """On a thread of its own."""
        assert self._check
        try:
            return self._check[1]()
        except Exception as error:  # the user must not be left to think that all is well
            logging.getLogger(__name__).exception("A check of takes failed")
            return error

    def _note_findings(self, findings: Findings | Exception | None) -> None:
        assert self._check
        (review, _), self._check = self._check, None
        if isinstance(findings, Exception):
            self._failure = f"The check for problems failed: {findings!r}"
        elif findings:
            review.note(findings)
            if review is self._review:
                self._show_findings(review, findings)
        self._check_next()

    def _show_findings(self, review: Review, findings: Findings) -> None:
        self._offer_marks(review)
        if self.marks.currentData() and (findings.is_comparison or any(findings.problems.values())):
            scrolled = self.table.verticalScrollBar().value()
            self._list_takes()
            self.table.verticalScrollBar().setValue(scrolled)
        self._rows.refresh()
        self.editor.show_status()

    def _show_summary(self, review: Review, takes: Sequence[StoredTake]) -> None:
        left, count = len(review.unchecked()), len(takes)
        speakers = len(review.corpus.speakers)
        progress = f"Checking: {speakers - left} of {speakers} speakers done." if left else ""
        state = self._failure or progress or "Every take has been checked."
        self.summary.setText(f"{count:,} {'take' if count == 1 else 'takes'} listed. {state}")
        is_filtered = any(box.currentIndex() > 0 for box in self._filters)
        first_step = "Nothing has been recorded yet. Begin on the Record tab."
        self.empty.setText("No take matches these filters." if is_filtered else first_step)


def _offer(box: QComboBox, everything: str, choices: Sequence[tuple[str, object]]) -> None:
    """Fill a filter with names and their values. Its choice stays, if that is still on offer."""
    if [box.itemData(place) for place in range(box.count())] != [None, *(v for _, v in choices)]:
        chosen = box.currentData()
        box.clear()
        for text, value in [(everything, None), *choices]:
            box.addItem(text, value)
        box.setCurrentIndex(0 if chosen is None else max(box.findData(chosen), 0))
