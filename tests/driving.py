"""Works the window as a user does: by what is written on its controls."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

PATIENCE = 40_000  # milliseconds; only a failing test waits this long


def click(parent, text):
    [button] = [
        each
        for each in parent.findChildren(QAbstractButton)
        if each.isVisible()
        and (each.text() or each.accessibleName()).replace("&", "").startswith(text)
    ]
    assert button.isEnabled(), f"{text} is disabled"
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def choose(menu, text):
    [action] = [action for action in menu.actions() if action.text() == text]
    action.trigger()
    menu.close()


def stored_files(folder):
    """The names of all that is in a folder, but for lock files."""
    return [path.name for path in folder.rglob("*") if path.suffix != ".lock"]


def shown(parent, kind):
    """The one visible child of a kind, or None."""
    return next((each for each in parent.findChildren(kind) if each.isVisible()), None)
