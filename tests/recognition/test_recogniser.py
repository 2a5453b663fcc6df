"""The recogniser as a program that uses the library sees it."""

import re

from lipread import open_source


def test_the_library_takes_paths_and_prints_a_reading_on_one_line(recogniser, video):
    [reading] = recogniser.read(str(video("stop")))
    assert recogniser.read_one(video("stop")).label == reading.label == "stop"
    assert re.fullmatch(r"Reading\('stop', .{,100}\)", str(reading))


def test_one_clip_does_not_affect_the_next(recogniser, video):
    def confidences(path):
        return [reading.confidence for reading in recogniser.read(open_source(path))]

    first = confidences(video("stop"))
    confidences(video("hello", "stop", "good bye"))
    assert first and confidences(video("stop")) == first
