"""What can be done with a corpus once it is recorded: export, train and evaluate."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFrame, QWidget

from lipread.corpus.recorded import RecordedCorpus
from lipread.gui.record.device_bar import shrinkable
from lipread.gui.widgets.controls import button, label, named, primary
from lipread.gui.widgets.job_dialog import JobDialog
from lipread.gui.widgets.layouts import STRETCH, card, column, row
from lipread.gui.widgets.messages import show_error
from lipread.session.modes.recording import RecordingMode

_REPORT = "evaluation.html"
_HEADING_SCALE = 1.25  # times the size of ordinary text
_LAYOUTS = {"Frames, as in MIRACL-VC1": "miracl", "Mouth clips, 100x80": "mouths"}
_EXTRAS = {"--sound": "Sound, as WAV", "--landmarks": "Landmarks", "--data-sheet": "Data sheet"}
# By the command line's names: what the window calls each, and what it measures.
_PROTOCOLS = {
    "folds": ("New speakers, in 5 groups", "Tests on people whom training has not seen."),
    "speaker-out": ("New speakers, one by one", "The same, with one person left out at a time."),
    "speaker-dependent": ("Each speaker alone", "Tests each take against that person's others."),
    "later-takes": ("Later takes", "Trains on everyone's first three takes, and tests the rest."),
    "random": ("A random 15%", "Speakers are on both sides, so it flatters the model."),
}


class JobsTab(QWidget):
    def __init__(self, mode: RecordingMode) -> None:
        super().__init__()
        self._mode = mode
        self.layouts = named(shrinkable(QComboBox()), "Layout of the export")
        for text, layout in _LAYOUTS.items():
            self.layouts.addItem(text, layout)
        self.extras = {option: QCheckBox(text) for option, text in _EXTRAS.items()}
        self.extras["--data-sheet"].setChecked(True)
        self.protocols, self._about = named(shrinkable(QComboBox()), "What to test on"), label()
        self.protocols.currentIndexChanged.connect(self._describe_protocol)
        for protocol, (text, _) in _PROTOCOLS.items():
            self.protocols.addItem(text, protocol)
        self.summary = label()
        self._cards = [
            _card(
                "Train",
                "Make a model that reads this corpus's prompts. It is kept with the corpus.",
                primary("&Train a model", self._train, "graduation-cap"),
            ),
            _card(
                "Evaluate",
                "Measure how well these prompts can be read, and open the report.",
                *(self.protocols, self._about, button("Ev&aluate", self._evaluate, "activity")),
            ),
            _card(
                "Export",
                "Write the trimmed takes to a folder, for use in other programs.",
                *(self.layouts, *self.extras.values()),
                button("E&xport…", self._export, "download"),
            ),
        ]
        cards = row()
        for each in self._cards:
            cards.addWidget(each, 1)
        self.setLayout(column(self.summary, cards, STRETCH))

    def refresh(self) -> None:
        if (corpus := self._mode.corpus) is None:
            return
        counts = [len(corpus.done(speaker)) for speaker in corpus.speakers]
        rejected = sum(len(corpus.takes_of(speaker)) for speaker in corpus.speakers) - sum(counts)
        self.summary.setText(
            f"Takes that count: {sum(counts):,}. Rejected, and left out: {rejected:,}."
            if any(counts)
            else "No take counts yet. Record some on the Record tab."
        )
        for each in self._cards:
            each.setEnabled(any(counts))
        if sum(map(bool, counts)) == 1:  # nobody is left to train on when they are left out
            self.protocols.setCurrentIndex(self.protocols.findData("speaker-dependent"))

    @property
    def _corpus(self) -> RecordedCorpus:
        assert self._mode.corpus
        return self._mode.corpus

    def _describe_protocol(self) -> None:
        self._about.setText(_PROTOCOLS[self.protocols.currentData()][1])

    def _start(self, title: str, command: str, *options: str | Path) -> JobDialog:
        arguments = [command, self._corpus.folder.absolute(), *options]
        job = JobDialog(title, list(map(str, arguments)), self)
        job.open()
        return job

    def _train(self) -> None:
        def read_with_it() -> None:
            self._mode.session.use_model(str(model))
            use.setText("Chosen for reading")
            use.setEnabled(False)

        model = self._mode.new_result_folder()
        job = self._start("Training", "train", "--out", model)
        job.offer("Open the report", lambda: _open(model / _REPORT, job))
        use = job.offer("Read with this model", read_with_it)

    def _evaluate(self) -> None:
        out, protocol = self._mode.new_result_folder("-evaluation"), self.protocols.currentData()
        job = self._start("Evaluation", "evaluate", "--protocol", protocol, "--out", out)
        job.succeeded.connect(job.offer("Open the report", lambda: _open(out / _REPORT, job)).click)

    def _export(self) -> None:
        if target := QFileDialog.getExistingDirectory(self, "An empty folder to export to"):
            extras = [option for option, box in self.extras.items() if box.isChecked()]
            layout = self.layouts.currentData()
            job = self._start("Export", "export", target, "--layout", layout, *extras)
            job.offer("Open the folder", lambda: _open(Path(target), job))


def _card(heading: str, about: str, *controls: QWidget) -> QFrame:
    """The last control is the button that starts the job."""
    *options, start = controls
    texts = label(heading, _HEADING_SCALE, bold=True), label(about, tone="muted")
    return card(column(*texts, *options, STRETCH, start))


def _open(path: Path, parent: QWidget) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        show_error(parent, f"No program would open {path}.")
