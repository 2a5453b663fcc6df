"""Runs a `lipread` command as a child process, so that it can never freeze or crash the window."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import QProcess, QProcessEnvironment
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from lipread.gui.parts import STRETCH, Dialog, button, column, row


class JobDialog(Dialog):
    """Accepted if the job succeeded and the user then pressed `proceed`."""

    def __init__(self, title: str, arguments: Sequence[str], verb: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.log, self._busy = QPlainTextEdit(readOnly=True), QProgressBar(maximum=0)
        self.proceed, self._cancel = button(verb, self.accept), button("Cancel", self.reject)
        self.proceed.setEnabled(False)
        self.setLayout(column(self.log, self._busy, row(STRETCH, self._cancel, self.proceed)))
        self.resize(680, 360)

        self._process = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONUTF8", "1")
        self._process.setProcessEnvironment(environment)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.MergedChannels)
        self._process.readyRead.connect(self._show_output)
        self._process.finished.connect(self._show_end)
        self.finished.connect(self.stop)
        module = [] if getattr(sys, "frozen", False) else ["-m", "lipread"]
        self._process.start(sys.executable, [*module, *arguments])

    def stop(self) -> None:
        # Asked first, so that it takes its own workers with it. Training resumes where it was.
        self._process.terminate()
        if not self._process.waitForFinished(500):
            self._process.kill()
            self._process.waitForFinished(300)

    def _show_output(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data()).decode(errors="replace")
            self.log.appendPlainText(line.rstrip())

    def _show_end(self, code: int, how: QProcess.ExitStatus) -> None:
        self._busy.hide()
        self._cancel.setText("Close")
        self.proceed.setEnabled(code == 0 and how is QProcess.ExitStatus.NormalExit)
