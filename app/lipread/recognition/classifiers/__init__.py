"""The classifiers, one to a file. Each takes an utterance and gives a score to every label."""
