"""The menu of people: switch, create, rename, export, import, delete."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QPushButton

from lipread.gui.widgets.parts import confirm, keeps_space_free, literal, telling_faults
from lipread.recognition.profile import SUFFIX, Profile
from lipread.session.session import Session

_KIND = f"Lipread profile (*{SUFFIX})"


class ProfileMenu(QPushButton):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.entries = QMenu(self)
        self.entries.aboutToShow.connect(self._fill)
        keeps_space_free(self).setMenu(self.entries)
        self.refresh()

    def refresh(self) -> None:
        name = self._session.profile.name if self._session.profile else "none"
        self.setText(f"&Profile: {literal(name[:20])}")

    def _fill(self) -> None:
        self.entries.clear()
        current = self._session.profile
        for name in ("", *(profile.name for profile in self._session.profiles.scan()[0])):
            action = self.entries.addAction(literal(name) or "No profile")
            action.triggered.connect(lambda _=False, name=name: self._switch(lambda: name))
            action.setCheckable(True)
            action.setChecked(name == (current.name if current else ""))
        self.entries.addSeparator()
        self.entries.addAction("New…", self._create)
        self.entries.addAction("Import…", self._import)
        if current:
            self.entries.addAction("Rename…", lambda: self._rename(current))
            self.entries.addAction("Export…", lambda: self._export(current))
            self.entries.addAction("Delete…", lambda: self._delete(current))

    def _switch(self, prepare: Callable[[], str]) -> None:
        """Do something that may fail, and then use the profile that it names."""
        with telling_faults(self):
            self._session.use_profile(prepare())
        self.changed.emit()

    def _create(self) -> None:
        name, given = QInputDialog.getText(self, "New profile", "Whose lips will it learn?")
        if given:
            self._switch(lambda: self._session.profiles.create(name).name)

    def _rename(self, profile: Profile) -> None:
        name, given = QInputDialog.getText(self, "Rename", "New name", text=profile.name)
        if given:
            self._switch(lambda: self._session.profiles.rename(profile, name).name)

    def _import(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Import a profile", "", _KIND)
        if path:
            self._switch(lambda: self._session.profiles.import_file(Path(path)).name)

    def _export(self, profile: Profile) -> None:
        path, _ = QFileDialog.getSaveFileName(self, "Export", f"profile{SUFFIX}", _KIND)
        if path:
            with telling_faults(self):
                profile.export(Path(path))

    def _delete(self, profile: Profile) -> None:
        def delete() -> str:
            self._session.profiles.delete(profile)
            return ""

        question = f"Delete “{profile.name}” and all that it has learned? This cannot be undone."
        confirm(self, question, "Delete for good", lambda: self._switch(delete))
