"""Whether two options would both be right."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from scorer.overlap import phrasing
from scorer.overlap.aliases import one_article, shortens
from scorer.overlap.school import fact, taught_apart, trend
from scorer.overlap.senses import KIND, PART, SYNONYM, TIGHTEST, Senses, asks_for_a_level
from scorer.overlap.values import SAME, values_overlap
from scorer.records.review import quote
from scorer.records.term import Term
from scorer.text.levelling import MAX_CHARACTERS
from scorer.text.quantities import parse

if TYPE_CHECKING:
    from kb.store import KnowledgeBase

IDENTICAL = "{a} and {b} are the same"
ALIAS = "{a} and {b} name the same thing"

_shared_senses = lru_cache(1)(Senses)  # the ranker and the rules look up the same words
_LONGEST_STEM = 1000  # characters, from its end
# Words that do not narrow the noun after them: "less energy" is no kind of "energy".
_NOT_NARROWING = re.compile(
    r"\b(?:no|non|not|only|all|some|any|both|more|less|fewer|most|few|many|much|half|semi|anti"
    r"|pseudo|quasi|false|fake|artificial|former|ex|vice|pre|post|sub|un|inverse|negative|reverse"
    r"|very|specific|latent|double|triple|below|above|off|\w+ly|\w+ing|\w+ed|\w+er)\b"
)


class Overlap:
    """Finds the same text, value or meaning, and one option that falls under another."""

    def __init__(self, kb: "KnowledgeBase") -> None:
        self.kb = kb
        self.senses = _shared_senses(kb.wordnet)

    def between(self, a: Term, b: Term, stem: str) -> str | None:
        """Why the two are not rival answers to `stem`, in plain words; None if they are."""
        how = self.relation(a, b, stem)
        return how and how.format(a=quote(a.text), b=quote(b.text))

    def relation(
        self, a: Term, b: Term, stem: str, typed: tuple[str, str] = ("", ""), english: bool = True
    ) -> str | None:
        """As `between`, but a template with `{a}` and `{b}` for the options.

        `typed` holds both options before levelling, since an article may be what is tested.
        """
        stem = stem[-_LONGEST_STEM:]
        if a.text == b.text and typed[0].split() == typed[1].split():
            return IDENTICAL
        if max(map(len, typed)) > MAX_CHARACTERS:
            return None  # the terms hold only their beginnings
        if phrasing.spelling(a.text) == phrasing.spelling(b.text):
            return IDENTICAL if english and not phrasing.tests_form(stem, *typed) else None
        if how := values_overlap(a.text, b.text, stem):
            return how
        if max(len(a.text), len(b.text)) == 1 or a.text.lower() == b.text.lower():
            return None  # labels, variables or genotypes
        if not english or phrasing.asks_how_written(stem) or _both_values(a.text, b.text):
            return None
        how = self._in_meaning(a, b, stem)
        return None if how and taught_apart(a.text, b.text) else how

    def _in_meaning(self, a: Term, b: Term, stem: str) -> str | None:
        if how := self._same(a, b, stem):
            return None if phrasing.asks_for_a_name(stem) else how
        if how := self._within(a, b, stem):
            return how
        how = self._within(b, a, stem)
        return how and how.format(a="{b}", b="{a}")

    def _same(self, a: Term, b: Term, stem: str) -> str | None:
        if self.senses.synonymous(a.text, b.text, stem):
            if phrasing.has_blank(stem) and _one_word(a.text, b.text):
                return None  # "two ___": child, children
            return ALIAS if a.name_type or b.name_type else SYNONYM
        if fact(a.text, b.text) == "same":
            return ALIAS
        if phrasing.reworded(a.text, b.text):
            return None if phrasing.has_blank(stem) else SYNONYM
        # A sense that WordNet has for both has just been ruled out by the stem.
        unshared = self.senses.of(a.text).senses.keys().isdisjoint(self.senses.of(b.text).senses)
        if shortens(a, b) or shortens(b, a) or (unshared and one_article(self.kb, a, b)):
            return ALIAS
        if (members := phrasing.listed(a.text)) and members == phrasing.listed(b.text):
            return None if phrasing.order_matters(stem) else "{a} and {b} list the same things"
        return self._same_but_for_a_word(a, b, stem)

    def _same_but_for_a_word(self, a: Term, b: Term, stem: str) -> str | None:
        """As "bought a coat" and "purchased a coat" are, or "x = 1.5" and "x = 3/2"."""
        first, second, common = phrasing.difference(a.text, b.text)
        for one, other in ((a.text, b.text), (first, second)):
            if (way := trend(one)) and way == trend(other) and not _forms_of_one(one, other):
                return SYNONYM
        if not (first and second and common) or self._both_known(a, b):
            return None
        if values_overlap(first, second, stem) == SAME:
            return SAME
        if fact(first, second) == "same":
            return SYNONYM
        if max(first.count(" "), second.count(" ")) > 2:
            return None
        if min(len(first), len(second)) < 2 or _one_word(first, second):
            return None
        if phrasing.is_frame(common):
            same = self.senses.synonymous(first, second, stem)
        else:
            same = not (a.name_type or b.name_type) and self.senses.synonymous(
                first, second, f"{stem} {common}", TIGHTEST
            )
        return SYNONYM if same else None

    def _both_known(self, a: Term, b: Term) -> bool:
        return bool(self.senses.of(a.text).senses and self.senses.of(b.text).senses)

    def _within(self, inner: Term, outer: Term, stem: str) -> str | None:
        if how := self._falls_under(inner.text, outer.text, stem):
            return how
        first, second, common = phrasing.difference(inner.text, outer.text)
        # "in Rome" and "in Italy"; "bought a poodle" and "bought a dog"
        if first and second and common and phrasing.leads_to_an_object(inner.text, first):
            how = self._falls_under(first, second, f"{stem} {common}")
            if how and not (taught_apart(first, second) or self._both_known(inner, outer)):
                return how.format(a=phrasing.in_template(first), b=phrasing.in_template(second))
        modifier = inner.text.lower().removesuffix(f" {outer.text.lower()}")
        narrows = (
            len(modifier) < len(inner.text)
            and inner.phrase == outer.phrase == "NP"
            and outer.tag in ("NN", "NNS")
            and inner.head == outer.head
            and modifier.isalpha()
            and inner.text[1:].islower()
            and not (inner.name_type or _NOT_NARROWING.search(modifier) or parse(inner.text))
            and self.senses.of(outer.text).senses
            and not self.senses.of(inner.text).senses
        )
        return KIND if narrows else None

    def _falls_under(self, inner: str, outer: str, stem: str) -> str | None:
        known = fact(inner, outer)
        if known in ("kind", "part") and not asks_for_a_level(stem, known == "part"):
            return KIND if known == "kind" else PART
        return self.senses.within(inner, outer, stem)


def _both_values(a: str, b: str) -> bool:
    return all((quantity := parse(text)) and not quantity.noun for text in (a, b))


def _one_word(a: str, b: str) -> bool:
    """Whether they look like forms of one word."""
    shared = max(min(len(a), len(b)) - 3, 3)
    return a[:shared].lower() == b[:shared].lower()


def _forms_of_one(a: str, b: str) -> bool:
    """Whether they differ only in a word's ending: "It increases", "It increased"."""
    first, second, _ = phrasing.difference(a, b)
    return " " not in first + second and _one_word(first, second)
