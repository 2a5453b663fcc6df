"""CSV files that spreadsheets open safely."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from lipread.storage import replacing

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text).writerows([header, *([_guarded(cell) for cell in row] for row in rows)])
    with replacing(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))  # with no BOM, Excel garbles Chinese


def unguarded(cell: str) -> str:
    """A cell's text without the apostrophe that `write_table` may have put in front."""
    return cell.removeprefix("'")


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
