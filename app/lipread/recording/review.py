"""The list of a corpus's takes and what is wrong with each, which is found out bit by bit."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import Speaker, StoredTake
from lipread.errors import CorpusError
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recording.odd_takes import distances_between, likenesses

ANY_PROBLEM, REJECTED, TRIMMED = "any problem", "rejected", "trimmed by hand"
NOT_KEPT = "not kept"
UNLIKE, DAMAGED = "unlike the other takes", "damaged files"

# Each take is compared with up to this many prompts, and this many takes of each, since the work
# grows with the square. The rule was measured with as many.
_PROMPTS_COMPARED, _TAKES_COMPARED = 20, 10

type Key = tuple[str, str]


def key_of(take: StoredTake) -> Key:
    """Names one version of a take, whatever edits it has."""
    return take.speaker.code, take.name


@dataclass(frozen=True)
class TakeFilter:
    """A field that is left empty lets every take through."""

    speaker: Speaker | None = None
    prompt: int | None = None
    mark: str = ""
    """`ANY_PROBLEM`, or one of a take's `Review.marks`."""


@dataclass(frozen=True)
class Findings:
    """What one check found in one speaker's takes."""

    speaker: Speaker
    takes: list[StoredTake]
    is_comparison: bool
    problems: dict[Key, tuple[str, ...]]
    nearer_prompts: dict[Key, str]


class Review:
    """Listing opens no take's file. The checks that do are handed out, to run on another thread."""

    def __init__(self, corpus: RecordedCorpus) -> None:
        self.corpus = corpus
        self.kinds_of_problem = {UNLIKE}
        """Grows as checks find more."""
        self._read: dict[Speaker, Findings] = {}
        self._compared: dict[Speaker, Findings] = {}
        self._is_cancelled = threading.Event()

    def takes(self, wanted: TakeFilter, also: StoredTake | None = None) -> list[StoredTake]:
        """With those that do not count. `also` stays although it has lost the wanted mark."""
        speakers = [wanted.speaker] if wanted.speaker else self.corpus.speakers
        kept = key_of(also) if also else None
        return [
            take
            for speaker in speakers
            for take in self._takes_of(speaker)
            if wanted.prompt in (None, take.slot.prompt)
            and (self._has_mark(take, wanted.mark) or key_of(take) == kept)
        ]

    def up_to_date(self, take: StoredTake) -> StoredTake | None:
        """What the list now has in its place, after any edits."""
        same = (each for each in self.corpus.set_aside_by(take.speaker) if each == take)
        return next(same, None) or self.corpus.stored(take.speaker, take.slot)

    def problems(self, take: StoredTake) -> list[str]:
        """Those found so far."""
        checks = filter(None, (self._read.get(take.speaker), self._compared.get(take.speaker)))
        found = (problem for each in checks for problem in each.problems.get(key_of(take), ()))
        return list(dict.fromkeys(found))

    def marks(self, take: StoredTake) -> list[str]:
        """Its problems, and the edits that were made to it."""
        return [
            *([REJECTED] if take.is_rejected else []),
            *([NOT_KEPT] if take.is_set_aside else []),
            *self.problems(take),
            *([TRIMMED] if take.edited_trim else []),
        ]

    def nearer_prompt(self, take: StoredTake) -> str:
        """The prompt that an odd take looks more like than its own, if there is one."""
        findings = self._compared.get(take.speaker)
        return findings.nearer_prompts.get(key_of(take), "") if findings else ""

    def unchecked(self) -> list[Speaker]:
        """Those whose takes have not been compared since they last changed."""
        return self._out_of_date(self._compared)

    def next_check(
        self, model: Model | None, first: Speaker | None
    ) -> Callable[[], Findings | None] | None:
        """The most useful check that is due, or None. Run it anywhere, and `note` what it returns.

        Everyone's notes are read before anyone's takes are compared, beginning with `first`.
        """
        self._is_cancelled = threading.Event()
        if unread := self._out_of_date(self._read):
            speaker = first if first and first in unread else unread[0]
            return partial(_read_problems, speaker, self._takes_of(speaker))
        if model and (unchecked := self.unchecked()):
            speaker = first if first and first in unchecked else unchecked[0]
            takes, prompts = self._takes_of(speaker), [p.text for p in self.corpus.prompts]
            return partial(_compare, speaker, takes, prompts, model, self._is_cancelled)
        return None

    def note(self, findings: Findings) -> None:
        (self._compared if findings.is_comparison else self._read)[findings.speaker] = findings
        self.kinds_of_problem.update(*findings.problems.values())

    def cancel_check(self) -> None:
        """Have the check in progress end early, with None."""
        self._is_cancelled.set()

    def _takes_of(self, speaker: Speaker) -> list[StoredTake]:
        """Slot by slot: the take in use, and then any attempts that were not kept."""
        takes, set_aside = self.corpus.takes_of(speaker), self.corpus.set_aside_by(speaker)
        return sorted(takes + set_aside, key=lambda take: take.slot) if set_aside else takes

    def _has_mark(self, take: StoredTake, mark: str) -> bool:
        if mark == ANY_PROBLEM:
            return bool(self.problems(take))
        return not mark or mark in self.marks(take)

    def _out_of_date(self, checks: dict[Speaker, Findings]) -> list[Speaker]:
        return [
            speaker
            for speaker in self.corpus.speakers
            if self._takes_of(speaker) != (checks[speaker].takes if speaker in checks else [])
        ]


def _read_problems(speaker: Speaker, takes: list[StoredTake]) -> Findings:
    problems = {}
    for take in takes:
        try:
            problems[key_of(take)] = take.problems()
        except CorpusError:
            problems[key_of(take)] = (DAMAGED,)
    return Findings(speaker, takes, False, problems, {})


def _compare(
    speaker: Speaker,
    takes: list[StoredTake],
    prompts: Sequence[str],
    model: Model,
    is_cancelled: threading.Event,
) -> Findings | None:
    findings = Findings(speaker, takes, True, {}, {})
    for group in _groups([take for take in takes if take.counts]):
        lessons = {}
        for take in group:
            if is_cancelled.is_set():
                return None
            try:
                if take.trim():
                    lessons[key_of(take)] = Lesson(prompts[take.slot.prompt], take.utterance())
            except CorpusError:
                findings.problems[key_of(take)] = (DAMAGED,)
        if len(lessons) > 1:
            distances = distances_between(model, list(lessons.values()))
            labels = [lesson.label for lesson in lessons.values()]
            for key, likeness in zip(lessons, likenesses(distances, labels)):
                if likeness.is_odd:
                    findings.problems[key] = (UNLIKE,)
                    findings.nearer_prompts[key] = likeness.nearer_prompt
    return findings


def _groups(takes: list[StoredTake]) -> list[list[StoredTake]]:
    """The takes, in even shares of their prompts and of their take numbers."""
    by_prompt = _shares({take.slot.prompt for take in takes}, _PROMPTS_COMPARED)
    by_number = _shares({take.slot.take for take in takes}, _TAKES_COMPARED)
    groups = defaultdict(list)
    for take in takes:
        groups[by_prompt[take.slot.prompt], by_number[take.slot.take]].append(take)
    return list(groups.values())


def _shares(numbers: set[int], most: int) -> dict[int, int]:
    """Which share each falls in, when they are cut in order into even shares of up to `most`."""
    count = ceil(len(numbers) / most)
    return {number: at * count // len(numbers) for at, number in enumerate(sorted(numbers))}
