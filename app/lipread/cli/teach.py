"""`lipread teach`"""

import sys
from pathlib import Path

import click

from lipread.cli import options


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--profile", required=True, metavar="P", help="A name or folder; made if it is new.")
@click.option("--speaker", help="Whose takes to learn, if FOLDER is a corpus.")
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
    if not loaded.takes:
        options.list_unreadable(loaded)
        raise click.ClickException(f"{folder}: no take could be read.")
    for fault in Profiles().scan()[1]:
        click.echo(f"Passed over: {fault}", err=True)
    pupil = Profiles().open(profile, create=True)
    before = {lesson.key: lesson.label for lesson in pupil.lessons()}
    labels += before.values()
    given: dict[str, Lesson] = {}
    for take in loaded.takes:
        lesson = Lesson(spelled_as_in(labels, take.label), take.utterance)
        name = f"{take.label}, take {take.number}"
        if take.utterance.duration > LONGEST_LESSON:
            loaded.unreadable.append(f"{name}: longer than five seconds")
        elif (twin := given.setdefault(lesson.key, lesson)).label != lesson.label:
            loaded.unreadable.append(f"{name}: the same video is under “{twin.label}”")
    added = [lesson for key, lesson in given.items() if before.get(key) != lesson.label]
    for lesson in added:
        pupil.add(lesson)
    options.list_unreadable(loaded)
    known = before | {lesson.key: lesson.label for lesson in added}
    total = f"{len(known)} takes of {len(set(filter(None, known.values())))} commands"
    click.echo(f"Added {len(added)} takes. “{pupil.name}” has {total}.")
    sys.exit(bool(loaded.unreadable))
