from PySide6.QtWidgets import QMessageBox

from driving import choose, click
from lipread import Profiles
from lipread.recognition.lesson import Lesson
from samples import said


def test_a_profile_with_a_damaged_lesson_is_used_and_can_be_deleted(window, until):
    def pick(text):
        window.profiles.entries.aboutToShow.emit()
        choose(window.profiles.entries, text)

    profile = Profiles().create("Ann")
    profile.add(Lesson("lights on", said("web")))
    (profile.folder / "takes" / "empty.npz").touch()
    pick("Ann")
    until(lambda: "lights on" in window.session.reader.labels)
    pick("Delete…")
    [question] = [box for box in window.findChildren(QMessageBox) if "Delete" in box.text()]
    click(question, "Delete for good")
    assert not profile.folder.exists()
