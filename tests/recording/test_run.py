from itertools import cycle

import pytest

from lipread.capture.camera import Camera
from lipread.corpus.prompts import Prompt
from lipread.corpus.recorded import RecordedCorpus
from lipread.recording.run import Phase
from lipread.session.modes.recording import RecordingMode


@pytest.fixture
def app(start_headless):
    return start_headless()


@pytest.fixture
def run(app, tmp_path):
    """One speaker's run through two prompts, on the fake camera."""
    corpus = RecordedCorpus.create(tmp_path / "c", [Prompt("a"), Prompt("b")], 1, shuffled=False)
    app.session.enter(mode := RecordingMode(app.session))
    mode.use_devices(Camera(""), lambda: (None, ""))
    mode.use_corpus(corpus)
    mode.change_settings(countdown=0)
    mode.select_speaker(corpus.add_speaker("one", "silent", consent=True))
    app.until(lambda: app.session.now > 1)
    return mode.run


def test_a_take_is_kept_and_a_skipped_prompt_comes_round_again(app, run, scene):
    run.skip()
    run.proceed()
    app.until(lambda: run.phase is Phase.RECORDING)
    scene.say("hello", after=0.5)
    app.until(lambda: run.message)
    if run.phase is Phase.REVIEW:  # a busy machine drops frames
        run.proceed()
    [take] = run.corpus.current_takes()
    assert take.notes().trim and run.prompt.text == "a"
    assert not app.session.history.entries


def test_damaged_pictures_are_left_out_of_a_take_and_count_as_dropped(app, run, scene):
    damage, compressed = cycle([False] * 3 + [True]), scene.compressed
    scene.compressed = lambda picture: compressed(picture) * (not next(damage))
    run.proceed()
    app.until(lambda: run.phase is Phase.RECORDING)
    scene.say("hello", after=0.5)
    app.until(lambda: run.message)
    assert run.phase is Phase.REVIEW and "dropped frames" in run.message


def test_a_paused_take_leaves_nothing_behind(app, run):
    run.proceed()
    app.until(lambda: run.phase is Phase.RECORDING)
    run.pause()
    assert run.phase is Phase.READY and not list(run.corpus.folder.rglob("*.mp4"))
