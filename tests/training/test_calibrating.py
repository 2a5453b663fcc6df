import numpy as np
import pytest

from lipread.training.calibrating import Predictions, calibrate
from lipread.training.data.examples import OTHER
from lipread.training.evaluation.figures import Accuracy


def predictions(seed, commands=3000, talk=3000):
    """A strong classifier and a weak one, on five commands and on talk."""
    rng = np.random.default_rng(seed)
    truths = np.r_[rng.integers(5, size=commands), np.full(talk, OTHER)]
    signal = np.eye(5)[truths] * (truths != OTHER)[:, None]
    scores = {
        "sounds": rng.normal(3 * signal),
        "cnn": rng.normal(3 * signal),
        "sif": rng.normal(1.5 * signal),
    }
    return Predictions(scores, truths, np.full(len(truths), 12.0), truths == OTHER)


@pytest.mark.parametrize("engine", ["fusion", "sounds", "sif"])
def test_each_engines_threshold_keeps_its_limits_on_new_takes_and_still_accepts(engine):
    calibration, new = calibrate(predictions(0)), predictions(1)
    confidences = calibration.confidences(engine, new.scores, new.lengths)
    accepted = confidences.max(axis=1) >= calibration.thresholds[engine]
    right = confidences.argmax(axis=1) == new.truths
    assert (accepted & ~right)[~new.is_talk].mean() < 0.04 and accepted[new.is_talk].mean() < 0.015
    assert (accepted & right)[~new.is_talk].mean() > 0.2
    assert len(set(calibration.thresholds.values())) > 1


def test_the_sounds_network_gets_the_largest_say_that_costs_under_a_point():
    fitted = predictions(0)
    calibration, commands = calibrate(fitted), fitted.commands
    weights = calibration.weights["fusion"]
    fair = sum(
        commands.scores[name] * weight for name, weight in {"sounds": 2, "cnn": 2, "sif": 1}.items()
    )
    hits = [
        each.argmax(axis=1) == commands.truths
        for each in (fair, calibration.posterior("fusion", commands.scores))
    ]
    assert weights["sounds"] > 1.5 * weights["cnn"] and hits[0].mean() - hits[1].mean() < 0.01


def test_an_interval_widens_when_errors_belong_to_speakers():
    speakers = np.repeat(np.arange(10), 100)
    even, by_speaker = np.arange(1000) % 5 > 0, speakers > 1
    narrow, wide = (Accuracy.from_hits(hits, speakers) for hits in (even, by_speaker))
    assert narrow.accuracy == wide.accuracy == 0.8
    assert narrow.interval == pytest.approx((0.774, 0.824), abs=1e-3)
    assert wide.interval == pytest.approx((0.8 - 2.262 * np.sqrt(0.16 / 9), 1), abs=1e-3)
