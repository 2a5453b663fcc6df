from PySide6.QtCore import QPoint, Qt

from driving import click, stored_files
from lipread import Profiles, open_source
from lipread.session.modes.teaching import TeachingMode


def test_only_a_picked_guess_is_learned(window, mouth, until, qtbot, home):
    runner_up = mouth(window, "hello").guesses[1].label
    assert stored_files(home) == []
    window.activateWindow()
    until(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_2)
    assert [lesson.label for lesson in Profiles().open("Me").lessons()] == [runner_up]
    assert window.page.video.accessibleDescription().lower() == runner_up
    click(window, "1 · Hello")
    assert [lesson.label for lesson in Profiles().open("Me").lessons()] == ["hello"]
    assert "Hello (learned)" in window.page.history.list.item(0).text()


def test_two_misses_bring_the_offer_of_teaching(window, mouth, until):
    window.session.change_settings(ignored=("good bye",))
    until(lambda: "good bye" not in window.session.reader.active)
    offer = window.page.offer.card
    assert not mouth(window, "good bye").accepted and not offer.isVisible()
    assert not mouth(window, "good bye").accepted and offer.isVisible()
    click(offer, "Teach it")
    assert isinstance(window.session.mode, TeachingMode)


def test_pausing_frees_the_camera(window, scene, until):
    click(window, "Pause")
    until(lambda: scene.open_now == 0)
    assert window.page.video.idle.isVisible() and "camera is off" in window.page.line.text()
    click(window, "Resume")
    until(lambda: "Mouth a command" in window.page.line.text())
    assert scene.open_now == 1 and not window.page.video.idle.isVisible()


def test_a_video_is_paused_sought_and_replayed(window, video, until, qtbot):
    session, page = window.session, window.page
    session.play(open_source(video("start", "next")))
    until(lambda: "has ended" in page.line.text())
    first, second = session.history.entries
    assert not page.video.mirror

    rows = page.history.list
    place = rows.visualItemRect(rows.item(0)).center()
    qtbot.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert first.reading.utterance.start < session.position < second.reading.utterance.start
    until(lambda: "Watching" in page.line.text())
    click(window, "Pause")

    slider = page.transport.slider
    with qtbot.waitSignal(window.bridge.frame, timeout=40_000) as shown:
        qtbot.mouseClick(slider, Qt.MouseButton.LeftButton, pos=QPoint(slider.width() // 4, 5))
    assert abs(shown.args[0].time - session.source.duration / 4) < 0.3
    qtbot.wait(500)
    assert session.is_paused and session.position == shown.args[0].time

    click(window, "Play")
    until(lambda: "has ended" in page.line.text())
    click(window, "Replay")
    until(lambda: session.reading_mode.entry is first)
    assert [entry.text for entry in session.history.entries] == ["start", "next"]


def test_a_hidden_video_converts_no_frame(window, until):
    until(lambda: window.page.video.frames_painted)
    window.show_settings()
    painted, now = window.page.video.frames_painted, window.session.now
    until(lambda: window.session.now > now + 0.5)
    assert window.page.video.frames_painted == painted
