"""What speakers are asked to say: the built-in sets, and users' own files."""

import csv
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lipread.errors import ChoiceError, CorpusError
from lipread.labels import checked, tidy
from lipread.vocabulary import COMMANDS, PHRASES, WORDS

MOST_PROMPTS = 999

_LARGEST_FILE = 1 << 20
_TEXT_HEADINGS = {"prompt", "prompts", "text", "phrase", "phrases", "label", "command", "word"}
_HINT_HEADINGS = {"hint", "hints", "pinyin", "note", "notes", "pronunciation", "translation"}


@dataclass(frozen=True)
class Prompt:
    text: str
    hint: str = ""
    """Shown below it, such as its pinyin."""


# Our own list: the fusion paper does not publish PKUVS's. The last three pairs look alike.
MANDARIN = (
    Prompt("你好", "nǐ hǎo"),
    Prompt("谢谢", "xiè xie"),
    Prompt("对不起", "duì bu qǐ"),
    Prompt("再见", "zài jiàn"),
    Prompt("早上好", "zǎo shang hǎo"),
    Prompt("晚上好", "wǎn shang hǎo"),
    Prompt("我要买", "wǒ yào mǎi"),
    Prompt("我要卖", "wǒ yào mài"),
    Prompt("四块钱", "sì kuài qián"),
    Prompt("十块钱", "shí kuài qián"),
)
PROMPT_SETS = {
    "MIRACL-VC1 words and phrases": tuple(map(Prompt, COMMANDS)),
    "MIRACL-VC1 words": tuple(map(Prompt, WORDS)),
    "MIRACL-VC1 phrases": tuple(map(Prompt, PHRASES)),
    "Everyday Mandarin (Lipread's own list)": MANDARIN,
}


def read_prompts(path: Path) -> tuple[Prompt, ...]:
    """One prompt a line. In a table, the first column is the prompt and the second its hint."""
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise CorpusError(f"{path}: above the limit of 1 MB")
        text = path.read_text(encoding="utf-8-sig")
        if "\0" in text:
            raise UnicodeError
        is_table = path.suffix.lower() in (".csv", ".tsv")
        rows = _rows(text, is_table)
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}") from error
    except UnicodeError as error:
        raise CorpusError(f"{path}: not UTF-8. Save it as “CSV UTF-8” or UTF-8 text.") from error
    except csv.Error as error:
        raise CorpusError(f"{path}: not a table, or a quote is not closed: {error}") from error
    prompts: dict[str, Prompt] = {}
    for line, words, hint in _columns(rows, is_table):
        try:
            prompts.setdefault(words.casefold(), Prompt(checked(words, "A prompt"), hint))
        except ChoiceError as error:
            raise CorpusError(f"{path}, row {line}: {error}") from error
    if not 0 < len(prompts) <= MOST_PROMPTS:
        raise CorpusError(f"{path}: holds {len(prompts)} prompts; it takes 1 to {MOST_PROMPTS}")
    return tuple(prompts.values())


def _rows(text: str, is_table: bool) -> list[list[str]]:
    lines = text.splitlines(keepends=True)
    if not is_table:
        return [line.strip().split("\t") for line in lines]
    if stated := re.match(r"sep=(.)\n", text):  # Excel's own way to say it
        return list(csv.reader(["", *lines[1:]], delimiter=stated[1]))
    # Spreadsheets use commas, semicolons or tabs by locale; the real one splits the most rows.
    table = partial(csv.reader, lines, skipinitialspace=True)
    splits = {mark: [len(row) > 1 for row in table(delimiter=mark) if row] for mark in "\t;,"}
    best = max(splits, key=lambda mark: sum(splits[mark]))
    # In a single column, a comma inside a phrase is just a comma.
    mark = best if 2 * sum(splits[best]) >= len(splits[best]) else "\t"
    return list(table(delimiter=mark, strict=True))


def _columns(rows: list[list[str]], is_table: bool) -> list[tuple[int, str, str]]:
    """Row number, prompt and hint. A row of headings chooses the columns; above it is a title."""
    table = [(line, [tidy(cell) for cell in row]) for line, row in enumerate(rows, 1)]
    table = [(line, row) for line, row in table if any(row)]
    used = sorted({index for _, row in table for index, cell in enumerate(row) if cell})
    text, hint = ([*used, -1, -1])[:2]
    for place, (_, row) in enumerate(table[:5]):
        headings = [cell.casefold() for cell in row]
        texts = [index for index, name in enumerate(headings) if name in _TEXT_HEADINGS]
        hints = [index for index, name in enumerate(headings) if name in _HINT_HEADINGS]
        if texts and (hints or (is_table and place == 0)):
            text, hint, table = texts[0], hints[0] if hints else -1, table[place + 1 :]
            break
    cells = [(line, dict(enumerate(row))) for line, row in table]
    return [(line, row[text], row.get(hint, "")) for line, row in cells if row.get(text)]
