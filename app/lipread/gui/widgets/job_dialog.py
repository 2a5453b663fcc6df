"""Runs a `lipread` command as a child process, so that it can never freeze or crash the window."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import QProcess, QProcessEnvironment, QTemporaryDir, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from lipread.gui.widgets.controls import Dialog, button
from lipread.gui.widgets.layouts import STRETCH, column, row

_STOP_TIMEOUT = 10_000  # milliseconds that a cancelled job has to end its workers and clear up


class JobDialog(Dialog):
    """Accepted if the job succeeded and the user then pressed `proceed`."""

    def __init__(self, title: str, arguments: Sequence[str], verb: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.log, self._busy = QPlainTextEdit(readOnly=True), QProgressBar(maximum=0)
        self.proceed, self._cancel = button(verb, self.accept), button("Cancel", self.reject)
        self.proceed.setEnabled(False)
        self.setLayout(column(self.log, self._busy, row(STRETCH, self._cancel, self.proceed)))
        self.resize(680, 360)

        self._process, self._cancelled = QProcess(self), False
        self._run_while = QTemporaryDir()  # the job stops once it is gone: see cli/job.py
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONUTF8", "1")
        environment.insert("LIPREAD_RUN_WHILE", self._run_while.path())
        self._process.setProcessEnvironment(environment)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.MergedChannels)
        self._process.readyRead.connect(self._show_output)
        self._process.finished.connect(self._show_end)
        self._process.errorOccurred.connect(self._show_error)
        module = [] if getattr(sys, "frozen", False) else ["-m", "lipread.cli.job"]
        self._process.start(sys.executable, [*module, *arguments])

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

    def _show_output(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data()).decode(errors="replace")
            self.log.appendPlainText(line.rstrip())

    def _show_error(self, error: QProcess.ProcessError) -> None:
        if error is QProcess.ProcessError.FailedToStart:
            self.log.appendPlainText(f"{sys.executable}: {self._process.errorString()}")
            self._show_end(1, QProcess.ExitStatus.CrashExit)

    def _show_end(self, code: int, how: QProcess.ExitStatus) -> None:
        self._run_while.remove()
        self._busy.hide()
        self._cancel.setText("Close")
        self.proceed.setEnabled(code == 0 and how is QProcess.ExitStatus.NormalExit)
        if self._cancelled:
            super().reject()
