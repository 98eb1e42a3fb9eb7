"""Which options of a list are worth comparing, so that a long list needs no test of all pairs."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from scorer.annotate.senses import Senses
from scorer.overlap import phrasing
from scorer.overlap.aliases import place_initials
from scorer.overlap.trends import trend
from scorer.overlap.values import ratio
from scorer.records.term import Term
from scorer.text.formulas import formula_of
from scorer.text.quantities import value_of

FEW = 12  # a list this short is compared in full; in a longer one, this many of each group


def likely_pairs(terms: Sequence[Term], senses: Senses) -> Iterator[tuple[int, list[int]]]:
    """For each term, the earlier ones that it may overlap."""
    if len(terms) <= FEW:
        yield from ((place, list(range(place))) for place in range(len(terms)))
        return
    beside = _neighbours_in_value(terms)
    being, under = defaultdict[Hashable, list[int]](list), defaultdict[Hashable, list[int]](list)
    for place, term in enumerate(terms):
        meanings = senses.of(term.text)
        keys = {*_marks(term.text), *meanings.senses, *(("entity", e) for e in term.entities)}
        keys.add(place_initials(term) or term.text)
        groups = [being[key] for key in being.keys() & (keys | meanings.above)]
        groups += [under[sense] for sense in under.keys() & meanings.senses.keys()]
        yield place, sorted({other for group in groups for other in group[:FEW]} | beside[place])
        for key in keys:
            being[key].append(place)
        for sense in meanings.above:
            under[sense].append(place)


@lru_cache(maxsize=1 << 12)
def _marks(text: str) -> set[Hashable]:
    """Options whose letters show that they overlap share one of these."""
    words = text.lower().split()
    names = (text, *phrasing.names_within(text), *phrasing.initials(text))
    return {
        *map(phrasing.spelling, names),
        *words[:1],  # those that differ in a word or two start or end alike
        *words[-1:],
        phrasing.gist(text),
        *([f"{formula.values[0]:.6g}"] if (formula := formula_of(text)) else ()),
        trend(text) or ratio(text) or phrasing.listed(text) or text,
    }


def _neighbours_in_value(terms: Sequence[Term]) -> dict[int, set[int]]:
    """Pairs each quantity with the one that reaches furthest among those that start before it."""
    quantities = sorted(
        (q.kind, q.low, q.high, place)
        for place, term in enumerate(terms)
        if (q := value_of(term.text))
    )
    beside = defaultdict[int, set[int]](set)
    furthest: dict[tuple[str, str], tuple[float, int]] = {}
    for kind, _, high, place in quantities:
        reach, other = furthest.setdefault(kind, (high, place))
        if other != place:
            beside[max(place, other)].add(min(place, other))
        if high > reach:
            furthest[kind] = high, place
    return beside
