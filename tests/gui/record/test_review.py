import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QMessageBox

import recorder_driver
from driving import click, shown
from lipread.corpus.prompts import Prompt
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import Slot
from lipread.gui.widgets.job_dialog import JobDialog
from lipread.recording.run import Phase
from recorded_samples import fingerprints, make_corpus, record, rows_of

LEFT = Qt.MouseButton.LeftButton
SAID = {
    "Ann": {"hello": ["hello", "hello", "start"], "start": ["start"] * 3},
    "<b>Bo": {"hello": ["hello"], "start": ["start"]},
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return make_corpus(tmp_path_factory.mktemp("original"), SAID).folder


@pytest.fixture
def corpus(original, tmp_path):
    return RecordedCorpus(shutil.copytree(original, tmp_path / "corpus"))


@pytest.fixture
def open_page(window, sound, until):
    def open_it(corpus):
        window.record(str(corpus.folder))
        until(lambda: window.view.mode.corpus)
        return window.view

    return open_it


@pytest.fixture
def review(open_page, corpus, until):
    page = open_page(corpus)
    open_tab(page, "Review")
    until(lambda: page.review.editor.player.playback)
    return page.review


def open_tab(page, name):
    bar = page.tabs.tabBar()
    [index] = [index for index in range(bar.count()) if bar.tabText(index).replace("&", "") == name]
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())


def pick(box, text):
    box.setCurrentText(text)
    assert box.currentText() == text
    box.activated.emit(box.currentIndex())


def listed(review):
    rows = review.table.model()
    cells = range(rows.columnCount())
    return [tuple(rows.index(r, c).data() for c in cells) for r in range(rows.rowCount())]


def drag(timeline, start, end):
    def point(time):
        return QPoint(round(float(timeline.x_of(time))), timeline.height() // 2)

    QTest.mousePress(timeline, LEFT, pos=point(start))
    QTest.mouseMove(timeline, point(end))
    QTest.mouseRelease(timeline, LEFT, pos=point(end))


def run_job(page, button, qtbot):
    click(page, button)
    job = shown(page, JobDialog)
    qtbot.waitUntil(lambda: job.bar.isHidden(), timeout=180_000)
    assert job.heading.text().endswith("finished"), job.log.toPlainText()
    assert job.bar.value() == job.bar.maximum() > 0 and job.log.isHidden()
    return job


def test_two_speakers_are_recorded_reviewed_exported_trained_on_and_evaluated(
    open_page, window, scene, until, qtbot, tmp_path, monkeypatch
):
    opened, out = [], tmp_path / "out"
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(out))
    prompts = list(map(Prompt, recorder_driver.MOUTHED))
    page = open_page(RecordedCorpus.create(tmp_path / "corpus", prompts, 2, shuffled=False))
    page.record.devices.countdown.setValue(0)
    until(lambda: recorder_driver.is_ready(page))
    for name in recorder_driver.SPEAKERS:
        recorder_driver.add_speaker(page, name)
        recorder_driver.record_all_takes(page, scene)
    videos = fingerprints(page.mode.corpus.folder, "*.mp4")

    open_tab(page, "Review")
    until(lambda: page.review.editor.player.playback)
    start, end = (timeline := page.review.editor.player.timeline).trim
    drag(timeline, end, end + 0.4)
    page.review.table.selectRow(7)
    click(page, "Reject")

    open_tab(page, "Train and export")
    job = run_job(page, "Export", qtbot)
    buttons = [each.text() for each in job.findChildren(QAbstractButton) if each.isVisible()]
    assert sorted(buttons) == ["Close", "Open the folder", "Show the log"]
    click(job, "Close")
    rows = rows_of(out / "index.csv")
    assert len(rows) == 7 and rows[-1]["path"] == "S002/phrases/12/01"
    assert float(rows[0]["end"]) == pytest.approx(end + 0.4, abs=0.02)
    frames = len(list((out / rows[0]["path"]).iterdir()))
    assert frames == pytest.approx(15 * (end + 0.4 - start) + 2, abs=2)
    assert [row["rejected"] for row in rows_of(out / "data-sheet.csv")] == ["0", "1"]
    assert rows_of(out / "data-sheet.csv")[0]["camera"] == "Default camera"

    job = run_job(page, "Train a model", qtbot)
    click(job, "Read with this model")
    until(lambda: sorted(window.session.reader.labels) == sorted(recorder_driver.MOUTHED))
    click(job, "Close")

    run_job(page, "Evaluate", qtbot)
    [report] = [Path(url.toLocalFile()) for url in opened]
    figures = json.loads(report.with_suffix(".json").read_text("utf-8"))
    assert report.is_file() and figures["engines"]["fusion"]["of"] == 7
    assert fingerprints(page.mode.corpus.folder, "*.mp4") == videos


def test_filters_find_the_wrong_word_and_looking_changes_nothing(review, corpus, scene, until):
    before = fingerprints(corpus.folder)
    until(lambda: "Every take has been checked" in review.summary.text())
    pick(review.marks, "Unlike the other takes")
    assert listed(review) == [("Ann", "Hello", 3, "Unlike the other takes")]
    assert "looks more like “Start”" in review.editor.status.text()
    pick(review.speakers, "<b>Bo")
    assert not listed(review) and review.empty.isVisible()
    pick(review.marks, "All takes")
    pick(review.prompts, "Start")
    assert listed(review) == [("<b>Bo", "Start", 1, "")]
    assert fingerprints(corpus.folder) == before
    until(lambda: scene.open_now == 0)


def test_a_take_plays_pauses_and_is_sought(review, sound, until):
    player = review.editor.player
    assert player.playback.waveform and player.playback.motion.values.max() > 0.01
    drag(player.timeline, 0.1, 0.4)
    assert player.timeline.position == pytest.approx(0.4, abs=0.01)
    click(review, "Play")
    until(lambda: sound.played)
    assert sound.played[0] == pytest.approx(player.playback.duration - 0.4, abs=0.15)
    until(lambda: not player.is_playing)
    assert player.timeline.position == player.playback.duration
    click(review, "Play")
    click(review, "Pause")
    until(lambda: len(sound.played) == 4)  # each end of playing cuts the sound off
    assert sound.played[-1] < 0.001 and not review.editor.take.edited_trim


def test_a_trim_is_typed_kept_within_limits_and_undone(review, corpus):
    editor = review.editor
    found = editor.take.trim()
    editor.marks["start"].setValue(50)
    start, end = next(RecordedCorpus(corpus.folder).current_takes()).trim()
    assert (end, end - start) == (found.end, pytest.approx(0.2))
    assert listed(review)[0][3] == "Trimmed by hand"
    editor.reset.click()
    assert editor.player.timeline.trim == found == editor.take.trim()


def test_a_take_is_rejected_restored_and_retaken(review, window, scene, until):
    review.table.selectRow(7)
    click(review, "Reject")
    assert listed(review)[7][3] == "Rejected"
    pick(review.marks, "Rejected")
    click(review, "Restore")
    assert listed(review) == [("<b>Bo", "Start", 1, "")]  # it stays in view until the next filter
    click(review, "Retake")
    run = window.view.mode.run
    assert (run.speaker.id, run.slot, run.phase) == ("<b>Bo", Slot(1, 0), Phase.READY)
    until(lambda: recorder_driver.is_ready(window.view) and scene.open_now == 1)


def test_an_earlier_version_is_chosen(open_page, corpus):
    record(corpus, corpus.speakers[0], Slot(0, 0), "start")
    open_tab(page := open_page(corpus), "Review")
    assert page.review.editor.versions.currentText() == "Version 2"
    pick(page.review.editor.versions, "Version 1")
    assert next(RecordedCorpus(corpus.folder).current_takes()).version == 1
    assert page.review.editor.take.version == 1


def test_a_damaged_take_is_named_and_can_be_rejected(open_page, corpus, until):
    for file in next(corpus.current_takes()).folder.iterdir():
        file.write_bytes(b"junk")
    open_tab(page := open_page(corpus), "Review")
    until(lambda: "video.mp4" in page.review.editor.status.text())
    until(lambda: listed(page.review)[0][3] == "Damaged files")
    click(page, "Reject")
    assert len(list(RecordedCorpus(corpus.folder).current_takes())) == 7


def test_an_edit_of_a_removed_speaker_says_so(review, corpus, window):
    corpus.remove_speaker(corpus.speakers[0])
    click(review, "Reject")
    assert "no longer in this corpus" in shown(window, QMessageBox).text()
    assert {row[0] for row in listed(review)} == {"<b>Bo"}


def test_every_tab_fits_a_small_screen(review, window):
    page = window.view
    for name in ("Record", "Review", "Train and export"):
        open_tab(page, name)
        assert page.minimumSizeHint().width() <= 870 and page.minimumSizeHint().height() <= 500


def test_the_review_works_by_keyboard(review, window, until):
    window.activateWindow()
    until(review.table.hasFocus)
    QTest.keyClick(review.table, Qt.Key.Key_Down)
    QTest.keyClick(review.table, Qt.Key.Key_Delete)
    assert listed(review)[1][3].startswith("Rejected")
    until(lambda: review.editor.player.playback)
    (timeline := review.editor.player.timeline).setFocus()
    for key in (*[Qt.Key.Key_Right] * 6, Qt.Key.Key_I):
        QTest.keyClick(timeline, key)
    assert review.editor.take.edited_trim.start == pytest.approx(6 / 30, abs=0.01)


def test_a_trim_that_is_refused_is_put_back(review, corpus, window):
    editor = review.editor
    found = editor.take.trim()
    (editor.take.folder / "landmarks.npz").unlink()
    drag(editor.player.timeline, found.start, 0.2)
    assert "landmarks.npz is damaged or missing" in shown(window, QMessageBox).text()
    assert editor.player.timeline.trim == found == editor.take.trim()


def test_a_job_that_fails_says_why(open_page, corpus, until, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(corpus.folder))
    open_tab(page := open_page(corpus), "Train and export")
    click(page, "Export")
    job = shown(page, JobDialog)
    until(lambda: job.heading.text() == "Export failed")
    assert "is not empty" in job.status.text()


def test_a_take_that_was_not_kept_is_listed_and_can_be_kept(open_page, corpus, until):
    bo, slot = corpus.speakers[1], Slot(0, 1)
    corpus.set_aside(bo, slot, record(corpus, bo, slot, "hello").folder)
    page = open_page(corpus)
    open_tab(page, "Review")
    review, corpus = page.review, page.mode.corpus
    pick(review.marks, "Not kept")
    assert listed(review) == [("<b>Bo", "Hello", 2, "Not kept")] and slot not in corpus.done(bo)
    until(lambda: review.editor.player.playback)
    assert not review.editor.marks["start"].isEnabled() and not review.editor.reject.isVisible()
    click(review, "Keep it")
    assert listed(review) == [("<b>Bo", "Hello", 2, "")] and review.editor.reject.isVisible()
    assert slot in RecordedCorpus(corpus.folder).done(bo) and not corpus.set_aside_by(bo)
