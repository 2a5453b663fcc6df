import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import LipreadError
from lipread.corpus.prompt_file import Layout, PromptFile
from lipread.corpus.prompts import Prompt

WANTED = [Prompt("你好", "nǐ hǎo"), Prompt("yes, please", "politely")]


def read(path, data, layout=None):
    """The prompts and the remarks, by the suggested layout unless one is given."""
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    file = PromptFile(path)
    selection = file.select(layout or file.suggest_layout(file.suggest_separator()))
    return list(selection.prompts.values()), " ".join(selection.remarks)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.csv", '你好,nǐ hǎo\n"yes, please",politely'),
        ("excel.csv", '\ufeffPrompt,Hint\r\n你好,nǐ hǎo\r\n,\r\n"yes, please",politely\r\n'),
        ("german.csv", "你好;nǐ hǎo;;\nyes, please;politely;;\n"),
        ("numbered.csv", "Lfd;Satz;Hinweis\n1;你好;nǐ hǎo\n2;yes, please;politely\n"),
        ("spaced.csv", 'prompt, hint\n你好, nǐ hǎo\n"yes, please", politely\n'),
        ("stated.csv", "sep=|\n你好|nǐ hǎo\nyes, please|politely\n"),
        ("titled.CSV", 'My list,,\n\nNo.,Pinyin,Text\n1,nǐ hǎo,你好\n2,politely,"yes, please"\n'),
        ("noted.tsv", '# By: Ann, Bo\n# May\nprompt,hint\n你好,nǐ hǎo\n"yes, please",politely'),
        ("typed.txt", "  你好\tnǐ hǎo \r\ryes,  please\tpolitely\r你好\r"),
    ],
)
def test_files_as_they_are_really_saved(tmp_path, name, text):
    assert read(tmp_path / name, text)[0] == WANTED


PHRASES = st.from_regex(r'[a-zé好]{1,6}([,;]? ("a")?[a-z]{1,6})?', fullmatch=True)


@given(
    rows=st.lists(st.tuples(PHRASES, PHRASES), min_size=1, max_size=6, unique_by=lambda r: r[0]),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_table_with_headings_reads_back(tmp_path_factory, rows, separator, encoding):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("Prompt", "Hint"), *rows])
    path = tmp_path_factory.mktemp("prompts") / "table.csv"
    assert read(path, table.getvalue().encode(encoding))[0] == [Prompt(*row) for row in rows]


def test_whatever_is_left_out_is_named(tmp_path):
    _, remarks = read(tmp_path / "a.csv", "id,sentence\n1,on\n2,\n3,ON\n4,off\n")
    assert remarks == (
        "Left out as title or headings: row 1. Left out as repeats: row 4. "
        "Left out for want of a prompt: row 3. Not used: column 1."
    )


def test_a_guessed_encoding_is_named(tmp_path):
    prompts, remarks = read(tmp_path / "a.csv", "你好\r\n谢谢\r\n再见\r\n".encode("gbk"))
    assert prompts[1] == Prompt("谢谢") and "read as GB18030" in remarks


def test_typed_quotes_stay_and_a_tables_open_quote_is_refused(tmp_path):
    prompts, _ = read(tmp_path / "typed.txt", '"Stop" he said\n5" disk\n')
    assert prompts == [Prompt('"Stop" he said'), Prompt('5" disk')]
    with pytest.raises(LipreadError, match="quote is not closed"):
        read(tmp_path / "open.csv", 'a,b\n"c,d\ne,f\n')


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds 0 prompts"),
        (b"PK\3\4" + bytes(range(256)), "not text"),
        (b"ok\n" + b"x" * 101, "row 2: A prompt must have 1 to 100"),
        (b"x\n" * 600_000, "limit of 1 MB"),
        (b"x\n" * 6000, "limit of 5000 rows"),
        (b"x," * 6000, "limit of 100 columns"),
    ],
    ids=range(6),
)
def test_bad_files_name_the_cause(tmp_path, data, cause):
    with pytest.raises(LipreadError, match=cause):
        read(tmp_path / "prompts.csv", data, Layout(","))
