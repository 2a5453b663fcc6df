import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from driving import click, shown
from lipread import Profiles
from lipread.actions.bindings import Binding
from lipread.gui.actions.bindings_dialog import ActionsDialog
from lipread.gui.teach.add_dialog import AddCommandsDialog
from lipread.gui.teach.views import open_page, refresh_profile
from lipread.recognition.lesson import Lesson
from lipread.session.settings import load_settings
from samples import said


@pytest.fixture
def page(window):
    open_page(window.session, window)
    return window.view


def paste(page, text):
    click(page, "Add your own")
    dialog = shown(page, AddCommandsDialog)
    dialog.text.setPlainText(text)
    return dialog


def give_take(window, mouth, until, saying):
    teaching = window.session.mode.teaching
    enrolment, left = teaching.enrolment, teaching.enrolment.takes_left
    for _ in range(4):  # a busy machine drops frames, and the take is then asked for again
        teaching.message = ""
        mouth(window, saying)
        until(lambda: teaching.message)
        if enrolment.takes_left < left:
            return
    pytest.fail(teaching.message)


def test_teaching_a_new_command_and_trying_it(window, page, mouth, until):
    click(paste(page, "<b>开灯</b>"), "Teach now")
    for _ in range(3):
        assert page.prompts.prompt.text() == "<b>开灯</b>"
        give_take(window, mouth, until, "web")
    until(lambda: window.session.reader.templates)
    assert page.prompts.prompt.text() == "Now try it" and not window.session.history.entries
    mouth(window, "web")
    assert page.prompts.video.reading.label == "<b>开灯</b>"
    assert len(Profiles().open("Me").lessons()) == 3
    click(page, "Done")
    assert page.overview.commands.item(0).text() == "<b>开灯</b>\n3 takes"


def test_a_pasted_list_is_added_untaught_unless_a_word_is_unknown(page, until):
    dialog = paste(page, "1. Pat\n2. Bat\n3. accendi")
    until(lambda: "“Pat” and “Bat” look alike" in dialog.warning.text())
    assert "“Accendi” must be taught" in dialog.warning.text()
    dialog.text.setPlainText("1. Pat\n2. Bat")
    click(dialog, "Add untaught")
    assert load_settings()[0].typed == ("Pat", "Bat")
    page.overview.commands.choose(["Pat"])
    until(lambda: "looks like “Bat”" in page.overview.card.warning.text())
    assert "spelling" in page.overview.card.about.text()
    click(page, "Remove")
    click(shown(page, QMessageBox), "Remove")
    assert load_settings()[0].typed == ("Bat",)


def test_takes_play_and_can_be_deleted_and_renamed(window, page, until, monkeypatch):
    window.session.lesson_book.learn([Lesson("lihgts", said("web", take)) for take in range(3)])
    page.overview.commands.choose(["lihgts"])
    takes = page.overview.card.takes
    first = takes.player.pixmap().toImage()
    until(lambda: takes.player.pixmap().toImage() != first)
    takes.list.setCurrentRow(1)
    click(page, "Delete this take")
    click(shown(page, QMessageBox), "Delete")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("lights", True))
    click(page, "Rename")
    left = Profiles().open("Me").lessons()
    assert [lesson.label for lesson in left] == ["lights"] * 2
    assert not any(np.array_equal(each.utterance.patches, said("web", 1).patches) for each in left)
    assert page.overview.card.name.text() == "Lights" and takes.list.count() == 2


def test_a_refresh_takes_one_take_at_a_time_and_goes_back_to_reading(window, mouth, until):
    session = window.session
    session.lesson_book.learn([Lesson("hello", said("hello"))])
    refresh_profile(session)
    for _ in range(2):
        give_take(window, mouth, until, "hello")
    assert session.mode is session.reading_mode and len(session.lesson_book.lessons) == 3


def test_new_talk_can_be_given_and_leaves_actions_off(window, page, mouth, monkeypatch):
    monkeypatch.setattr("lipread.teaching.counter_examples.TALK_SECONDS", 0.8)
    session = window.session
    session.lesson_book.learn([Lesson("next", said("next"))])
    page.overview.commands.choose([""])
    click(page, "Teach it my talk")
    for _ in range(4):  # a busy machine drops frames, and more talk is then needed
        if session.mode.talk:
            mouth(window, "nice to meet you")
    assert any(lesson.is_talk for lesson in Profiles().open("Me").lessons())
    assert page.overview.isVisible() and not session.reading_mode.actions_are_on


@pytest.mark.parametrize(
    ("key", "modifier", "stored"),
    [
        (Qt.Key.Key_Escape, Qt.KeyboardModifier.NoModifier, "esc"),
        (Qt.Key.Key_Tab, Qt.KeyboardModifier.NoModifier, "tab"),
        (Qt.Key.Key_S, Qt.KeyboardModifier.AltModifier, "alt+s"),
    ],
)
def test_a_key_is_chosen_by_pressing_it_even_if_the_dialog_uses_it(page, key, modifier, stored):
    click(page, "Keys")
    dialog = shown(page, ActionsDialog)
    chooser = dialog.rows["hello"].key
    chooser.click()
    QTest.keyClick(chooser, key, modifier)
    click(dialog, "Save")
    assert load_settings()[0].bindings["hello"] == Binding("key", stored)
