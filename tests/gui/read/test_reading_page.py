from PySide6.QtCore import QPoint, Qt

from driving import click, shown, stored_files
from lipread import Profiles, open_source
from lipread.actions.bindings import Binding
from lipread.gui.widgets.camera_picker import CameraPicker
from lipread.session.modes.teaching import Purpose, TeachingMode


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


def test_a_paused_camera_runs_only_while_its_picture_shows(window, scene, sound, until):
    def expect_camera(is_on):
        assert window.session.is_live == is_on
        until(lambda: scene.open_now == is_on)

    click(window, "Pause")
    for page, start, leave in (
        ("Teach", "Teach it", lambda: click(window, "Finish later")),
        ("Event", "Start the game", lambda: window.view.close()),
    ):
        click(window.side_bar, page)
        expect_camera(False)
        click(window.view, start)
        expect_camera(True)
        leave()
        expect_camera(False)
    click(window.side_bar, "Record")
    expect_camera(True)
    click(window.side_bar, "Settings")
    shown(window, CameraPicker).picked.emit("camera:1")
    expect_camera(False)
    click(window, "Done")
    click(window, "Resume")
    expect_camera(True)
    assert scene.numbers_opened[-1] == 1
    click(window.side_bar, "Teach")
    expect_camera(True)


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
    click(window, "Back to the camera")
    until(lambda: "Mouth a command" in page.line.text())


def test_a_hidden_video_converts_no_frame(window, until):
    until(lambda: window.page.video.frames_painted)
    window.show_settings()
    painted, now = window.page.video.frames_painted, window.session.now
    until(lambda: window.session.now > now + 0.5)
    assert window.page.video.frames_painted == painted


def test_typed_commands_are_listed_first_as_untaught(window, until):
    window.session.change_settings(typed=("i am in pain",))
    until(lambda: window.page.commands.list.item(0).text() == "I am in pain (untaught)")


def teach(window, mouth, until, command):
    mouth(window, command)
    mode = window.session.reading_mode
    mode.confirm(mode.entry, command)
    until(lambda: command in window.session.reader.templates.taught)


def test_a_profile_that_misses_is_offered_a_refresh(window, mouth, until):
    teach(window, mouth, until, "next")
    mode, offer = window.session.reading_mode, window.page.offer
    window.session.change_settings(ignored=("next",))  # so that it misses with any model
    until(lambda: "next" not in window.session.reader.active)
    for _ in range(3):
        mouth(window, "next")
    for entry in list(window.session.history.entries)[1:]:
        mode.confirm(entry, "next")
    click(offer, "Refresh")
    assert window.session.mode.purpose is Purpose.REFRESH


def test_the_banner_and_the_history_show_what_actions_do(window, mouth, until):
    teach(window, mouth, until, "next")
    session, rows = window.session, window.page.history.list
    session.change_settings(bindings={"next": Binding("key", "f9")})
    session.reading_mode.lipread_has_focus = lambda: False  # F9 means nothing to the window
    assert not window.banner.isVisible()
    click(window, "Actions are off")
    assert window.banner.isVisible() and "actions are on" in window.windowTitle()
    for _ in range(5):  # a busy computer may read it too late to act
        if "Pressed f9" not in rows.item(0).text():
            mouth(window, "next")
    assert "Pressed f9" in rows.item(0).text()
    click(window.banner, "Switch off")
    assert not session.reading_mode.actions_are_on and not window.banner.isVisible()
