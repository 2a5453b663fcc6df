"""Where speakers are recorded: the devices, the prompt, and what is left to record."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from lipread.capture.frame import Frame
from lipread.gui.bridge import SessionBridge
from lipread.gui.record.device_bar import DeviceBar
from lipread.gui.record.level_meter import LevelMeter
from lipread.gui.record.progress_grid import ProgressGrid
from lipread.gui.record.run_view import RecordingRunView
from lipread.gui.record.setup import SpeakerDialog
from lipread.gui.widgets.controls import button, keeps_space_free, label, named, primary
from lipread.gui.widgets.layouts import STRETCH, column, panel, row
from lipread.gui.widgets.messages import confirm, showing_errors
from lipread.recording.run import RecordingRun
from lipread.session.modes.recording import RecordingMode
from lipread.tracking.status import State

_LINE_SCALE = 1.15  # times the size of ordinary text
_NARROWEST_COLUMN = 72  # points
_RUN_SHARE, _GRID_SHARE = 3, 1  # of the height


class RecordTab(QWidget):
    def __init__(self, mode: RecordingMode, bridge: SessionBridge) -> None:
        super().__init__()
        self._mode = mode
        self._picture_note = ""
        self._shown_run: RecordingRun | None = None
        self._grid_state: object = None
        self.devices, self.run_view = DeviceBar(mode), RecordingRunView(mode, bridge)
        self.line, self.facts = label(scale=_LINE_SCALE, bold=True), label(wrap=False, tone="muted")
        self.level, self._grid = LevelMeter(mode), ProgressGrid()
        self.table = keeps_space_free(named(QTableView(), "Takes by speaker and prompt"))
        self._first_speaker = primary("&New speaker…", self._ask_for_speaker, "plus")
        self._remove = button("Remove speaker…", self._ask_to_remove, "trash-2")
        another = button("&New speaker…", self._ask_for_speaker, "plus")
        self._speakers = panel(row(self.table, column(another, self._remove, STRETCH)))
        self._lay_out()
        self.devices.changed.connect(self.open_devices)
        self.table.clicked.connect(self._go_to_cell)
        self.table.activated.connect(self._go_to_cell)
        bridge.frame.connect(self._note_size)
        bridge.mode_changed.connect(self.refresh)

    def _lay_out(self) -> None:
        self.table.setModel(self._grid)
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setResizeContentsPrecision(1)
        self.table.horizontalHeader().setMinimumSectionSize(_NARROWEST_COLUMN)
        status = row(self.line, self.facts, self.level)
        status.setStretchFactor(self.line, 1)
        layout = column(self.devices, self.run_view, status, self._speakers)
        layout.setStretchFactor(self.run_view, _RUN_SHARE)
        layout.setStretchFactor(self._speakers, _GRID_SHARE)
        self.run_view.first_buttons.addWidget(self._first_speaker)
        self.setLayout(layout)

    def open_devices(self) -> None:
        self._mode.use_devices(self.devices.camera(), self.devices.open_microphone)

    def refresh(self) -> None:
        corpus, run = self._mode.corpus, self._mode.run
        self.run_view.refresh()
        if run and run is not self._shown_run and self.isVisible():
            self.run_view.setFocus()
        self._shown_run = run
        self.line.setText(self._mode.line)
        if self._mode.session.guidance.status.state is not State.RUNNING:
            self._picture_note = ""
        self.facts.setText(f"{self._picture_note} {self._mode.sound_note}".strip())
        self._remove.setEnabled(run is not None)
        self._speakers.setVisible(bool(corpus and corpus.speakers))
        self._first_speaker.setVisible(bool(corpus and not corpus.speakers))
        if corpus and (state := (corpus, corpus.revision)) != self._grid_state:
            self._grid_state = state
            self._grid.show_corpus(corpus)

    def _ask_for_speaker(self) -> None:
        assert self._mode.corpus
        self._mode.pause()
        dialog = SpeakerDialog(self._mode.corpus, self)
        dialog.added.connect(self._mode.select_speaker)
        dialog.open()

    def _ask_to_remove(self) -> None:
        assert self._mode.run
        speaker = self._mode.run.speaker

        def remove() -> None:
            with showing_errors(self):
                self._mode.remove_speaker(speaker)

        self._mode.pause()
        question = (
            f"Remove “{speaker.id}”, every recording of them, and the models in this corpus that "
            "were trained on them? This cannot be undone."
        )
        confirm(self, question, "Remove for good", remove)

    def _go_to_cell(self, cell: QModelIndex) -> None:
        self._mode.go_to(self._grid.speakers[cell.row()], prompt=cell.column())

    def _note_size(self, frame: Frame) -> None:
        width, height = frame.size
        self._picture_note = f"The camera's picture is {width}x{height}."
