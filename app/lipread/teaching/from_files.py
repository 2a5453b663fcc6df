"""Teaching from videos, or from one speaker of a corpus."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lipread.corpus.loading import Recording, load_one_speaker
from lipread.features import sif
from lipread.labels import spelled_alike
from lipread.recognition.lesson import LONGEST_LESSON, Lesson
from lipread.recognition.model import Model
from lipread.recognition.profile import Profile
from lipread.teaching.retention import displaced
from lipread.teaching.take_agreement import agreeing_majority
from lipread.tracking.utterance import Utterance

# A breath or a smile moves the lips half as fast as speech, or less. A judgement, not a fit.
_FAINT_SHARE_OF_ENERGY = 0.5**2


@dataclass(frozen=True)
class _Take:
    name: str
    """How a message points the user to it."""
    label: str
    utterance: Utterance


class FolderLessons:
    """The takes in a folder, and the rules that decide which of them become lessons."""

    def __init__(
        self, folder: Path, speaker: str | None, model: Model, tracker: str, fps: float
    ) -> None:
        """Reads every take. Raises `CorpusError` if the folder holds nothing like a take."""
        recordings, faults = load_one_speaker(folder, speaker, tracker, fps)
        self.left_out = faults
        """One line for each take or file that is not learned, with the cause."""
        self.displaced: list[Lesson] = []
        """The profile's older lessons that `add_to` has removed to make room."""
        self._model = model
        self._takes = [take for recording in recordings for take in self._takes_in(recording)]

    def __len__(self) -> int:
        return len(self._takes)

    def add_to(self, profile: Profile) -> list[Lesson]:
        """Save the takes that are fit to learn. Returns those that the profile did not have."""
        known, now = profile.lessons(), time.time()
        before = {lesson.key: lesson.label for lesson in known}
        fit = [
            replace(lesson, taught_at=now)
            for takes in self._by_label([*self._model.labels, *before.values()]).values()
            for lesson in self._agreeing_lessons(takes)
        ]
        added = [lesson for lesson in fit if before.get(lesson.key) != lesson.label]
        for lesson in added:
            profile.add(lesson)
        self.displaced = displaced(known, fit)
        for lesson in self.displaced:
            profile.remove(lesson)
        return added

    def _takes_in(self, recording: Recording) -> list[_Take]:
        """Its one clear utterance, or all of them if they repeat the command."""
        name, label, found = recording.name, recording.label, recording.utterances
        if len(found) == 1:
            return [_Take(name, label, found[0])]
        energies = [_motion_energy(utterance) for utterance in found]
        faint = _FAINT_SHARE_OF_ENERGY * max(energies)
        spoken = [utterance for utterance, energy in zip(found, energies) if energy >= faint]
        if len(spoken) == 1:
            return [_Take(name, label, spoken[0])]
        if not agreeing_majority(self._model, [Lesson(label, utterance) for utterance in found]):
            self.left_out.append(
                f"{name}: it holds {len(found)} utterances that do not look alike. "
                "A video may repeat its command, but must hold nothing else."
            )
            return []
        return [_Take(f"{name} at {each.start:.1f} s", label, each) for each in found]

    def _by_label(self, known_labels: Sequence[str]) -> dict[str, dict[Lesson, str]]:
        """Each label's lessons with their names, less the overlong and the repeated."""
        groups: dict[str, dict[Lesson, str]] = defaultdict(dict)
        seen: dict[str, Lesson] = {}
        labels = spelled_alike(known_labels, (take.label for take in self._takes))
        for take, label in zip(self._takes, labels):
            lesson = Lesson(label, take.utterance)
            if take.utterance.duration > LONGEST_LESSON:
                self.left_out.append(f"{take.name}: longer than five seconds")
            elif (first := seen.setdefault(lesson.key, lesson)) is lesson:
                groups[lesson.label][lesson] = take.name
            elif first.label != lesson.label:
                self.left_out.append(f"{take.name}: the same video is under “{first.label}”")
        return groups

    def _agreeing_lessons(self, names: dict[Lesson, str]) -> list[Lesson]:
        """The majority of one label's lessons that look alike. The rest are noted as left out."""
        takes = list(names)
        label, alike = takes[0].label, agreeing_majority(self._model, takes)
        if alike:
            odd = (name for take, name in names.items() if take not in alike)
            self.left_out += [f"{name}: unlike the other takes of “{label}”" for name in odd]
        else:
            self.left_out.append(
                f"“{label}”: its {len(takes)} takes do not look alike, so none was learned. "
                "Check that each shows this command, and teach each day's takes on their own."
            )
        return alike


def _motion_energy(utterance: Utterance) -> float:
    return float((sif.changes(sif.distances(utterance.shapes)) ** 2).sum())
