"""The menu of people: switch, create, rename, export, import, delete."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu, QPushButton

from lipread.gui.widgets.controls import keeps_space_free, literal
from lipread.gui.widgets.messages import confirm, showing_errors
from lipread.recognition.profile import SUFFIX, Profile
from lipread.recognition.profiles import Profiles
from lipread.session.session import Session

_NAME_SHOWN = 20  # characters that the button has room for
_FILE_FILTER = f"Lipread profile (*{SUFFIX})"


class ProfileMenu(QPushButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.entries = QMenu(self)
        self.entries.aboutToShow.connect(self._fill)
        keeps_space_free(self).setMenu(self.entries)
        self.refresh()

    def refresh(self) -> None:
        profile = self._session.lesson_book.profile
        name = profile.name if profile else "none"
        self.setText(f"&Profile: {literal(name[:_NAME_SHOWN])}")

    def _fill(self) -> None:
        self.entries.clear()
        current = self._session.lesson_book.profile
        for name in ("", *(profile.name for profile in Profiles().scan()[0])):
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
        with showing_errors(self):
            self._session.use_profile(prepare())

    def _create(self) -> None:
        name, given = QInputDialog.getText(self, "New profile", "Whose lips will it learn?")
        if given:
            self._switch(lambda: Profiles().create(name).name)

    def _rename(self, profile: Profile) -> None:
        name, given = QInputDialog.getText(self, "Rename", "New name", text=profile.name)
        if given:
            self._switch(lambda: Profiles().rename(profile, name).name)

    def _import(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Import a profile", "", _FILE_FILTER)
        if path:
            self._session.import_profile(Path(path))

    def _export(self, profile: Profile) -> None:
        path, _ = QFileDialog.getSaveFileName(self, "Export", f"profile{SUFFIX}", _FILE_FILTER)
        if path:
            with showing_errors(self):
                profile.export(Path(path))

    def _delete(self, profile: Profile) -> None:
        def delete() -> str:
            Profiles().delete(profile)
            return ""

        question = f"Delete “{profile.name}” and all that it has learned? This cannot be undone."
        confirm(self, question, "Delete for good", lambda: self._switch(delete))
