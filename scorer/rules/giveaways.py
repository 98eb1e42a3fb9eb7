"""The rule that no stem answers another question."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from scorer.records.review import quote
from scorer.rules.gist import denies, gist_of, kind_asked, sentences_of, shared_opening
from scorer.rules.outline import Outline
from scorer.rules.registry import Flaw, rule
from scorer.rules.survey import Survey
from scorer.text.asking import negation, stem_end

_COMPARED = 5
_MOST_HOLDERS = 100  # stems that are tried, of those with a key's rarest word
_SHARE = 0.35  # of a stem's weight, that the other must have
_WEAK, _STRONG = 0.65, 0.9  # that share, times the weight of all that the two have in common
_TEMPLATE = 4  # words; two stems that open or end with as many alike are on one template


class Telling(NamedTuple):
    strength: float
    sentence: str


@rule("gives-away", "warning", "Gives away another answer", scope="pair")
def gives_away(survey: Survey) -> Iterator[Flaw]:
    """This stem states the key of another question.

    It is a note where the two stems share little else.

    Why: a learner can answer that one from this one.

    Bad: "Which organ makes insulin?" and "Insulin, made in the pancreas, lowers what?"

    Better: "What does insulin lower?"
    """
    outlines = survey.outlines
    found = [
        (telling, place, asked)
        for asked, tellers in enumerate(_likely_tellers(outlines))
        for place in tellers
        if (telling := survey.once(_telling, outlines[place], outlines[asked]))
    ]
    strongest = {place: (telling, asked) for telling, place, asked in sorted(found)}
    for place, ((strength, sentence), asked) in strongest.items():
        other, is_strong = outlines[asked], strength >= _STRONG
        message = (
            f"“{sentence}” {'gives' if is_strong else 'may give'} away "
            f"{quote(other.question.answer)}, the key of {other.name}. "
            "Reword this stem, or keep the two out of one test."
        )
        yield Flaw(None, message, None if is_strong else "note", place, asked)


def _likely_tellers(outlines: Sequence[Outline]) -> Iterator[list[int]]:
    """For each question, the few stems that have its key and the most of its topic."""
    holders = defaultdict[str, set[int]](set)
    for place, each in enumerate(outlines):
        for root in each.topic:
            holders[root].add(place)
    nobody: set[int] = set()
    for each in outlines:
        places = min((holders.get(root, nobody) for root in each.giveaway), key=len, default=nobody)
        if len(places) > _MOST_HOLDERS:  # a common key is found by the rare words of its stem
            rare = (holders[root] for root in each.topic if len(holders[root]) <= _MOST_HOLDERS)
            places = nobody.union(*(places & others for others in rare))
        shared = [
            (-count, place)
            for place in places
            if each.giveaway <= (topic := outlines[place].topic)
            and (count := len(topic & each.topic))
        ]
        yield [place for _, place in sorted(shared)[:_COMPARED]]


def _telling(survey: Survey, teller: Outline, asked: Outline) -> Telling | None:
    """The sentence of one stem, if any, that has the other's key and much of what that asks."""
    if survey.weight(asked.topic & teller.topic) < _SHARE / 2 * survey.weight(asked.topic):
        return None  # most pairs end here
    question = asked.question
    is_false = teller.question.is_true_false and teller.question.answer.lower() == "false"
    if is_false or teller.keys == asked.keys or not teller.shares_setting(asked):
        return None
    if asked.pictures or question.more_answers or negation(question.stem):
        return None
    sentences = sentences_of(stem_end(teller.question.stem))
    topic = asked.topic - asked.answer - _template(sentences, sentences_of(stem_end(question.stem)))
    numbers = {root for root in topic if root[0].isdigit()}
    kind = kind_asked(question.stem)
    rivals = [gist_of(text) - asked.topic - asked.answer for text in question.distractors]
    for sentence in sentences:
        gist = gist_of(sentence)
        if not asked.giveaway <= gist or denies(sentence) != denies(question.answer):
            continue
        # A sum with other numbers tells nothing, nor does a stem that names a distractor too.
        is_another_sum = len(numbers) > 1 and not numbers <= gist
        if is_another_sum or any(rival and rival <= gist for rival in rivals):
            continue
        shared = survey.weight((topic - numbers) & gist)
        share = shared and shared / survey.weight(topic - numbers - (kind - gist))
        strength = share * (shared + min(survey.weight(asked.giveaway), 1))
        if share >= _SHARE and strength >= _WEAK:
            return Telling(strength, sentence)
    return None


def _template(ours: list[str], theirs: list[str]) -> frozenset[str]:
    """The gist of the openings and endings that sentences of both have, whatever their numbers."""
    frames = ([re.sub(r"\d+", "0", text).split() for text in side] for side in (ours, theirs))
    runs = (
        one[::way][: shared_opening(one[::way], other[::way])]
        for one, other in product(*frames)
        for way in (1, -1)
    )
    return gist_of(" ".join(" ".join(words) for words in runs if len(words) >= _TEMPLATE))
