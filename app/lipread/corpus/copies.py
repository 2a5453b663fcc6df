"""Finds takes that are in a corpus twice, so that none is trained on and then tested on."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lipread.corpus.take import Take


def without_copies(takes: Sequence[Take]) -> tuple[list[Take], list[str]]:
    """The takes, each once and in their order, and lines that say what was left out.

    Two speakers who share most of either's takes are one person, as when a sync tool copies a
    file. So the takes that only the copy has are given to the original.
    """
    identical = defaultdict(list)
    for take in takes:
        identical[hashlib.sha256(take.utterance.patches.tobytes()).digest()].append(take)
    kept, lines = [], []
    copied = Counter[tuple[str, str]]()  # takes, by the speakers of the copy and of the original
    for group in identical.values():
        # Copying makes a name longer.
        original, *copies = sorted(group, key=lambda take: len(take.speaker))
        if len({take.label for take in group}) > 1:
            lines.append(f"{' and '.join(map(_describe, group))}: one take with different labels")
        else:
            kept.append(original)
            copied.update((copy.speaker, original.speaker) for copy in copies)
    totals = Counter(take.speaker for take in takes)
    same_person = {speaker: speaker for speaker in totals}
    for (copier, owner), count in copied.items():
        line = f"{count} of the takes of “{copier}”: identical to takes of “{owner}”"
        if copier != owner and 2 * count > min(totals[copier], totals[owner]):
            old, new = same_person[copier], same_person[owner]
            same_person = {name: new if who == old else who for name, who in same_person.items()}
            line += ", so the two count as one speaker"
        lines.append(line)
    return [replace(take, speaker=same_person[take.speaker]) for take in kept], lines


def _describe(take: Take) -> str:
    return f"take {take.number} of “{take.label}” by “{take.speaker}”"
