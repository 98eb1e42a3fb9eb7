"""A text's gist: the words by which it is compared with another text.

The knowledge base's stems leave out what tells "vitamin C" from "vitamin D", "3.5" from "35" and
"before" from "after". A check of a key cannot.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile

from kb.stoplist import STOP_WORDS
from scorer.text.articles import ARTICLES
from scorer.text.asking import asked_for
from scorer.text.quantities.numbers import CARDINALS
from scorer.text.wording import stems_of

_CONTRASTS = "above below before after more less most least over under up down"
_FILLERS = (STOP_WORDS | {"a", "s", "t", "don", "doesn", "didn", "isn"}) - set(_CONTRASTS.split())
# Words with which a stem asks, and which no text about its subject need have.
ASKING = frozenset(
    stems_of(
        "following called known term type kind name according passage text author story statement "
        "true correct best describes example refer word form use select apply choose"
    )
)
_WORD = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?|[^\W\d_][^\W_]*")
# No label and no number: "A dog barks", "which one", "one of them".
_AS_ARTICLE = re.compile(r"(?:^|(?<=[.?!:] ))A(?= [a-z])|(?<=hich )one\b|\b[Oo]ne(?= of\b)")
_DENIAL = re.compile(
    r"\b(?:not(?! only)|no|never|neither|nor|cannot|without|unlike|instead|rather than|except)\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)


def words_in(text: str) -> list[str]:
    """Its words and whole numbers, as typed."""
    return _WORD.findall(text)


@lru_cache(maxsize=1 << 17)
def root_of(word: str) -> str:
    """A word's stem, a number's digits, or else the word. A lone "A" is a label, as in "type A"."""
    lower = word.lower()
    if lower in CARDINALS:
        return str(CARDINALS[lower])
    if lower[0].isdigit():
        return lower.replace(",", "")
    return word if word == "A" else next(iter(stems_of(_bases().get(lower, lower))), lower)


@cache
def _bases() -> dict[str, str]:
    """The irregular verbs, whose forms have no stem in common: "made" and "makes"."""
    from kb.wordnet import WordNet  # needs NumPy, which listing the rules does not

    return {form: bases[0] for form, bases in WordNet.open().irregular["v"].items()}


@lru_cache(maxsize=1 << 14)
def roots_of(text: str) -> tuple[str, ...]:
    """The root of each of its words, in order."""
    return tuple(map(root_of, words_in(_AS_ARTICLE.sub("a", text))))


def bare_roots(text: str) -> list[str]:
    """Without the articles."""
    return [root for root in roots_of(text) if root not in ARTICLES]


def gist_of(text: str) -> frozenset[str]:
    """The roots that carry its meaning."""
    return frozenset(roots_of(text)) - _FILLERS


def kind_asked(stem: str) -> frozenset[str]:
    """The root of "organ" in "Which organ…?". A text that gives the answer need not have it."""
    return gist_of(" ".join(asked_for(stem)[:1]))


def sentences_of(stem: str) -> list[str]:
    return re.split(r"(?<=\w\w[.?!:])\s+|\n", stem)


def shared_opening(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """How many words both begin with."""
    pairs = zip(ours, theirs, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs))


def denies(text: str) -> bool:
    """Whether it says that something is not so."""
    return bool(_DENIAL.search(text))
