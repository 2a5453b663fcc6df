import csv

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

from driving import choose, click, shown, stored_files
from lipread import Profiles
from lipread.actions.bindings import Binding
from lipread.gui.theme import SUCCESS
from lipread.recognition.lesson import Lesson
from lipread.session.settings import load_settings
from lipread.vocabulary import WORDS
from samples import said


def history(window):
    return [entry.text for entry in window.session.history.entries]


def test_from_camera_to_the_word_on_screen(window, mouth, scene, home):
    def has_green_word():
        picture = window.page.video.grab().toImage()
        row = int(picture.height() * 0.86)
        return any(picture.pixelColor(x, row) == SUCCESS for x in range(picture.width()))

    assert not has_green_word()
    mouth(window, "next")
    page = window.page
    assert page.video.accessibleDescription() == "Next" and has_green_word()
    assert {"3D CNN", "SIF", "MIP", "LBP-TOP"} <= {name for name, _ in page.how_it_reads.votes.rows}
    assert "Next" in page.history.list.item(0).text()
    assert [item.text() for item in page.commands.list.selectedItems()] == ["Next"]
    window.close()
    assert scene.open_now == 0
    assert stored_files(home) == ["settings.json"]


def test_the_line_says_what_to_change(window, scene, until):
    for change, advice in (
        ({"light": 0.15}, "Too dark"),
        ({"light": 0}, "black"),
        ({"light": 1, "occupied": False}, "No face"),
        ({"plugged": False}, "No camera"),
        ({"plugged": True, "occupied": True}, "Mouth a command"),
    ):
        vars(scene).update(change)
        until(lambda advice=advice: advice in window.page.line.text())


def test_with_no_camera_it_offers_the_demo(open_window, scene, until):
    scene.plugged = False
    window = open_window()
    until(window.page.video.idle.isVisible)
    click(window.page.video.idle, "Play the demo")
    until(lambda: history(window) == ["hello"])
    assert "Synthetic" in window.page.video.badge


def test_dropped_videos_are_read_and_the_history_is_kept(
    window, video, until, tmp_path, monkeypatch
):
    def drop(path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPoint(), Qt.DropAction.CopyAction, data, *keys))

    drop(tmp_path / "<b>.mp4")
    until(lambda: window.page.line.text().endswith("<b>.mp4: no such file"))
    drop(video("start"))
    until(lambda: "has ended" in window.page.line.text())
    click(window, "Copy")
    assert QGuiApplication.clipboard().text().endswith("start\n")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "h.csv"), ""))
    click(window, "Save")
    [row] = csv.DictReader((tmp_path / "h.csv").read_text("utf-8-sig").splitlines())
    assert row["shown"] == "start"


def test_holding_space_marks_one_utterance(window, qtbot, scene, until):
    qtbot.keyPress(window.page.video, Qt.Key.Key_Space)
    scene.say("start", after=0.3)
    qtbot.wait(2500)
    assert history(window) == []
    qtbot.keyRelease(window.page.video, Qt.Key.Key_Space)
    until(lambda: history(window) == ["start"])


def test_choices_take_effect_and_are_remembered(open_window, mouth, until):
    window = open_window()
    click(window, "How it reads")
    click(window, "Choose…")
    click(window, "Words")
    engines = window.view.engine
    engines.setCurrentIndex(engines.findData("cnn"))
    engines.activated.emit(engines.currentIndex())
    until(lambda: window.session.reader.engine == "cnn")
    click(window, "Done")
    assert not mouth(window, "good bye").accepted
    assert window.page.video.accessibleDescription().endswith("?")
    assert window.page.commands.list.count() == len(WORDS)
    window.close()
    window = open_window()
    reader = window.session.reader
    assert (reader.engine, tuple(reader.active)) == ("cnn", WORDS)
    assert window.page.how_it_reads.isVisible()


def test_closing_a_second_window_keeps_what_the_first_saved(open_window, scene):
    scene.plugged = False
    first, second = open_window(), open_window()
    first.session.change_settings(wake_command="hello", bindings={"web": Binding("key", "b")})
    first.close()
    second.show_settings()
    second.view.mirror.setChecked(False)
    second.close()
    stored = load_settings()[0]
    assert (stored.wake_command, stored.mirror, "web" in stored.bindings) == ("hello", False, True)


def test_a_damaged_lesson_is_named_and_the_rest_are_used(window, until):
    profile = Profiles().create("Ann")
    profile.add(Lesson("lights on", said("web")))
    (profile.folder / "takes" / "empty.npz").touch()
    window.profiles.entries.aboutToShow.emit()
    choose(window.profiles.entries, "Ann")
    until(lambda: shown(window, QMessageBox))
    assert "empty.npz" in shown(window, QMessageBox).text()
    assert window.session.lesson_book.profile
    until(lambda: "lights on" in window.session.reader.active)


def test_a_correction_is_learned_and_undone(window, mouth, until):
    mouth(window, "hello")
    click(window, "Other")
    choose(window.page.guess_bar.menu, "Not a command")
    until(lambda: window.session.reader.templates)
    assert not mouth(window, "hello").accepted
    click(window, "Undo")
    until(lambda: not window.session.reader.templates)
    assert mouth(window, "hello").accepted and not Profiles().open("Me").lessons()


def test_profiles_are_made_and_deleted_from_the_menu(window, until, monkeypatch):
    def pick(text):
        window.profiles.entries.aboutToShow.emit()
        choose(window.profiles.entries, text)

    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("A & B", True))
    pick("New…")
    until(lambda: window.profiles.text().endswith("A && B"))
    pick("Delete…")
    click(shown(window, QMessageBox), "Delete for good")
    until(lambda: window.profiles.text().endswith("none"))
    assert Profiles().scan() == ([], [])


def test_a_minimised_window_is_sent_few_frames_and_still_reads(window, until, mouth):
    times = []
    window.bridge.frame.connect(lambda frame: times.append(frame.time))
    window.showMinimized()
    until(lambda: len(times) > 10)
    assert times[-1] - times[-5] >= 1
    assert mouth(window, "start").label == "start"
    window.showNormal()
    until(lambda: times[-1] - times[-5] < 0.5)
