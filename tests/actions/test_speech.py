import time
from contextlib import closing, suppress
from dataclasses import replace
from itertools import combinations

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import Reader
from lipread.actions.bindings import Binding
from lipread.actions.dispatch import ActionDispatcher
from lipread.actions.speech import voice as voice_module
from lipread.actions.speech.action import SpeakText
from lipread.actions.speech.messages import PROCESS_ARGUMENTS, VoiceChoice
from lipread.actions.speech.phrases import MOST_PHRASES, STARTER_PHRASES, is_sure, parse_phrases
from lipread.actions.speech.process import plain_text
from lipread.actions.speech.voice import Voice, check_voice
from lipread.errors import ChoiceError
from lipread.recognition.lesson import Lesson
from lipread.recognition.look_alikes import spelling_distance
from lipread.recognition.reading import Guess, Reading
from lipread.session.settings import Settings
from samples import said

pytest_plugins = ["hearing"]

USUAL = VoiceChoice()


@pytest.fixture
def voice(speaker):
    with closing(Voice()) as voice:
        yield voice


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def voice_processes():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            found += [child] * (tuple(child.cmdline()[1:]) == PROCESS_ARGUMENTS)
    return found


def test_it_speaks_in_order_in_the_chosen_voice_and_speed(voice, speaker):
    voice.say("I need some help", USUAL)
    voice.say("No", VoiceChoice("a voice that was uninstalled"))
    report = voice.wait()
    assert speaker.has_said("I need some help", "No") and not report.fault
    assert not speaker.has_said("Go")
    [american] = [key for key, name in report.voices.items() if name == "English (America)"]
    voice.say("Water", VoiceChoice(american, speed=-1))
    voice.wait()
    assert speaker.has_said("Water", voice="en-us", words_per_minute=100)
    assert not speaker.has_said("Water", words_per_minute=100)


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("--version now", "--version now"),
        ("[[h@loU]] there", "((h@loU)) there"),
        ('<break time="9s"/>', 'less than break time="9s"/>'),
        ("\x010A silenced", "0A silenced"),
        ("$(touch here) café", "$(touch here) café"),
    ],
)
def test_text_is_only_ever_text(voice, speaker, text, heard):
    voice.say(text, USUAL)
    assert not voice.wait().fault and speaker.has_said(heard)


@given(st.text(st.sampled_from("<[] \x00\x01\x1b\ufeffa") | st.characters()))
def test_no_markup_reaches_any_systems_voice(text):
    assert not set(plain_text(text)) & {"<", "[", "]", *map(chr, range(32))}


def test_a_speaker_that_is_plugged_in_later_is_used(speaker, voice):
    speaker.switch("unplugged")
    voice.say("No", USUAL)
    assert "Plug in a loudspeaker" in voice.wait().fault
    speaker.switch("unplugged", on=False)
    voice.say("Yes", USUAL)
    assert not voice.wait().fault and speaker.has_said("Yes")


def test_an_espeak_that_exits_for_lack_of_its_data_is_no_voice(speaker, tmp_path, monkeypatch):
    (tmp_path / "espeak-ng-data").mkdir()
    monkeypatch.setenv("ESPEAK_DATA_PATH", str(tmp_path))
    assert "apt install espeak-ng" in check_voice().fault


def test_without_a_voice_it_says_what_to_install_and_still_chimes(speaker, tmp_path, monkeypatch):
    for library in ("libespeak-ng.so.1", "libespeak.so.1"):
        (tmp_path / library).touch()  # found first, and does not load
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    assert "apt install espeak-ng" in check_voice().fault and not speaker.sounds
    with closing(Voice()) as voice:
        voice.chime()
        voice.wait()
    [chime] = speaker.sounds
    assert 0.5 < np.abs(chime).max() <= 1


def test_it_speaks_again_after_a_crash(voice, speaker):
    voice.wait()
    speaker.switch("crashing")
    voice.say("No", USUAL)
    assert "stopped working" in voice.wait().fault
    speaker.switch("crashing", on=False)
    voice.say("Yes", USUAL)
    assert not voice.wait().fault and speaker.has_said("Yes")


def test_a_voice_that_hangs_is_given_up(voice, speaker, monkeypatch):
    voice.wait()
    speaker.switch("hanging")
    monkeypatch.setattr(voice_module, "LONGEST_SPEECH", 0.5)
    voice.say("No", USUAL)
    assert "stopped working" in voice.wait().fault


def test_stopping_cuts_speech_off_and_closing_leaves_no_process(voice, speaker):
    speaker.switch("hanging")
    voice.say("One", USUAL)
    voice.say("Two", USUAL)
    wait_for(lambda: speaker.hung_process)
    speaker.switch("hanging", on=False)
    voice.stop()
    voice.say("Three", USUAL)
    assert not voice.wait().fault and len(speaker.sounds) == 1 and speaker.has_said("Three")
    wait_for(voice_processes)
    voice.close()
    wait_for(lambda: not voice_processes())


def test_a_command_can_speak_in_the_chosen_voice(speaker, model):
    bindings, voice = {"web": Binding("speak", "Open the door")}, Settings(speak_speed=1.0).voice
    lessons = [Lesson("web", said("web", take)) for take in range(3)]
    reading = replace(Reader(model, lessons=lessons).read(said("web", 3)), rested=2)
    with closing(ActionDispatcher(bindings, voice=voice)) as dispatcher:
        notice = dispatcher.consider(reading, reading.utterance.end, lipread_has_focus=True)
        wait_for(lambda: speaker.sounds)
    assert "Open the door" in notice and speaker.has_said("Open the door", words_per_minute=256)
    with pytest.raises(ChoiceError):
        SpeakText.check("  ")


def test_a_weak_guess_is_not_sure_even_at_a_sensitivity_that_accepts_it():
    reading = Reading(said("web"), (Guess("No", 0.9),), accepted=True, votes={}, taught=True)
    doubts = {"guesses": (Guess("No", 0.4),)}, {"accepted": False}, {"taught": False}
    assert is_sure(reading) and not any(is_sure(replace(reading, **doubt)) for doubt in doubts)


def test_the_starter_phrases_differ_in_four_visible_shapes_or_more():
    assert len(STARTER_PHRASES) == 20
    assert min(spelling_distance(*pair) for pair in combinations(STARTER_PHRASES, 2)) >= 4


def test_phrases_are_taken_as_people_paste_them():
    pasted = "\ufeffTea,  please\r\n\r\n \tHo sete\u00a0\rTEA, PLEASE\u2028Cafe\u0301\n"
    assert parse_phrases(pasted) == ("Tea, please", "Ho sete", "Café")
    too_many = "\n".join(map(str, range(MOST_PHRASES + 1)))
    for text, cause in (("\n ", "at least one"), ("a\n" + "b" * 101, "line 2"), (too_many, "60")):
        with pytest.raises(ChoiceError, match=cause):
            parse_phrases(text)
