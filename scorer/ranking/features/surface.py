"""Evidence in the options' own letters and grammar: form, shared words, quantities, rarity."""

from collections.abc import Sequence
from math import log, log1p, nan
from typing import NamedTuple, get_args

from scorer.records.term import Phrase, Term
from scorer.text import quantities
from scorer.text.wording import wording_of

_PHRASES = get_args(Phrase)


class Form(NamedTuple):
    same_phrase: float
    same_tag: float
    same_shape: float
    same_negation: float
    answer_phrase: float
    candidate_phrase: float
    answer_is_name: float
    candidate_is_name: float
    answer_tokens: float
    extra_tokens: float
    extra_joins: float
    length_ratio: float
    shared_last_letters: float


class SharedWords(NamedTuple):
    same_head: float
    shared_first_tokens: float
    shared_last_tokens: float
    shared_first_letters: float
    share_of_answer: float
    share_of_candidate: float
    shared_stems: float
    shared_trigrams: float


class Amount(NamedTuple):
    quantities: float = 0  # how many of the two are one
    same_dimension: float = nan
    same_unit: float = nan
    value_ratio: float = nan
    value_gap: float = nan


class Rarity(NamedTuple):
    candidate_rarity: float
    extra_rarity: float
    extra_pieces: float


def form(answer: Term, candidate: Term) -> Form:
    ours, theirs = wording_of(answer.text), wording_of(candidate.text)
    return Form(
        same_phrase=answer.phrase == candidate.phrase,
        same_tag=answer.tag == candidate.tag,
        same_shape=ours.shape == theirs.shape,
        same_negation=ours.negated == theirs.negated,
        answer_phrase=_PHRASES.index(answer.phrase),
        candidate_phrase=_PHRASES.index(candidate.phrase),
        answer_is_name=answer.tag.startswith("NNP"),
        candidate_is_name=candidate.tag.startswith("NNP"),
        answer_tokens=len(ours.tokens),
        extra_tokens=len(theirs.tokens) - len(ours.tokens),
        extra_joins=theirs.joins - ours.joins,
        length_ratio=log((len(theirs.text) + 1) / (len(ours.text) + 1)),
        shared_last_letters=min(_shared_start(ours.text[::-1], theirs.text[::-1]), 8),
    )


def words(answer: Term, candidate: Term) -> SharedWords:
    ours, theirs = wording_of(answer.text), wording_of(candidate.text)
    return SharedWords(
        same_head=answer.head == candidate.head,
        shared_first_tokens=_shared_start(ours.tokens, theirs.tokens),
        shared_last_tokens=_shared_start(ours.tokens[::-1], theirs.tokens[::-1]),
        shared_first_letters=min(_shared_start(ours.text, theirs.text), 8),
        share_of_answer=share(ours.tokens, theirs.tokens),
        share_of_candidate=share(theirs.tokens, ours.tokens),
        shared_stems=len(set(ours.stems).intersection(theirs.stems)),
        shared_trigrams=len(ours.trigrams & theirs.trigrams) / len(ours.trigrams | theirs.trigrams),
    )


def amount(answer: Term, candidate: Term) -> Amount:
    ours, theirs = quantities.parse(answer.text), quantities.parse(candidate.text)
    if not ours or not theirs:
        return Amount(bool(ours or theirs))
    if ours.dimension != theirs.dimension:
        return Amount(2, False)
    low, high = sorted((abs(ours.value), abs(theirs.value)))
    return Amount(
        quantities=2,
        same_dimension=True,
        same_unit=(ours.unit, ours.noun.lower()) == (theirs.unit, theirs.noun.lower()),
        value_ratio=log(high) - log(low) if low else nan,
        value_gap=log1p(abs(ours.value - theirs.value)),
    )


def rarity(ours: Sequence[int], theirs: Sequence[int], extra_tokens: float) -> Rarity:
    """From the encoder's word pieces: a rare word has a late one, or falls into several."""
    rarest = log(max(theirs, default=1))
    extra_pieces = len(theirs) - len(ours) - extra_tokens
    return Rarity(rarest, rarest - log(max(ours, default=1)), extra_pieces)


def share(part: Sequence[str], whole: Sequence[str]) -> float:
    """How much of `part` is in `whole`."""
    return sum(word in whole for word in part) / len(part) if part else nan


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    for place, (ours, theirs) in enumerate(zip(one, other, strict=False)):
        if ours != theirs:
            return place
    return min(len(one), len(other))
