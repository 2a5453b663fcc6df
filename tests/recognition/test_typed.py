from dataclasses import replace

import pytest

from lipread import LipreadError, Reader
from lipread.recognition.lesson import Lesson
from samples import said

TYPED = "choose web", "web stop", "five fifty", "I am happy"


def test_phrases_that_no_model_was_trained_on_are_read_from_their_spelling(model):
    reader = Reader(model, vocabulary="typed", typed=TYPED)
    for text, mouthed in (("choose web", "choose+web"), ("web stop", "web+stop")):
        reading = reader.read(said(mouthed))
        assert (reading.label, reading.accepted, reading.taught) == (text, True, False)


def test_other_words_are_not_taken_for_a_typed_command(model):
    assert not Reader(model, vocabulary="typed", typed=TYPED).read(said("navigation")).accepted


def test_typed_commands_stand_beside_the_built_in_ones(model):
    reader = Reader(model, typed=[*TYPED, "START"])
    assert reader.labels == (*model.labels, *TYPED)
    readings = [reader.read(said(text)) for text in ("start", "choose+web")]
    assert [(r.label, r.accepted) for r in readings] == [("start", True), ("choose web", True)]


def test_a_take_improves_a_typed_command(model):
    # This speaker says it in a way that its spelling would never suggest.
    typed, take = ["five fifty"], Lesson("five fifty", said("web+choose", 1))
    assert not Reader(model, vocabulary="typed", typed=typed).read(said("web+choose", 2)).accepted
    reading = Reader(model, "fusion", "typed", [take], typed=typed).read(said("web+choose", 2))
    assert reading.accepted and reading.taught


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(["open zorblat"], "zorblat"), (["!!"], "no English word"), (["up"] * 201, "At most 200")],
)
def test_what_cannot_be_typed_is_named(model, typed, cause):
    with pytest.raises(LipreadError, match=cause):
        Reader(model, typed=typed)


def test_a_command_at_half_speed_is_still_accepted(model):
    reader, usual = Reader(model), said("how are you")
    reading = reader.read(replace(usual, times=2 * usual.times))
    assert (reading.label, reading.accepted) == ("how are you", True)
