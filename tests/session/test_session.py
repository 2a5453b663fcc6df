import threading

from lipread import Profiles
from lipread.recognition import profile
from lipread.recognition.lesson import Lesson
from lipread.session.modes.event import EventMode
from lipread.session.modes.teaching import TeachingMode
from lipread.session.settings import load_settings
from lipread.session.topics import Topic
from lipread.teaching import enrolment
from samples import said


def test_lessons_switch_their_command_on_and_stay_out_of_a_profile_not_chosen(start_headless):
    owner, session = Profiles().create("Me"), start_headless(ignored=("stop", "web")).session
    session.lesson_book.learn([Lesson("stop", said("stop"))])
    stored = load_settings()[0]
    assert (stored.profile, stored.ignored, owner.lessons()) == ("Me (2)", ("web",), [])


def test_a_missing_model_is_named_and_stays_chosen_while_the_bundled_one_serves(start_headless):
    app = start_headless(model="away")
    assert "away" in app.announced[Topic.FAULTS][0]
    assert (app.session.model_folder, app.session.settings.model) == ("", "away")


def test_a_reader_with_the_owners_lessons_never_takes_over_at_an_event(start_headless):
    app = start_headless(event_ignored=("web",))
    session, first = app.session, app.session.reader
    session.lesson_book.learn([Lesson("I am in pain", said("web"))])
    session.enter(EventMode(session))
    app.until(lambda: session.reader is not first)
    assert not session.reader.templates and "web" not in session.reader.active


def test_takes_are_compared_off_the_sessions_thread_and_in_order(start_headless, monkeypatch):
    def agreeing(*arguments):
        threads.add(threading.current_thread())
        return compare(*arguments)

    threads, compare, app = set(), enrolment.agreeing, start_headless()
    monkeypatch.setattr(enrolment, "agreeing", agreeing)
    mode = TeachingMode(app.session)
    mode.begin(["lights on"])
    for take in range(3):
        mode.note_reading(app.session.reader.read(said("web", take)))
    app.until(lambda: mode.message == "Learned “lights on”.")
    assert [each.utterance for each in app.session.lesson_book.lessons] == [
        said("web", take) for take in range(3)
    ]
    assert threads and threading.current_thread() not in threads


def test_a_profile_is_read_off_the_sessions_thread_and_the_last_choice_holds(
    start_headless, monkeypatch
):
    def parse_lesson(*arguments):
        threads.add(threading.current_thread())
        return parse(*arguments)

    threads, parse, app = set(), profile.parse_lesson, start_headless()
    session, book = app.session, app.session.lesson_book
    Profiles().create_like("Ann", [Lesson("lights on", said("web"))])
    monkeypatch.setattr(profile, "parse_lesson", parse_lesson)
    session.use_profile("Ann")
    session.use_profile("")
    session.use_profile("Nobody")
    app.until(lambda: Topic.FAULTS in app.announced)
    assert book.profile is None and "Nobody" in app.announced[Topic.FAULTS][0]
    session.use_profile("Ann")
    app.until(lambda: book.taught == {"lights on"})
    assert threads and threading.current_thread() not in threads


def test_restarting_a_source_opens_it_afresh(start_headless, scene):
    app = start_headless()
    app.session.play_camera()
    app.until(lambda: scene.opened == 1)
    app.session.restart_source()
    app.until(lambda: scene.opened == 2)
    assert scene.open_now == 1
