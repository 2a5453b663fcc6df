"""Runs a `lipread` command as a child process, so that it can never freeze or crash the window."""

import sys
from collections.abc import Callable, Sequence

from PySide6.QtCore import QProcess, QProcessEnvironment, Qt, QTemporaryDir, QTimer, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QPushButton, QWidget

from lipread.gui.widgets.controls import (
    Dialog,
    button,
    label,
    named,
    primary,
    quiet,
    set_tone,
    title,
)
from lipread.gui.widgets.job_progress import JobProgress
from lipread.gui.widgets.layouts import STRETCH, column, row

_STOP_TIMEOUT = 10_000  # milliseconds that a cancelled job has to end its workers and clear up
_BAR_STEPS = 1000
_LEAST_WIDTH, _BAR_HEIGHT = 640, 8  # points
_ERROR, _LEFT_OUT = "Error: ", "Left out"  # how the command line begins those lines


class JobDialog(Dialog):
    """Shows progress, and then the result. What the job prints on standard output is its result."""

    succeeded = Signal()

    def __init__(self, name: str, arguments: Sequence[str], parent: QWidget) -> None:
        super().__init__(name, parent)
        self._name, self._progress = name, JobProgress()
        self._results: list[str] = []
        self._messages: list[str] = []
        self._offers: list[QPushButton] = []
        self.heading, self.status, self.outcome = title(name), label(self._progress.text), label()
        self.bar = named(QProgressBar(maximum=0, textVisible=False), "Progress")
        self.log = named(QPlainTextEdit(readOnly=True), "Log")
        self._log_button = quiet("Show the log", self._toggle_log)
        self._cancel, self._done = button("Cancel", self.reject), primary("Close", self.accept)
        self._buttons = row(self._log_button, STRETCH, self._cancel, self._done)
        self._lay_out()

        self._process, self._cancelled = QProcess(self), False
        self._run_while = QTemporaryDir()  # the job stops once it is gone: see cli/job.py
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONUTF8", "1")
        environment.insert("LIPREAD_RUN_WHILE", self._run_while.path())
        self._process.setProcessEnvironment(environment)
        self._process.readyReadStandardOutput.connect(self._read_output)
        self._process.readyReadStandardError.connect(self._read_output)
        self._process.finished.connect(self._show_end)
        self._process.errorOccurred.connect(self._show_error)
        module = [] if getattr(sys, "frozen", False) else ["-m", "lipread.cli.job"]
        self._process.start(sys.executable, [*module, *arguments])

    def _lay_out(self) -> None:
        self.bar.setFixedHeight(_BAR_HEIGHT)
        self.outcome.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.outcome.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        parts = self.heading, self.status, self.bar, self.outcome, self.log
        self.setLayout(column(*parts, self._buttons))
        self.setMinimumWidth(_LEAST_WIDTH)
        for widget in (self.outcome, self.log, self._done):
            widget.hide()

    def offer(self, text: str, action: Callable[[], object]) -> QPushButton:
        """Add a button that appears once the job has succeeded. It leaves the dialog open."""
        self._offers.append(offer := button(text, action))
        self._buttons.insertWidget(self._buttons.indexOf(self._cancel), offer)
        offer.hide()
        return offer

    def reject(self) -> None:
        """Cancel. The dialog stays until the job has stopped. Training resumes where it was."""
        if self._process.state() is QProcess.ProcessState.NotRunning:
            super().reject()
        elif not self._cancelled:
            self._cancelled = True
            self._cancel.setText("Stopping…")
            self._cancel.setEnabled(False)
            self._run_while.remove()
            QTimer.singleShot(_STOP_TIMEOUT, self._process, self._process.kill)

    def stop(self) -> None:
        """Cancel and wait, for when the window is closing."""
        self._run_while.remove()
        if not self._process.waitForFinished(_STOP_TIMEOUT):
            self._process.kill()
            self._process.waitForFinished(_STOP_TIMEOUT)

    def _toggle_log(self) -> None:
        """The log holds the result too, so it takes that one's room."""
        is_shown = self.log.isHidden()
        self.log.setVisible(is_shown)
        self.outcome.setVisible(not is_shown and bool(self.outcome.text()))
        self._log_button.setText("Hide the log" if is_shown else "Show the log")
        self.adjustSize()

    def _read_output(self) -> None:
        self._results += self._new_lines(QProcess.ProcessChannel.StandardOutput)
        for line in self._new_lines(QProcess.ProcessChannel.StandardError):
            self._messages.append(line)
            self._progress.note(line)
        self.status.setText(self._progress.text)
        if (share := self._progress.share) is not None:
            self.bar.setMaximum(_BAR_STEPS)
            self.bar.setValue(round(share * _BAR_STEPS))

    def _new_lines(self, channel: QProcess.ProcessChannel) -> list[str]:
        self._process.setReadChannel(channel)
        lines = []
        while self._process.canReadLine():
            lines.append(bytes(self._process.readLine().data()).decode(errors="replace").rstrip())
            self.log.appendPlainText(lines[-1])
        return lines

    def _show_error(self, error: QProcess.ProcessError) -> None:
        if error is QProcess.ProcessError.FailedToStart:
            self._messages.append(f"{_ERROR}{sys.executable}: {self._process.errorString()}")
            self.log.appendPlainText(self._messages[-1])
            self._show_end(1, QProcess.ExitStatus.CrashExit)

    def _show_end(self, code: int, how: QProcess.ExitStatus) -> None:
        self._run_while.remove()
        if self._cancelled:
            super().reject()
            return
        # An export that had to leave takes out ends with 1, and still has a result.
        has_result = how is QProcess.ExitStatus.NormalExit and (code == 0 or bool(self._results))
        self.heading.setText(f"{self._name} {'finished' if has_result else 'failed'}")
        self.status.setText(self._warning() if has_result else self._cause())
        set_tone(self.status, "warning")
        self.status.setVisible(bool(self.status.text()))
        self.outcome.setText("\n".join(self._results))
        self.outcome.setVisible(bool(self._results) and self.log.isHidden())
        self.bar.hide()
        self._cancel.hide()
        for each in (self._done, *(self._offers if has_result else ())):
            each.show()
        self._done.setFocus()
        self.adjustSize()
        if has_result:
            self.succeeded.emit()

    def _warning(self) -> str:
        is_partial = any(line.startswith(_LEFT_OUT) for line in self._messages)
        return "Some takes could not be used. The log names them." if is_partial else ""

    def _cause(self) -> str:
        errors = [line.removeprefix(_ERROR) for line in self._messages if line.startswith(_ERROR)]
        return errors[-1] if errors else "It stopped unexpectedly. The log may say why."
