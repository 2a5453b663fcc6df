"""Our 3D CNN: the backbone's encoder, and a last layer for the model's labels."""

from lipread.arrays import Array
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import LinearClassifier
from lipread.tracking.utterance import Utterance


class CnnClassifier(LinearClassifier):
    """Its scores are log odds against "something else"."""

    name, title = "cnn", "3D CNN"
    head_fit, uses_networks = "logistic", True

    @staticmethod
    def describe(utterance: Utterance, backbone: Backbone) -> Array:
        return backbone.encoder.summarise(utterance, backbone.window, backbone.parts)
