import gc
import weakref
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from driving import PATIENCE, click, shown, stored_files
from lipread import Profiles
from lipread.event import game as rules
from lipread.event.game import Stage
from lipread.event.verdict import OWN_WORD
from lipread.gui.event.setup_page import EventSetupPage
from lipread.gui.window import Window
from lipread.recognition.lesson import Lesson
from lipread.session.modes import event as event_mode
from lipread.session.settings import Settings, load_settings
from samples import said

CARDS = ["hello", "nice to meet you", "start", "web"]


@pytest.fixture(autouse=True)
def seeded_cards(monkeypatch):
    for name in ("Deck", "EventGame"):
        monkeypatch.setattr(event_mode, name, partial(getattr(event_mode, name), seed=0))


@pytest.fixture
def page(window):
    click(window.side_bar, "Event")
    window.view.commands.tick(CARDS)
    return window.view


@pytest.fixture
def start(window, until):
    def start_game():
        click(window.view, "Start the game")
        window.view.showNormal()
        window.view.resize(640, 360)  # painting a whole screen would slow the camera down
        until(lambda: window.view.game.stage is Stage.ASKING)
        return window.view

    return start_game


@pytest.fixture
def answer(window, mouth, until):
    """Mouths a command until the game goes on, as a visitor does who is asked again."""

    def say(command):
        game = window.view.game
        until(lambda: game.stage in (Stage.ASKING, Stage.TEACHING))
        turn = game.turn
        for _ in range(3):
            game.retry = None
            mouth(window, command)
            until(lambda: game.turn != turn or game.retry)
            if game.turn != turn:
                return
        pytest.fail(f"“{command}” was never taken as an answer")

    return say


def test_a_visitor_picks_in_secret_confirms_and_leaves_only_numbers(
    window, page, start, answer, scene, until, home, qtbot
):
    screen = start()
    assert sorted(card.card for card in screen.cards) == CARDS and not window.isVisible()
    assert "look unlike" in screen.note.text
    answer("nice to meet you")
    assert screen.headline.text == "Was it “Nice to meet you”?" and not screen.votes.isVisible()
    qtbot.keyClick(screen, Qt.Key.Key_Y)
    assert "Got it" in screen.headline.text
    answer("hello")
    click(screen, "I had not started")
    answer("web")
    [other, *_] = [card for card in screen.cards if card.card != "web"]
    qtbot.mouseClick(other, Qt.MouseButton.LeftButton)
    assert screen.game.visit.results == [True, False]
    scene.occupied = False
    until(lambda: screen.game.stage is Stage.WAITING)
    assert screen.mirror.isVisible() and not window.session.history.entries
    assert stored_files(home) == ["settings.json"]
    qtbot.keyClick(screen, Qt.Key.Key_Escape)
    assert window.view.tally.text() == "Today: 1 game, 1 of 2 rounds read right"
    assert load_settings()[0].event_tally.hits == 1


def test_their_own_word_is_told_from_the_cards_and_goes_when_they_leave(
    window, page, start, answer, scene, until, home, monkeypatch
):
    monkeypatch.setattr(rules, "ROUNDS", 1)
    page.has_input.setChecked(False)
    screen = start()
    game = screen.game
    answer(game.named_card)
    until(lambda: game.stage is Stage.TEACHING)
    while game.stage is Stage.TEACHING:
        answer("i love this game")
    assert game.named_card == OWN_WORD and not window.session.reader.templates
    answer("i love this game")
    until(lambda: game.stage is Stage.ASKING)
    answer(game.named_card)
    until(lambda: game.stage is Stage.FINISH)
    assert screen.headline.text == "3 of 3: a perfect game!"
    assert screen.strip.isVisible() and screen.votes.isVisible() and screen.confetti.isVisible()
    lessons = [weakref.ref(lesson) for lesson in game.visit.reader.templates.lessons]
    scene.occupied = False
    until(lambda: game.stage is Stage.WAITING)
    gc.collect()
    assert not any(lesson() for lesson in lessons) and screen.strip.verdict is None
    assert stored_files(home) == ["settings.json"]


def test_the_named_card_never_steers_the_answer(page, start, answer):
    page.has_input.setChecked(False)
    game = start().game
    other = next(card for card in game.cards if card != game.named_card)
    while not game.visit.results:
        answer(other)
    assert (game.visit.highlight.card, game.visit.results) == (other, [False])


def test_the_organisers_own_cards_are_checked_kept_and_dealt(window, page, start):
    page.commands.tick(CARDS[:2])
    assert "at least 4" in page.line.text() and not page.start.isEnabled()
    page.own_cards.setPlainText("Fish & chips\nqqq")
    assert "“qqq”" in page.line.text() and not page.start.isEnabled()
    click(window.side_bar, "Read")
    click(window.side_bar, "Event")
    assert window.view.own_cards.toPlainText() == "Fish & chips\nqqq"
    window.view.own_cards.setPlainText("Fish & chips\n\nPineapple")
    assert set(start().game.cards) == {*CARDS[:2], "Fish & chips", "Pineapple"}
    assert set(window.session.reader.typed) == {"Fish & chips", "Pineapple"}


def test_it_outlasts_the_camera_and_leaves_only_on_escape(window, page, scene, until, qtbot):
    click(page, "Start the game")
    screen, scene.plugged = window.view, False
    until(lambda: screen.game.stage is Stage.NO_CAMERA)
    scene.plugged = True
    until(lambda: screen.game.stage is Stage.ASKING)
    qtbot.keyClick(screen, Qt.Key.Key_Q)
    assert screen.isFullScreen()
    qtbot.keyClick(screen, Qt.Key.Key_Escape)
    assert isinstance(window.view, EventSetupPage) and window.isVisible()
    until(lambda: "next" in window.session.reader.active)


def test_a_visitor_never_sees_or_is_read_by_the_owners_commands(
    window, start, answer, until, qtbot
):
    session, private = window.session, {"I am in pain", "call my sister"}
    session.change_settings(typed=("call my sister",))
    session.lesson_book.learn([Lesson("I am in pain", said("web", take)) for take in range(3)])
    until(lambda: private <= set(session.reader.labels))
    click(window.side_bar, "Event")
    assert not private & set(window.view.commands.labels)
    window.view.commands.tick(CARDS)
    screen = start()
    assert not private & {*screen.game.deck.cards, *session.reader.labels}
    answer("web")
    assert screen.headline.text == "Was it “Web”?"
    qtbot.keyClick(screen, Qt.Key.Key_Escape)
    until(lambda: private <= set(session.reader.active))


def test_nothing_of_a_visitor_reaches_the_reading_page(window, page, start, scene, until, qtbot):
    def is_speaking(tracked):
        return tracked.speaking

    screen, reading_page = start(), window.page
    before = reading_page.video.grab().toImage(), reading_page.how_it_reads.grab().toImage()
    scene.say("nice to meet you")
    with qtbot.waitSignal(window.bridge.tracked, timeout=PATIENCE, check_params_cb=is_speaking):
        pass
    after = reading_page.video.grab().toImage(), reading_page.how_it_reads.grab().toImage()
    assert after == before
    opened = scene.opened
    qtbot.keyClick(screen, Qt.Key.Key_Escape)  # in the middle of their words
    scene.began = float("-inf")
    click(window.side_bar, "Read")
    until(lambda: scene.opened > opened and "Mouth a command" in reading_page.line.text())
    assert not window.session.history.entries and window.session.reading_mode.latest is None


def test_what_is_wrong_with_a_profile_waits_until_the_event_is_over(scene, qtbot, until):
    (Profiles().create("Me").folder / "takes" / "empty.npz").touch()
    window = Window(Settings(profile="Me"))
    qtbot.addWidget(window)
    window.start_event()
    until(lambda: window.session.reader)
    assert not shown(window.view, QMessageBox) and not shown(window, QMessageBox)
    qtbot.keyClick(window.view, Qt.Key.Key_Escape)
    assert "empty.npz" in shown(window, QMessageBox).text()
