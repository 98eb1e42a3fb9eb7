"""How a stem asks: its lead-in, its blank, and the word that turns it round."""

import re
from functools import lru_cache
from typing import NamedTuple

from scorer.text.levelling import MAX_CHARACTERS
from scorer.text.spans import code_in, masked

_RULED = re.compile(r"_{3,}")
_BLANK = re.compile(
    r"_{3,}|(?<![\w}\\])_{1,2}(?![\w{])|\.{4,}|…{2,}|-{4,}"
    r"|(?<!by )[\[(]\s*(?:blank|\?)\s*[\])]"  # but not "the term shown by (?)"
)
# The stop of an initial, as in "J. Smith", ends no sentence.
_SENTENCE = re.compile(r"\S.*?(?:(?<=[.?!])(?<![ .][^\W\d]\.)(?=\s+[A-Z\"“\[(])|$)", re.MULTILINE)
_ASKS = re.compile(
    r"\?|(?:^|[.,:;] )(?:which|what|who|where|when|why|how|select|choose|identify|find|name|solve"
    r"|calculate|compute|simplify|evaluate|pick|complete|define|translate|convert|determine|fill"
    r"|give|state|mark|estimate|express|write|factor|expand|round|put|arrange|match"
    r"|true or false)\b",
    re.IGNORECASE | re.MULTILINE,
)
_LEADS = re.compile(r"\?|^(?:which|what|who|select|choose|identify)\b", re.IGNORECASE)
_NEGATIVE = re.compile(
    r"\b(?:not(?! only)|cannot|\w+n['’]t|never|except|(?<!at )least(?! common| squares)"
    r"|incorrect|untrue|(?:is|are) (?:false|wrong)|false statement)\b",
    re.IGNORECASE,
)
# A negation here belongs to the story, and does not turn the question round.
_ASIDES = re.compile(
    r"\"[^\"]*\"|“[^“”]*”|(?<= )'[^']*'(?!\w)|\b(?:or|but) not\b|^(?:why|how (?:can|do|to))\b.*"
    r"|(?<!^)\b(?:because|since|although|when|if|while|unless)\b[^,]*|^(?:if|when|although)\b[^,]*,",
    re.IGNORECASE,
)
_ASKS_FOR = re.compile(
    r"\b(?:which|what|this)(?: \w+ of| of)?(?: the following| these| the)?((?: \w+){1,2})",
    re.IGNORECASE,
)
_ON_WRITING = re.compile(
    r"\b(?:(?:mis)?spel[lt]\w*|typo|capitali[sz]\w+|capital letters?|(?:upper|lower)[ -]?case"
    r"|punctuat\w+|hyphen\w*|apostrophes?|commas?|plural|singular|gramma\w+|tense|word order"
    r"|(?:(?:in)?definite|correct|right|which) articles?|scrambled?|anagram|pronounc\w+|rhymes?"
    r"|written correctly|correctly written|correct (?:form|sentence|pronoun)"
    r"|sentence is (?:in)?correct(?! according))\b",
    re.IGNORECASE,
)
_ON_CODE = re.compile(
    r"\b(?:Python\d?|Java(?:Script)?|TypeScript|SQL|PHP|HTML|CSS|JSON|Bash|Excel"
    r"|[Ii]n [CR](?![\w-])|(?i:boolean|literal|keyword|identifier|syntax|command"
    r"|data (?:type|structure)|variable name|the output|prints?|printed|evaluates? to|compiles?"
    r"|(?:this|following) code))\b|\bC(?:\+\+|#)|\w\(\)|\w\.\w\w+\(|\d ?(?://|==) ?\d"
)


class Blank(NamedTuple):
    """The stem on each side of its first blank."""

    before: str
    after: str


def stem_end(stem: str) -> str:
    """The end of a stem, which holds the question however long the story before it."""
    return stem[-2 * MAX_CHARACTERS :].replace("\xa0", " ").strip()


@lru_cache(maxsize=256)
def blank_of(stem: str) -> Blank | None:
    """Only a ruled line is a blank in code or a formula, where "_" and "...." have other uses."""
    stem = stem_end(stem)
    found = _BLANK.search(masked(stem)) or _RULED.search(stem)
    return found and Blank(stem[: found.start()], stem[found.end() :])


@lru_cache(maxsize=256)
def lead_in(stem: str) -> str:
    """The sentence of the stem that asks the question."""
    stem = stem_end(stem)
    sentences = list(_SENTENCE.finditer(masked(stem)))
    asking = [found for found in sentences if _LEADS.search(found[0])] or sentences
    return stem[slice(*asking[-1].span())] if asking else ""


def asks(text: str) -> bool:
    """Whether the text holds a question or an instruction."""
    return bool(_ASKS.search(masked(text)))


@lru_cache(maxsize=256)
def asks_how_written(stem: str) -> bool:
    """Whether it is on spelling, punctuation, grammar or the forms of a word."""
    return bool(_ON_WRITING.search(stem_end(stem)))


@lru_cache(maxsize=256)
def asks_about_code(stem: str) -> bool:
    """Whether it shows a program, or speaks of one."""
    return bool(code_in(stem_end(stem)) or _ON_CODE.search(stem_end(stem)))


def asked_for(stem: str) -> list[str]:
    """The words that may name the class of the answer: "noble gas" in "Which noble gas…?"."""
    return " ".join(_ASKS_FOR.findall(stem_end(stem))).split()


@lru_cache(maxsize=256)
def negation(stem: str, statement: bool = False) -> str | None:
    """The word that turns the question round, if any does. A `statement` is true or false."""
    sentence = masked(lead_in(stem))
    if not (found := _NEGATIVE.search(_ASIDES.sub("", sentence))):
        return None
    is_story = sentence.endswith(".") and not (statement or asks(sentence) or blank_of(stem))
    is_stressed = found[0].isupper() or found[0] == "except"
    return found[0] if is_stressed or not is_story else None
