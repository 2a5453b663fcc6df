import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QMessageBox

from driving import click, shown, stored_files
from lipread.actions.speech.phrases import STARTER_PHRASES
from lipread.gui.speak.large import LEAST_BUTTON_HEIGHT, LargeButton
from lipread.session.modes.speak import RETRACTION
from lipread.session.settings import Settings, load_settings, save_settings

pytest_plugins = ["hearing"]


@pytest.fixture
def open_speak(open_window, speaker, until):
    """open_speak("Hello", "Stop") is the window, showing Speak with those phrases."""

    def open_it(*phrases):
        save_settings(Settings(speak_phrases=phrases, has_seen_guide=True))
        window = open_window()
        reader = window.session.reader
        click(window.side_bar, "Speak")
        until(lambda: window.session.reader is not reader and window.view.mode.voice_report.voices)
        return window

    return open_it


def words_on(grid):
    return [button.words for button in grid.buttons]


def labels_taught(window):
    return [lesson.label for lesson in window.session.lesson_book.lessons]


def test_touch_needs_no_camera_or_teaching_and_stores_nothing(
    open_speak, scene, speaker, until, home, qtbot
):
    scene.plugged = False
    window = open_speak()
    screen = window.view
    assert screen.isFullScreen() and words_on(screen.board) == list(STARTER_PHRASES)
    until(lambda: "still speak by touching" in screen.line.text())
    click(screen, "I need some help")
    assert screen.phrase.isVisible() and screen.phrase.text == "I need some help"
    until(lambda: speaker.has_said("I need some help"))
    click(screen, "Say it again")
    until(lambda: speaker.has_said("I need some help", "I need some help"))
    qtbot.keyClick(screen, Qt.Key.Key_A)
    until(lambda: len(speaker.sounds) == 3)
    assert speaker.sounds[-1].dtype == np.float32 and screen.phrase.text == "I need some help"
    qtbot.keyClick(screen, Qt.Key.Key_Escape)
    assert window.isVisible() and stored_files(home) == ["settings.json"]


def test_phrases_are_taught_in_one_pass_and_then_spoken_from_the_lips(
    open_speak, mouth, speaker, until
):
    window = open_speak("Ho sete", "Left for later", "Call <b>Sam</b> & Jo")
    screen = window.view
    click(screen, "Set up")
    click(screen, "Teach the phrases")

    def teach(phrase, lips):
        assert screen.teaching.phrase.text == phrase
        for _ in range(3):
            progress = screen.teaching.takes.text()
            mouth(window, lips)
            until(lambda: screen.teaching.takes.text() != progress or not screen.mode.teaching)  # noqa: B023

    teach("Ho sete", "hello")
    click(screen, "Skip this phrase")
    teach("Call <b>Sam</b> & Jo", "stop navigation")
    assert screen.board.isVisible() and not speaker.sounds
    assert screen.mode.untaught == ["Left for later"]
    until(lambda: len(window.session.reader.templates) == 6)
    mouth(window, "hello")
    assert screen.phrase.isVisible() and screen.phrase.text == "Ho sete"
    until(lambda: speaker.has_said("Ho sete"))
    mouth(window, "i love this game")  # none of the phrases
    assert screen.phrase.text == "Ho sete" and not window.session.history.entries
    click(screen, "That was wrong")
    until(lambda: speaker.has_said("Ho sete", RETRACTION))
    assert "Ho sete" not in words_on(screen.choices) and len(labels_taught(window)) == 6


def test_a_guess_is_spoken_only_when_picked_and_is_unlearned_if_wrong(
    open_speak, mouth, speaker, until, qtbot
):
    window = open_speak("Hello", "Stop", "Thank you")
    screen = window.view
    places = [button.geometry() for button in screen.board.buttons]
    mouth(window, "hello")
    best, other, _, last = words_on(screen.choices)
    assert (best, last) == ("Hello", "None of these") and not screen.mode.said
    assert [button.geometry() for button in screen.board.buttons] == places
    click(screen.choices, other)
    assert labels_taught(window) == [other.lower()]
    until(lambda: speaker.has_said(other))
    assert len(speaker.sounds) == 1
    click(screen, "That was wrong")
    assert screen.phrase.text == RETRACTION and not labels_taught(window)
    assert other not in words_on(screen.choices)
    qtbot.keyClick(screen, Qt.Key.Key_1)
    assert labels_taught(window) == ["hello"] and not screen.choices.isVisible()
    until(lambda: speaker.has_said("Hello") and window.session.reader.templates.taught == ["hello"])
    click(screen, "Phrases")
    mouth(window, "hello")
    until(lambda: speaker.has_said("Hello", "Hello"))


def test_phrases_voice_and_speed_are_chosen_and_kept(open_speak, speaker, until, qtbot):
    screen = open_speak("Tea", "Pat").view
    click(screen, "Set up")
    set_up = screen.set_up
    set_up.editor.setPlainText("Tea\n" + "a" * 101)
    click(screen, "Done")
    assert set_up.isVisible() and "line 2" in set_up.warning.text()
    set_up.editor.setPlainText("Mat\nPat\n\nTea")
    click(screen, "Save")
    until(lambda: "“Mat” looks like “Pat”" in set_up.warning.text())
    qtbot.keyClick(set_up.voices, Qt.Key.Key_Down)
    qtbot.keyClick(set_up.speed, Qt.Key.Key_Home)
    assert set_up.voices.currentText() == "English (America)"
    click(screen, "Done")
    assert words_on(screen.board) == ["Mat", "Pat", "Tea"]
    click(screen, "Tea")
    until(lambda: speaker.has_said("Tea", voice="en-us", words_per_minute=100))
    stored = load_settings()[0]
    assert (stored.speak_phrases, stored.speak_speed) == (("Mat", "Pat", "Tea"), -1)


def test_the_text_shows_whatever_befalls_the_voice(open_speak, speaker, until):
    screen = open_speak("Tea", "Water").view
    speaker.switch("hanging")
    click(screen, "Tea")
    until(lambda: speaker.hung_process)
    speaker.switch("unplugged")
    click(screen, "Phrases")
    click(screen, "Water")
    until(screen.voice_fault.isVisible)
    assert "Plug in a loudspeaker" in screen.voice_fault.text() and screen.phrase.text == "Water"
    assert not shown(screen, QMessageBox)
    speaker.switch("unplugged", on=False)
    speaker.switch("hanging", on=False)
    click(screen, "Say it again")
    until(lambda: speaker.has_said("Water") and not screen.voice_fault.isVisible())


@pytest.mark.parametrize("size", [(960, 540), (1080, 1920)])
def test_every_button_is_named_large_and_on_the_screen(open_speak, until, size):
    screen = open_speak().view
    screen.showNormal()
    screen.resize(*size)
    buttons = list(filter(QAbstractButton.isVisible, screen.findChildren(LargeButton)))
    assert len(buttons) > len(STARTER_PHRASES) and all(each.accessibleName() for each in buttons)

    def fits(button):
        is_whole = button.visibleRegion().boundingRect() == button.rect()
        return is_whole and button.height() >= LEAST_BUTTON_HEIGHT

    until(lambda: screen.board.width() < size[0] and all(map(fits, buttons)))


def test_the_starter_phrases_can_be_guessed_before_they_are_taught(open_speak):
    active = open_speak().session.reader.active
    assert sorted(active) == sorted(STARTER_PHRASES)
