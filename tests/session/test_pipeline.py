import time
from queue import SimpleQueue

import pytest

from lipread import Frame, Reader, Reading, open_source
from lipread.session.guidance import Guidance
from lipread.session.pipeline import Pipeline
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status
from samples import ffmpeg


@pytest.fixture
def run(model):
    """Starts a pipeline. Returns it, and a function that waits for an event."""
    pipelines = []

    def start(source, reader=None, listener=None, **options):
        events = SimpleQueue()

        def wait(wanted):
            deadline = time.monotonic() + 30
            while not wanted(event := events.get(timeout=30)):
                assert time.monotonic() < deadline
            return event

        def listen(event):
            events.put(event)
            if listener:
                listener(event)

        pipelines.append(Pipeline(open_source(source), reader or Reader(model), listen, **options))
        pipelines[-1].start()
        return pipelines[-1], wait

    yield start
    for pipeline in pipelines:
        pipeline.stop()


def state(wanted):
    return lambda event: isinstance(event, Status) and event.state is wanted


def sighted(event):
    return isinstance(event, TrackedFrame) and event.face


def final(event):
    return isinstance(event, Reading) and event.final


def slowly(event):
    time.sleep(0.2 * isinstance(event, TrackedFrame))


def test_a_lost_camera_is_shown_and_comes_back(run, scene):
    pipeline, wait = run("camera:0")
    wait(sighted)
    scene.plugged = False
    assert "stopped sending" in wait(state(State.LOST)).detail
    scene.plugged = True
    wait(state(State.RUNNING))
    scene.say("start", after=1)
    assert wait(final).label == "start"
    pipeline.stop()
    assert (scene.opened, scene.open_now) == (2, 0)


def test_an_empty_room_is_hardly_shown_but_wholly_captured_and_a_newcomer_is_read(run, scene):
    scene.occupied, shown, captured = False, [], []
    _, wait = run("camera:0", listener=shown.append, capture=captured.append)
    began = wait(lambda event: isinstance(event, TrackedFrame)).time + 2.5
    ended = wait(lambda event: isinstance(event, TrackedFrame) and event.time > began + 2).time
    shown_count, captured_count = (
        sum(isinstance(each, Frame) and began < each.time < ended for each in events[:])
        for events in (shown, captured)
    )
    assert 0 < 3 * shown_count < captured_count
    scene.occupied = True
    scene.say("start", after=1.5)
    assert wait(final).label == "start"


def test_a_slow_worker_drops_a_cameras_frames_and_counts_them(run, scene):
    pipeline, wait = run("camera:0", listener=slowly)
    for _ in range(5):
        wait(sighted)
    assert pipeline.dropped > 0


def test_a_slow_worker_drops_nothing_of_a_file(run, video, recogniser):
    pipeline, wait = run(
        video("start"), listener=lambda e: time.sleep(0.08 * isinstance(e, TrackedFrame))
    )
    [expected] = recogniser.read(open_source(video("start")))
    assert wait(final).guesses == expected.guesses
    assert wait(state(State.ENDED)) and pipeline.dropped == 0


def test_the_end_of_a_dark_video_comes_with_advice(run, video, tmp_path):
    dim = "lutrgb=r=val/7:g=val/7:b=val/7"
    _, wait = run(ffmpeg("-i", video(), "-vf", dim, tmp_path / "dark.mp4"))
    guidance = Guidance()
    guidance.note_status(wait(state(State.ENDED)))
    assert guidance.line("").startswith("The video has ended. Too dark.")


def test_a_workers_error_is_told(run, video, model):
    reader = Reader(model)
    reader.read = lambda utterance: 1 / 0
    _, wait = run(video("start"), reader)
    assert "ZeroDivisionError" in wait(state(State.FAILED)).detail
