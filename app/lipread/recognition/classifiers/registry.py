"""Every kind of classifier, by name. A new one needs its own file, and one line here."""

from lipread.recognition.classifiers import centroid, cnn, lbp, mip, paper_cnn, sif, sounds
from lipread.recognition.classifiers.base import Classifier

_KINDS: tuple[type[Classifier], ...] = (
    sounds.SoundsClassifier,
    cnn.CnnClassifier,
    centroid.CentroidClassifier,
    sif.SifClassifier,
    mip.MipClassifier,
    lbp.LbpClassifier,
    paper_cnn.PaperCnnClassifier,
)
CLASSIFIERS = {kind.name: kind for kind in _KINDS}

CLASSICAL = (sif.SifClassifier.name, mip.MipClassifier.name, lbp.LbpClassifier.name)
"""The three that the fusion paper combines."""
