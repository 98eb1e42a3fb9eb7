"""Says what is particular about an option beside the answer, and true; else says little."""

import re
from collections.abc import Callable
from math import isclose

from kb.store import KnowledgeBase
from scorer.annotate.senses import Senses
from scorer.measures.types import Types
from scorer.overlap.phrasing import difference
from scorer.records.review import quote
from scorer.records.term import Term
from scorer.text import quantities
from scorer.text.articles import with_article
from scorer.text.inflection import is_plural
from scorer.text.spans import is_symbolic
from scorer.text.wording import stems_of, wording_of

CLOSE_KIN = 0.85  # in Wu and Palmer's similarity
CLEAR_LEAD = 1.0  # of a word's likeliest sense over the next, in log-odds
LONGEST_DIFFERENCE = 3  # words
_YEARS = re.compile(r"[12]\d{3} [12]\d{3}")
_ASKS_WHEN = re.compile(r"\b(?:when|year)\b", re.IGNORECASE)

Phrasing = Callable[[Term, Term, str], str | None]  # of the answer, the option and the stem


class Reasons:
    def __init__(self, kb: KnowledgeBase, types: Types, senses: Senses) -> None:
        self._kb, self._wordnet, self._types, self._senses = kb, kb.wordnet, types, senses
        self._for_good: list[Phrasing] = [_value, self._opposite, self._kin, _changed_words]
        self._for_poor: list[Phrasing] = [_no_value, _value, self._misfit, _echo, _length]

    def explain(self, answer: Term, option: Term, stem: str, is_good: bool) -> str:
        phrasings = self._for_good if is_good else self._for_poor
        if is_symbolic(answer.text) or is_symbolic(option.text):
            phrasings = []
        found = (phrasing(answer, option, stem) for phrasing in phrasings)
        return next(filter(None, found), "plausible" if is_good else "an unlikely answer")

    def _opposite(self, answer: Term, option: Term, stem: str) -> str | None:
        if not (answer.whole and option.whole):
            return None
        antonyms = {s for one in answer.synsets[:4] for s in self._wordnet.related(one, "antonym")}
        return None if antonyms.isdisjoint(option.synsets[:4]) else "the answer's opposite"

    def _kin(self, answer: Term, option: Term, stem: str) -> str | None:
        if shared := self._shared_class(answer, option, stem):
            return f"{with_article(shared)}, like the answer"
        senses = self._senses.ranked(option.text, stem, "n")[:1] if option.phrase == "NP" else []
        if senses and (asked := self._senses.asked_class(senses[0], stem)):
            return f"{with_article(self._wordnet.lemmas(asked)[0])}, as the question has it"
        return None

    def _misfit(self, answer: Term, option: Term, stem: str) -> str | None:
        if shared := self._shared_class(answer, option, stem):
            return f"{with_article(shared)} too, but an unlikely answer"
        senses = self._senses.ranked(answer.text, stem, "n") if answer.phrase == "NP" else []
        asked = senses and self._senses.asked_class(senses[0], stem)
        if not asked or asked in self._senses.of(option.text).above:
            return None
        theirs, ours = self._class_of(option, stem), with_article(self._wordnet.lemmas(asked)[0])
        return theirs and f"{with_article(theirs)}, where the answer is {ours}"

    def _shared_class(self, answer: Term, option: Term, stem: str) -> str | None:
        """WordNet's, in the senses that the stem asks for; the KB's for names that it lacks."""
        if not answer.phrase == option.phrase == "NP":
            return None
        if answer.whole and option.whole:
            synset = self._senses.shared_class(answer.text, option.text, stem)
            return self._wordnet.lemmas(synset)[0] if synset else None
        if len(answer.entities) != 1 or len(option.entities) != 1:
            return None
        similarity, shared, depth = self._types.compare(answer.entities, option.entities)
        is_telling = shared is not None and similarity >= CLOSE_KIN and depth > 2
        return self._kb.taxonomy.label(shared) if is_telling and shared else None

    def _class_of(self, term: Term, stem: str) -> str | None:
        """The class that the stem names, else the nearest of its sense, if that is clear."""
        if term.phrase != "NP" or not (senses := self._senses.ranked(term.text, stem, "n")):
            return None
        named = self._senses.asked_class(senses[0], stem)
        if not named and self._wordnet.is_instance(senses[0]):
            return None  # to WordNet, Korea is a peninsula
        lags = self._senses.lags(term.text, stem, frozenset("n"))
        if not named and any(lags[sense] < CLEAR_LEAD for sense in senses[1:]):
            return None
        classes = [named] if named else self._wordnet.related(senses[0], "hypernym")
        names = (self._wordnet.lemmas(synset)[0] for synset in classes)
        return next((name for name in names if not is_plural(name)), None)


def _value(answer: Term, option: Term, stem: str) -> str | None:
    ours, theirs = quantities.parse(answer.text), quantities.parse(option.text)
    if (
        not ours
        or not theirs
        or (ours.noun.lower(), ours.dimension) != (theirs.noun.lower(), theirs.dimension)
    ):
        return None
    gap = theirs.value - ours.value
    are_years = ours.dimension == "year" or _YEARS.fullmatch(f"{answer.text} {option.text}")
    if are_years and _ASKS_WHEN.search(stem) and (years := round(abs(gap))):
        return f"{years:,} year{'s' * (years > 1)} {'after' if gap > 0 else 'before'} the answer"
    if not gap or ours.is_range or theirs.is_range or ours.dimension in quantities.DATES:
        return None
    if isclose(theirs.value, -ours.value):
        return "the answer with the other sign"
    if (ours.unit, ours.noun) == (theirs.unit, theirs.noun) and ours.unit.zero == 0:
        low, high = sorted((ours.value, theirs.value), key=abs)
        if low and (times := round(high / low)) > 1 and isclose(high / low, times):
            operation = "times" if theirs.value == high else "divided by"
            return f"the answer {operation} {times:,}"
    return f"{'more' if gap > 0 else 'less'} than the answer"


def _no_value(answer: Term, option: Term, stem: str) -> str | None:
    ours, theirs = quantities.parse(answer.text), quantities.parse(option.text)
    if ours and theirs and ours.dimension and theirs.dimension and ours.kind != theirs.kind:
        return "measures something other than the answer does"
    if answer.phrase == "NUM" and option.whole and option.phrase != "NUM":
        return "a word, where the answer is a number"
    return None


def _changed_words(answer: Term, option: Term, stem: str) -> str | None:
    ours, theirs, common = (part.strip(",;") for part in difference(answer.text, option.text))
    if (
        ours
        and theirs
        and stems_of(common)
        and max(ours.count(" "), theirs.count(" ")) < LONGEST_DIFFERENCE
    ):
        return f"{quote(theirs)} where the answer has {quote(ours)}"
    return None


def _echo(answer: Term, option: Term, stem: str) -> str | None:
    own = set(stems_of(option.text))
    return "only repeats the question's words" if own and own <= set(stems_of(stem)) else None


def _length(answer: Term, option: Term, stem: str) -> str | None:
    ours, theirs = (len(wording_of(term.text).tokens) for term in (answer, option))
    if max(ours, theirs) < 3 * min(ours, theirs) + 2:
        return None
    return f"much {'longer' if theirs > ours else 'shorter'} than the answer"
