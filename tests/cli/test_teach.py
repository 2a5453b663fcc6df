"""Which takes `lipread teach` learns, and what it says about the others."""

import pytest

from lipread import Profiles
from lipread.capture.frame import Frame
from samples import mouthing, write_video


def one_after_another(*commands):
    """Each is a take of its own, with two seconds of rest behind it."""
    start = 0
    for take, command in enumerate(commands):
        frames = list(mouthing(command, take))
        yield from (Frame(start + frame.time, frame.image) for frame in frames)
        start += frames[-1].time
        yield from (Frame(start + step / 15, frames[-1].image) for step in range(1, 30))
        start += 2


@pytest.fixture
def teach(lipread, tmp_path):
    """Teaches "lights on" from videos, each given as the commands that it really shows."""

    def run(*videos):
        for number, commands in enumerate(videos):
            frames = mouthing(commands[0], number)
            if len(commands) > 1:
                frames = one_after_another(*commands)
            write_video(tmp_path / "lights_on" / f"{number}.mp4", frames)
        return lipread("teach", "--profile", "Me", tmp_path)

    return run


def test_every_repeat_in_one_video_is_learned(teach):
    result = teach(["web+hello"] * 3)
    assert result.exit_code == 0 and "Added 3 takes" in result.stdout


def test_a_video_of_different_commands_is_refused_with_the_reason(teach):
    result = teach(["hello", "previous", "stop", "choose"])
    assert result.exit_code == 1 and "0.mp4: it holds 4 utterances" in result.stderr
    assert Profiles().scan() == ([], [])


def test_takes_that_disagree_are_not_learned(teach):
    result = teach(["next"], ["hello"], ["previous"], ["stop"], ["choose"])
    assert result.exit_code == 1 and "5 takes do not look alike" in result.stderr
    assert not Profiles().open("Me").lessons()


def test_one_odd_take_is_named_and_the_rest_are_learned(teach):
    result = teach(["web+hello"], ["stop"], ["web+hello"])
    assert "1.mp4: unlike the other takes" in result.stderr and "Added 2 takes" in result.stdout


def test_a_damaged_lesson_is_named_and_teaching_goes_on(teach):
    (Profiles().create("Me").folder / "takes" / "empty.npz").touch()
    result = teach(["web"])
    assert "empty.npz" in result.stderr and "Added 1 take." in result.stdout
