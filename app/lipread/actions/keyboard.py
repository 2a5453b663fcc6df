"""The actions that send keys to whichever program has the focus."""

import os
import sys
from contextlib import closing
from typing import Any, ClassVar

from lipread.actions.speech.messages import VoiceChoice
from lipread.errors import ChoiceError, LipreadError

_MODIFIERS = ("ctrl", "alt", "shift", "cmd")
_NAMED_KEYS = (
    *("left", "right", "up", "down", "page_up", "page_down", "home", "end"),
    *("enter", "esc", "space", "tab", "backspace", "delete"),
    *(f"f{number}" for number in range(1, 13)),
    *("media_play_pause", "media_next", "media_previous"),
    *("media_volume_up", "media_volume_down", "media_volume_mute"),
)
_ALIASES = {
    "control": "ctrl",
    "escape": "esc",
    "return": "enter",
    "del": "delete",
    "pageup": "page_up",
    "pgup": "page_up",
    "pagedown": "page_down",
    "pgdn": "page_down",
    "win": "cmd",
    "option": "alt",
}


def parse_keys(text: str) -> list[str]:
    """The key names in a combination such as "Ctrl+Shift+T" or "Page Down"."""
    head, plus, last = text.strip()[:-1].rpartition("+")  # the last key may itself be "+"
    parts = [*(head.split("+") if plus else []), last + text.strip()[-1:]]
    names = ["_".join(part.lower().split()) for part in parts]
    *modifiers, key = names = [_ALIASES.get(name, name) for name in names]
    if set(modifiers) - set(_MODIFIERS) or not (len(key) == 1 or key in _NAMED_KEYS):
        raise ChoiceError(
            f"'{text}' is not a key. Use one character or one of {', '.join(_NAMED_KEYS)}; "
            f"after any of {', '.join(_MODIFIERS)}, joined by +."
        )
    return names


class Keyboard:
    def __init__(self) -> None:
        """Raises where the system will not let keys be sent, with the reason."""
        if sys.platform == "linux" and os.environ.get("WAYLAND_DISPLAY"):
            raise LipreadError(
                "On Wayland, keys must go through the desktop's RemoteDesktop portal, "
                "which Lipread does not support yet. Reading and teaching work as usual."
            )
        try:
            from pynput import keyboard
        except ModuleNotFoundError as error:
            raise LipreadError("Actions need pynput: pip install pynput") from error
        except ImportError as error:
            raise LipreadError("Actions need a display that keys can be sent to.") from error
        if sys.platform == "darwin" and not _trusted_by_macos():
            raise LipreadError(
                "macOS forbids sending keys until you allow Lipread under "
                "System Settings > Privacy & Security > Accessibility."
            )
        self._named: Any = keyboard.Key
        self._controller = keyboard.Controller()
        self._typist = None
        if sys.platform == "linux":
            from lipread.actions.x11_typing import X11Typist

            self._typist = X11Typist()

    def press(self, combination: str) -> None:
        *modifiers, key = (n if len(n) == 1 else self._named[n] for n in parse_keys(combination))
        if self._typist and isinstance(key, str) and not modifiers:
            self._typist.type(key)
        else:
            with self._controller.pressed(*modifiers):
                self._controller.tap(key)

    def check_text(self, text: str) -> None:
        """Raise `ChoiceError` if the text could not arrive as written."""
        if self._typist:
            self._typist.check(text)

    def type(self, text: str) -> None:
        try:
            (self._typist or self._controller).type(text)
        except self._controller.InvalidCharacterException as error:
            raise LipreadError(f"This keyboard cannot type '{error.args[1]}'.") from error

    def close(self) -> None:
        if self._typist:
            self._typist.close()


class _KeyboardAction:
    goes_to_focused_window: ClassVar[bool] = True

    def __init__(self, voice: VoiceChoice) -> None:
        self._keyboard = Keyboard()

    def close(self) -> None:
        self._keyboard.close()


class PressKey(_KeyboardAction):
    title: ClassVar[str] = "Press"

    @staticmethod
    def check(value: str) -> None:
        parse_keys(value)

    def perform(self, value: str) -> str:
        self._keyboard.press(value)
        return f"Pressed {value}."


class TypeText(_KeyboardAction):
    title: ClassVar[str] = "Type"

    @staticmethod
    def check(value: str) -> None:
        try:
            keyboard = Keyboard()
        except LipreadError:
            return  # nothing can be typed here, and switching actions on says why
        with closing(keyboard):
            keyboard.check_text(value)

    def perform(self, value: str) -> str:
        self._keyboard.type(value)
        return f"Typed “{value}”."


def _trusted_by_macos() -> bool:
    from HIServices import AXIsProcessTrusted

    return bool(AXIsProcessTrusted())
