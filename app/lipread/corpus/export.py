"""Exports a recorded corpus in the layouts of the two papers' data sets."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lipread.corpus.clips import INDEX, LANDMARKS_FOLDER, MIRACL_GROUPS, SOUND_FOLDER
from lipread.corpus.data_sheet import DATA_SHEET, write_data_sheet
from lipread.corpus.export_take import ExportedTake, ExportPaths, export_take
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import StoredTake
from lipread.storage import new_folder
from lipread.tables import write_table

_COLUMNS = (
    *("path", "speaker", "label", "hint", "take", "voice", "problems"),
    *("version", "start", "end", "sound", "landmarks"),
)


@dataclass(frozen=True)
class ExportOptions:
    layout: str = "miracl"
    """Or `mouths`."""
    sound: bool = False
    landmarks: bool = False
    data_sheet: bool = False


def export(
    corpus: RecordedCorpus,
    target: Path,
    options: ExportOptions,
    progress: Callable[[int, int], None],
) -> tuple[int, list[str]]:
    """Returns how many takes were written, and a line for each that could not be.

    `progress` is told how many takes are done, and of how many.
    """
    takes = list(corpus.current_takes())
    places = [_places(corpus, take, options) for take in takes]
    with new_folder(target) as draft:
        results = _export_all(draft, takes, places, progress)
        exported = [result for result in results if isinstance(result, ExportedTake)]
        write_table(draft / INDEX, _COLUMNS, [_index_row(corpus, each) for each in exported])
        if options.data_sheet:
            write_data_sheet(draft / DATA_SHEET, corpus, exported)
    return len(exported), [*corpus.faults, *(each for each in results if isinstance(each, str))]


def _index_row(corpus: RecordedCorpus, exported: ExportedTake) -> tuple[object, ...]:
    take, places = exported.take, exported.places
    prompt, speaker = corpus.prompts[take.slot.prompt], take.speaker
    return (
        *(places.clip.as_posix(), speaker.id, prompt.text, prompt.hint, take.slot.take + 1),
        *(speaker.voice, "; ".join(take.problems()), take.version, *exported.trim),
        *(path.as_posix() if path else "" for path in (places.sound, places.landmarks)),
    )


def _places(corpus: RecordedCorpus, take: StoredTake, options: ExportOptions) -> ExportPaths:
    clip = _clip_path(corpus, take, options.layout)
    return ExportPaths(
        clip,
        SOUND_FOLDER / clip.with_suffix(".wav") if options.sound else None,
        LANDMARKS_FOLDER / clip.with_suffix(".csv") if options.landmarks else None,
    )


def _clip_path(corpus: RecordedCorpus, take: StoredTake, layout: str) -> Path:
    code, number, count = take.speaker.code, take.slot.prompt + 1, f"{take.slot.take + 1:02}"
    if layout == "mouths":
        return Path(code, f"{number:02}", f"{count}.mp4")
    text = corpus.prompts[take.slot.prompt].text
    for group, commands in MIRACL_GROUPS.items():
        if text in commands:
            return Path(code, group, f"{commands.index(text) + 1:02}", count)
    # Numbered after MIRACL-VC1's own ten, so that no other program mistakes them for those.
    return Path(code, "phrases", f"{len(MIRACL_GROUPS['phrases']) + number:02}", count)


def _export_all(
    folder: Path,
    takes: Sequence[StoredTake],
    places: Sequence[ExportPaths],
    progress: Callable[[int, int], None],
) -> list[ExportedTake | str]:
    pool, results = ThreadPoolExecutor(os.cpu_count()), []
    try:
        for result in pool.map(partial(export_take, folder), takes, places):
            results.append(result)
            progress(len(results), len(takes))
    finally:
        pool.shutdown(cancel_futures=True)  # after Ctrl+C, no thread may write into the draft
    return results
