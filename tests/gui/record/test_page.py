import csv
import json
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

import recorder_driver
from driving import click, shown
from lipread import open_source
from lipread.corpus.loading import load_corpora
from lipread.corpus.movie import read_sound
from lipread.corpus.prompts import Prompt
from lipread.corpus.recorded import RecordedCorpus
from lipread.gui.record.playback_dialog import PlaybackDialog
from lipread.gui.record.setup import CorpusDialog, font_warning
from lipread.recognition.model_files import bundled_folder
from lipread.recording.run import Phase
from lipread.session.settings import load_settings


@pytest.fixture
def page(window, sound, until, tmp_path, monkeypatch):
    """The recorder, on a new corpus made from a file of prompts."""
    (tmp_path / "prompts.csv").write_text("你好,nǐ hǎo\n停,tíng\n", encoding="utf-8")
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "prompts.csv"), "")
    )
    window.record(str(tmp_path / "corpus"))
    until(lambda: shown(window, CorpusDialog))
    dialog = shown(window, CorpusDialog)
    click(dialog, "From a file")
    dialog.takes.setValue(1)
    click(dialog, "Create")
    window.view.record.devices.countdown.setValue(0)
    until(lambda: recorder_driver.is_ready(window.view))
    return window.view


def test_killed_resumed_exported_and_taught(lipread, tmp_path):
    folder = tmp_path / "corpus"
    RecordedCorpus.create(folder, list(map(Prompt, recorder_driver.MOUTHED)), 2, shuffled=True)
    command = [sys.executable, recorder_driver.__file__, folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as first:
        assert [first.stdout.readline() for _ in range(3)] == [b"recording\n"] * 3
        time.sleep(0.4)
        first.kill()
    assert len(list(RecordedCorpus(folder).current_takes())) == 2
    assert subprocess.run(command, capture_output=True).stdout.count(b"recording") == 6
    assert not list(folder.rglob(".draft*"))

    for layout in ("miracl", "mouths"):
        assert lipread("export", "--layout", layout, folder, tmp_path / layout).exit_code == 0
    exported = load_corpora([tmp_path / "miracl"]).takes
    assert {(take.speaker, take.label) for take in exported} == {
        (speaker, label)
        for speaker in recorder_driver.SPEAKERS
        for label in recorder_driver.MOUTHED
    }
    rows = list(
        csv.DictReader((tmp_path / "mouths" / "index.csv").read_text("utf-8-sig").splitlines())
    )
    assert len(rows) == 8 and rows[0]["speaker"] == "'=one"
    clip = [frame.image for frame in open_source(tmp_path / "mouths" / rows[0]["path"]).frames()]
    assert np.shape(clip) == (30, 80, 100, 3)
    assert "Added 4" in lipread("teach", "--profile", "P", "--speaker", "=one", folder).stdout


def test_a_flash_and_a_click_stay_together_in_an_ordinary_mp4(page, scene, sound, until):
    run, opened = recorder_driver.add_speaker(page, "one"), (scene.opened, sound.opened)
    click(page, "Start")
    until(lambda: run.phase is Phase.RECORDING)
    scene.flash_at = sound.click_at = time.perf_counter() + 0.3
    until(lambda: time.perf_counter() > scene.flash_at)
    click(page, "Stop")
    until(lambda: run.phase is Phase.REVIEW)
    assert "face lost" in page.record.line.text() and (scene.opened, sound.opened) == opened

    frames, heard = list(open_source(run.video).frames()), read_sound(run.video)
    flash = next(index for index, frame in enumerate(frames) if frame.image.min() > 240)
    click_time = np.argmax(np.abs(heard.samples) > 0.4) / heard.rate
    # The flash came at some moment between the last dark frame and the first bright one.
    assert frames[flash - 1].time - 0.007 < click_time < frames[flash].time + 0.007
    arguments = ["ffprobe", "-v", "warning", "-show_streams", "-of", "json", run.video]
    probe = subprocess.run(arguments, capture_output=True, check=True)
    picture, audio = json.loads(probe.stdout)["streams"]
    assert (probe.stderr, picture["width"], audio["sample_rate"]) == (b"", 800, "32000")


def test_practice_retake_playback_and_removal(page, scene, sound, until):
    run = recorder_driver.add_speaker(page, "one", practice=1)
    recorder_driver.record_all_takes(page, scene)
    assert len(list(page.mode.corpus.folder.glob("S001/p*"))) == 2
    assert [page.record.table.model().index(0, column).data() for column in (0, 1)] == ["✓", "✓"]
    take = next(page.mode.corpus.current_takes())
    start, end = take.notes().trim
    assert (
        start > 0.5 and list(open_source(take.folder / "video.mp4").frames())[-1].time > end + 0.5
    )
    click(page, "Play back")
    until(lambda: sound.played)
    click(shown(page, PlaybackDialog), "Close")
    click(page, "Retake")
    until(lambda: run.phase is Phase.RECORDING)
    recorder_driver.record_all_takes(page, scene)
    assert len(list(page.mode.corpus.folder.glob("S001/p*"))) == 3
    click(page, "Remove speaker")
    click(shown(page, QMessageBox), "Remove for good")
    assert [path.name for path in page.mode.corpus.folder.glob("[!.]*")] == ["corpus.json"]


def test_a_failed_retake_counts_only_if_it_is_kept(page, scene, until):
    run = recorder_driver.add_speaker(page, "one")
    recorder_driver.record_all_takes(page, scene)
    good = list(page.mode.corpus.current_takes())
    click(page, "Retake")
    until(lambda: run.phase is Phase.RECORDING)
    click(page, "Stop")
    until(lambda: "no speech" in page.record.line.text())
    assert list(RecordedCorpus(page.mode.corpus.folder).current_takes()) == good
    click(page, "Keep it")
    assert sorted(take.version for take in page.mode.corpus.current_takes()) == [1, 2]


def test_a_false_start_or_a_hasty_pause_loses_no_speech(page, window, scene, mouth, until):
    run = recorder_driver.add_speaker(page, "one")
    click(page, "Start")
    mouth(window, "web")
    scene.say("nice to meet you")
    until(lambda: time.perf_counter() > scene.began + 2 or run.phase is not Phase.RECORDING)
    run.pause()
    [take] = page.mode.corpus.current_takes()
    assert take.notes().trim[1] > 3 and not take.notes().problems


def test_a_take_whose_lips_never_rest_is_flagged(page, scene, until):
    def keep_talking():
        if time.perf_counter() > scene.began + 0.5:
            scene.say("nice to meet you", after=-0.2)
        return run.message

    run = recorder_driver.add_speaker(page, "one")
    run.hands_free = False
    click(page, "Start")
    until(keep_talking)
    assert "speech too long" in run.message and not list(page.mode.corpus.current_takes())


def test_a_speaker_whom_another_recorder_removed_is_not_recorded(page, until):
    run = recorder_driver.add_speaker(page, "Bob")
    other = RecordedCorpus(page.mode.corpus.folder)
    other.remove_speaker(run.speaker)
    carol = other.add_speaker("Carol", "aloud", consent=True)
    click(page, "Start")
    until(lambda: run.message or run.phase is Phase.RECORDING)
    assert "“Bob” is no longer in this corpus" in page.record.line.text()
    assert [path.name for path in (other.folder / carol.code).iterdir()] == ["speaker.json"]
    assert page.record.table.model().headerData(0, Qt.Orientation.Vertical) == "Carol"


def test_a_damaged_speaker_is_named_and_the_corpus_opens(page):
    recorder_driver.add_speaker(page, "one")
    shutil.copytree(page.mode.corpus.folder / "S001", page.mode.corpus.folder / "S001 - Copy")
    page.open_corpus(page.mode.corpus.folder)
    assert "are left out" in shown(page, QMessageBox).text()
    assert "S001 - Copy" in shown(page, QMessageBox).text() and page.mode.run


def test_with_no_microphone_it_records_video_and_says_so(page, scene, until):
    page.record.devices.microphones.setCurrentText("No microphone")
    page.record.devices.microphones.activated.emit(1)
    until(lambda: not recorder_driver.is_ready(page))
    run = recorder_driver.add_speaker(page, "one")
    until(lambda: page.record.line.text() == "Ready.")
    click(page, "Skip")
    recorder_driver.record_all_takes(page, scene)
    assert "recording video only" in page.record.facts.text() and read_sound(run.video) is None


def test_a_problem_is_said_once(page, scene, until):
    run = recorder_driver.add_speaker(page, "one")
    scene.light = 0.1
    until(lambda: "dark" in page.record.line.text())
    click(page, "Start")
    until(lambda: run.phase is Phase.RECORDING)
    click(page, "Stop")
    until(lambda: "Problem" in page.record.line.text())
    assert page.record.line.text().lower().count("too dark") == 1
    assert page.record.line.text().endswith("Put more light on your face.")


def test_a_practice_take_does_not_count_or_run_on(page, scene, until):
    run = recorder_driver.add_speaker(page, "one")
    click(page, "Practise")
    until(lambda: run.phase is Phase.RECORDING)
    click(page, "Stop")
    until(lambda: run.phase is Phase.REVIEW)
    run.proceed()
    assert run.phase is Phase.READY and "practice" in run.message
    assert not list(page.mode.corpus.folder.glob("S001/[ap]*"))


def test_the_corpus_is_named_and_the_meter_follows_the_microphone(page, sound, until):
    assert page.title.text() == "corpus"
    until(lambda: page.record.level.bar.value() == round(20 * np.log10(sound.loudness)))
    for sound.loudness, verdict in ((2, "Too loud"), (0, "Silent")):
        until(lambda verdict=verdict: page.record.level.verdict.text() == verdict)


def test_a_missing_font_is_named(qapp):
    assert font_warning(qapp.font(), "你好 nǐ hǎo") == ""
    assert "U+30EDE" in font_warning(qapp.font(), "\U00030ede")


def test_removing_a_speaker_gives_up_the_model_that_knew_them(page, window, until):
    recorder_driver.add_speaker(page, "one")
    trained = shutil.copytree(bundled_folder(), page.mode.new_result_folder())
    (trained / "evaluation.json").write_text('{"speakers": {"one": {}}}')
    bundled = window.session.reader.model
    window.session.use_model(str(trained))
    until(lambda: window.session.reader.model is not bundled)
    theirs = window.session.reader.model
    click(page, "Remove speaker")
    click(shown(page, QMessageBox), "Remove for good")
    until(lambda: window.session.reader.model is not theirs)
    assert not trained.exists()
    assert window.session.model_folder == load_settings()[0].model == ""
