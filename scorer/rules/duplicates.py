"""The rule that no question is asked twice."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from scorer.records.review import quote
from scorer.rules.gist import (
    ASKING,
    denies,
    gist_of,
    root_of,
    roots_of,
    sentences_of,
    shared_opening,
    words_in,
)
from scorer.rules.outline import Outline
from scorer.rules.registry import Flaw, rule
from scorer.rules.survey import Survey
from scorer.text.asking import stem_end
from scorer.text.quantities.numbers import CARDINALS
from scorer.text.spans import code_in, formulas_in, is_symbolic

_RAREST = 8  # of a question's roots, under which it is looked up
_LATEST = 12  # questions, under each
_COMPARED = 3
_CONTEXT = 2  # words that are kept on each side of what differs
# The cosine from which two stems ask the same. Stems on one template are near whatever they ask.
_REWORDED, _REWORDED_WITH_SAME_OPTIONS, _ONE_SLOT = 0.80, 0.73, 0.90
_NEW_FRAME = 3  # so many more words are no longer another filling of one slot
_PLAIN_WORD = 0.5  # the weight of one that a rewording may add
_IDLE = ASKING | {"a", "an", "the", "which", "what", "of", "these", "is", "one"}
_DIRECTIONS = frozenset(("to", "from", "into", "out", "off", "away", "toward", "towards"))
_SIGN = re.compile(r"[+×÷*^=<>%~\u2200-\u22ff]|(?<![^\W\d]{2})[-−/](?![^\W\d]{2})")
_LABEL = re.compile(r"\w*\d\w*|(?<![.'’])\b(?:[B-HJ-Z]|[IVX]{2,4}|(?<=[a-z] )[AI])\b(?!\.\w)")
# These ask for a choice among the options, so the stem alone does not settle the key.
_CHOOSES = re.compile(
    r"\b(?:which|following|these|below|example|choose|select|pick|identify|not|except|an?)\b|_",
    re.IGNORECASE,
)

Keys = Literal["same", "clash"]


class Likeness(NamedTuple):
    """Two questions are one if the cosine of these `texts` is as high as `needed`."""

    keys: Keys
    texts: tuple[str, str] | None = None  # None if that is beyond doubt
    needed: float = 0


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
    cosines = survey.cosines(likeness.texts for _, _, likeness in pairs if likeness.texts)
    found: dict[int, Flaw] = {}
    for place, other, (keys, texts, needed) in sorted(pairs, key=lambda p: p[2].keys == "same"):
        if place not in found and (not texts or cosines[texts] >= needed):
            message = _message(outlines[place], outlines[other], keys)
            found[place] = Flaw(None, message, "warning" if keys == "same" else None, place, other)
    yield from found.values()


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


def _likeness(survey: Survey, a: Outline, b: Outline) -> Likeness | None:
    if a.pictures != b.pictures:
        return None
    if a.stem == b.stem:
        return (keys := _keys_of_one_stem(a, b)) and Likeness(keys)
    if not (a.shares_setting(b) and a.topic & b.topic and (keys := _keys(a, b))):
        return None
    one, other = _apart(stem_end(a.question.stem), stem_end(b.question.stem))
    if _are_at_odds(one, other):
        return None
    slots = _slots(one, other)
    has_same_labels = _labels(one) == _labels(other)
    if has_same_labels and _is_same_in_other_words(survey, *(slots or (one, other)), bool(slots)):
        is_specific = len(a.topic) > 1 or a.options == b.options
        return Likeness(keys) if is_specific else None
    if keys == "clash" or not a.answer or _names_differ(one, other):
        return None
    if slots and not has_same_labels:
        return None
    if slots:
        ours, theirs = (sorted(slot.lower().split()) for slot in slots)
        needed = _ONE_SLOT if abs(len(ours) - len(theirs)) < _NEW_FRAME else _REWORDED
        return Likeness(keys, slots, needed) if ours != theirs else None  # "A to B", "B to A"
    is_alike = len(a.options & b.options) > 2
    return Likeness(keys, (one, other), _REWORDED_WITH_SAME_OPTIONS if is_alike else _REWORDED)


def _keys_of_one_stem(a: Outline, b: Outline) -> Keys | None:
    """The stem may be a mere instruction, such as "Which is true?", so the options must tell."""
    if a.options == b.options and (a.shares_setting(b) or (a.keys == b.keys and len(a.topic) > 3)):
        return "same" if a.keys == b.keys else "clash"
    if not (a.shares_setting(b) and a.answer and b.answer):
        return None
    if keys := _keys(a, b):
        return keys if a.topic or len(a.answer) > 1 else None
    stands_alone = (
        len(a.topic) > 1 and a.question.stem.endswith("?") and not _CHOOSES.search(a.stem)
    )
    is_denied = (a.keys - b.keys) & b.options or (b.keys - a.keys) & a.options
    return "clash" if stands_alone and is_denied else None


def _keys(a: Outline, b: Outline) -> Keys | None:
    """They clash if each question marks the other's key wrong."""
    if a.keys == b.keys:
        return "same" if a.answer or a.options == b.options else None
    if a.keys <= b.options and b.keys <= a.options:
        return "clash" if (a.answer and b.answer) or a.options == b.options else None
    is_new = a.keys.isdisjoint(b.options) and b.keys.isdisjoint(a.options)
    is_reworded = 2 * len(a.answer & b.answer) > len(a.answer | b.answer)
    (one, other) = (" ".join(each.question.answers) for each in (a, b))
    is_same = is_reworded and not is_symbolic(one) and _labels(one) == _labels(other)
    return "same" if is_new and is_same and not _are_at_odds(one, other) else None


def _apart(one: str, other: str) -> tuple[str, str]:
    """Each stem without the sentences that both have, such as an instruction or a passage."""
    ours, theirs = sentences_of(one), sentences_of(other)
    shared = set(ours) & set(theirs)
    one, other = (" ".join(s for s in side if s not in shared) for side in (ours, theirs))
    return one, other


def _are_at_odds(one: str, other: str) -> bool:
    """Whether they differ in what no rewording changes: code, a sum, a label, a denial."""
    if _notation(one) != _notation(other) or denies(one) != denies(other):
        return True
    ours, theirs = _labels(one), _labels(other)
    return bool(ours and theirs) and ours != theirs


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


def _is_same_in_other_words(survey: Survey, one: str, other: str, in_order: bool) -> bool:
    """Word for word but for synonyms; or, in another order, but for those and plain additions."""
    ours, theirs = ([w for w in words_in(t) if root_of(w) not in _IDLE] for t in (one, other))

    def are_synonyms(a: str, b: str) -> bool:
        return a.lower() == b.lower() or not survey.meanings(a).isdisjoint(survey.meanings(b))

    if in_order:
        return len(ours) == len(theirs) and all(map(are_synonyms, ours, theirs))
    a, b = (gist_of(text) - ASKING | _DIRECTIONS & set(roots_of(text)) for text in (one, other))

    def unmatched(words: list[str], roots: frozenset[str], rivals: list[str]) -> set[str]:
        own = (word for word in words if root_of(word) in roots)
        return {root_of(word) for word in own if not any(are_synonyms(word, r) for r in rivals)}

    dropped, added = unmatched(ours, a - b, theirs), unmatched(theirs, b - a, ours)
    if (dropped and added) or len(a & b) < 2 or len(extra := dropped | added) > 2:
        return False
    return all(survey.weight([root]) <= _PLAIN_WORD and root not in _DIRECTIONS for root in extra)


def _names_differ(one: str, other: str) -> bool:
    """Whether each has a name that the other lacks."""
    return all(
        any(w.istitle() and w[1:] and root_of(w) not in roots_of(rival) for w in words_in(text)[1:])
        for text, rival in ((one, other), (other, one))
    )
