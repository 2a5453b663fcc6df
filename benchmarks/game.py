"""The event game, played by strangers: its own code deals the cards and decides each round.

The player picks one of the cards at random, and mouths it once. A round that the game would ask
for again is counted as retried, and is not played again.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from benchmarks.common import DATA, Figures, fold0, run, share, unseen_speakers
from lipread import Reader, Recogniser, open_source
from lipread.corpus.loading import load_corpora
from lipread.corpus.take import Take
from lipread.event.deck import HAND, Deck
from lipread.event.game import TAKES
from lipread.event.verdict import OWN_WORD, Evidence, Verdict, could_be_a_card, opens_and_closes
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.session.modes.event import learn_own_word
from lipread.tracking.detector import UtteranceDetector
from lipread.tracking.utterance import Utterance
from lipread.training.data.splits import MIRACL_FOLDS

RIGHT, WRONG, DOUBT, NOT_SPEECH = "right", "wrong", "retried, in doubt", "retried, as no speech"

_ROUNDS_PER_SPEAKER, _TYPED_ROUNDS, _HANDS_PER_GRIMACE = 200, 1000, 50
_OWN_WORDS_PER_SPEAKER = 4

Speakers = Iterable[tuple[Model, list[Take]]]
Takes = Mapping[str, Sequence[Utterance | None]]
"""A player's ways to say each card; None where no speech was found in a clip."""


def _outcome(verdict: Verdict, picked: str | None) -> str:
    return DOUBT if not verdict.is_clear else RIGHT if verdict.card == picked else WRONG


def _play(
    reader: Reader, deck_cards: Sequence[str], takes: Takes, rounds: int, seed: int
) -> Iterator[str]:
    """The player picks only cards that they have takes of, and lets a hand without any pass."""
    deck, player = Deck(deck_cards, reader.model, seed), random.Random(f"player {seed}")
    evidence = cache(partial(Evidence, reader))
    for _ in range(rounds):
        cards = deck.deal()
        if not (sayable := [card for card in cards if card in takes]):
            continue
        picked = player.choice(sayable)
        utterance = player.choice(takes[picked])
        if utterance and could_be_a_card(utterance, cards):
            yield _outcome(evidence(utterance).choose_among(cards), picked)
        else:
            yield NOT_SPEECH


def _figures(outcomes: Sequence[str], prefix: str = "") -> Figures:
    figures: Figures = {
        prefix + kind: share(outcome == kind for outcome in outcomes)
        for kind in (RIGHT, WRONG, DOUBT, NOT_SPEECH)
    }
    if scored := [outcome == RIGHT for outcome in outcomes if outcome in (RIGHT, WRONG)]:
        figures[f"{prefix}right, of the rounds scored"] = share(scored)
    return figures


def _by_label(takes: Iterable[Take]) -> dict[str, list[Utterance]]:
    grouped = defaultdict(list)
    for take in takes:
        grouped[take.label].append(take.utterance)
    return grouped


def _play_speakers(speakers: Speakers) -> Figures:
    outcomes: list[str] = []
    for seed, (model, takes) in enumerate(speakers):
        outcomes += _play(Reader(model), model.labels, _by_label(takes), _ROUNDS_PER_SPEAKER, seed)
    return _figures(outcomes)


def folds() -> Figures:
    """MIRACL-VC1's five speaker folds, with the twenty commands as the deck"""
    return _play_speakers(unseen_speakers())


def _first_fold_speakers() -> Speakers:
    for name in MIRACL_FOLDS[0]:
        yield fold0(), load_corpora([DATA / "miracl" / "lips" / f"{name}.npz"]).takes


def first_fold() -> Figures:
    """the same for fold 0 alone, which needs no `make models`"""
    return _play_speakers(_first_fold_speakers())


def _clips(kind: str) -> list[Path]:
    return sorted((DATA / "not-commands" / kind).iterdir())


def typed_words() -> Figures:
    """the single words of not-commands/speech as the organiser's own cards, shipped model"""
    detector, takes = UtteranceDetector(), defaultdict(list)
    for clip in _clips("speech"):
        if "_" not in (word := clip.name.partition(".")[0]):
            takes[word].append(detector.detect_one(open_source(clip).frames()))
    reader = Reader(typed=list(takes))
    figures: Figures = {"words": len(takes), "clips": sum(map(len, takes.values()))}
    for prefix, cards in (("", list(takes)), ("among the ready-made cards, ", reader.labels)):
        figures |= _figures(list(_play(reader, cards, takes, _TYPED_ROUNDS, seed=0)), prefix)
    return figures


def grimaces() -> Figures:
    """each movement in not-commands/faces before many hands, shipped model; none is a card"""
    recogniser, outcomes = Recogniser(), []
    reader = recogniser.reader
    deck = Deck(reader.labels, reader.model, seed=0)
    movements = [each.utterance for clip in _clips("faces") for each in recogniser.read(clip)]
    for utterance in movements:
        evidence = Evidence(reader, utterance)
        for cards in (deck.deal() for _ in range(_HANDS_PER_GRIMACE)):
            is_speech = could_be_a_card(utterance, cards)
            outcomes.append(
                _outcome(evidence.choose_among(cards), None) if is_speech else NOT_SPEECH
            )
    return {
        "movements": len(movements),
        "taken for a card": share(outcome == WRONG for outcome in outcomes),
        **{kind: share(each == kind for each in outcomes) for kind in (DOUBT, NOT_SPEECH)},
    }


def own_word(speakers: Speakers | None = None) -> Figures:
    """the second act on the folds: a command is kept out of the deck, and taught as their word"""
    outcomes, learned = defaultdict(list), Counter()
    for seed, (model, all_takes) in enumerate(speakers or unseen_speakers()):
        takes, player = _by_label(all_takes), random.Random(f"player {seed}")
        for word in player.sample(list(takes), _OWN_WORDS_PER_SPEAKER):
            others = [label for label in takes if label != word]
            attempts = [Lesson(OWN_WORD, utterance) for utterance in takes[word][:TAKES]]
            _, reader, look_alikes = learn_own_word(Reader(model, vocabulary=others), attempts)
            learned[reader is not None] += 1
            cards = (*Deck(others, model, seed).deal(HAND - 1, look_alikes), OWN_WORD)
            for card in cards if reader else ():
                utterance = takes[word if card == OWN_WORD else card][-1]
                verdict = Evidence(reader, utterance).choose_among(cards)
                outcome = _outcome(verdict, card) if opens_and_closes(utterance) else NOT_SPEECH
                outcomes["their word, " if card == OWN_WORD else "a card, "].append(outcome)
    figures: Figures = {"learned from the first three takes": share(learned.elements())}
    for prefix, each in outcomes.items():
        figures |= _figures(each, prefix)
    return figures


if __name__ == "__main__":
    run(folds, first_fold, typed_words, grimaces, own_word)
