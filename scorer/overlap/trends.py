"""Options that name one change in different words: "rises" and "goes up"."""

import re
from functools import lru_cache

from scorer.overlap.phrasing import difference
from scorer.overlap.relation import Pair, Relation
from scorer.text.articles import ARTICLES
from scorer.text.inflection import forms_of_one

_BECOMES = r"(?:gets?|got|becomes?|became)"
_TRENDS = re.compile(
    rf"\b(?:(?P<up>increas(?:e[sd]?|ing)|rises?|rose|(?:go|goes|went) up|(?:{_BECOMES} )?"
    r"(?:higher|greater)|^grows?$)"
    r"|(?P<down>decreas(?:e[sd]?|ing)|falls?|drops?|declines?|(?:go|goes|went) down"
    rf"|reduc(?:ed|tion)|(?:{_BECOMES} )?lower)"
    rf"|(?P<bigger>expands?|{_BECOMES} (?:bigger|larger))"
    rf"|(?P<smaller>shrinks?|contracts?|{_BECOMES} smaller)"
    r"|(?P<faster>speeds? up|accelerates?|(?:go(?:es)?|gets?|moves?) faster)"
    r"|(?P<slower>slows?(?: down)?|decelerates?|(?:go(?:es)?|gets?|moves?) slower)"
    r"|(?P<level>(?:stay|remain|is|be)s? (?:the same|constant|unchanged)|(?:do |does )?not change"
    r"|no change|unchanged))\b"
)
_FILLERS = frozenset([*ARTICLES, "in", "of", "it", "they", "its", "will", "would"])
_SUBJECT = re.compile(r"^(?:(?:it|they) )?(?:will |would )?")


def same_trend(pair: Pair) -> Relation | None:
    first, second, _ = difference(*pair.texts)
    if " " not in first + second and forms_of_one(first, second):
        return None  # "It increases", "It increased"
    same = any(trend(a) and trend(a) == trend(b) for a, b in (pair.texts, (first, second)))
    return pair.related("synonym" if same else None)


@lru_cache(maxsize=1 << 12)
def trend(text: str) -> tuple[str | None, ...]:
    """The one change that an option names, then what changes: "a drop in pressure"."""
    text = _SUBJECT.sub("", text.lower())
    found = list(_TRENDS.finditer(text))
    if len(found) != 1:
        return ()
    words = _TRENDS.sub(" ", text).split()
    rest = [word for word in words if word not in _FILLERS]
    return (found[0].lastgroup, *rest) if len(rest) <= 3 else ()
