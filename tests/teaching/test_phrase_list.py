import pytest

from lipread.errors import ChoiceError
from lipread.teaching.phrase_list import MOST_PHRASES, parse_phrases


@pytest.mark.parametrize(
    "text",
    [
        "Yes, please\n3 beers\nnext",
        "\ufeffYes,\xa0please \r\n\r\n  3 beers\r\nNEXT\r\nyes, PLEASE\r\n",
        "1. Yes, please\n2) 3 beers\n3.\tnext",
        "•\tYes, please\n- 3 beers\n\uf0b7 next",
        "Yes, please\t3 beers\tnext\t\t",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert parse_phrases(text, ["next"]) == ["Yes, please", "3 beers", "next"]


def test_too_much_is_refused_with_the_cause():
    with pytest.raises(ChoiceError, match=r"“blah blah.*1 to 100 characters"):
        parse_phrases("yes\n" + "blah " * 30)
    with pytest.raises(ChoiceError, match=f"at most {MOST_PHRASES}"):
        parse_phrases("\n".join(map(str, range(MOST_PHRASES + 1))))
