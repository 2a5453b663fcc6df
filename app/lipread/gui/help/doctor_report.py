"""Runs `lipread doctor`, and shows its report."""

import sys

from PySide6.QtCore import QProcess, QProcessEnvironment
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from lipread.gui.widgets.controls import button, label, named
from lipread.gui.widgets.layouts import STRETCH, column, row
from lipread.session.session import Session


class DoctorReport(QWidget):
    """The window lets go of the camera meanwhile, or the doctor would find it busy."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._has_paused_camera = session, False
        self.report = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Report")
        self.report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.report.setPlaceholderText("Run the check, and its report will appear here.")
        self._run = button("Run the check", self._start, "activity")
        self._copy = button("Copy the report", self._copy_report, "copy")
        self._copy.setEnabled(False)
        about = "This tries the camera, microphone, voice and model, and says how to mend each."
        self.setLayout(column(label(about), row(self._run, self._copy, STRETCH), self.report))
        self._process = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONIOENCODING", "utf-8")
        self._process.setProcessEnvironment(environment)
        self._process.finished.connect(self._show_report)
        self._process.errorOccurred.connect(self._show_report)

    def stop(self) -> None:
        self._process.kill()
        self._process.waitForFinished()

    def _start(self) -> None:
        session = self._session
        if session.mode is not session.reading_mode:
            self.report.setPlainText("Go to the Read page first: this one is using the camera.")
            return
        self._has_paused_camera = session.is_live
        if self._has_paused_camera:
            session.pause()
        self._run.setEnabled(False)
        self.report.setPlainText("Checking. This takes a few seconds…")
        module = [] if getattr(sys, "frozen", False) else ["-m", "lipread"]
        model = ["--model", session.model_folder] if session.model_folder else []
        self._process.start(sys.executable, [*module, "doctor", *model])

    def _show_report(self) -> None:
        if self._process.state() is not QProcess.ProcessState.NotRunning or self._run.isEnabled():
            return
        report = self._process.readAllStandardOutput().toStdString()
        self.report.setPlainText(report or f"The check did not run: {self._process.errorString()}")
        self._run.setEnabled(True)
        self._copy.setEnabled(True)
        if self._has_paused_camera:
            self._session.resume()

    def _copy_report(self) -> None:
        QGuiApplication.clipboard().setText(self.report.toPlainText())
