"""Synonyms, kinds and parts in WordNet, in the senses that the stem leaves open."""

import re
import unicodedata
from functools import lru_cache
from math import inf, log
from typing import NamedTuple

from kb.wordnet import WordNet
from scorer.overlap.clues import Clues
from scorer.overlap.phrasing import plain_name
from scorer.overlap.school import COMPOUNDS

SYNONYM = "{a} and {b} mean the same"
CLOSE = "{a} and {b} mean nearly the same"
KIND = "{a} is a kind of {b}"
INSTANCE = "{a} is an example of {b}"
PART = "{a} is part of {b}"

_CACHED = 1 << 15
_PLACES = (15, 17)  # the lexicographer files of locations and of natural objects
_MEASURES = (23, 28)  # of quantities and of times: a minute is a rival to a day
_VAGUE_DEPTH = 3  # entity, object, matter: nearly everything is a kind of these
_FORMULA = re.compile(r" [-+=×/] ")  # WordNet would find "A - B" under AB
_ACRONYM = re.compile("[B-DF-HJ-NP-TV-Z]+S")
_NAME = re.compile(r"([A-Z]\w+ [A-Z]??)(?:\. )?([A-Z]\w+)")
# How far behind their likeliest senses two words may be, in log-odds together, and still overlap.
_LOOSE, _FAIR, _TIGHT, TIGHTEST = 3.0, 2.0, 1.2, 0.7
_ASKS_WHERE = re.compile(
    r"\b(?:where|located|location|found|site|takes? place|(?:in|into|from|within) wh)",
    re.IGNORECASE,
)
_ASKS_LEVEL = re.compile(
    r"\b(?:most (?:specific|general|inclusive|precise)|broadest|narrowest|level of|rank)\b",
    re.IGNORECASE,
)
_ASKS_SIZE = re.compile(
    r"\b(?:smalle|large|bigge|simple)(?:st|r)\b|\b(?:units?|made|makes? up|composed|consists?)\b",
    re.IGNORECASE,
)
_ASKS_TITLE = re.compile(
    r"\b(?:which|what|this)(?: of (?:these|the following))?(?: \w+)? (?:language|compan(?:y|ie)"
    r"|band|brand|film|movie|song|album|novel|book|team|show|browser|software|character)s?\b",
    re.IGNORECASE,
)


def asks_for_a_level(stem: str, of_parts: bool) -> bool:
    """Whether a kind and its class, or a part and its whole, are the very rivals it wants."""
    by_size = of_parts and _ASKS_SIZE.search(stem) and not _ASKS_WHERE.search(stem)
    return bool(by_size or _ASKS_LEVEL.search(stem))


class Meanings(NamedTuple):
    """All that a phrase may mean, whatever the stem."""

    senses: dict[int, int]  # each with its rank, the commonest at 0
    above: frozenset[int]  # what any of them is a kind or a part of
    parts_of_speech: frozenset[str]


class Senses:
    """Compares phrases by their senses."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.of = lru_cache(_CACHED)(self._meanings)
        self._kinds = lru_cache(_CACHED)(self._find_kinds)
        self._wholes = lru_cache(_CACHED)(self._find_wholes)
        self._lags = lru_cache(256)(self._find_lags)
        self._clues = Clues(wordnet, lambda sense: self._kinds(sense) | self._wholes(sense))

    def synonymous(self, a: str, b: str, stem: str, limit: float = _LOOSE) -> bool:
        """Whether they share a sense that the stem allows. "Ran" and "runs" are rival forms."""
        return any(
            self._may_mean(a, sense, b, sense, stem, limit)
            and (self.wordnet.pos(sense) == "n" or self._lemma(a, sense) != self._lemma(b, sense))
            for sense in self.of(a).senses.keys() & self.of(b).senses.keys()
        )

    def within(self, a: str, b: str, stem: str) -> str | None:
        """How `a` falls under `b`, as a template with `{a}` and `{b}`."""
        for outer in sorted(self.of(a).above & self.of(b).senses.keys()):
            for inner in self.of(a).senses:
                how, limit = self._relation(inner, outer, stem)
                if how and self._may_mean(a, inner, b, outer, stem, limit):
                    return how
        return None

    def _relation(self, inner: int, outer: int, stem: str) -> tuple[str | None, float]:
        """How one sense falls under another, and how unlikely that reading may be."""
        wordnet = self.wordnet
        if outer in self._kinds(inner) and not _ASKS_LEVEL.search(stem):
            if wordnet.pos(inner) != "n":
                return CLOSE, _TIGHT if wordnet.pos(inner) == "a" else TIGHTEST
            return INSTANCE if wordnet.is_instance(inner) else KIND, _FAIR
        if outer in self._wholes(inner) and wordnet.lexfile(outer) not in _MEASURES:
            if self._is_place(outer) or _ASKS_WHERE.search(stem):
                return PART, _LOOSE
            if not asks_for_a_level(stem, of_parts=True):
                return PART, _FAIR
        return None, 0

    def _is_place(self, sense: int) -> bool:
        return self.wordnet.lexfile(sense) in _PLACES and self.wordnet.is_instance(sense)

    def _may_mean(self, a: str, first: int, b: str, second: int, stem: str, limit: float) -> bool:
        """Whether this reading is likely enough, and no reading as siblings is likelier."""
        if self.wordnet.lemmas(first)[0].islower() and _ASKS_TITLE.search(stem):
            return False  # as a language, Python is no snake
        # Beside "insects", "bees" is no form of "be".
        parts = self.of(a).parts_of_speech & self.of(b).parts_of_speech
        lags_a, lags_b = self._lags(a, stem, parts), self._lags(b, stem, parts)
        lag = lags_a[first] + lags_b[second]
        return lag <= limit and not any(
            lag_a + lag_b < lag + self._kinship(sense_a, sense_b)
            for sense_a, lag_a in lags_a.items()
            for sense_b, lag_b in lags_b.items()
            if sense_a not in lags_b and sense_b not in lags_a
        )

    def _kinship(self, first: int, second: int) -> float:
        """The head start of a reading as siblings, which is what options are meant to be."""
        above, beside = self.wordnet.ancestors(first), self.wordnet.ancestors(second)
        shared = self._kinds(first) & self._kinds(second) & above.keys() & beside.keys()
        steps = min((above[kind] + beside[kind] for kind in shared), default=inf)
        if first in beside or second in above or steps > 4:
            return -inf
        return _TIGHT if steps == 2 and self.wordnet.is_instance(first) else -TIGHTEST

    def _meanings(self, phrase: str) -> Meanings:
        wordnet = self.wordnet
        phrase = COMPOUNDS.get(unicodedata.normalize("NFKC", phrase), phrase)
        senses = wordnet.synsets(phrase.lower()) or self._bearers(phrase)
        if _FORMULA.search(phrase):
            senses = ()
        if _ACRONYM.fullmatch(phrase):  # HTTPS is no plural
            senses = tuple(sense for sense in senses if sense in wordnet.senses(phrase))
        if len(phrase) <= 2:  # CO is not Co
            forms = {phrase, phrase.lower()} if len(phrase) == 2 else {phrase}
            senses = tuple(sense for sense in senses if forms.intersection(wordnet.lemmas(sense)))
        above = frozenset[int]().union(*(self._kinds(s) | self._wholes(s) for s in senses))
        ranks = {sense: rank for rank, sense in enumerate(senses)}
        return Meanings(ranks, above, frozenset(map(wordnet.pos, senses)))

    def _bearers(self, phrase: str) -> tuple[int, ...]:
        """What WordNet knows by nearly this name: without its title, or with a middle name."""
        if not phrase[:1].isupper() or phrase.count(" ") > 3:
            return ()
        wordnet = self.wordnet
        senses = list(wordnet.synsets(plain_name(phrase).lower()))
        if name := _NAME.fullmatch(phrase):
            senses += [
                sense
                for sense in wordnet.synsets(name[2])
                for lemma in wordnet.lemmas(sense)
                if lemma.startswith(name[1]) and lemma.endswith(f" {name[2]}")
            ]
        return tuple(filter(wordnet.is_instance, dict.fromkeys(senses)))

    def _lemma(self, phrase: str, sense: int) -> str:
        """The lemma of `sense` that `phrase` is a form of: all of its senses are the phrase's."""
        own, pos = self.of(phrase).senses.keys(), self.wordnet.pos(sense)
        senses = {
            lemma: set(self.wordnet.synsets(lemma, pos)) for lemma in self.wordnet.lemmas(sense)
        }
        return max(
            senses,
            key=lambda lemma: (
                senses[lemma] <= own,
                len(senses[lemma]),
                phrase.startswith(lemma[:-1]),
            ),
        )

    def _find_kinds(self, sense: int) -> frozenset[int]:
        """A noun's ancestors, or the words that a verb or an adjective is a shade of."""
        wordnet = self.wordnet
        if wordnet.pos(sense) in "vr":
            return frozenset(wordnet.related(sense, "hypernym"))
        if wordnet.pos(sense) == "a":
            return frozenset(wordnet.related(sense, "similar") + wordnet.related(sense, "also"))
        ancestors = wordnet.ancestors(sense)
        return frozenset(
            kind
            for kind in ancestors
            if kind != sense
            and wordnet.depth(kind) > _VAGUE_DEPTH
            and not wordnet.is_instance(kind)
        )

    def _find_wholes(self, sense: int) -> frozenset[int]:
        related = self.wordnet.related
        # A ventricle is part of the heart, and so the left ventricle is.
        kinds = () if related(sense, "part_holonym") else related(sense, "class_hypernym")
        found = [sense, *kinds]
        for part in found:
            regions = filter(self._is_place, related(part, "member_holonym"))
            wholes = [*related(part, "part_holonym"), *(regions if self._is_place(part) else ())]
            found += [whole for whole in wholes if whole not in found]
        return frozenset(found[1 + len(kinds) :])

    def _find_lags(self, phrase: str, stem: str, parts: frozenset[str]) -> dict[int, float]:
        """How far each sense is behind the likeliest, in log-odds, given the stem's words."""
        clues = self._clues.of(stem, phrase)
        odds = {
            sense: 0.6 * log(self.wordnet.count(phrase, sense) + 1)
            - 0.4 * log(rank + 1)
            + clues(sense)
            for sense, rank in self.of(phrase).senses.items()
            if self.wordnet.pos(sense) in parts
        }
        best = max(odds.values())
        return {sense: best - value for sense, value in odds.items()}
