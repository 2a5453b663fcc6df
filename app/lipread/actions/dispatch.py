"""Performs the action of each command that the guard lets through."""

from collections.abc import Mapping
from contextlib import ExitStack, closing

from lipread.actions.bindings import ACTION_KINDS, Binding
from lipread.actions.guard import Guard
from lipread.actions.speech.messages import USUAL_VOICE, VoiceChoice
from lipread.recognition.reading import Reading


class ActionDispatcher:
    """Exists only while actions are on. Close it to switch them off."""

    def __init__(
        self,
        bindings: Mapping[str, Binding],
        wake_command: str = "",
        voice: VoiceChoice = USUAL_VOICE,
    ) -> None:
        self._bindings, self._wake_command = bindings, wake_command
        with ExitStack() as opened:
            self._actions = {
                kind: opened.enter_context(closing(ACTION_KINDS[kind](voice)))
                for kind in {binding.kind for binding in bindings.values()}
            }
            self._opened = opened.pop_all()
        self.performed = ""
        """What the reading that was last considered did, such as "Pressed right."; or nothing."""
        self.reset()

    def reset(self) -> None:
        """Call for a new source, which has a clock of its own."""
        self._guard = Guard(self._wake_command)

    def consider(self, reading: Reading, now: float, lipread_has_focus: bool = False) -> str:
        """Act on a live camera's reading if it is meant. Returns what to tell the user.

        `now` is the present moment on the camera's clock. The latest frame's time will not do:
        when the window is blocked, frames wait as long as readings.
        """
        self.performed = ""
        objection = self._guard.objection(reading, age=now - reading.utterance.end)
        binding = self._bindings.get(reading.label)
        if not reading.accepted or not (binding or reading.label == self._wake_command):
            return ""
        if objection or not binding:
            return f"Nothing sent: {objection}."
        action = self._actions[binding.kind]
        if action.goes_to_focused_window and lipread_has_focus:
            return "Nothing sent: click the program that should get the keys."
        self.performed = action.perform(binding.value)
        return self.performed

    def close(self) -> None:
        self._opened.close()
