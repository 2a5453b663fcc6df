"""The switch for actions, which also shows the small view while another program is used."""

from PySide6.QtWidgets import QPushButton, QWidget

from lipread.gui.actions.bindings_dialog import ActionsDialog
from lipread.gui.actions.focus import FocusWatch
from lipread.gui.actions.small_view import MiniView
from lipread.gui.bridge import SessionBridge
from lipread.gui.teach.views import control_slides
from lipread.gui.theme import set_icon
from lipread.gui.widgets.controls import button, keeps_space_free
from lipread.gui.widgets.layouts import row
from lipread.gui.widgets.messages import confirm, showing_errors
from lipread.session.modes.mode import Mode
from lipread.session.presenting import can_act, switch_actions_on

_SWITCH_TEXTS = {False: "Actions are &off", True: "Actions are &on"}
_OFFER = (
    "Only commands that you have taught can press keys.\n\n“Control slides” teaches Next, "
    "Previous, Start and Stop in about a minute, and then switches actions on."
)


class ActionsBar(QWidget):
    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._session, self._mode = bridge.session, bridge.session.reading_mode
        self._focus = FocusWatch(self)
        self._mode.lipread_has_focus = self._focus.lipread_has_focus
        self._shows_on: bool | None = None
        self.switch = keeps_space_free(QPushButton())
        self.switch.setCheckable(True)
        self.switch.setToolTip("While actions are on, commands press keys in other programs")
        self.switch.clicked.connect(self._toggle)
        set_icon(self.switch, "presentation")
        self.mini = MiniView(bridge, self._toggle)
        self.mini.dismissed.connect(self.pause)  # actions are never on unseen
        self.edit = button("&Keys…", self._edit, "keyboard")
        layout = row(self.switch, self.edit)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._refresh()
        self._focus.changed.connect(self._place_small_view)
        bridge.mode_changed.connect(self._refresh)
        bridge.mode_entered.connect(self._hide_in_other_modes)

    def pause(self) -> None:
        if self._mode.actions_are_on:
            self._mode.switch_actions(False)

    def shut_down(self) -> None:
        self._focus.close()
        self.mini.close()

    def _toggle(self) -> None:
        if self._mode.actions_are_on:
            self.pause()
        elif can_act(self._session):
            with showing_errors(self):
                switch_actions_on(self._session)
        else:
            confirm(self, _OFFER, "Control slides", lambda: control_slides(self._session))
        self.switch.setChecked(self._mode.actions_are_on)

    def _refresh(self) -> None:
        if (on := self._mode.actions_are_on) != self._shows_on:
            self._shows_on = on
            self.switch.setChecked(on)
            self.switch.setText(_SWITCH_TEXTS[on])
            self.mini.show_state(on)
            self._place_small_view()

    def _place_small_view(self) -> None:
        """It stays away while Lipread is in front: the window then shows that actions are on."""
        if self._focus.is_in_this_copy:
            self.mini.hide()
        elif self._mode.actions_are_on:
            self.mini.show_beside(self.window())

    def _hide_in_other_modes(self, mode: Mode) -> None:
        if mode is not self._mode:
            self.mini.hide()

    def _edit(self) -> None:
        if self._session.reader:
            self.pause()
            ActionsDialog(self._session, self).open()
