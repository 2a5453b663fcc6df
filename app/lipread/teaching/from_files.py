"""Teaching from videos, or from one speaker of a recorded corpus."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from lipread.capture.sources import open_source
from lipread.capture.video import SUFFIXES
from lipread.corpus.clips import clips_of_speaker, entries
from lipread.corpus.loading import load_one_speaker
from lipread.corpus.recorded import RecordedCorpus
from lipread.errors import ChoiceError, CorpusError, SourceError
from lipread.features import sif
from lipread.labels import checked, spelled_as_in
from lipread.recognition.lesson import LONGEST_LESSON, Lesson
from lipread.recognition.model import Model
from lipread.recognition.profile import Profile
from lipread.recognition.reader import Reader
from lipread.recognition.recogniser import Recogniser
from lipread.teaching.take_agreement import agreeing_majority
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.trackers import make_tracker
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
        """Reads them all. Raises `CorpusError` if the folder holds nothing like a take."""
        self.left_out: list[str] = []
        """One line for each take or file that is not learned, with the cause."""
        self._model = model
        if RecordedCorpus.is_at(folder):
            loaded = load_one_speaker(folder, speaker, tracker, fps)
            self.left_out += loaded.unreadable
            self._takes = [
                _Take(f"{take.label}, take {take.number}", take.label, take.utterance)
                for take in loaded.takes
            ]
        else:
            self._takes = list(self._read_clips(folder / (speaker or ""), tracker, fps))

    def __len__(self) -> int:
        return len(self._takes)

    def add_to(self, profile: Profile) -> list[Lesson]:
        """Save the takes that are fit to learn. Returns those that the profile did not have."""
        before = {lesson.key: lesson.label for lesson in profile.lessons()}
        added = [
            lesson
            for takes in self._by_label([*self._model.labels, *before.values()]).values()
            for lesson in self._agreed(takes)
            if before.get(lesson.key) != lesson.label
        ]
        for lesson in added:
            profile.add(lesson)
        return added

    def _read_clips(self, folder: Path, tracker: str, fps: float) -> Iterator[_Take]:
        self.left_out += [
            f"{path}: not in a folder that names its label"
            for path in entries(folder)
            if path.suffix.lower() in SUFFIXES and path.is_file()
        ]
        clips = list(clips_of_speaker(folder))
        if not clips and not self.left_out:
            raise CorpusError(f"{folder}: no takes found. They go in <label>/<any name>.mp4.")
        recogniser = Recogniser(Reader(self._model), make_tracker(tracker))
        recogniser.detector.gate.pause = LONG_PAUSE  # as when the window teaches
        for clip in tqdm(clips, "Tracking", unit="clip", delay=1, disable=None):
            try:
                label = checked(clip.label)
                found = [each.utterance for each in recogniser.read(open_source(clip.path, fps))]
            except SourceError as error:
                self.left_out.append(str(error))
            except ChoiceError as error:
                self.left_out.append(f"{clip.path}: {error}")
            else:
                if not found:
                    self.left_out.append(f"{clip.path}: {recogniser.detector.why_nothing}")
                yield from self._takes_of_clip(clip.path, label, found)

    def _takes_of_clip(self, path: Path, label: str, found: Sequence[Utterance]) -> list[_Take]:
        energies = [_motion_energy(utterance) for utterance in found]
        faint = _FAINT_SHARE_OF_ENERGY * max(energies, default=0)
        spoken = [utterance for utterance, energy in zip(found, energies) if energy >= faint]
        if len(spoken) <= 1:
            return [_Take(str(path), label, utterance) for utterance in spoken]
        if not agreeing_majority(self._model, [Lesson(label, utterance) for utterance in found]):
            self.left_out.append(
                f"{path}: it holds {len(found)} utterances that do not look alike. "
                "A video may repeat its command, but must hold nothing else."
            )
            return []
        return [_Take(f"{path} at {each.start:.1f} s", label, each) for each in found]

    def _by_label(self, known_labels: Sequence[str]) -> dict[str, dict[Lesson, str]]:
        """Each label's lessons with their names, less the overlong and the repeated."""
        groups: dict[str, dict[Lesson, str]] = defaultdict(dict)
        seen: dict[str, Lesson] = {}
        for take in self._takes:
            lesson = Lesson(spelled_as_in([*known_labels, *groups], take.label), take.utterance)
            if take.utterance.duration > LONGEST_LESSON:
                self.left_out.append(f"{take.name}: longer than five seconds")
            elif (twin := seen.setdefault(lesson.key, lesson)) is lesson:
                groups[lesson.label][lesson] = take.name
            elif twin.label != lesson.label:
                self.left_out.append(f"{take.name}: the same video is under “{twin.label}”")
        return groups

    def _agreed(self, names: dict[Lesson, str]) -> list[Lesson]:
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
