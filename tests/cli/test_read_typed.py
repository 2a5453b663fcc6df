import json

import pytest


def labels(result):
    """Those of the first reading's guesses."""
    line = json.loads(result.stdout.splitlines()[0])
    return {line["label"], *(guess["label"] for guess in line["alternatives"])}


def test_it_reads_among_just_the_typed_commands(lipread, video):
    result = lipread("read", "--json", "--typed", "water, good morning,", video("hello"))
    assert labels(result) == {"water", "good morning"}
    assert (result.exit_code, result.stderr) == (0, "")


def test_they_are_added_to_a_vocabulary_that_is_named(lipread, video):
    result = lipread("read", "--json", "--vocabulary", "hello", "--typed", "table", video("hello"))
    assert labels(result) == {"hello", "table"}


def test_look_alikes_get_a_warning(lipread, video):
    result = lipread("read", "--json", "--typed", "pat,bat,window", video("hello"))
    assert result.stderr == "Warning: “pat” and “bat” look alike on the lips.\n"
    assert result.exit_code == 0 and labels(result) == {"pat", "bat", "window"}


@pytest.mark.parametrize(("typed", "cause"), [("water,zxqvb", "zxqvb"), (" ,", "--typed needs")])
def test_a_word_that_cannot_be_read_is_a_usage_error(lipread, video, typed, cause):
    result = lipread("read", "--typed", typed, video("hello"))
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr
