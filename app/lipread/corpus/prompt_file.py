"""Reads users' prompts from a text file or a spreadsheet's table.

A file does not say whether its commas divide columns, or whether its first row is a heading. So
its layout is only suggested here, for the user to confirm, and all that is left out is named.
"""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import chardet

from lipread.corpus.prompts import MOST_PROMPTS, Prompt
from lipread.errors import ChoiceError, CorpusError
from lipread.labels import checked, tidy

WHOLE_LINES = "\x1f"  # ASCII's unit separator: nobody types it, so it divides nothing
SEPARATORS = {WHOLE_LINES: "None: whole lines", "\t": "Tab", ";": "Semicolon", ",": "Comma"}

# These limits are judgements.
_MAX_FILE_BYTES = 1 << 20
_MAX_ROWS, _MAX_COLUMNS = 5000, 100  # room for repeats and notes, and still quick to show
_LAST_HEADING_ROW = 10  # a title and a few notes may stand above the headings
_PROMPT_HEADING = re.compile(r"(prompt|phrase|sentence|utterance|text|word|command|label)s?", re.I)
_HINT_HEADING = re.compile(r"(hint|note|pinyin|pronunciation|translation)s?", re.I)
_NUMBER_HEADING = re.compile(r"id|#|no\.|nr\.?|index", re.I)
# Headings that people also want as prompts.
_EVERYDAY_WORD = re.compile(r"text|word|command|label|notes?|id|index", re.I)
_ROW_NUMBER = re.compile(r"[a-z]{0,3}[-_]?\d+[.)]?", re.I)  # such as "7", "7." or "p007"

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Layout:
    """Rows and columns count from 1, as in a spreadsheet, and 0 means that there is none."""

    separator: str
    heading_row: int = 0
    prompt_column: int = 1
    hint_column: int = 0


@dataclass(frozen=True)
class ParsedPrompts:
    """The prompts that one layout finds in a file."""

    prompts: dict[int, Prompt]
    """By row."""
    remarks: list[str]
    """Sentences that name whatever was left out or is in doubt."""


class PromptText:
    """Text to be split into prompts. Raises `CorpusError` if it cannot be."""

    def __init__(self, name: str, text: str, encoding: str = "utf-8") -> None:
        """`name` is what messages call it. Its suffix, if it has one, suggests the separator."""
        self.name, self._suffix, self._encoding = name, Path(name).suffix.lower(), encoding
        self._lines = [f"{line.rstrip()}\n" for line in text.rstrip().splitlines()]
        if len(self._lines) > _MAX_ROWS:
            raise CorpusError(f"{name}: above the limit of {_MAX_ROWS} rows")
        stated = re.match(r'"?sep=(.)"?[\r\n]', text)  # Excel's own way to name the separator
        self._stated_separator = stated[1] if stated else ""
        if stated:
            del self._lines[0]

    def rows(self, separator: str) -> Rows:
        """The cells, with every row as long as the longest."""
        try:
            rows = self._split(separator)
        except csv.Error as error:
            raise CorpusError(
                f"{self.name}: not a table, or a quote is not closed: {error}"
            ) from error
        for row in rows:
            while row and not row[-1]:  # spreadsheets pad rows out to their last formatted column
                row.pop()
        width = max(map(len, rows), default=0)
        if width > _MAX_COLUMNS:
            raise CorpusError(f"{self.name}: above the limit of {_MAX_COLUMNS} columns")
        return [[*map(tidy, row), *[""] * (width - len(row))] for row in rows]

    def suggest_separator(self) -> str:
        if self._stated_separator:
            return self._stated_separator
        if self._suffix != ".csv" and any("\t" in line for line in self._lines):
            return "\t"
        if self._suffix not in (".csv", ".tsv"):
            return WHOLE_LINES
        # Spreadsheets choose by locale. The real separator is the one that divides the most rows.
        unquoted = [re.sub(r'"[^"]*"', "x", line) for line in self._lines if line.strip()]
        divided = {mark: sum(mark in line for line in unquoted) for mark in "\t;,"}
        best = max(divided, key=lambda mark: divided[mark])
        # In prose such as "Yes, please", a space follows every mark. Spreadsheets put none there.
        is_prose = best != "\t" and not any(re.search(rf"{best}\S", line) for line in unquoted)
        has_headings = any(_are_headings(line.split(best)) for line in unquoted[:1] if best in line)
        if not has_headings and (is_prose or 2 * divided[best] < len(unquoted)):
            return WHOLE_LINES
        return best

    def suggest_layout(self, separator: str) -> Layout:
        rows = self.rows(separator)
        heading_row = _find_heading_row(rows)
        headings, body = rows[heading_row - 1] if heading_row else [], rows[heading_row:]
        # Columns of words come before those that number the rows.
        columns = sorted(_filled_columns(body), key=lambda column: _is_numbering(body, column))
        if prompt := _column_headed(_PROMPT_HEADING, headings):
            return Layout(separator, heading_row, prompt, _column_headed(_HINT_HEADING, headings))
        others = [column for column in columns[1:] if not _is_numbering(body, column)]
        return Layout(separator, heading_row, next(iter(columns), 1), next(iter(others), 0))

    def select(self, layout: Layout) -> ParsedPrompts:
        """The prompts, if the file is laid out so. Raises `CorpusError` if they break a limit."""
        rows, prompts = self.rows(layout.separator), {}
        seen: set[str] = set()
        repeated, without_prompt = [], []
        for number, row in enumerate(rows[layout.heading_row :], layout.heading_row + 1):
            cells = dict(enumerate(row, 1))
            text = cells.get(layout.prompt_column, "")
            if text.casefold() in seen:
                repeated.append(number)
            elif text:
                seen.add(text.casefold())
                hint = cells.get(layout.hint_column, "")
                prompts[number] = Prompt(self._checked(text, number), hint)
            elif any(row):
                without_prompt.append(number)
        if not 0 < len(prompts) <= MOST_PROMPTS:
            raise CorpusError(
                f"{self.name}: holds {len(prompts)} prompts; it takes 1 to {MOST_PROMPTS}"
            )
        headings = [number for number, row in enumerate(rows[: layout.heading_row], 1) if any(row)]
        chosen = layout.prompt_column, layout.hint_column
        unused = [column for column in _filled_columns(rows) if column not in chosen]
        left_out = (
            ("Left out as title or headings: row", headings),
            ("Left out as repeats: row", repeated),
            ("Left out for want of a prompt: row", without_prompt),
            ("Not used: column", unused),
        )
        remarks = [_listing(start, numbers) for start, numbers in left_out if numbers]
        return ParsedPrompts(prompts, [*self._warnings(layout, prompts), *remarks])

    def _split(self, separator: str) -> list[list[str]]:
        read = partial(csv.reader, self._lines, delimiter=separator, skipinitialspace=True)
        if separator in (WHOLE_LINES, "\t"):
            # Spreadsheets quote by the rules. Where those are broken, a person typed the marks.
            with suppress(csv.Error):
                return list(read(strict=True))
            return list(read(quoting=csv.QUOTE_NONE))
        return list(read(strict=True))

    def _checked(self, text: str, row: int) -> str:
        try:
            return checked(text, "A prompt")
        except ChoiceError as error:
            raise CorpusError(f"{self.name}, row {row}: {error}") from error

    def _warnings(self, layout: Layout, prompts: dict[int, Prompt]) -> list[str]:
        warnings = []
        if not self._encoding.lower().startswith(("utf", "ascii")):
            warnings.append(
                f"The file is not Unicode, and was read as {self._encoding}. "
                "If any letter is wrong, save it as “CSV UTF-8” or UTF-8 text."
            )
        marked = [row for row, prompt in prompts.items() if re.search("[,;|]", prompt.text)]
        if layout.separator == WHOLE_LINES and marked:
            warnings.append(
                f"Row {marked[0]} is read as one prompt. If it has columns, choose their separator."
            )
        first = next(iter(prompts))
        if not layout.heading_row and (layout.hint_column or _is_heading(prompts[first].text)):
            warnings.append(f"Row {first} is read as a prompt. If it holds headings, say so above.")
        return warnings


class PromptFile(PromptText):
    def __init__(self, path: Path) -> None:
        super().__init__(path.name, *_read_text(path))


class TypedPrompts(PromptText):
    """One prompt a line. Cells pasted from a spreadsheet come with tabs between them."""

    def __init__(self, text: str) -> None:
        if len(text) > _MAX_FILE_BYTES:
            raise CorpusError("The list: above the limit of 1 MB")
        super().__init__("The list", text)

    def selection(self) -> ParsedPrompts:
        separator = self.suggest_separator()
        is_table = separator != WHOLE_LINES
        return self.select(self.suggest_layout(separator) if is_table else Layout(separator))

    def _warnings(self, layout: Layout, prompts: dict[int, Prompt]) -> list[str]:
        return []  # those doubts are about files, whose text the user has not just seen


def _read_text(path: Path) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}") from error
    if len(data) > _MAX_FILE_BYTES:
        raise CorpusError(f"{path}: above the limit of 1 MB")
    era = chardet.EncodingEra.MODERN_WEB
    guess = chardet.detect(
        data, encoding_era=era, max_bytes=_MAX_FILE_BYTES, no_match_encoding=None
    )
    if not (encoding := guess["encoding"]):
        raise CorpusError(f"{path}: not text. Save it as “CSV UTF-8” or as plain text.")
    return data.decode(encoding, errors="replace"), encoding


def _find_heading_row(rows: Rows) -> int:
    top = [(number, row) for number, row in enumerate(rows[:_LAST_HEADING_ROW], 1) if any(row)]
    for place, (number, row) in enumerate(top):
        cells = [cell for cell in row if cell]
        begins_table = place == 0 or (len(cells) > 1 and not any(rows[number - 2]))
        # In any language, a word above a column of numbers is its heading.
        heads_numbers = _is_numbering(rows[number:], 1) and not _ROW_NUMBER.fullmatch(row[0])
        if begins_table and (_are_headings(cells) or (len(cells) > 1 and heads_numbers)):
            return number
        # With no empty row to set a title apart, only unmistakable headings cut off what is above.
        if sum(map(_is_heading, cells)) > 1 and not all(map(_EVERYDAY_WORD.fullmatch, cells)):
            return number
    return 0


def _are_headings(cells: Sequence[str]) -> bool:
    known = [cell.strip() for cell in cells if _is_heading(cell.strip())]
    return len(known) > 1 or any(not _EVERYDAY_WORD.fullmatch(cell) for cell in known)


def _is_heading(cell: str) -> bool:
    return any(kind.fullmatch(cell) for kind in (_PROMPT_HEADING, _HINT_HEADING, _NUMBER_HEADING))


def _column_headed(heading: re.Pattern[str], headings: Sequence[str]) -> int:
    """Of several, the one that is least in doubt: "sentence" before "label"."""
    matches = [(n, cell) for n, cell in enumerate(headings, 1) if heading.fullmatch(cell)]
    matches.sort(key=lambda match: bool(_EVERYDAY_WORD.fullmatch(match[1])))
    return matches[0][0] if matches else 0


def _filled_columns(rows: Rows) -> list[int]:
    return [number for number, cells in enumerate(zip(*rows), 1) if any(cells)]


def _is_numbering(rows: Rows, column: int) -> bool:
    cells = [row[column - 1] for row in rows if row[column - 1]]
    return bool(cells) and all(map(_ROW_NUMBER.fullmatch, cells))


def _listing(start: str, numbers: Sequence[int], most: int = 8) -> str:
    more = f" and {len(numbers) - most} more" if len(numbers) > most else ""
    return f"{start}{'s' if len(numbers) > 1 else ''} {', '.join(map(str, numbers[:most]))}{more}."
