"""Faults that the user can mend. Each message names the cause and is fit to show as it is."""


class LipreadError(Exception):
    """The base of every error that is not a bug. Its text names the cause, and is fit to show."""


class SourceError(LipreadError):
    """A camera, video or folder of frames cannot be read."""


class ModelError(LipreadError):
    """A model folder is missing, damaged or too new."""


class ProfileError(LipreadError):
    """A profile is missing, damaged or too new, or cannot take a change."""


class CorpusError(LipreadError):
    """A data set cannot be read, recorded or trained on."""


class ChoiceError(LipreadError):
    """The caller asked for a vocabulary, engine or tracker that is not to be had."""
