from dataclasses import replace
from itertools import count

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lipread import Profiles
from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.recognition.reading import Guess, Reading
from lipread.session.history import Entry
from lipread.session.lesson_book import LessonBook, read_profile
from lipread.teaching.retention import MOST_CORRECTIONS, MOST_TAKES, MOST_TALK, displaced
from samples import said

numbers = count()


def lesson(label, taught_at=None, is_talk=False):
    """Each has lips of its own."""
    patches = said("web").patches.copy()
    patches[0, 0, :4] = np.frombuffer(next(numbers).to_bytes(4, "big"), np.uint8)
    return Lesson(label, replace(said("web"), patches=patches), taught_at, is_talk)


def stored(name):
    return {(each.key, each.label, each.taught_at) for each in Profiles().open(name).lessons()}


@given(st.lists(st.none() | st.integers(1, 99), max_size=15), st.integers(1, 12))
def test_only_the_oldest_give_way_and_one_to_each_new_lesson_at_most(times, arriving):
    known = [lesson("on", time) for time in times]
    leaving = displaced([lesson("off"), *known], [lesson("on") for _ in range(arriving)])
    staying = [each for each in known if each not in leaving]
    assert set(leaving) <= set(known) and len(leaving) <= arriving
    total = len(staying) + arriving
    assert total == min(len(known) + arriving, max(MOST_TAKES, len(known), arriving))
    assert all((a.taught_at or 0) <= (b.taught_at or 0) for a in leaving for b in staying)


def test_talk_and_corrections_do_not_crowd_each_other_out():
    talk = [lesson(NOT_A_COMMAND, 1, True) for _ in range(MOST_TALK)]
    corrections = [lesson(NOT_A_COMMAND, 2) for _ in range(MOST_CORRECTIONS)]
    assert displaced(talk + corrections, [lesson(NOT_A_COMMAND)]) == corrections[:1]
    assert displaced(corrections + talk, [lesson(NOT_A_COMMAND, is_talk=True)]) == talk[:1]


def test_a_large_old_profile_loses_nothing_by_being_imported_opened_or_corrected_in_error(tmp_path):
    old = Profiles().create_like("Old", [lesson("on") for _ in range(MOST_TAKES + 5)])
    old.export(tmp_path / "old.lipread")
    name, book = Profiles().import_file(tmp_path / "old.lipread").name, LessonBook(lambda _: None)
    book.switch_to(read_profile(name))
    assert stored(name) == stored("Old") and len(book.lessons) == MOST_TAKES + 5
    book.correct(Entry("", Reading(said("stop"), (Guess("stop", 0.1),), False, {})), "on")
    assert len(stored(name) - stored("Old")) == len(stored("Old") - stored(name)) == 1
    book.undo()
    assert stored(name) == stored("Old")


def test_a_lessons_time_and_kind_survive_export(tmp_path):
    Profiles().create_like("Ann", [lesson(NOT_A_COMMAND, 1.7e9, True)]).export(tmp_path / "a")
    [imported] = Profiles().import_file(tmp_path / "a").lessons()
    assert (imported.taught_at, imported.is_talk) == (1.7e9, True)
