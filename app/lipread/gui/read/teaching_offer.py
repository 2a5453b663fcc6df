"""The page's main button, which grows into an offer when the user is not being read well."""

from PySide6.QtWidgets import QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.teach.views import open_page, refresh_profile
from lipread.gui.widgets.controls import label, primary, quiet
from lipread.gui.widgets.layouts import STRETCH, card, column, row
from lipread.session.modes.reading import Offer

_TEXTS = {
    Offer.TEACH: ("Everyone's lips move differently. Show Lipread how yours do.", "Teach it"),
    Offer.REFRESH: (
        "Lipread is missing commands that you taught. Show it how they look today.",
        "Refresh",
    ),
}


class TeachingOffer(QWidget):
    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._session, self._mode = bridge.session, bridge.session.reading_mode
        self._teach = primary("Teach it your lips", self._take_up, "graduation-cap")
        self.text, self._accept = label(), primary("", self._take_up)
        answers = row(self._accept, STRETCH, quiet("Not now", self._mode.decline_offer))
        self.card = card(column(self.text, answers), "offer")
        layout = column(self.card, self._teach)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._refresh()
        for signal in (bridge.reading_mode_changed, bridge.lessons_changed, bridge.reader_changed):
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        offer = self._mode.offer
        self.card.setVisible(offer is not None)
        self._teach.setVisible(offer is None)
        if offer:
            self.text.setText(_TEXTS[offer][0])
            self._accept.setText(_TEXTS[offer][1])

    def _take_up(self) -> None:
        if self._mode.offer is Offer.REFRESH:
            refresh_profile(self._session)
        else:
            open_page(self._session, self.window())
