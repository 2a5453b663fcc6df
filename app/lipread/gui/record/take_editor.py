"""One take under review: the player, its trim, its versions, and the verdict on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QWidget

from lipread.corpus.stored_take import StoredTake
from lipread.corpus.trimming import Trim
from lipread.gui.record.take_player import TakePlayer, add_key
from lipread.gui.theme import set_icon
from lipread.gui.widgets.controls import button, capitalised, icon_button, label, named, set_tone
from lipread.gui.widgets.layouts import STRETCH, column, row
from lipread.gui.widgets.messages import showing_errors
from lipread.recording.review import NOT_KEPT, REJECTED, UNLIKE, Review
from lipread.tracking.utterance import RATE

_PROMPT_SCALE = 1.3  # times the size of ordinary text
_NARROWEST_BOX = 120  # points: Qt would keep room for more digits than a take's seconds have


class TakeEditor(QWidget):
    """Every change is saved as it is made."""

    edited = Signal()
    retake_wanted = Signal(object)
    """With the `StoredTake`."""

    def __init__(self) -> None:
        super().__init__()
        self.take: StoredTake | None = None
        self._review: Review | None = None
        self.prompt, self.status = label(scale=_PROMPT_SCALE, bold=True), label()
        self.player = TakePlayer(is_editable=True)
        self.marks = {
            "start": self._mark_box("start", "From "),
            "end": self._mark_box("end", "To "),
        }
        self.reset = icon_button("Undo the trim", lambda: self._set_trim(None), "undo-2")
        self.versions = named(QComboBox(), "The version that counts")
        self.versions.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.reject = button("Reject", self.toggle_rejection, "x")
        self.keep = button("Keep it", self._keep, "check")
        self.retake = button("Retake…", lambda: self.retake_wanted.emit(self.take), "rotate-ccw")
        for widget in (*self.marks.values(), self.reset):
            self.player.controls.addWidget(widget)
        verdict = row(self.versions, STRETCH, self.reject, self.keep, self.retake)
        layout = column(self.prompt, self.status, self.player, verdict)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretchFactor(self.player, 1)
        self.setLayout(layout)
        self.player.loaded.connect(self._note_loaded)
        self.player.timeline.trimmed.connect(self._set_trim)
        self.versions.activated.connect(self._choose_version)
        for key, mark in (("I", "start"), ("O", "end")):
            add_key(self.player.timeline, key).activated.connect(partial(self._mark_here, mark))

    def show_take(self, review: Review, take: StoredTake | None) -> None:
        self._review, self.take = review, take
        self.player.open(take.folder if take else None)
        self.versions.clear()
        if take:
            prompt = review.corpus.prompts[take.slot.prompt]
            versions = [] if take.is_set_aside else review.corpus.versions(take)
            hint = f" ({prompt.hint})" if prompt.hint else ""
            self.prompt.setText(capitalised(prompt.text) + hint)
            for each in versions:
                rejected = ", rejected" if each.is_rejected else ""
                self.versions.addItem(f"Version {each.version}{rejected}", each.version)
            self.versions.setCurrentIndex(self.versions.findData(take.version))
            self.versions.setVisible(len(versions) > 1)
            self.keep.setVisible(take.is_set_aside)
            self.reject.setVisible(not take.is_set_aside)
            self.reject.setText("Restore" if take.is_rejected else "Reject")
            set_icon(self.reject, "undo-2" if take.is_rejected else "x")
        self._show_trim()
        self.show_status()

    def show_status(self) -> None:
        """Call it when more has been found out about the take."""
        if not (self._review and self.take):
            return
        take, nearer = self.take, self._review.nearer_prompt(self.take)
        wording = {
            REJECTED: "rejected, so it is not trained on or exported",
            NOT_KEPT: "not kept, so it does not count",
            UNLIKE: f"looks more like “{capitalised(nearer)}”" if nearer else UNLIKE,
        }
        marks = "; ".join(wording.get(mark, mark) for mark in self._review.marks(take))
        whose = f"{take.speaker.id}, take {take.slot.take + 1}"
        self.status.setText(self.player.fault or (f"{whose}: {marks}." if marks else whose))
        has_problem = self.player.fault or not take.counts or self._review.problems(take)
        set_tone(self.status, "warning" if has_problem else "muted")

    def toggle_rejection(self) -> None:
        if self._review and (take := self.take) and not take.is_set_aside:
            self._save(partial(self._review.corpus.set_rejected, take, not take.is_rejected))

    def _keep(self) -> None:
        assert self._review and self.take
        take = self.take
        self._save(partial(self._review.corpus.keep, take.speaker, take.slot, take.folder))

    def _mark_box(self, mark: str, prefix: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(prefix=prefix, suffix=" s", singleStep=1 / RATE)
        box.setMinimumWidth(_NARROWEST_BOX)
        box.setKeyboardTracking(False)  # or each digit that is typed would be saved
        box.valueChanged.connect(partial(self._move_mark, mark))
        return named(box, f"The trim's {mark}")

    def _note_loaded(self) -> None:
        self._show_trim()
        self.show_status()

    def _show_trim(self) -> None:
        playback, timeline = self.player.playback, self.player.timeline
        edited = self.take.edited_trim if self.take else None
        # Where no speech was found, the marks wait at the ends for the user to move them.
        trim = (edited or playback.found_trim or Trim(0, playback.duration)) if playback else None
        timeline.trim = trim
        timeline.is_editable = bool(trim and self.take and not self.take.is_set_aside)
        timeline.update()
        for box, time in zip(self.marks.values(), trim or (0, 0)):
            box.blockSignals(True)
            box.setValue(time)
            box.blockSignals(False)
            box.setEnabled(timeline.is_editable)
        self.reset.setEnabled(edited is not None)

    def _mark_here(self, mark: str) -> None:
        if self.player.timeline.is_editable:
            self._move_mark(mark, self.player.timeline.position)

    def _move_mark(self, mark: str, time: float) -> None:
        trim = self.player.timeline.moved(mark, time)
        self.player.seek(getattr(trim, mark))
        self._set_trim(trim)

    def _set_trim(self, trim: Trim | None) -> None:
        assert self._review and self.take
        self._save(partial(self._review.corpus.set_trim, self.take, trim))

    def _choose_version(self, index: int) -> None:
        assert self._review and self.take
        corpus = self._review.corpus
        if self.versions.itemData(index) != self.take.version:
            self._save(partial(corpus.choose_version, corpus.versions(self.take)[index]))

    def _save(self, change: Callable[[], object]) -> None:
        assert self._review
        with showing_errors(self):
            change()
        self.edited.emit()
        self.show_take(self._review, self.take)  # after a failure, this puts the controls back
