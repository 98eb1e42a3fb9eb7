"""Spoilt copies of the key. The reader says whether an option is one; its letters say how."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import OSA

from kb.stoplist import STOP_WORDS
from kb.wordnet import WordNet
from scorer.annotate.senses import Senses
from scorer.records.review import quote
from scorer.records.term import Term
from scorer.text.articles import ARTICLES
from scorer.text.asking import asks_how_written
from scorer.text.spans import is_symbolic
from scorer.text.wording import words_of

# For each kind, the reader's chance from which it costs, and from which it is reported. Letters
# nearly prove a misspelling, but real distractors too swap the key's words round, or change one.
MISSPELT, JUMBLED, SWAPPED, NONSENSE = (0.02, 0.2), (0.05, 0.4), (0.3, 0.85), (0.55, 0.95)
CLOSE_KIN = 7  # the depth of a shared class from which one word may well stand in for another
_VOWELS = "aeiouy"


class Garbling(NamedTuple):
    how: str  # in words, to follow the option
    chance: float
    thresholds: tuple[float, float]

    @property
    def is_sure(self) -> bool:
        return self.chance >= self.thresholds[1]

    @property
    def spared(self) -> float:
        """The share of its score that the option keeps."""
        first, sure = self.thresholds
        return min(1, max(1 - (self.chance - first) / (sure - first), (1 - self.chance) / 10))


def garbling(option: Term, key: str, stem: str, chance: float, senses: Senses) -> Garbling | None:
    """How an option is a copy of the key, unless such copies are what the stem is about."""
    if chance < MISSPELT[0] or is_symbolic(key) or asks_how_written(stem):
        return None
    ours, theirs = _words(key), _words(option.text)
    if ours == theirs:
        return None
    if Counter(ours) == Counter(theirs):
        # As "from south to north" is, or a list in another order.
        is_swap = "," in key or (len(ours) > 2 and _frame(ours) == _frame(theirs))
        how = "the answer's words in a scrambled order"
        return Garbling(how, chance, SWAPPED if is_swap else JUMBLED)
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    lost = [word for kind, a, b, _, _ in edits if kind != "equal" for word in ours[a:b]]
    new = [word for kind, _, _, a, b in edits if kind != "equal" for word in theirs[a:b]]
    if len(lost) == len(new) and all(
        _misspells(*pair, senses.wordnet) for pair in zip(new, lost, strict=True)
    ):
        return Garbling(f"the answer with {quote(lost[0])} misspelt", chance, MISSPELT)
    is_near = 0 < len(new) <= 2 and len(lost) <= min(2, len(ours) // 2) and not option.whole
    if is_near and not _may_well_replace(" ".join(new), " ".join(lost), stem, senses):
        place = f"in place of {quote(' '.join(lost))}" if lost else "added"
        how = f"the answer with {quote(' '.join(new))} {place}, which seems to make no sense"
        return Garbling(how, chance, NONSENSE)
    return None


def _words(text: str) -> list[str]:
    """Without articles, since levelling has taken whichever came first."""
    return [word for word in words_of(text.lower()) if word not in ARTICLES]


def _frame(words: list[str]) -> list[str]:
    """The function words, with one gap for each run of others."""
    return [word for word, _ in groupby(word if word in STOP_WORDS else "" for word in words)]


def _may_well_replace(new: str, lost: str, stem: str, senses: Senses) -> bool:
    """A name, a technical term or a number may; so may another adjective, or a close relative."""
    wordnet = senses.wordnet
    if not all(
        word.isalpha() and (word in STOP_WORDS or wordnet.synsets(word)) for word in new.split()
    ):
        return True
    if all("a" in map(wordnet.pos, senses.ranked(word, stem)[:1]) for word in (new, lost)):
        return True
    kind = senses.shared_class(lost, new, stem)
    return kind is not None and wordnet.depth(kind) >= CLOSE_KIN


def _misspells(word: str, meant: str, wordnet: WordNet) -> bool:
    is_word = word in STOP_WORDS or bool(wordnet.synsets(word))
    is_near = OSA.distance(word, meant) <= 1 + (len(meant) > 7)
    is_slip = is_near and not is_word and len(meant) > 3 and (word + meant).isalpha()
    return is_slip and not _is_of_a_family(word, meant, wordnet)


def _is_of_a_family(word: str, meant: str, wordnet: WordNet) -> bool:
    """WordNet lacks "propyne", but "propene" shows that this vowel tells words apart."""
    places = range(len(meant) - 3, len(meant))
    families = ({f"{meant[:at]}{vowel}{meant[at + 1 :]}" for vowel in _VOWELS} for at in places)
    return any(
        {word, meant} <= family and any(map(wordnet.synsets, family - {meant}))
        for family in families
    )
