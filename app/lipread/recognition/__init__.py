"""From utterances to words: classifiers, fusion, rejection, profiles, the recogniser."""
