"""Typing, renaming and removing commands: the changes that touch both lessons and settings."""

from collections.abc import Sequence

from lipread.errors import ChoiceError
from lipread.labels import checked, spelled_as_in
from lipread.recognition.profiles import Profiles
from lipread.recognition.pronunciation import is_pronounceable, pronunciations
from lipread.recognition.typed import MOST_TYPED
from lipread.session.lesson_book import ProfileContents
from lipread.session.session import Session


def built_in_commands(session: Session) -> Sequence[str]:
    return session.reader.model.labels if session.reader else ()


def all_commands(session: Session) -> list[str]:
    """The user's own, taught or typed, and then the model's. It does not wait for a new reader."""
    built_in = built_in_commands(session)
    own = {*session.lesson_book.taught, *session.settings.typed} - set(built_in)
    return [*sorted(own, key=str.casefold), *built_in]


def add_typed(session: Session, labels: Sequence[str]) -> None:
    """Have them read from their spelling. Adds all, or raises `ChoiceError` and adds none."""
    known, settings = all_commands(session), session.settings
    new = [label for label in labels if label not in known]
    if len(settings.typed) + len(new) > MOST_TYPED:
        raise ChoiceError(
            f"At most {MOST_TYPED} commands can be read from their spelling. "
            "Remove some, or teach these."
        )
    for label in new:
        pronunciations(label)
    ignored = tuple(label for label in settings.ignored if label not in labels)
    session.change_settings(typed=(*settings.typed, *new), ignored=ignored)


def remove_command(session: Session, label: str) -> None:
    """Delete its takes. Unless the model has it, its key and its switch go too."""
    finish_renaming(session)
    session.lesson_book.forget(label)
    if label not in built_in_commands(session):
        _drop_settings(session, label)


def rename_command(session: Session, old: str, text: str) -> str:
    """Rename a command of the user's own, with all that is set for it. Returns its new label.

    A kill leaves it whole under one name or the other. The new name gets the key and the switch
    first, all lessons change in one write, and `finish_renaming` can be repeated.
    """
    finish_renaming(session)
    new, book = checked(text), session.lesson_book
    others = [label for label in all_commands(session) if label != old]
    if (taken := spelled_as_in(others, new)) in others:
        raise ChoiceError(f"There is a command “{taken}” already.")
    if new == old:
        return new
    if old not in book.taught:
        pronunciations(new)
    _drop_settings(session, new)  # whatever an earlier command of that name has left behind
    if book.profile and old in book.taught:
        _copy_settings(session, old, new)
        book.profile.begin_renaming(old, new)
        finish_renaming(session)
    else:
        _move_settings(session, old, new)
    return new


def finish_renaming(session: Session) -> None:
    """Complete a renaming that has begun, in this run or in one that was killed."""
    profile = session.lesson_book.profile
    if profile and (renaming := profile.renaming()):
        session.lesson_book.switch_to(ProfileContents(profile, profile.lessons()))
        _move_settings(session, renaming.old, renaming.new)
        profile.end_renaming()


def _copy_settings(session: Session, old: str, new: str) -> None:
    bindings, ignored = dict(session.settings.bindings), session.settings.ignored
    if old in bindings:
        bindings[new] = bindings[old]
    if old in ignored and new not in ignored:
        ignored += (new,)
    session.change_settings(bindings=bindings, ignored=ignored)


def _move_settings(session: Session, old: str, new: str) -> None:
    def renamed(labels: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(new if label == old else label for label in labels))

    _copy_settings(session, old, new)
    settings = session.settings
    session.change_settings(
        wake_command=new if settings.wake_command == old else settings.wake_command,
        typed=renamed(settings.typed) if is_pronounceable(new) else settings.typed,
        speak_phrases=renamed(settings.speak_phrases),
    )
    _drop_settings(session, old)


def _drop_settings(session: Session, label: str) -> None:
    """Settings serve every profile, so a key stays while any of them has taught the command.

    A wake command stays too: without it, keys would be sent more easily than the user chose.
    """
    settings = session.settings
    session.change_settings(typed=tuple(each for each in settings.typed if each != label))
    is_set = label in settings.bindings or label in settings.ignored
    lessons = (lesson for profile in Profiles().scan()[0] for lesson in profile.lessons())
    if is_set and all(lesson.label != label for lesson in lessons):
        session.change_settings(
            bindings={name: bound for name, bound in settings.bindings.items() if name != label},
            ignored=tuple(each for each in settings.ignored if each != label),
        )
