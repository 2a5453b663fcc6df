"""What the game's screen says, and offers to press, at each stage."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lipread.event.game import ROUNDS, TAKES, EventGame, Retry, Stage
from lipread.event.verdict import OWN_WORD
from lipread.gui.widgets.controls import capitalised

PRIVACY = "Nothing about you is stored or sent. It is all forgotten when you walk away."
HOW_IT_CHOOSES = "Lipread chooses among these cards, picked to look unlike on the lips."
WHAT_TO_TEACH = f"A name, a food: any word in any language, {TAKES} times."

_RETRIES = {
    Retry.NOT_SPEECH: "Smiles cost nothing. Mouth it when you are ready.",
    Retry.DOUBT: "Lipread is not sure yet. Mouth it once more: it costs nothing.",
    Retry.NEW_CARDS: "Those were tricky. Here are new cards, and it costs nothing.",
    Retry.NO_ANSWER: "Nothing was pressed, so now the game names your card.",
    Retry.UNLIKE_TAKE: "That looked different. The same word once more, please.",
}


class Words(NamedTuple):
    headline: str
    line: str


class Choice(NamedTuple):
    text: str
    key: str
    act: Callable[[], None]
    is_main: bool = False
    """Whether it stands out, and Enter and Space choose it too."""


def words_for(game: EventGame) -> Words:
    headline, line = _usual_words(game)
    return Words(headline, _RETRIES[game.retry] if game.retry else line)


def choices_for(game: EventGame) -> list[Choice]:
    """A stand with no input device offers none."""
    match game.stage:
        case _ if game.always_names_cards:
            return []
        case Stage.ASKING if game.named_card:
            return [Choice("Let me pick in secret", "Enter", game.pick_in_secret, is_main=True)]
        case Stage.REVEAL:
            return [
                Choice("Yes!", "Y", partial(game.confirm, True), is_main=True),
                Choice("No", "N", partial(game.confirm, False)),
                Choice("I had not started", "R", game.take_back),
            ]
        case Stage.TEACHING:
            return [Choice("Skip to my score", "S", game.move_on)]
        case Stage.FINISH:
            return [Choice("Play again", "Enter", game.move_on, is_main=True)]
    return []


def quoted(card: str) -> str:
    return "your own word" if card == OWN_WORD else f"“{capitalised(card)}”"


def _usual_words(game: EventGame) -> Words:
    match game.stage:
        case Stage.NO_CAMERA:
            return Words("Back in a moment", "The camera is unplugged or busy.")
        case Stage.WAITING if game.presence.sees_onlooker:
            return Words("Yes, you! Come closer", "Mouth a card without a sound. I will read it.")
        case Stage.WAITING:
            return Words("Step up, and I will read your mind", "No sound needed: just your lips.")
        case Stage.WELCOME:
            return Words("Hello! Face the screen", f"{ROUNDS} rounds, and not a sound.")
        case Stage.ASKING:
            return _question(game)
        case Stage.REVEAL | Stage.RESULT:
            return _answer(game)
        case Stage.TEACHING if game.visit.takes:
            left = TAKES - game.visit.takes
            again = "once more" if left == 1 else f"{left} more times"
            return Words(f"Good! The same word {again}", "Rest your lips in between.")
        case Stage.TEACHING:
            return Words("Now teach me a word of your own", "Mouth it, then rest your lips.")
    return _score(game.visit.results)


def _question(game: EventGame) -> Words:
    if game.named_card:
        return Words(f"Mouth {quoted(game.named_card)}", "The lip reader is not told which card.")
    if game.visit.reader:
        return Words("Now try to trick me", "Mouth your own word, or any other card.")
    return Words("Pick a card in secret", "Mouth it without a sound, then rest your lips.")


def _answer(game: EventGame) -> Words:
    assert game.visit.verdict
    read = quoted(game.visit.verdict.card)
    if game.stage is Stage.REVEAL:
        return Words(f"Was it {read}?", "Only you know. Be honest!")
    if game.visit.results[-1]:
        return Words("✓ Got it!", f"Your lips said {read}.")
    return Words("✗ You fooled me", f"To me, your lips said {read}.")


def _score(results: list[bool]) -> Words:
    hits, rounds = sum(results), len(results)
    if hits == rounds:
        return Words(f"{hits} of {rounds}: a perfect game!", "Your lips are an open book.")
    if 2 * hits > rounds:
        return Words(f"{hits} of {rounds}: well mouthed!", "Your lips gave you away.")
    return Words(f"{hits} of {rounds}: what a poker face!", "You keep your secrets well.")
