"""From the pretrained network and a corpus to a backbone of its own."""

from collections.abc import Sequence
from dataclasses import replace

from lipread.corpus.take import Take
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.cnn import CnnClassifier
from lipread.recognition.networks import Encoder, SoundsNetwork
from lipread.recognition.pronunciation import is_pronounceable
from lipread.recognition.sounds import VisemeScorer
from lipread.training.data.talk import Talk
from lipread.training.networks.export import export_lip_network
from lipread.training.networks.pretrained import load_pretrained
from lipread.training.networks.train_cnn import tune_cnn
from lipread.training.networks.train_sounds import tune_sounds
from lipread.training.pretraining_facts import bundled_pretrained
from lipread.training.progress import TrainingRun
from lipread.training.sounds_calibration import MATCHING, calibrated, words_by_speaker


def tune_networks(
    base: Backbone, takes: Sequence[Take], labels: Sequence[str], talk: Talk, run: TrainingRun
) -> CnnClassifier:
    """The 3D CNN, whose backbone holds both new networks and the base's shape regressor."""
    network, facts = load_pretrained(bundled_pretrained())
    # Without talk in every batch, tuning would make it forget every word but the commands.
    can_tune = talk.for_training and all(map(is_pronounceable, labels))
    if can_tune:
        priors = facts.calibration.log_priors
        tune_sounds(network, takes, talk.for_training, priors, run.part("sounds"))
    sounds = VisemeScorer(SoundsNetwork(export_lip_network(network)), facts.calibration, MATCHING)
    if can_tune:
        sounds = calibrated(sounds, talk.held_out)

    network, _ = load_pretrained(bundled_pretrained())
    head = tune_cnn(network, takes, labels, talk.for_training, base.window, run.part("3D CNN"))
    speakers = facts.speakers | words_by_speaker((take.speaker, take.label) for take in takes)
    encoder = Encoder(export_lip_network(network))
    return CnnClassifier(
        replace(base, encoder=encoder, sounds=sounds, speakers=speakers, parts=1), *head
    )
