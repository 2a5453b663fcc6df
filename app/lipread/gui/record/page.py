"""The recorder's page: a corpus, its speakers, and the devices that record them."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QModelIndex, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QHeaderView, QMenu, QPushButton, QTableView, QWidget

from lipread.capture.frame import Frame
from lipread.capture.microphone import Microphone
from lipread.corpus.recorded import RecordedCorpus, Slot, Speaker
from lipread.gui.bridge import PipelineBridge
from lipread.gui.record.progress_grid import ProgressGrid
from lipread.gui.record.run_view import RecordingRunView
from lipread.gui.record.setup import CorpusDialog, Devices, SpeakerDialog, font_warning
from lipread.gui.widgets.job_dialog import JobDialog
from lipread.gui.widgets.parts import (
    STRETCH,
    button,
    column,
    confirm,
    keeps_space_free,
    label,
    row,
    tell,
    telling_faults,
)
from lipread.recognition.reading import Reading
from lipread.recording.run import RecordingRun
from lipread.session.guidance import Guidance
from lipread.session.pipeline import Event
from lipread.session.settings import Settings
from lipread.storage import is_writable, user_folder
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.status import State, Status


class RecordPage(QWidget):
    left = Signal(str)
    """With the folder of a model to switch to, if one was trained."""

    def __init__(self, settings: Settings, bridge: PipelineBridge, folder: str = "") -> None:
        super().__init__()
        self._settings, self._bridge, self._guidance = settings, bridge, Guidance()
        self.corpus: RecordedCorpus | None = None
        self._microphone: Microphone | None = None
        self._picture = self._sound = ""
        self._filed = -1
        self.devices, self.view = Devices(settings), RecordingRunView(bridge)
        self.line, self.facts = label(scale=1.3, bold=True), label(scale=0.9, wrap=False)
        self._grid, self.table = ProgressGrid(), keeps_space_free(QTableView())
        self._lay_out()
        self.devices.changed.connect(self._open_devices)
        self.devices.pace_changed.connect(self._apply_choices)
        self.view.changed.connect(self._refresh)
        self.table.clicked.connect(self._go_to_cell)
        bridge.frame.connect(self._note_size)
        bridge.status.connect(self._note_status)
        bridge.tracked.connect(self._note_sight)
        bridge.reading.connect(self._note_reading)
        bridge.tap = self._tap
        self._open_devices()
        last = settings.recorder.corpus
        if folder or (last and RecordedCorpus.is_at(Path(last))):
            QTimer.singleShot(0, self, lambda: self.open_corpus(Path(folder or last)))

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
            button("← &Reading", lambda: self._leave("")),
            button("&Open or new corpus…", self._pick_corpus),
            *(self.add_speaker, self.remove, STRETCH, self._export, self.train),
        )
        layout = column(top, row(self.devices, self.facts), self.view, self.line, self.table)
        layout.setStretch(2, 3)
        layout.setStretch(4, 1)
        self.setLayout(layout)

    def open_corpus(self, folder: Path) -> None:
        """Open it, or offer to make it if the folder holds none."""
        if RecordedCorpus.is_at(folder):
            with telling_faults(self):
                self._use_corpus(RecordedCorpus(folder))
        else:
            dialog = CorpusDialog(folder, self)
            dialog.made.connect(self._use_corpus)
            dialog.open()

    def shut_down(self) -> None:
        self._seat(None)
        self._bridge.tap = None
        for job in self.findChildren(JobDialog):
            job.stop()
        if self._microphone:
            self._microphone.close()

    def _leave(self, model: str) -> None:
        self.shut_down()
        self.left.emit(model)

    def _pick_corpus(self) -> None:
        self._pause()
        if folder := QFileDialog.getExistingDirectory(self, "A corpus, or an empty folder for one"):
            self.open_corpus(Path(folder))

    def _use_corpus(self, corpus: RecordedCorpus) -> None:
        self.corpus, chosen = corpus, self._settings.recorder
        if chosen.corpus != (folder := str(corpus.folder.resolve())):
            chosen.corpus, chosen.speaker = folder, ""
        if warning := font_warning(self.font(), "".join(p.text + p.hint for p in corpus.prompts)):
            tell(self, warning)
        if corpus.faults:
            tell(self, "\n\n".join(["These folders are left out, and unchanged.", *corpus.faults]))
        # Never a guess: one face must not be recorded under another's id and consent.
        self._seat(next((each for each in corpus.speakers if each.code == chosen.speaker), None))

    def _open_devices(self) -> None:
        run = self.view.run
        self._seat(None)
        if self._microphone:
            self._microphone.close()
        self._microphone, self._sound = self.devices.open_microphone()
        self._camera = self.devices.camera()
        self._bridge.play(self._camera)
        self._bridge.allow_pause(LONG_PAUSE)
        if run:
            self._seat(run.speaker, run.practice)

    def _seat(self, speaker: Speaker | None, practice: int = 0) -> None:
        if self.view.run:
            self.view.run.close()
        self.view.run, self._filed = None, -1
        if self.corpus:
            with telling_faults(self):
                self.corpus.reload()
        if self.corpus and speaker and speaker in self.corpus.speakers:
            devices = self._camera, self._microphone
            self.view.run = RecordingRun(self.corpus, speaker, *devices, practice)
            self._settings.recorder.speaker = speaker.code
            self.view.setFocus()
        self._apply_choices()
        self._refresh()

    def _apply_choices(self) -> None:
        chosen = self._settings.recorder
        if run := self.view.run:
            run.hands_free, run.countdown = chosen.hands_free, chosen.countdown
        with telling_faults(self):
            self._settings.save()

    def _pause(self) -> None:
        if self.view.run:
            self.view.run.pause()

    def _ask_for_speaker(self) -> None:
        assert self.corpus
        self._pause()
        dialog = SpeakerDialog(self.corpus, self)
        dialog.added.connect(self._seat)
        dialog.open()

    def _ask_to_remove(self) -> None:
        assert self.corpus and self.view.run
        corpus, speaker = self.corpus, self.view.run.speaker

        def remove() -> None:
            self._seat(None)
            with telling_faults(self):
                corpus.remove_speaker(speaker)
            if self._settings.model and not Path(self._settings.model).exists():
                self._settings.model = ""  # it was trained on them
            self._seat(None)

        self._pause()
        question = (
            f"Remove “{speaker.id}”, every recording of them, and the models in this corpus that "
            "were trained on them? This cannot be undone."
        )
        confirm(self, question, "Remove for good", remove)

    def _go_to_cell(self, cell: QModelIndex) -> None:
        assert self.corpus
        speaker, prompt = self._grid.speakers[cell.row()], cell.column()
        self._seat(speaker)
        slots = [Slot(prompt, take) for take in range(self.corpus.takes)]
        missing = [slot for slot in slots if slot not in self.corpus.done(speaker)]
        if self.view.run:
            self.view.run.go_to(missing[0] if missing else slots[-1])

    def _train(self) -> None:
        assert self.corpus
        self._pause()
        folder = self.corpus.folder.absolute()
        models = self.corpus.models if is_writable(folder) else user_folder() / "models"
        model = str(models.absolute() / f"{datetime.now():%Y-%m-%d-%H%M%S}")
        job = JobDialog("Training", ["train", str(folder), "--out", model], "Read with it", self)
        job.accepted.connect(lambda: self._leave(model))
        job.open()

    def _start_export(self, layout: str) -> None:
        assert self.corpus
        self._pause()
        if target := QFileDialog.getExistingDirectory(self, "An empty folder to export to"):
            arguments = ["export", "--layout", layout, str(self.corpus.folder.absolute()), target]
            JobDialog("Exporting", arguments, "Done", self).open()

    def _tap(self, event: Event) -> None:
        """Runs on the pipeline's threads."""
        if isinstance(event, Frame) and (run := self.view.run):
            run.note_frame(event)

    def _note_size(self, frame: Frame) -> None:
        self._picture = f"Getting {frame.image.shape[1]}x{frame.image.shape[0]}; "

    def _note_status(self, status: Status) -> None:
        self._guidance.note_status(status)
        if status.state is not State.RUNNING:
            self._picture = ""
            self._pause()
        self._refresh()

    def _note_sight(self, tracked: TrackedFrame) -> None:
        self._guidance.note_tracked(tracked)
        if self.view.run:
            self.view.run.note_tracked(tracked)
        self._refresh()

    def _note_reading(self, reading: Reading) -> None:
        if self.view.run:
            self.view.run.note_reading(reading)

    def _refresh(self) -> None:
        corpus, run = self.corpus, self.view.run
        self.view.refresh()
        ready = "Ready." if corpus else "Open a corpus, or choose an empty folder for a new one."
        is_running = self._guidance.status.state is State.RUNNING
        message = run.message if run and is_running else ""
        advice = self._guidance.advice.value if self._guidance.advice else ""
        line = f"{message} {advice}".strip() if is_running else self._guidance.line("")
        self.line.setText(line or ready)
        self.facts.setText(self._picture + self._sound)
        self.remove.setEnabled(run is not None)
        for widget in (self.add_speaker, self.train, self._export):
            widget.setEnabled(corpus is not None)
        filed = len(run.corpus.done(run.speaker)) if run else 0
        if corpus and (filed != self._filed or corpus.speakers != self._grid.speakers):
            self._filed = filed
            self._grid.show_corpus(corpus)
