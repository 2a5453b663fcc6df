"""What must be true before commands may press keys."""

from lipread.actions.bindings import SLIDES
from lipread.actions.dispatch import ActionDispatcher
from lipread.errors import ChoiceError
from lipread.session.commands import all_commands, built_in_commands, finish_renaming
from lipread.session.session import Session
from lipread.teaching.counter_examples import LOOK_ALIKE_TAKES, choose_look_alikes
from lipread.teaching.enrolment import TAKES, Step


def can_act(session: Session) -> bool:
    """Whether any command that has an action has been taught."""
    return not session.lesson_book.taught.isdisjoint(session.settings.bindings)


def switch_actions_on(session: Session) -> None:
    """Go to reading, with actions on. Raises `LipreadError`, with the cause, if they cannot be."""
    finish_renaming(session)
    if not can_act(session):
        raise ChoiceError(
            "Only commands that you have taught can press keys, and none of those has a key yet. "
            "“Control slides” on the Teach page sets that up in about a minute."
        )
    wake_command = session.settings.wake_command
    if wake_command and wake_command not in all_commands(session):
        raise ChoiceError(
            f"The wake command “{wake_command}” is no longer among your commands. "
            "Choose another, or none, under “Keys” on the Teach page."
        )
    if session.mode is not session.reading_mode:
        session.mode.leave()
    session.reading_mode.switch_actions(True)


def bind_slides(session: Session) -> None:
    """Give the four commands their keys, unless they have some, and switch those commands on.

    Raises `LipreadError` where the system forbids keys, before the user has taught anything.
    """
    settings = session.settings
    bindings = {**SLIDES, **settings.bindings}
    ActionDispatcher(bindings).close()
    ignored = tuple(label for label in settings.ignored if label not in SLIDES)
    session.change_settings(bindings=bindings, ignored=ignored)


def steps_for_slides(session: Session) -> list[Step]:
    """The four commands, and then the look-alikes of all that will act, less what is taught."""
    book, bindings = session.lesson_book, session.settings.bindings
    acting = [*SLIDES, *(name for name in bindings if name in book.taught and name not in SLIDES)]
    # A look-alike is learned under its own label, so one that has a key would begin to press it.
    unbound = [label for label in built_in_commands(session) if label not in bindings]
    steps = [Step(label, TAKES) for label in SLIDES]
    steps += [Step(label, LOOK_ALIKE_TAKES, True) for label in choose_look_alikes(acting, unbound)]
    return [step for step in steps if len(book.takes_of(step.label)) < step.takes]
