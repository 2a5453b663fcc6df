import json

pytest_plugins = ["hearing"]


def test_espeak_speaks_each_sure_reading(lipread, video, speaker):
    result = lipread("read", "--speak", "--json", video("hello", "stop"))
    assert [json.loads(line)["label"] for line in result.stdout.splitlines()] == ["hello", "stop"]
    assert speaker.has_said("hello", "stop") and (result.exit_code, result.stderr) == (0, "")


def test_a_doubtful_reading_is_not_spoken(lipread, video, speaker):
    result = lipread("read", "--speak", "--vocabulary", "previous", video("hello"))
    assert "not sure" in result.stdout and not speaker.sounds


def test_with_no_speaker_the_text_is_printed_and_one_line_says_why(lipread, video, speaker):
    speaker.switch("unplugged")
    result = lipread("read", "--speak", video("hello"), video("hello"))
    assert result.stdout.count("hello") == 2 and result.exit_code == 0
    assert result.stderr == "There is no sound. Plug in a loudspeaker or headphones.\n"
