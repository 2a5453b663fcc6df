"""What speakers are asked to say, and the built-in sets."""

from dataclasses import dataclass

from lipread.vocabulary import COMMANDS, PHRASES, WORDS

MOST_PROMPTS = 999  # a take's folder names its prompt with three digits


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
