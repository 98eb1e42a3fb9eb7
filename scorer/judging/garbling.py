"""Spoilt copies of the key. The reader says whether an option is one; its letters say how."""

from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import OSA

from kb.stoplist import STOP_WORDS
from kb.wordnet import WordNet
from scorer.records.review import quote
from scorer.text.asking import asks_how_written
from scorer.text.spans import is_symbolic
from scorer.text.wording import words_of

UNSUSPECTED = 0.05  # the reader's chance, under which the letters are not looked at
# The chance from which each kind is reported. Letters nearly prove a misspelling, but real
# distractors too swap the key's words round, or change one.
MISSPELT, SCRAMBLED, NONSENSE = 0.3, 0.7, 0.9


class Garbling(NamedTuple):
    how: str  # in words, to follow the option
    is_sure: bool


def garbling(option: str, key: str, stem: str, chance: float, wordnet: WordNet) -> Garbling | None:
    """How a levelled option is a copy of the key, unless such copies are what the stem is about."""
    if chance < UNSUSPECTED or is_symbolic(key) or asks_how_written(stem):
        return None
    ours, theirs = words_of(key.lower()), words_of(option.lower())
    if ours == theirs:
        return None
    if Counter(ours) == Counter(theirs):
        return Garbling("the answer's words in a scrambled order", chance >= SCRAMBLED)
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    lost = [word for kind, a, b, _, _ in edits if kind != "equal" for word in ours[a:b]]
    new = [word for kind, _, _, a, b in edits if kind != "equal" for word in theirs[a:b]]
    if len(lost) == len(new) and all(
        _misspells(*pair, wordnet) for pair in zip(new, lost, strict=True)
    ):
        return Garbling(f"the answer with {quote(lost[0])} misspelt", chance >= MISSPELT)
    if 0 < len(new) <= 2 and len(lost) <= min(2, len(ours) // 2) and "".join(new).isalpha():
        place = f"in place of {quote(' '.join(lost))}" if lost else "added"
        how = f"the answer with {quote(' '.join(new))} {place}, which seems to make no sense"
        return Garbling(how, chance >= NONSENSE)
    return None


def _misspells(word: str, meant: str, wordnet: WordNet) -> bool:
    is_word = word in STOP_WORDS or bool(wordnet.synsets(word))
    is_near = OSA.distance(word, meant) <= 1 + (len(meant) > 7)
    return is_near and not is_word and len(meant) > 3 and (word + meant).isalpha()
