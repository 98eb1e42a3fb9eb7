"""Synonyms, kinds and parts in WordNet, in the senses that the stem leaves open."""

import re
from math import inf

from scorer.annotate.senses import Senses
from scorer.overlap import phrasing
from scorer.overlap.relation import Kind, Pair, Relation
from scorer.text.inflection import forms_of_one
from scorer.text.quantities import parse

_MEASURES = (23, 28)  # the lexicographer files of quantities and times: a minute rivals a day
# Those of attributes, acts, ideas, messages, events, feelings, motives, possessions and times.
_ABSTRACT = (4, 7, 9, 10, 11, 12, 16, 21, 28)
# How far behind their likeliest senses two words may be, in log-odds together, and still overlap.
_LOOSE, _FAIR, _TIGHT, _TIGHTEST = 3.0, 2.0, 1.2, 0.7
_ASKS_WHERE = re.compile(
    r"\b(?:where|located|location|found|site|takes? place|(?:in|into|from|within) wh)",
    re.IGNORECASE,
)
_ASKS_SIZE = re.compile(
    r"\b(?:(?:smalle|large|bigge|simple)(?:st|r)|units?|made|makes? up|composed|consists?"
    r"|most (?:specific|general|inclusive|precise)|broadest|narrowest|level of|rank)\b",
    re.IGNORECASE,
)
_ASKS_TITLE = re.compile(
    r"\b(?:which|what|this)(?: of (?:these|the following))?(?: \w+)? (?:language|compan(?:y|ie)"
    r"|band|brand|film|movie|song|album|novel|book|team|show|browser|software|character)s?\b",
    re.IGNORECASE,
)
# Words that do not narrow the noun after them: "less energy" is no kind of "energy".
_NOT_NARROWING = re.compile(
    r"\b(?:no|non|not|only|all|some|any|both|more|less|fewer|most|few|many|much|half|semi|anti"
    r"|pseudo|quasi|false|fake|artificial|former|ex|vice|pre|post|sub|un|inverse|negative|reverse"
    r"|very|specific|latent|double|triple|below|above|off|\w+ly|\w+ing|\w+ed|\w+er)\b"
)


def synonyms(pair: Pair) -> Relation | None:
    if not (shared := _synonymous(pair.senses, *pair.texts, pair.stem, _LOOSE)):
        return None
    if pair.a.name_type or pair.b.name_type:
        return pair.related("alias")
    a, b = (pair.senses.ranked(text, pair.stem, "n") for text in pair.texts)
    if pair.senses.wordnet.lexfile(shared[0]) not in _ABSTRACT:
        is_in_doubt = pair.b.phrase == "NP" and min(len(a), len(b)) > 2  # stack, heap
        return pair.related("synonym", is_sure=not is_in_doubt)
    # A dictionary merges abstract words that a course tells apart: obsession and compulsion.
    are_apart = a[0] != b[0] and min(len(a), len(b)) > 1
    return pair.related(None if are_apart else "synonym", is_sure=len(a) == len(b) == 1)


def same_but_for_a_word(pair: Pair) -> Relation | None:
    """As "bought a coat" and "purchased a coat" are."""
    first, second, common = phrasing.difference(*pair.texts)
    are_words = all(len(part) > 1 and part.count(" ") <= 2 for part in (first, second))
    if not (common and are_words) or forms_of_one(first, second) or _both_known(pair):
        return None
    if phrasing.is_frame(common):
        same = bool(_synonymous(pair.senses, first, second, pair.stem, _LOOSE))
    else:
        same = not (pair.a.name_type or pair.b.name_type) and bool(
            _synonymous(pair.senses, first, second, f"{pair.stem} {common}", _TIGHTEST)
        )
    return pair.related("synonym" if same else None)


def nested(pair: Pair) -> Relation | None:
    """One is a kind, an instance or a part of the other."""
    return _within(pair) or _within(pair.swapped())


def _within(pair: Pair) -> Relation | None:
    if found := _falls_under(pair.senses, *pair.texts, pair.stem):
        return pair.related(found.kind, found.is_sure)
    first, second, common = phrasing.difference(*pair.texts)
    # "in Rome" and "in Italy"; "bought a poodle" and "bought a dog"
    if first and second and phrasing.leads_to_an_object(pair.a.text, first):
        found = _falls_under(pair.senses, first, second, f"{pair.stem} {common}")
        if found and not _both_known(pair):
            return found
    return pair.related("kind", is_sure=False) if _narrows(pair) else None


def _narrows(pair: Pair) -> bool:
    """Whether `a` is `b` after one more word: "wild horse", "horse"."""
    inner, outer = pair.a, pair.b
    modifier = inner.text.lower().removesuffix(f" {outer.text.lower()}")
    return bool(
        len(modifier) < len(inner.text)
        and inner.phrase == outer.phrase == "NP"
        and outer.tag in ("NN", "NNS")
        and inner.head == outer.head
        and modifier.isalpha()
        and inner.text[1:].islower()
        and not (inner.name_type or _NOT_NARROWING.search(modifier) or parse(inner.text))
        and pair.senses.of(outer.text).senses
        and not pair.senses.of(inner.text).senses
    )


def _both_known(pair: Pair) -> bool:
    return all(pair.senses.of(text).senses for text in pair.texts)


def _synonymous(senses: Senses, a: str, b: str, stem: str, limit: float) -> list[int]:
    """The senses that they share and the stem allows. "Ran" and "runs" are rival forms."""
    return [
        sense
        for sense in senses.of(a).senses
        if sense in senses.of(b).senses and a != b
        if _may_mean(senses, {a: sense, b: sense}, stem, limit)
        if senses.wordnet.pos(sense) == "n" or _lemma(senses, a, sense) != _lemma(senses, b, sense)
    ]


def _falls_under(senses: Senses, a: str, b: str, stem: str) -> Relation | None:
    if a == b or _NOT_NARROWING.fullmatch(a.removesuffix(b)):  # a semiconductor is no conductor
        return None
    for outer in sorted(senses.of(a).above & senses.of(b).senses.keys()):
        for inner in senses.of(a).senses:
            kind, limit = _nesting(senses, inner, outer, stem)
            if kind and _may_mean(senses, {a: inner, b: outer}, stem, limit):
                is_idea = senses.wordnet.lexfile(inner) in _ABSTRACT and kind != "instance"
                is_aside = kind == "part" and limit < _LOOSE  # the stem does not ask where
                return Relation(kind, a, b, is_sure=not (is_idea or is_aside or kind == "near"))
    return None


def _nesting(senses: Senses, inner: int, outer: int, stem: str) -> tuple[Kind | None, float]:
    """How one sense falls under another, and how unlikely that reading may be."""
    wordnet = senses.wordnet
    if outer in senses.kinds(inner):
        if wordnet.pos(inner) != "n":
            return "near", _TIGHT if wordnet.pos(inner) == "a" else _TIGHTEST
        return "instance" if wordnet.is_instance(inner) else "kind", _FAIR
    if outer in senses.wholes(inner) and wordnet.lexfile(outer) not in _MEASURES:
        if senses.is_place(outer) or _ASKS_WHERE.search(stem):
            return "part", _LOOSE
        if not _ASKS_SIZE.search(stem):  # else a part and its whole are the rivals that it wants
            return "part", _FAIR
    return None, 0


def _may_mean(senses: Senses, reading: dict[str, int], stem: str, limit: float) -> bool:
    """Whether these senses of two phrases are likely enough, and none as siblings are likelier."""
    (a, first), (b, second) = reading.items()
    if senses.wordnet.lemmas(first)[0].islower() and _ASKS_TITLE.search(stem):
        return False  # as a language, Python is no snake
    # Beside "insects", "bees" is no form of "be".
    parts = senses.of(a).parts_of_speech & senses.of(b).parts_of_speech
    lags_a, lags_b = senses.lags(a, stem, parts), senses.lags(b, stem, parts)
    lag = lags_a[first] + lags_b[second]
    return lag <= limit and not any(
        lag_a + lag_b < lag + _head_start(senses, sense_a, sense_b)
        for sense_a, lag_a in lags_a.items()
        for sense_b, lag_b in lags_b.items()
        if sense_a not in lags_b and sense_b not in lags_a
    )


def _head_start(senses: Senses, first: int, second: int) -> float:
    """That of a reading as siblings, which is what options are meant to be."""
    steps, _ = senses.meeting(first, second) or (inf, None)
    if steps > 4:
        return -inf
    return _TIGHT if steps == 2 and senses.wordnet.is_instance(first) else -_TIGHTEST


def _lemma(senses: Senses, phrase: str, sense: int) -> str:
    """The lemma of `sense` that `phrase` is a form of: all of its senses are the phrase's."""
    wordnet, own = senses.wordnet, senses.of(phrase).senses.keys()

    def fit(lemma: str) -> tuple[bool, int, bool]:
        its = set(wordnet.synsets(lemma, wordnet.pos(sense)))
        return its <= own, len(its), phrase.startswith(lemma[:-1])

    return max(wordnet.lemmas(sense), key=fit)
