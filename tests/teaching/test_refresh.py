from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.recognition.reading import Guess, Reading
from lipread.session.history import Entry
from lipread.session.lesson_book import LessonBook
from lipread.teaching.enrolment import Enrolment, Step
from lipread.teaching.refresh import SECONDS_BETWEEN_TAKES, plan_refresh
from samples import said

TALK = "hello+begin+choose+connection"


def taught_book():
    book = LessonBook(lambda _: None)
    book.learn([Lesson(name, said(name)) for name in ("next", "web", "stop")])
    return book


def miss(label, take, saying=None, **changes):
    guesses = (Guess(label, 0.2),)
    return replace(
        Reading(said(saying or label, take), guesses, False, {}, True, rested=2), **changes
    )


def test_misses_call_for_a_refresh_of_those_commands_and_teach_nothing():
    book = taught_book()
    for take, label in enumerate(("stop", "web", "stop")):
        assert not book.needs_refresh
        book.note_reading(miss(label, take))
    assert book.needs_refresh and len(book.profile.lessons()) == 3
    assert book.commands_to_refresh() == ["stop", "web", "next", "stop", "web"]
    assert "web" not in book.commands_to_refresh(ignored=["web"])
    book.learn([Lesson("stop", said("stop", 1))])
    assert not book.needs_refresh


def test_talk_and_hits_call_for_no_refresh():
    book = taught_book()
    for changes in ({"saying": TALK}, {"rested": 0.2}, {"accepted": True}, {"final": False}):
        for _ in range(3):
            book.note_reading(miss("stop", 0, **changes))
        assert not book.needs_refresh


def test_a_corrected_reading_is_a_miss_unless_it_was_no_command():
    book = taught_book()
    readings = [miss("web", take, accepted=True) for take in (1, 2, 3)]
    for reading in readings:
        book.note_reading(reading)
        book.correct(Entry("", reading), "next")
    assert book.needs_refresh and book.commands_to_refresh()[0] == "next"
    book.correct(Entry("", readings[0]), NOT_A_COMMAND)
    assert not book.needs_refresh


@given(st.lists(st.floats(0.3, 6), min_size=1, max_size=30))
def test_a_refresh_is_planned_to_take_under_twenty_seconds(durations):
    lessons = [
        Lesson(str(index), replace(said("web"), start=0, end=duration))
        for index, duration in enumerate(durations)
    ]
    plan = plan_refresh(lessons, {})
    assert 0 < sum(durations[int(label)] + SECONDS_BETWEEN_TAKES for label in plan) < 20


def test_a_sentence_is_not_taken_for_a_refreshed_word(model):
    kept = []
    enrolment = Enrolment(model, [Step("web", 1)], [Lesson("web", said("web"))], kept.extend)
    for utterance in (said(TALK), said("web", 1)):
        enrolment.apply(enrolment.assessment_job(utterance)())
    assert [lesson.utterance for lesson in kept] == [said("web", 1)]
