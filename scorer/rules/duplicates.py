"""The rule that no question is asked twice."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from math import inf
from typing import Literal, NamedTuple

from scorer.records.review import quote
from scorer.rules.gist import (
    ASKING,
    denies,
    root_of,
    roots_of,
    sentences_of,
    shared_opening,
    words_in,
)
from scorer.rules.outline import Outline
from scorer.rules.registry import Flaw, rule
from scorer.rules.survey import Survey
from scorer.text.articles import ARTICLES
from scorer.text.asking import stem_end
from scorer.text.language import is_english
from scorer.text.quantities.numbers import CARDINALS
from scorer.text.spans import code_in, formulas_in, is_symbolic

_RAREST = 8  # of a question's roots, under which it is looked up
_LATEST = 12  # questions, under each
_COMPARED = 3
_CONTEXT = 2  # words that are kept on each side of what differs
_IDLE = ASKING | {*ARTICLES, "which", "what", "of", "these", "is", "one"}
_SIGN = re.compile(r"[+×÷*^=<>%~\u2200-\u22ff]|(?<![^\W\d]{2})[-−/](?![^\W\d]{2})")
_LABEL = re.compile(r"\w*\d\w*|(?<![.'’])\b(?:[B-HJ-Z]|[IVX]{2,4}|(?<=[a-z] )[AI])\b(?!\.\w)")
# These ask for a choice among the options, so the stem alone does not settle the key.
_CHOOSES = re.compile(
    r"\b(?:which|following|these|below|example|choose|select|pick|identify|not|except|an?)\b|_",
    re.IGNORECASE,
)

Keys = Literal["same", "clash"]


class Bar(NamedTuple):
    """How near in meaning two stems must be to ask the same."""

    sure: float  # from this cosine on, they do
    near: float  # and from this one, if one follows from the other
    both_ways: bool = False


# Stems on one template are near whatever they ask. Other keys suggest that they ask other things.
_BARS: dict[tuple[Keys, bool], Bar] = {
    ("same", False): Bar(0.82, 0.70),
    ("same", True): Bar(0.90, 0.86, both_ways=True),
    ("clash", False): Bar(inf, 0.72),
    ("clash", True): Bar(inf, 0.90, both_ways=True),
}
_FOR_STATEMENTS = Bar(inf, 0.85, both_ways=True)  # "all birds fly" is not "some birds fly"
_FOLLOWS, _FOLLOWS_BOTH_WAYS, _CONTRADICTS = 0.9, 0.95, 0.1


class Doubt(NamedTuple):
    """What the models must settle."""

    stems: tuple[str, str]  # less the sentences that both have
    cores: tuple[str, str]  # and less most of any template
    bar: Bar


class Likeness(NamedTuple):
    """Two questions that are one, or may be."""

    keys: Keys
    doubt: Doubt | None = None


@rule("duplicate-question", "error", "Asked twice", scope="pair", needs_english=False)
def duplicate_question(survey: Survey) -> Iterator[Flaw]:
    """A question repeats an earlier one, word for word or reworded.

    It is an error if their keys differ, else a warning. Sharing an instruction, a template or a
    passage is no repeat.

    Why: one fact counts twice, or one of the keys is wrong.

    Bad: "Who wrote Emma?" and "Who is the author of Emma?"

    Better: one of them.
    """
    outlines = survey.outlines
    pairs = [
        (place, other, likeness)
        for place, others in enumerate(_likely_earlier(outlines))
        for other in others
        if (likeness := survey.once(_likeness, outlines[place], outlines[other]))
    ]
    cleared = _cleared(survey, {likeness.doubt for _, _, likeness in pairs if likeness.doubt})
    found: dict[int, Flaw] = {}
    for place, other, (keys, doubt) in sorted(pairs, key=lambda pair: pair[2].keys == "same"):
        if place not in found and (not doubt or doubt in cleared):
            message = _message(outlines[place], outlines[other], keys)
            found[place] = Flaw(None, message, "warning" if keys == "same" else None, place, other)
    yield from found.values()


def _cleared(survey: Survey, doubts: set[Doubt]) -> set[Doubt]:
    """Those whose stems do ask the same. The encoder goes first, being much the quicker model."""
    cosines = survey.cosines(doubt.cores for doubt in doubts)
    cleared = {doubt for doubt in doubts if cosines[doubt.cores] >= doubt.bar.sure}
    near = [doubt for doubt in doubts - cleared if cosines[doubt.cores] >= doubt.bar.near]
    verdicts = survey.entailment.verdicts([w for d in near for w in (d.stems, d.stems[::-1])])
    for doubt, forth, back in zip(near, verdicts[::2], verdicts[1::2], strict=True):
        weaker, stronger = sorted((forth.entailment, back.entailment))
        follows = weaker >= _FOLLOWS_BOTH_WAYS if doubt.bar.both_ways else stronger >= _FOLLOWS
        if follows and max(forth.contradiction, back.contradiction) < _CONTRADICTS:
            cleared.add(doubt)
    return cleared


def _message(later: Outline, earlier: Outline, keys: Keys) -> str:
    how = "repeats" if later.stem == earlier.stem else "rewords"
    if keys == "same":
        return f"This {how} {earlier.name}, with the same key. Drop or change one of them."
    here, there = (" and ".join(map(quote, each.question.answers)) for each in (later, earlier))
    return f"This {how} {earlier.name}, but the key is {here} here and {there} there. Check both."


def _likely_earlier(outlines: Sequence[Outline]) -> Iterator[list[int]]:
    """For each question, the few before it that are most like it: not every pair is tried."""
    uses = Counter(chain.from_iterable(each.features for each in outlines))
    first: dict[Hashable, int] = {}
    holders = defaultdict[Hashable, list[int]](list)
    for place, each in enumerate(outlines):
        stem = each.stem, each.pictures
        marks = (stem, each.options), (stem, each.keys), (stem, each.passage)
        verbatim = [first.setdefault(mark, place) for mark in marks]
        shared = sorted((f for f in each.features if uses[f] > 1), key=uses.__getitem__)[:_RAREST]
        votes = Counter(chain.from_iterable(holders[feature][-_LATEST:] for feature in shared))
        for feature in shared:
            holders[feature].append(place)
        alike = [other for other, count in votes.most_common(_COMPARED) if count > 1]
        yield [other for other in dict.fromkeys(verbatim + alike) if other != place]


def _likeness(_: Survey, a: Outline, b: Outline) -> Likeness | None:
    if a.pictures != b.pictures:
        return None
    if a.stem == b.stem:
        return (keys := _keys_of_one_stem(a, b)) and Likeness(keys)
    if not (a.shares_setting(b) and a.topic & b.topic and (keys := _keys(a, b))):
        return None
    one, other = _apart(stem_end(a.question.stem), stem_end(b.question.stem))
    if _notation(a.stem) != _notation(b.stem) or _are_at_odds(one, other) or not (one or other):
        return None
    ours, theirs = _busy_words(one), _busy_words(other)
    if ours == theirs:
        # Where the keys differ, a capital, a comma or a bracket may be the very point.
        is_certain = keys == "same" or _tokens(a.stem) == _tokens(b.stem)
        is_specific = len(a.topic) > 1 or a.options == b.options
        return Likeness(keys) if is_certain and is_specific else None
    are_english = is_english(one, a.question.answer) and is_english(other, b.question.answer)
    if not (are_english and one and other) or _names_differ(one, other):
        return None
    slots = _slots(one, other)
    if slots and (_labels(one) != _labels(other) or sorted(ours) == sorted(theirs)):
        return None  # "from A to B" is not "from B to A"
    bar = _BARS[keys, bool(slots)] if a.answer else _FOR_STATEMENTS
    return Likeness(keys, Doubt((one, other), slots or (one, other), bar))


def _busy_words(text: str) -> list[str]:
    return [word for word in words_in(text.lower()) if root_of(word) not in _IDLE]


def _tokens(stem: str) -> list[str]:
    """Its words, signs and indentation, less the words by which it refers to the options."""
    return re.findall(r"\w+|\n[ \t]+|[^\w\s]", re.sub(r" of (?:the following|these)\b", "", stem))


def _keys_of_one_stem(a: Outline, b: Outline) -> Keys | None:
    """The stem may be a mere instruction, such as "Which is true?", so the options must tell."""
    if a.options == b.options and (a.shares_setting(b) or (a.keys == b.keys and len(a.topic) > 3)):
        return "same" if a.keys == b.keys else "clash"
    if not (a.shares_setting(b) and a.answer and b.answer):
        return None
    if keys := _keys(a, b):
        return keys if a.topic or len(a.answer) > 1 else None
    is_question = len(a.topic) > 1 and a.question.stem.endswith("?")
    is_denied = (a.keys - b.keys) & b.options or (b.keys - a.keys) & a.options
    return "clash" if is_question and is_denied and not _CHOOSES.search(a.stem) else None


def _keys(a: Outline, b: Outline) -> Keys | None:
    """They clash if each question marks the other's key wrong."""
    if a.keys == b.keys:
        return "same" if a.answer or a.options == b.options else None
    if a.keys <= b.options and b.keys <= a.options:
        return "clash" if (a.answer and b.answer) or a.options == b.options else None
    is_new = a.keys.isdisjoint(b.options) and b.keys.isdisjoint(a.options)
    is_reworded = 2 * len(a.answer & b.answer) > len(a.answer | b.answer)
    if not (is_new and is_reworded):
        return None
    one, other = (" ".join(each.question.answers) for each in (a, b))
    is_same = _labels(one) == _labels(other) and denies(one) == denies(other)
    return "same" if is_same and not is_symbolic(one) else None


def _apart(one: str, other: str) -> tuple[str, str]:
    """Each stem without the sentences that both have, such as an instruction or a passage."""
    ours, theirs = sentences_of(one), sentences_of(other)
    shared = set(ours) & set(theirs)
    one, other = (" ".join(s for s in side if s not in shared) for side in (ours, theirs))
    return one, other


def _are_at_odds(one: str, other: str) -> bool:
    """Whether they differ in what no rewording changes: a number, a label, a denial."""
    ours, theirs = _labels(one), _labels(other)
    return denies(one) != denies(other) or bool(ours and theirs and ours != theirs)


def _notation(text: str) -> list[str]:
    return [*code_in(text), *formulas_in(text), *_SIGN.findall(text)]


def _labels(text: str) -> list[str]:
    """Its numbers and letters, in order: "3", "B12", "II"."""
    return _LABEL.findall(" ".join(map(_as_digits, text.split())))


def _as_digits(word: str) -> str:
    return str(CARDINALS.get(word.lower(), word)) if word.lower() != "one" else word


def _slots(one: str, other: str) -> tuple[str, str] | None:
    """If the two are on one template, what each puts into it, with a little of the template."""
    ours, theirs = words_in(one), words_in(other)
    start = shared_opening(ours, theirs)
    end = shared_opening(ours[start:][::-1], theirs[start:][::-1])
    if 2 * (start + end) < min(len(ours), len(theirs)):
        return None
    start, end = max(start - _CONTEXT, 0), max(end - _CONTEXT, 0)
    return " ".join(ours[start : len(ours) - end]), " ".join(theirs[start : len(theirs) - end])


def _names_differ(one: str, other: str) -> bool:
    """Whether each has a name that the other lacks."""
    return all(
        any(w.istitle() and w[1:] and root_of(w) not in roots_of(rival) for w in words_in(text)[1:])
        for text, rival in ((one, other), (other, one))
    )
