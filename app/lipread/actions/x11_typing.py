"""Types any character on X11, whatever the keyboard layout.

X11 sends keys, not characters, so a character that the layout lacks must be lent to a key that is
not in use. pynput does that too, but changes the key again before the other program has read it.
Here all that a text needs is lent before its first key, and stays until the next text.
"""

from Xlib import XK, X  # type: ignore[import-untyped]
from Xlib.display import Display  # type: ignore[import-untyped]
from Xlib.protocol import event  # type: ignore[import-untyped]

from lipread.errors import ChoiceError

_LEVELS = (0, X.ShiftMask)  # the modifiers that choose a key's first and second symbol
_CONTROL_KEYSYMS = {"\n": XK.XK_Return, "\r": XK.XK_Return, "\t": XK.XK_Tab}
_LAST_LATIN_1, _UNICODE_KEYSYM = 0xFF, 0x01000000  # the X protocol's appendix A

Keystroke = tuple[int, int]
"""A key's code, and the modifiers to hold."""


class X11Typist:
    def __init__(self) -> None:
        self._display = Display()
        self._lent: dict[int, list[int]] = {}

    def check(self, text: str) -> None:
        """Raise `ChoiceError` if the text cannot arrive as written."""
        self._plan(text)

    def type(self, text: str) -> None:
        keystrokes, loans = self._plan(text)
        for code, keysyms in loans.items():
            if self._lent.get(code) != keysyms:
                self._display.change_keyboard_mapping(code, [keysyms])
        self._lent |= loans
        # The focus is a plain number where it follows the pointer.
        window, root = self._display.get_input_focus().focus, self._display.screen().root
        place = {"root": root, "window": window, "child": X.NONE, "same_screen": 0}
        place |= dict.fromkeys(("root_x", "root_y", "event_x", "event_y"), 0)
        for code, modifiers in (keystrokes[_keysym(character)] for character in text):
            for kind in (event.KeyPress, event.KeyRelease):
                # With its own modifiers, so that Caps Lock and a second layout change nothing.
                key = kind(detail=code, state=modifiers, time=X.CurrentTime, **place)
                self._display.send_event(X.InputFocus, key)
        self._display.sync()

    def close(self) -> None:
        """Give the layout back as it was."""
        for code in self._lent:
            self._display.change_keyboard_mapping(code, [[X.NoSymbol] * len(_LEVELS)])
        self._display.sync()
        self._display.close()

    def _plan(self, text: str) -> tuple[dict[int, Keystroke], dict[int, list[int]]]:
        """The keystroke for each keysym, and the keysyms to lend to each spare key."""
        limits = self._display.display.info
        first, count = limits.min_keycode, limits.max_keycode - limits.min_keycode + 1
        layout = dict(enumerate(self._display.get_keyboard_mapping(first, count), first))
        spare = [code for code, keysyms in layout.items() if code in self._lent or not any(keysyms)]
        own = _keystrokes({code: list(row) for code, row in layout.items() if code not in spare})
        missing = [keysym for keysym in dict.fromkeys(map(_keysym, text)) if keysym not in own]
        if len(missing) > (room := len(spare) * len(_LEVELS)):
            raise ChoiceError(
                f"That text has {len(missing)} different characters that this keyboard layout "
                f"lacks, and X11 has room for {room}. Please shorten it."
            )
        # An odd one out fills both levels, or X11 would make a lone capital lower case.
        pairs = zip(missing[::2], [*missing[1::2], *missing[-1:]])
        loans = {code: list(pair) for code, pair in zip(spare, pairs)}
        return own | _keystrokes(loans), loans


def _keystrokes(layout: dict[int, list[int]]) -> dict[int, Keystroke]:
    """The plainest way to type each keysym."""
    keystrokes: dict[int, Keystroke] = {}
    for level, modifiers in enumerate(_LEVELS):
        for code, keysyms in layout.items():
            keystrokes.setdefault(keysyms[level], (code, modifiers))
    return keystrokes


def _keysym(character: str) -> int:
    point = ord(character)
    plain = point if point <= _LAST_LATIN_1 else point | _UNICODE_KEYSYM
    return _CONTROL_KEYSYMS.get(character, plain)
