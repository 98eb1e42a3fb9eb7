"""A text's words and letters, worked out once however many pairs it is in."""

import re
from dataclasses import dataclass
from functools import lru_cache

from kb.text import stems

_TOKEN = re.compile(r"\w+|[^\w\s]")
_WORD = re.compile(r"\w+")
_NEGATION = re.compile(r"\b(?:not?|never|none|nothing|nobody|without|cannot)\b|n't\b")


@dataclass(frozen=True, slots=True)
class Wording:
    """Of the text in lower case."""

    text: str
    tokens: tuple[str, ...]
    stems: tuple[str, ...]
    trigrams: frozenset[str]
    shape: str  # "3.5 km" is "9.9 a"
    joins: int  # "and"s, "or"s and commas
    negated: bool


def words_of(text: str) -> list[str]:
    """Its runs of letters and digits, as typed."""
    return _WORD.findall(text)


def content_words(text: str) -> dict[str, str]:
    """The words that carry meaning, as typed, under their stems."""
    return {stem: word for word in words_of(text) for stem in stems_of(word)[:1]}


@lru_cache(maxsize=1 << 16)
def stems_of(text: str) -> tuple[str, ...]:
    return tuple(stems(text.lower()))


@lru_cache(maxsize=1 << 13)
def wording_of(typed: str) -> Wording:
    text = typed.lower()
    tokens = tuple(_TOKEN.findall(text))
    padded = f" {text} "
    return Wording(
        text=text,
        tokens=tokens,
        stems=stems_of(typed),
        trigrams=frozenset(padded[i : i + 3] for i in range(len(text) or 1)),
        shape=re.sub(r"\d+", "9", re.sub(r"[^\W\d]+(?: [^\W\d]+)*", "a", text)),
        joins=sum(token in ("and", "or", ",", ";") for token in tokens),
        negated=bool(_NEGATION.search(text)),
    )
