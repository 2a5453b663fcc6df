"""An export's data sheet: one row for each speaker, with what was recorded of them, and how."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import av

from lipread.corpus.export_take import ExportedTake
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import VIDEO, Speaker
from lipread.tables import write_table

DATA_SHEET = "data-sheet.csv"

_COLUMNS = (
    *("corpus", "folder", "speaker", "voice", "consented"),
    *("takes", "prompts", "takes_with_sound", "rejected", "unreadable", "speech_seconds"),
    *("camera", "picture_size", "frames_per_second"),
)


def write_data_sheet(path: Path, corpus: RecordedCorpus, exported: Sequence[ExportedTake]) -> None:
    by_speaker = defaultdict(list)
    for each in exported:
        by_speaker[each.take.speaker].append(each)
    write_table(path, _COLUMNS, [_row(corpus, who, by_speaker[who]) for who in corpus.speakers])


def _row(corpus: RecordedCorpus, speaker: Speaker, exported: list[ExportedTake]) -> list[object]:
    notes = [each.take.notes() for each in exported]
    videos = [_size_and_rate(each.take.folder / VIDEO) for each in exported]
    counted = len(corpus.done(speaker))
    return [
        *(corpus.name, speaker.code, speaker.id, speaker.voice, speaker.consented),
        len(exported),
        len({each.take.slot.prompt for each in exported}),
        sum(each.has_sound for each in notes),
        len(corpus.takes_of(speaker)) - counted,
        counted - len(exported),
        round(sum(each.trim.end - each.trim.start for each in exported), 1),
        _distinct(each.camera or "not noted" for each in notes),
        _distinct(size for size, _ in videos),
        round(sum(rate for _, rate in videos) / len(videos), 1) if videos else "",
    ]


def _size_and_rate(video: Path) -> tuple[str, float]:
    """As they were recorded, which need not be what the camera was asked for."""
    with av.open(str(video.absolute())) as container:
        stream = container.streams.video[0]
        return f"{stream.codec_context.width}x{stream.codec_context.height}", float(
            stream.average_rate or 0
        )


def _distinct(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(texts))
