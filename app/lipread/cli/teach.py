"""`lipread teach`"""

import sys
from pathlib import Path

import click

from lipread.cli import options


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--profile", required=True, metavar="P", help="A name or folder; made if it is new.")
@click.option("--speaker", help="Whose takes to learn, if FOLDER is a recorded corpus.")
@options.model
@options.tracker
@options.fps
def teach(
    folder: Path, profile: str, speaker: str | None, model: str | None, tracker: str, fps: float
) -> None:
    """Learn from FOLDER/<label>/<any name>.mp4. In a label, _ is a space."""
    from lipread import Profiles, load_model
    from lipread.corpus.loading import load_one_speaker
    from lipread.labels import spelled_as_in
    from lipread.recognition.lesson import LONGEST_LESSON, Lesson

    labels = list(load_model(model).labels)
    loaded = load_one_speaker(folder, speaker, tracker, fps)
    pupil = Profiles().open(profile, create=True)
    known = {lesson.key: lesson.label for lesson in pupil.lessons()}
    labels += known.values()
    added = 0
    for take in loaded.takes:
        lesson = Lesson(spelled_as_in(labels, take.label), take.utterance)
        if take.utterance.duration > LONGEST_LESSON:
            loaded.unreadable.append(f"{take.label}, take {take.number}: longer than five seconds")
        elif known.get(lesson.key) != lesson.label:
            pupil.add(lesson)
            known[lesson.key] = lesson.label
            labels.append(lesson.label)
            added += 1
    options.list_unreadable(loaded)
    commands = len(set(filter(None, known.values())))
    click.echo(
        f"Added {added} takes. “{pupil.name}” has {len(known)} takes of {commands} commands."
    )
    sys.exit(bool(loaded.unreadable))
