import pytest

from lipread import LipreadError
from lipread.corpus.prompts import Prompt, read_prompts

WANTED = (Prompt("你好", "nǐ hǎo"), Prompt("yes, please", "politely"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.csv", '你好,nǐ hǎo\n"yes, please",politely'),
        ("excel.csv", '\ufeffPrompt,Hint\r\n你好,nǐ hǎo\r\n,\r\n"yes, please",politely\r\n'),
        ("german.csv", "你好;nǐ hǎo;;\nyes, please;politely;;\n"),
        ("stated.csv", "sep=|\n你好|nǐ hǎo\nyes, please|politely\n"),
        ("titled.CSV", 'My list,,\n\nNo.,Pinyin,Text\n1,nǐ hǎo,你好\n2,politely,"yes, please"\n'),
        ("typed.txt", "  你好\tnǐ hǎo \r\ryes,  please\tpolitely\r你好\r"),
    ],
)
def test_files_as_they_are_really_saved(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_prompts(tmp_path / name) == WANTED


def test_a_text_file_has_no_heading_and_an_open_quote_is_refused(tmp_path):
    (tmp_path / "keys.txt").write_text("Command\nOption\n")
    assert read_prompts(tmp_path / "keys.txt") == (Prompt("Command"), Prompt("Option"))
    (tmp_path / "open.csv").write_text('a,b\n"c,d\ne,f\n')
    with pytest.raises(LipreadError, match="quote is not closed"):
        read_prompts(tmp_path / "open.csv")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds 0 prompts"),
        ("你好".encode("gbk"), "not UTF-8"),
        ("hello".encode("utf-16"), "not UTF-8"),
        (b"ok\n" + b"x" * 101, "row 2: A prompt must have 1 to 100"),
        (b"x\n" * 600_000, "above the limit"),
    ],
    ids=range(5),
)
def test_bad_files_name_the_cause(tmp_path, data, cause):
    (tmp_path / "prompts.txt").write_bytes(data)
    with pytest.raises(LipreadError, match=cause):
        read_prompts(tmp_path / "prompts.txt")
