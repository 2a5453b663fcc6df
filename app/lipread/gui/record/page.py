"""The recorder's page: a corpus, with tabs to record it, to review it and to use it."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QSizePolicy, QTabWidget, QWidget

from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import StoredTake
from lipread.gui.bridge import SessionBridge
from lipread.gui.record.jobs_tab import JobsTab
from lipread.gui.record.record_tab import RecordTab
from lipread.gui.record.review_tab import ReviewTab
from lipread.gui.record.setup import CorpusDialog, font_warning
from lipread.gui.widgets.controls import button, keeps_space_free, named, primary, title
from lipread.gui.widgets.job_dialog import JobDialog
from lipread.gui.widgets.layouts import PAGE_MARGIN, column, row
from lipread.gui.widgets.messages import show_error, showing_errors
from lipread.session.modes.recording import RecordingMode


class RecordPage(QWidget):
    """The camera and the microphone are open only while the Record tab is in view."""

    def __init__(self, mode: RecordingMode, bridge: SessionBridge, window: QWidget) -> None:
        super().__init__()
        self.mode = mode
        self.title = title("Record a corpus")
        self._open_first = primary("&Open or new corpus…", self._pick_corpus, "folder-open")
        self._open_other = button("&Open or new corpus…", self._pick_corpus, "folder-open")
        self.record, self.review = RecordTab(mode, bridge), ReviewTab(mode, bridge)
        self.jobs, self.tabs = JobsTab(mode), named(QTabWidget(), "Steps")
        self._lay_out()
        self._offer_tabs(False)
        self.tabs.currentChanged.connect(self._enter_tab)
        self.review.editor.retake_wanted.connect(self._retake)
        self.record.open_devices()
        if folder := mode.first_folder:
            QTimer.singleShot(0, self, lambda: self.open_corpus(folder))

    def _lay_out(self) -> None:
        tabs = {"Re&cord": self.record, "Re&view": self.review, "Train and &export": self.jobs}
        for name, tab in tabs.items():
            self.tabs.addTab(tab, name)
            if contents := tab.layout():
                contents.setContentsMargins(0, PAGE_MARGIN // 2, 0, 0)
        keeps_space_free(named(self.tabs.tabBar(), "Steps")).setDrawBase(False)
        # A long name is cut off, and does not widen the window.
        self.title.setWordWrap(False)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.record.run_view.first_buttons.addWidget(self._open_first)
        heading = row(self.title, self._open_other)
        heading.setStretchFactor(self.title, 1)
        layout = column(heading, self.tabs)
        layout.setContentsMargins(*[PAGE_MARGIN] * 4)
        layout.setSpacing(0)
        self.setLayout(layout)

    def open_corpus(self, folder: Path) -> None:
        """Open it, or offer to make it if the folder holds none."""
        if RecordedCorpus.is_at(folder):
            with showing_errors(self):
                self._use_corpus(RecordedCorpus(folder))
        else:
            dialog = CorpusDialog(folder, self)
            dialog.made.connect(self._use_corpus)
            dialog.open()

    def closeEvent(self, event: QCloseEvent) -> None:
        for job in self.findChildren(JobDialog):
            job.stop()

    def _pick_corpus(self) -> None:
        self.mode.pause()
        if folder := QFileDialog.getExistingDirectory(self, "A corpus, or an empty folder for one"):
            self.open_corpus(Path(folder))

    def _use_corpus(self, corpus: RecordedCorpus) -> None:
        if warning := font_warning(self.font(), "".join(p.text + p.hint for p in corpus.prompts)):
            show_error(self, warning)
        if corpus.faults:
            lines = ["These folders are left out, and unchanged.", *corpus.faults]
            show_error(self, "\n\n".join(lines))
        self.mode.use_corpus(corpus)
        self.title.setText(corpus.name)
        self._offer_tabs(True)
        self._refresh_tab()

    def _offer_tabs(self, has_corpus: bool) -> None:
        self._open_first.setVisible(not has_corpus)
        self._open_other.setVisible(has_corpus)
        self.tabs.tabBar().setVisible(has_corpus)
        for tab in (self.review, self.jobs):
            self.tabs.setTabVisible(self.tabs.indexOf(tab), has_corpus)

    def _enter_tab(self) -> None:
        if self.tabs.currentWidget() is self.record:
            self.record.open_devices()
        else:
            self.mode.release_devices()
            self._refresh_tab()

    def _refresh_tab(self) -> None:
        for tab in (self.record, self.review, self.jobs):
            if tab is self.tabs.currentWidget():
                tab.refresh()

    def _retake(self, take: StoredTake) -> None:
        self.tabs.setCurrentWidget(self.record)
        self.mode.prepare_retake(take)
