import pytest
from PySide6.QtWidgets import QComboBox, QFileDialog, QLabel, QSpinBox, QWidget

from driving import click
from lipread.corpus.recorded import RecordedCorpus
from lipread.gui.record.setup import CorpusDialog


@pytest.fixture
def preview(qtbot, tmp_path, monkeypatch):
    """Picks a file in the dialog for a new corpus, and returns the dialog."""
    qtbot.addWidget(parent := QWidget())
    new_corpus = CorpusDialog(tmp_path / "corpus", parent)
    new_corpus.open()

    def pick(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / name), ""))
        click(new_corpus, "From a file")
        return new_corpus

    yield pick
    parent.close()


def create(dialog, folder):
    click(dialog, "Create")
    return [prompt.text for prompt in RecordedCorpus(folder / "corpus").prompts]


def said(dialog):
    return " ".join(each.text() for each in dialog.findChildren(QLabel) if each.isVisible())


def control(dialog, kind, name):
    [found] = [each for each in dialog.findChildren(kind) if each.accessibleName() == name]
    return found


def pick(dialog, name, text):
    box = control(dialog, QComboBox, name)
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


@pytest.mark.parametrize(
    ("name", "text", "encoding", "prompts", "remark"),
    [
        (
            "a.csv",
            "Yes, please\nNo, thanks\nYes, now\nHelp\n",
            "utf-8",
            ["Yes, please", "No, thanks", "Yes, now", "Help"],
            "choose their separator",
        ),
        (
            "a.csv",
            "id,sentence\n1,lights on\n2,lights off\n",
            "utf-8",
            ["lights on", "lights off"],
            "headings: row 1",
        ),
        (
            "a.csv",
            "word\nexcel\noutlook\n",
            "utf-8",
            ["word", "excel", "outlook"],
            "If it holds headings",
        ),
        (
            "a.csv",
            "up,a\ndown,b\ntext,note\nleft,c\n",
            "utf-8",
            ["up", "down", "text", "left"],
            "4 prompts",
        ),
        (
            "a.csv",
            "up,\ndown,\ntext,note\nleft,\n",
            "utf-8",
            ["up", "down", "text", "left"],
            "4 prompts",
        ),
        ("a.txt", '"Yes, please"\tpolitely\nHelp\t\n', "utf-8", ["Yes, please", "Help"], ""),
        ("a.txt", '"Yes, please"\nHelp\n', "utf-8", ["Yes, please", "Help"], ""),
        ("a.txt", "café\tcoffee\n你好\thello\n", "utf-16", ["café", "你好"], ""),
        ("a.csv", "café\nthank you\n", "cp1252", ["café", "thank you"], "not Unicode"),
    ],
    ids=range(9),
)
def test_a_file_is_read_as_it_was_meant(preview, tmp_path, name, text, encoding, prompts, remark):
    dialog = preview(name, text, encoding)
    assert remark in said(dialog)
    assert create(dialog, tmp_path) == prompts


def test_the_user_settles_separator_headings_and_column(preview, tmp_path):
    preview("first.txt", "replaced by the next file\n")
    dialog = preview("a.txt", "Deutsch, English\nan, on\naus, off\n")
    pick(dialog, "Separator", "Comma")
    control(dialog, QSpinBox, "Headings").setValue(1)
    pick(dialog, "Prompt column", "2: English")
    assert "Not used: column 1." in said(dialog)
    assert create(dialog, tmp_path) == ["on", "off"]


def test_a_column_that_cannot_serve_makes_no_corpus_until_another_is_chosen(preview, tmp_path):
    dialog = preview("a.csv", f"{'long ' * 30},on\nshort,off\n")
    assert "row 1: A prompt must have" in said(dialog) and not dialog.make.isEnabled()
    pick(dialog, "Prompt column", "2: on")
    assert create(dialog, tmp_path) == ["on", "off"]


@pytest.mark.parametrize(
    ("text", "prompts", "remark"),
    [
        ("hint\n\nYes, please\r\n<b>up</b>\n", ["hint", "Yes, please", "<b>up</b>"], "3 prompts"),
        ("up\nUp\ndown", ["up", "down"], "repeats: row 2"),
        ("id\tsentence\n1\tlights on\n2\tlights off", ["lights on", "lights off"], "headings"),
    ],
)
def test_prompts_can_be_typed_or_pasted(qtbot, tmp_path, text, prompts, remark):
    qtbot.addWidget(parent := QWidget())
    (dialog := CorpusDialog(tmp_path / "corpus", parent)).open()
    pick(dialog, "Prompts", "Type or paste your own")
    dialog.typed.setPlainText("long " * 30)
    assert "row 1: A prompt must have" in said(dialog) and not dialog.make.isEnabled()
    dialog.typed.setPlainText(text)
    assert remark in said(dialog)
    assert create(dialog, tmp_path) == prompts
