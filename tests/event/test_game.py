from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from lipread.event.game import ROUNDS, EventGame, Stage
from lipread.recognition.reading import Guess, Reading
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status
from samples import said

NEAR, FAR, NOBODY = 0.15, 0.03, 0.0


class Stand:
    """A game with a clock, in front of which somebody stands."""

    def __init__(self):
        self.game, self.now = EventGame(["hello", "next", "stop"], seed=0), 0.0

    def wait(self, seconds, size=NEAR):
        for _ in range(round(10 * seconds)):
            self.now += 0.1
            self.game.note_tracked(TrackedFrame(self.now, None, None, size, None, 0, 0, False))

    def say(self, label, lasting=0.4):
        self.wait(0.5)
        utterance = replace(said("next"), start=self.now - lasting, end=self.now)
        self.game.note_reading(Reading(utterance, (Guess(label, 0.9),), True, {}))


@given(st.lists(st.booleans(), min_size=ROUNDS, max_size=ROUNDS))
def test_the_score_is_the_rounds_that_were_read_as_asked(rounds):
    stand = Stand()
    stand.wait(2)
    for is_right in rounds:
        stand.say(stand.game.prompt if is_right else "web")
        stand.wait(2.5)
    assert (stand.game.stage, stand.game.results) == (Stage.SCORE, rounds)


def test_an_onlooker_starts_no_game():
    stand = Stand()
    stand.wait(10, FAR)
    assert stand.game.stage is Stage.WAITING


def test_speech_that_began_before_the_prompt_is_no_answer():
    stand = Stand()
    stand.wait(2)
    stand.say(stand.game.prompt, lasting=2.4)
    assert (stand.game.stage, stand.game.results) == (Stage.ASKING, [])


def test_a_visitor_is_forgotten_when_they_leave_or_the_camera_does():
    for leave in (
        lambda stand: stand.wait(4, NOBODY),
        lambda stand: stand.game.note_status(Status(State.LOST)),
    ):
        stand = Stand()
        stand.wait(2)
        stand.say(stand.game.prompt)
        assert stand.game.results == [True]
        leave(stand)
        assert (stand.game.results, stand.game.reading) == ([], None)
