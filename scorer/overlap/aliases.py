"""Two names of one thing: by their letters, or by the KB's redirects and link texts."""

import re
from typing import TYPE_CHECKING

from kb.text import normal_name, stems
from scorer.overlap import phrasing
from scorer.overlap.relation import Pair, Relation
from scorer.records.term import Term

if TYPE_CHECKING:
    from kb.store import KnowledgeBase

_FEWEST_LINKS = 3
# Many different things redirect to a page such as these.
_COLLECTION = re.compile(r"^(?:List|Glossary|Timeline|Outline) of |[Cc]haracters| and ")


def two_names(pair: Pair) -> Relation | None:
    a, b = pair.a, pair.b
    # A sense that WordNet has for both has already been ruled out by the stem.
    unshared = pair.senses.of(a.text).senses.keys().isdisjoint(pair.senses.of(b.text).senses)
    same = _shortens(a, b) or _shortens(b, a) or (unshared and _one_article(pair.kb, a, b))
    return pair.related("alias" if same else None)


def _shortens(short: Term, full: Term) -> bool:
    """Whether `short` is the initials of `full`, one of its two names, or a person's surname."""
    letters = (short.text if short.whole else short.text.upper()).replace(".", "")
    if letters in phrasing.initials(full.text):
        return True
    if phrasing.spelling(short.text) in map(phrasing.spelling, phrasing.names_within(full.text)):
        return True
    if place := place_initials(full):
        return letters == place
    return full.name_type == "person" and full.text.partition(" ")[2] == short.text


def place_initials(term: Term) -> str | None:
    """Only a place goes by the initials of just two words: NZ."""
    words = term.name_type == "location" and re.fullmatch(r"([A-Z])\w+ ([A-Z])\w+", term.text)
    return "".join(words.groups()) if words else None


def _one_article(kb: "KnowledgeBase", a: Term, b: Term) -> bool:
    """Whether both name an article that the stem selects for both.

    Links to a page also go by its subtopics' names (predator, prey), so one of the two must be its
    title, or else both must be redirects that resemble the title.
    """
    for entity in set(a.entities).intersection(b.entities):
        title = kb.title(entity).partition(" (")[0]
        others = [t.text for t in (a, b) if normal_name(t.text) != normal_name(title)]
        if len(others) == 1 and a.phrase == b.phrase == "NP":
            if kb.entity(others[0]) == entity or _usually_names(kb, others[0], entity):
                return True
        elif not _COLLECTION.search(title) and all(
            kb.entity(text) == entity and (text.isupper() or set(stems(text)) & set(stems(title)))
            for text in others
        ):
            return bool(a.name_type and b.name_type)
    return False


def _usually_names(kb: "KnowledgeBase", text: str, entity: int) -> bool:
    links = {sense.entity: sense.count for sense in kb.senses(text)}
    return links.get(entity, 0) >= max(_FEWEST_LINKS, sum(links.values()) / 2)
