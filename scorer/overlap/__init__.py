"""Whether two options would both be right."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from scorer.annotate.senses import Senses
from scorer.overlap import aliases, phrasing, taxonomy, trends, values
from scorer.overlap.distinctions import is_tested
from scorer.overlap.relation import Pair, Relation
from scorer.records.term import Term
from scorer.text.asking import stem_end
from scorer.text.levelling import MAX_CHARACTERS, level
from scorer.text.quantities import parse

if TYPE_CHECKING:
    from kb.store import KnowledgeBase

Detector = Callable[[Pair], Relation | None]

BY_LETTERS: tuple[Detector, ...] = (phrasing.same_spelling, values.same_value)
BY_MEANING: tuple[Detector, ...] = (
    taxonomy.synonyms,
    phrasing.reworded,
    aliases.two_names,
    phrasing.same_list,
    trends.same_trend,
    values.same_but_for_a_value,
    taxonomy.same_but_for_a_word,
    taxonomy.nested,
)

_shared_senses = lru_cache(1)(Senses)  # the judge and the rules look up the same words


class Overlap:
    """Finds the same text, value or meaning, and one option that falls under another."""

    def __init__(self, kb: "KnowledgeBase") -> None:
        self.kb = kb
        self.senses = _shared_senses(kb.wordnet)

    def between(
        self,
        a: Term,
        b: Term,
        stem: str,
        typed: tuple[str, str] | None = None,
        english: bool = True,
    ) -> Relation | None:
        """Why the two are not rival answers to `stem`; None if they are.

        `typed` holds both as the question has them: AABB is not aabb, nor "a moon" "the moon".
        """
        if typed:
            a, b = replace(a, text=level(typed[0])), replace(b, text=level(typed[1]))
        pair = Pair(a, b, typed or (a.text, b.text), stem_end(stem), self.kb, self.senses)
        if pair.typed[0].split() == pair.typed[1].split():
            return pair.related("text")
        for detect in _detectors(pair, english):
            if relation := detect(pair):
                return None if is_tested(relation, pair) else relation
        return None

    def relation(
        self, a: Term, b: Term, stem: str, typed: tuple[str, str], english: bool
    ) -> str | None:
        found = self.between(a, b, stem, typed, english)
        return found and str(found).replace("{", "{{").replace("}", "}}")


def _detectors(pair: Pair, english: bool) -> tuple[Detector, ...]:
    a, b = pair.texts
    if max(map(len, pair.typed)) > MAX_CHARACTERS:
        return ()  # the terms hold only their beginnings
    if not english:
        return (values.same_value,)
    are_labels = max(len(a), len(b)) == 1 or a.lower() == b.lower()  # or variables, or genotypes
    are_values = all((quantity := parse(text)) and not quantity.noun for text in (a, b))
    return BY_LETTERS if are_labels or are_values else BY_LETTERS + BY_MEANING
