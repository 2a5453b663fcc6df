import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QFont

from lipread.gui.widgets.caption import Caption, caption, draw_caption, place_caption
from lipread.gui.widgets.controls import capitalised
from lipread.recognition.reading import Guess, Reading

VIEW = QRectF(10, 10, 800, 450)


@given(st.integers(-50, 500), st.integers(5, 300), st.integers(20, 250), st.booleans())
def test_it_never_covers_the_mouth(top, height, plate_height, was_on_top):
    mouth, was = QRectF(300, top, 200, height), QRectF(0, 10 if was_on_top else 300, 1, 1)
    box = place_caption(QSizeF(400, plate_height), VIEW, mouth, was)
    assert (box & mouth).height() < 1e-6
    assert VIEW.top() - 1e-6 <= box.top() <= box.bottom() <= VIEW.bottom() + 1e-6


def test_a_long_phrase_wraps(qapp):
    def size(words):
        return draw_caption(Caption(words, "Sure"), QFont(), 40, 600, 1).size()

    short, long = size("Hello"), size("Please could you open the window a little")
    assert long.width() <= 602 and long.height() > 1.3 * short.height()


@given(st.floats(0, 1), st.booleans())
def test_the_grade_follows_the_verdict(confidence, accepted):
    text = caption(Reading(None, (Guess("next", confidence),), accepted, {}))
    assert text.words == ("Next" if accepted else "Next?")
    assert (text.detail in ("Sure", "Fairly sure")) == accepted


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("i am sorry", "I am sorry"),
        ("yes i'm cold", "Yes I'm cold"),
        ("iPhone on", "iPhone on"),
        ("école", "École"),
        ("开灯", "开灯"),
    ],
)
def test_commands_are_capitalised(command, shown):
    assert capitalised(command) == shown
