import numpy as np
import pytest

from lipread.capture.frame import Frame
from lipread.capture.microphone import Sound
from lipread.corpus.movie import MovieWriter, read_sound


@pytest.mark.parametrize("rate", [37_800, 176_400, 384_000])
def test_sound_of_any_rate_is_stored_in_step(tmp_path, rate):
    times = np.arange(rate) / rate
    beep = np.where(times > 0.5, np.sin(2 * np.pi * 700 * times), 0).astype(np.float32)
    frame = Frame(0, np.zeros((48, 64, 3), np.uint8))
    movie = MovieWriter(tmp_path / "take.mp4", frame, 30, rate)
    movie.add(frame)
    movie.finish(Sound(beep, rate))
    heard = read_sound(tmp_path / "take.mp4")
    assert np.argmax(np.abs(heard.samples) > 0.5) / heard.rate == pytest.approx(0.5, abs=0.002)
    assert len(heard.samples) / heard.rate == pytest.approx(1, abs=0.03)
