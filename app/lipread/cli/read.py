"""`lipread read`: prints what is said in videos, in folders of frames or at a camera."""

import json
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

import click

from lipread.cli import options
from lipread.errors import ChoiceError, SourceError

if TYPE_CHECKING:
    from lipread.actions.speech.messages import VoiceReport
    from lipread.capture.frame import Frame, Source
    from lipread.recognition.read_ahead import FileJob
    from lipread.recognition.reader import Reader
    from lipread.recognition.reading import Reading
    from lipread.recognition.recogniser import Recogniser


_INTERRUPTED_STATUS = 128 + signal.SIGINT  # the exit status that shells give to Ctrl+C
_POLL_SECONDS = 0.2  # on Windows, Ctrl+C does not end a wait that has no time limit
_BAR_NAME_CHARACTERS, _BAR_DELAY_SECONDS = 30, 2


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--json", "as_json", is_flag=True, help="One JSON line for each utterance.")
@click.option("--one", is_flag=True, help="Each file holds one utterance: print one line for it.")
@click.option("--speak", is_flag=True, help="Say each sure reading aloud.")
@click.option(
    "--vocabulary",
    metavar="V",
    help="all (the default), words, phrases, taught, or labels with commas between.",
)
@click.option(
    "--typed",
    metavar="A,B,C",
    help="Read among just these English words or phrases, or add them to --vocabulary.",
)
@click.option("--profile", metavar="P", help="A profile's name or folder.")
@options.model
@click.option(
    "--engine",
    default="fusion",
    show_default=True,
    metavar="E",
    help="fusion, sounds, cnn, sif, mip, lbp, paper-cnn or paper-fusion.",
)
@click.option(
    "--sensitivity",
    type=options.Number(0, 1),
    default=0.5,
    show_default=True,
    help="Higher accepts more, wrong guesses too.",
)
@options.tracker
@options.fps
def read(
    paths: tuple[str, ...],
    as_json: bool,
    one: bool,
    speak: bool,
    vocabulary: str | None,
    typed: str | None,
    profile: str | None,
    model: str | None,
    engine: str,
    sensitivity: float,
    tracker: str,
    fps: float,
) -> None:
    """Read videos, folders of frames, or camera:N until interrupted."""
    with _exit_at_once_on_ctrl_c():
        from lipread.recognition.read_ahead import FileJob, ParallelFileReader, count_workers

        choices = model, engine, vocabulary, typed, profile, sensitivity, tracker
        describe = _as_json_line if as_json else _as_named_line if len(paths) > 1 else _as_bare_line
        job = FileJob(partial(_make_recogniser, *choices), describe, one, fps)
        ahead = ParallelFileReader(job, paths, 0 if speak else count_workers(paths))
        click.get_current_context().call_on_close(ahead.close)
        recogniser = job.make_recogniser()
        _warn_of_look_alikes(recogniser.reader)
        from lipread import open_source

    failed, spoken, transcripts = False, _Speaker().speaking, ahead.transcripts(recogniser)
    for path in paths:
        source = open_source(path, fps)
        try:
            if transcript := next(transcripts):
                lines, why_nothing, advice = transcript
                count = _print_lines(lines)
            else:
                readings = _readings(job, recogniser, source, tracker)
                with closing(spoken(readings) if speak else readings) as readings:
                    count = _print_lines(describe(reading, path) for reading in readings)
                why_nothing, advice = recogniser.detector.why_nothing, recogniser.detector.advice
            if not count:
                _print_nothing(path, why_nothing, one, as_json)
        except SourceError as error:
            click.echo(f"Error: {error}", err=True)
            failed = True
        except KeyboardInterrupt:
            sys.exit(failed if source.live else _INTERRUPTED_STATUS)  # a camera has no other end
        else:
            if advice and not source.live:
                click.echo(f"{path}: {advice.value}", err=True)
    sys.exit(failed)


def _make_recogniser(
    model: str | None,
    engine: str,
    vocabulary: str | None,
    typed: str | None,
    profile: str | None,
    sensitivity: float,
    tracker: str,
) -> Recogniser:
    from lipread import Profiles, Reader, Recogniser, load_model
    from lipread.tracking.trackers import make_tracker

    lessons = Profiles().open(profile).lessons() if profile else []
    make = partial(Reader, load_model(model), engine, lessons=lessons, sensitivity=sensitivity)
    if typed is None:
        reader = make("all" if vocabulary is None else vocabulary)
    else:
        reader = _typed_reader(make, typed, vocabulary)
    return Recogniser(reader, make_tracker(tracker))


def _typed_reader(make: Callable[..., Reader], typed: str, vocabulary: str | None) -> Reader:
    from lipread.recognition.vocabularies import TYPED

    if not (commands := [text for text in typed.split(",") if text.strip()]):
        raise ChoiceError("--typed needs English words or phrases, with commas between.")
    reader = make(TYPED if vocabulary is None else vocabulary, typed=commands)
    if not set(reader.typed) <= set(reader.active):
        reader = make([*reader.active, *reader.typed], typed=commands)
    return reader


def _warn_of_look_alikes(reader: Reader) -> None:
    from lipread.recognition.look_alikes import look_alike_pairs

    for first, second in look_alike_pairs(reader.active) if reader.typed else ():
        if first in reader.typed or second in reader.typed:
            click.echo(f"Warning: “{first}” and “{second}” look alike on the lips.", err=True)


@contextmanager
def _exit_at_once_on_ctrl_c() -> Iterator[None]:
    """For start-up, which has nothing to undo.

    A native library that is loading turns a KeyboardInterrupt into an error of its own.
    """
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED_STATUS))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _print_lines(lines: Iterable[str]) -> int:
    """Print each as it comes, and return how many there were."""
    from lipread.progress_bar import ProgressBar

    count = 0
    for line in lines:
        count += 1
        with ProgressBar.external_write_mode():
            click.echo(line)
    return count


def _print_nothing(path: str, reason: str, one: bool, as_json: bool) -> None:
    from lipread.recognition.reading import nothing_as_json

    if as_json and one:
        click.echo(json.dumps(nothing_as_json(path, reason)))
    else:
        click.echo(f"{path}: {reason} found", err=not one)


def as_line(reading: Reading) -> str:
    word = reading.label if reading.accepted else f"not sure ({reading.label}?)"
    times = f"{reading.utterance.start:6.2f} -{reading.utterance.end:6.2f} s"
    return f"{times}  {reading.confidence:4.0%}  {word}"


def _as_bare_line(reading: Reading, path: str) -> str:
    return as_line(reading)


def _as_named_line(reading: Reading, path: str) -> str:
    return f"{path}: {as_line(reading)}"


def _as_json_line(reading: Reading, path: str) -> str:
    return json.dumps(reading.as_json(path))


def _readings(
    job: FileJob, recogniser: Recogniser, source: Source, tracker: str
) -> Generator[Reading]:
    if source.live:
        yield from _live_readings(recogniser.reader, source, job.one, tracker)
    else:
        yield from job.readings(recogniser, _WithProgress(source))


def _live_readings(reader: Reader, camera: Source, one: bool, tracker: str) -> Iterator[Reading]:
    """A camera that never opens is an error. One that is lost later is waited for."""
    from lipread.capture.camera import ask_permission
    from lipread.recognition.reading import Reading
    from lipread.session.guidance import Guidance
    from lipread.session.pipeline import Event, Pipeline
    from lipread.tracking.advice import Advice
    from lipread.tracking.detector import TrackedFrame
    from lipread.tracking.status import State, Status

    events: SimpleQueue[Reading | Status | Advice] = SimpleQueue()
    guidance = Guidance()

    def keep(event: Event) -> None:
        if isinstance(event, TrackedFrame):
            before = guidance.advice
            guidance.note_tracked(event)
            if guidance.advice and guidance.advice is not before:
                events.put(guidance.advice)
        elif isinstance(event, Status) or (isinstance(event, Reading) and event.final):
            events.put(event)

    ask_permission()
    pipeline, state = Pipeline(camera, reader, keep, tracker), State.OPENING
    pipeline.pacing.is_watched = False
    pipeline.start()
    try:
        while True:
            event = _next_event(events)
            if isinstance(event, Advice):
                click.echo(event.value, err=True)
            elif isinstance(event, Reading):
                yield event
                if one:
                    return
            elif event.state is State.FAILED or (state, event.state) == (State.OPENING, State.LOST):
                name = camera.name.removesuffix(":")
                raise SourceError(f"{name}: {event.detail}")
            elif event.state is not state:
                state = event.state
                note = (
                    f"{event.detail}; waiting for it" if event.detail else "Reading. Ctrl+C stops."
                )
                click.echo(note, err=True)
    finally:
        pipeline.stop()


def _next_event[T](events: SimpleQueue[T]) -> T:
    while True:
        with suppress(Empty):
            return events.get(timeout=_POLL_SECONDS)


class _Speaker:
    """Says sure readings aloud. With no sound, reading goes on, and one line says why."""

    def __init__(self) -> None:
        self._last_fault = ""

    def speaking(self, readings: Iterator[Reading]) -> Generator[Reading]:
        """Pass each reading on at once, and end when the last has been heard."""
        from lipread.actions.speech.voice import Voice

        choice = options.stored_settings().voice
        with closing(Voice(self._print_new_fault)) as voice:
            for reading in readings:
                if reading.accepted:
                    voice.say(reading.label, choice)
                yield reading
            voice.wait()

    def _print_new_fault(self, report: VoiceReport) -> None:
        if report.fault not in ("", self._last_fault):
            click.echo(report.fault, err=True)
        self._last_fault = report.fault


class _WithProgress:
    """A source that draws a bar on a terminal, if reading it takes more than a moment."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.name, self.live, self.duration = source.name, source.live, source.duration

    def frames(self) -> Generator[Frame]:
        from lipread.progress_bar import ProgressBar

        name, layout = self.name[-_BAR_NAME_CHARACTERS:], "{l_bar}{bar}| {remaining} left"
        with ProgressBar(
            desc=name, delay=_BAR_DELAY_SECONDS, leave=False, disable=None, bar_format=layout
        ) as bar:
            for frame in self._source.frames():
                bar.total = max(self._source.duration or 0, frame.time + 0.01)
                bar.update(frame.time - bar.n)
                yield frame
