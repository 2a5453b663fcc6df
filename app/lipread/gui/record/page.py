"""The recorder's page: a corpus, its speakers, and the devices that record them."""

from pathlib import Path

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QMenu, QPushButton, QTableView, QWidget

from lipread.capture.frame import Frame
from lipread.corpus.recorded import RecordedCorpus
from lipread.gui.bridge import SessionBridge
from lipread.gui.record.device_bar import DeviceBar
from lipread.gui.record.progress_grid import ProgressGrid
from lipread.gui.record.run_view import RecordingRunView
from lipread.gui.record.setup import CorpusDialog, SpeakerDialog, font_warning
from lipread.gui.widgets.controls import button, keeps_space_free, label
from lipread.gui.widgets.job_dialog import JobDialog
from lipread.gui.widgets.layouts import STRETCH, column, row
from lipread.gui.widgets.messages import confirm, show_error, showing_errors
from lipread.recording.run import RecordingRun
from lipread.session.modes.recording import RecordingMode
from lipread.tracking.status import State


class RecordPage(QWidget):
    def __init__(self, mode: RecordingMode, bridge: SessionBridge, window: QWidget) -> None:
        super().__init__()
        self.mode = mode
        self._picture_note = ""
        self._shown_run: RecordingRun | None = None
        self._grid_state: object = None
        self.devices, self.run_view = DeviceBar(mode), RecordingRunView(mode, bridge)
        self.line, self.facts = label(scale=1.3, bold=True), label(scale=0.9, wrap=False)
        self._grid, self.table = ProgressGrid(), keeps_space_free(QTableView())
        self._lay_out()
        self.devices.changed.connect(self._open_devices)
        self.table.clicked.connect(self._go_to_cell)
        bridge.frame.connect(self._note_size)
        bridge.mode_changed.connect(self._refresh)
        self._open_devices()
        if folder := mode.first_folder:
            QTimer.singleShot(0, self, lambda: self.open_corpus(folder))

    def _lay_out(self) -> None:
        self.add_speaker = button("&New speaker…", self._ask_for_speaker)
        self.remove = button("Remove speaker…", self._ask_to_remove)
        self.train, self._export = (
            button("&Train on it…", self._train),
            keeps_space_free(QPushButton("E&xport")),
        )
        formats = QMenu(self)
        formats.addAction("MIRACL-VC1 layout…", lambda: self._start_export("miracl"))
        formats.addAction("Mouth clips, 100x80…", lambda: self._start_export("mouths"))
        self._export.setMenu(formats)
        self.table.setModel(self._grid)
        self.table.setAccessibleName("Takes by speaker and prompt")
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setResizeContentsPrecision(1)
        self.table.horizontalHeader().setMinimumSectionSize(72)
        top = row(
            button("← &Reading", self.mode.leave),
            button("&Open or new corpus…", self._pick_corpus),
            *(self.add_speaker, self.remove, STRETCH, self._export, self.train),
        )
        layout = column(top, row(self.devices, self.facts), self.run_view, self.line, self.table)
        layout.setStretch(2, 3)
        layout.setStretch(4, 1)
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
            show_error(
                self, "\n\n".join(["These folders are left out, and unchanged.", *corpus.faults])
            )
        self.mode.use_corpus(corpus)

    def _open_devices(self) -> None:
        self.mode.use_devices(self.devices.camera(), self.devices.open_microphone)

    def _ask_for_speaker(self) -> None:
        assert self.mode.corpus
        self.mode.pause()
        dialog = SpeakerDialog(self.mode.corpus, self)
        dialog.added.connect(self.mode.select_speaker)
        dialog.open()

    def _ask_to_remove(self) -> None:
        assert self.mode.run
        speaker = self.mode.run.speaker

        def remove() -> None:
            with showing_errors(self):
                self.mode.remove_speaker(speaker)

        self.mode.pause()
        question = (
            f"Remove “{speaker.id}”, every recording of them, and the models in this corpus that "
            "were trained on them? This cannot be undone."
        )
        confirm(self, question, "Remove for good", remove)

    def _go_to_cell(self, cell: QModelIndex) -> None:
        self.mode.go_to(self._grid.speakers[cell.row()], prompt=cell.column())

    def _train(self) -> None:
        def read_with_it() -> None:
            self.mode.session.use_model(model)
            self.mode.leave()

        assert self.mode.corpus
        self.mode.pause()
        folder, model = self.mode.corpus.folder.absolute(), str(self.mode.new_model_folder())
        job = JobDialog("Training", ["train", str(folder), "--out", model], "Read with it", self)
        job.accepted.connect(read_with_it)
        job.open()

    def _start_export(self, layout: str) -> None:
        assert self.mode.corpus
        self.mode.pause()
        if target := QFileDialog.getExistingDirectory(self, "An empty folder to export to"):
            arguments = [
                "export",
                "--layout",
                layout,
                str(self.mode.corpus.folder.absolute()),
                target,
            ]
            JobDialog("Exporting", arguments, "Done", self).open()

    def _note_size(self, frame: Frame) -> None:
        self._picture_note = f"Getting {frame.image.shape[1]}x{frame.image.shape[0]}; "

    def _refresh(self) -> None:
        corpus, run, guidance = self.mode.corpus, self.mode.run, self.mode.session.guidance
        self.run_view.refresh()
        if run and run is not self._shown_run:
            self.run_view.setFocus()
        self._shown_run = run
        ready = "Ready." if corpus else "Open a corpus, or choose an empty folder for a new one."
        if guidance.status.state is State.RUNNING:
            advice = guidance.advice.value if guidance.advice else ""
            self.line.setText(f"{run.message if run else ''} {advice}".strip() or ready)
        else:
            self.line.setText(guidance.line(ready))
            self._picture_note = ""
        self.facts.setText(self._picture_note + self.mode.sound_note)
        self.remove.setEnabled(run is not None)
        for widget in (self.add_speaker, self.train, self._export):
            widget.setEnabled(corpus is not None)
        saved = len(run.corpus.done(run.speaker)) if run else 0
        if corpus and (state := (corpus, run, saved, list(corpus.speakers))) != self._grid_state:
            self._grid_state = state
            self._grid.show_corpus(corpus)
