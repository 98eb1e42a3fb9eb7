"""What two options' letters alone show: one text typed twice, initials, a list in another order."""

import re
from functools import lru_cache

from scorer.overlap.relation import Pair, Relation
from scorer.text.articles import split_article
from scorer.text.asking import blank_of
from scorer.text.quantities.numbers import plain
from scorer.text.spans import code_in, is_code

_JOIN = re.compile(r"(?<=[^\W\d]{2})[- ](?=[^\W\d]{2})|(?<=\b[a-z])-(?=[a-z]{3})")
_STOP = re.compile(r"(?<=\b[^\W\d])\.")
_OPERATOR = re.compile(r" ?([+=<>*/×^]|(?<=\b\w )-(?= )) ?")
_SUBJECT = re.compile(r"(?:because )?(?:it|they|he|she) (?:(?:is|are|was|were) )?", re.IGNORECASE)
_REWORDINGS = (
    (re.compile(r"^[Bb]ecause |\b(?:the|an?) (?=\w\w)"), ""),
    (re.compile(r"^(\w+(?: \w+)?)(?:'s|(?<=s)') (\w+(?: \w+)?)$"), r"\2 of \1"),
    (re.compile(r"^([A-Z][a-z]+), ([A-Z][a-z]+)$"), r"\2 \1"),
    (re.compile(r"\b([A-Z])\. ?([A-Z])\.(?= )"), r"\1\2"),
)
_FRAME_WORDS = """in inside within at on to into from by with near through for the a an some his her
their its my our your it they he she is are was were felt feel feels"""
_FRAME = frozenset(_FRAME_WORDS.split())
# After these, a class does not stand for its kinds: "no dogs" says more than "no poodles".
_NOT_UPWARD = re.compile(r"\b(?:no|not|never|without|only|all|every|than|as|and|or)\b|n't|,")
_WORD = re.compile(r"[^\W\d_]+")
_MINOR = frozenset(["of", "the", "and", "for", "on", "in", "de"])
_COMMON = re.compile("a|an|as|at|be|by|do|go|he|i|if|in|is|it|me|my|no|of|on|or|so|to|up|we")


def same_text(pair: Pair) -> Relation | None:
    """Code is compared verbatim, and so are the lines of any text that has several."""
    a, b = (
        [line.rstrip() for line in "\n".join(code_in(text) or [text]).splitlines()]
        if is_code(text) or "\n" in text
        else [" ".join(text.split())]
        for text in pair.typed
    )
    return pair.related("text" if a == b else None)


def same_spelling(pair: Pair) -> Relation | None:
    a, b = map(spelling, pair.levelled)
    return pair.related("spelling") if a == b and "\n" not in "".join(pair.typed) else None


def reworded(pair: Pair) -> Relation | None:
    """As "It pumps blood" and "pumps blood" are. "He left" and "She left" are not."""
    same = gist(pair.a.text) == gist(pair.b.text) and not all(map(_SUBJECT.match, pair.texts))
    return pair.related("synonym") if same and not blank_of(pair.stem) else None


def same_list(pair: Pair) -> Relation | None:
    members = listed(pair.a.text)
    return pair.related("list") if members and members == listed(pair.b.text) else None


@lru_cache(maxsize=1 << 15)
def spelling(text: str) -> str:
    """The text without the case, hyphens and spaces that do not change its meaning.

    The case stays in symbols, genotypes and formulas: Co, Rr, AaBb, mRNA.
    """
    return _JOIN.sub("", _WORD.sub(_fold, _STOP.sub("", _OPERATOR.sub(r"\1", plain(text)))))


@lru_cache(maxsize=1 << 12)
def gist(text: str) -> str:
    """The spelling of the text, put one way: "the Moon's pull" is "pull of Moon"."""
    subject = _SUBJECT.match(text)
    text = text[subject.end() :] if subject else text
    for written, wanted in _REWORDINGS:
        text = written.sub(wanted, text)
    return spelling(text)


def _fold(found: re.Match[str]) -> str:
    word = found[0]
    lower = word.lower()
    if len(word) <= 2:
        return lower if _COMMON.fullmatch(lower) and " " in found.string and word != "A" else word
    genotype = len(word) <= 8 and lower[::2] == lower[1::2]
    return word if genotype or not (word[1:].islower() or word.isupper()) else lower


@lru_cache(maxsize=1 << 12)
def initials(text: str) -> set[str]:
    """What a phrase of several words may be shortened to."""
    words = re.split(r"[ -]", text)
    if not 3 <= len(words) <= 8:
        return set()
    major = [word for word in words if word.lower() not in _MINOR]
    shortened = ("".join(word[:1] for word in kept).upper() for kept in (words, major))
    return {letters for letters in shortened if len(letters) >= 3 and letters.isalpha()}


def names_within(text: str) -> list[str]:
    """Both names in "polymerase chain reaction (PCR)"."""
    found = re.fullmatch(r"([\w .'-]{3,}) \(([^()]+)\)", text)
    return list(found.groups()) if found else []


@lru_cache(maxsize=1 << 12)
def listed(text: str) -> tuple[str, ...]:
    """The sorted members of a list such as "salt, sand and water" or "Na + Cl"; else none."""
    if re.fullmatch(r"\w+(?: ?\+ ?\w+)+", text):
        return tuple(sorted(text.replace(" ", "").split("+")))
    members = re.split(r",? and |, ", text) if " and " in text else []
    short = all(member.count(" ") <= 1 for member in members)
    return tuple(sorted(map(spelling, members))) if short else ()


@lru_cache(maxsize=16)
def difference(a: str, b: str) -> tuple[str, str, str]:
    """What is left of each text without the words that both start and end with, and those words."""
    first, second = a.split(), b.split()
    common = []
    for end in (0, -1):
        while first and second and first[end].lower() == second[end].lower():
            common.append(first.pop(end))
            second.pop(end)
    return split_article(" ".join(first))[1], split_article(" ".join(second))[1], " ".join(common)


def is_frame(words: str) -> bool:
    """Whether they only introduce what an option names: "in the", "he was"."""
    return _FRAME.issuperset(words.lower().split())


def leads_to_an_object(text: str, ending: str) -> bool:
    """Whether `ending` closes the text, after an article or a preposition."""
    lead = text.removesuffix(ending).lower()
    is_led = len(lead) < len(text) and is_frame("".join(lead.split()[-1:]))
    return is_led and not _NOT_UPWARD.search(lead)
