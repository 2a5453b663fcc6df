"""A button that takes a key by having it pressed."""

import sys

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPushButton

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
# On a Mac, Qt calls the Command key Control, and the Control key Meta.
_CONTROL, _META = ("cmd", "ctrl") if sys.platform == "darwin" else ("ctrl", "cmd")
_MODIFIERS = {
    _Modifier.ControlModifier: _CONTROL,
    _Modifier.MetaModifier: _META,
    _Modifier.AltModifier: "alt",
    _Modifier.ShiftModifier: "shift",
}
_NAMES: dict[int, str] = {
    _Key.Key_Left: "left",
    _Key.Key_Right: "right",
    _Key.Key_Up: "up",
    _Key.Key_Down: "down",
    _Key.Key_PageUp: "page up",
    _Key.Key_PageDown: "page down",
    _Key.Key_Home: "home",
    _Key.Key_End: "end",
    _Key.Key_Return: "enter",
    _Key.Key_Enter: "enter",
    _Key.Key_Escape: "esc",
    _Key.Key_Space: "space",
    _Key.Key_Tab: "tab",
    _Key.Key_Backtab: "tab",
    _Key.Key_Backspace: "backspace",
    _Key.Key_Delete: "delete",
    _Key.Key_MediaPlay: "media play pause",
    _Key.Key_MediaTogglePlayPause: "media play pause",
    _Key.Key_MediaNext: "media next",
    _Key.Key_MediaPrevious: "media previous",
    _Key.Key_VolumeUp: "media volume up",
    _Key.Key_VolumeDown: "media volume down",
    _Key.Key_VolumeMute: "media volume mute",
    **{_Key.Key_F1 + index: f"f{index + 1}" for index in range(12)},
}


class KeyButton(QPushButton):
    """While it is down, the next key is taken, even Esc, Tab or Enter. A click gives up."""

    captured = Signal(str)
    """The key, as `parse_keys` reads it."""

    def __init__(self) -> None:
        super().__init__(autoDefault=False)
        self.setCheckable(True)
        self.toggled.connect(self._show_state)
        self._show_state(False)

    def _show_state(self, is_waiting: bool) -> None:
        self.setText("Press it now…" if is_waiting else "Choose key")
        if is_waiting:
            self.setFocus()

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and self.isChecked()):
            return super().event(event)
        event.accept()  # as a ShortcutOverride, this keeps shortcuts from taking the key
        if event.type() == QEvent.Type.KeyPress and (keys := _combination(event)):
            self.setChecked(False)
            self.captured.emit(keys)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setChecked(False)
        super().focusOutEvent(event)


def _combination(event: QKeyEvent) -> str:
    """Such as "ctrl+shift+t". Nothing for a modifier alone, or a key that cannot be sent."""
    modifiers = [name for flag, name in _MODIFIERS.items() if flag in event.modifiers()]
    if event.key() in _NAMES:
        key = _NAMES[event.key()]
    elif 0 < event.key() <= sys.maxunicode:  # Qt numbers a character's key by its capital
        key = chr(event.key()).lower()[0]
    else:
        return ""
    return "+".join([*modifiers, key])
