"""Whether two options would both be right."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kb.store import KnowledgeBase
from scorer.annotate.senses import Senses
from scorer.overlap import aliases, phrasing, taxonomy, trends, values
from scorer.overlap.distinctions import is_tested
from scorer.overlap.pairs import FEW, likely_pairs
from scorer.overlap.paraphrases import AMONG_DISTRACTORS, WITH_KEY, Encode, Paraphrases
from scorer.overlap.relation import Pair, Relation
from scorer.question import PICTURE, Question
from scorer.records.term import Term
from scorer.runtime.entailment import Entailment
from scorer.text.asking import stem_end
from scorer.text.judgeable import why_option_unjudgeable
from scorer.text.language import is_english
from scorer.text.levelling import MAX_CHARACTERS
from scorer.text.quantities import parse
from scorer.text.spans import is_code, is_formula

Detector = Callable[[Pair], Relation | None]

FOR_CODE: tuple[Detector, ...] = (phrasing.same_text,)
IN_ANY_LANGUAGE: tuple[Detector, ...] = (*FOR_CODE, values.same_formula, values.same_value)
BY_LETTERS: tuple[Detector, ...] = (*IN_ANY_LANGUAGE, phrasing.same_spelling)
BY_MEANING: tuple[Detector, ...] = (
    *BY_LETTERS,
    taxonomy.synonyms,
    phrasing.reworded,
    aliases.two_names,
    phrasing.same_list,
    trends.same_trend,
    values.same_but_for_a_value,
    taxonomy.same_but_for_a_word,
    taxonomy.nested,
)
_REMEMBERED = 2_000  # questions, which is more than a batch


class Annotated(NamedTuple):
    question: Question
    answers: tuple[Term, ...]
    distractors: tuple[Term, ...]


class Overlap:
    """Finds the same text, value or meaning, and one option that falls under another."""

    def __init__(self, kb: KnowledgeBase, encode: Encode, entailment: Entailment) -> None:
        self.kb, self.entailment = kb, entailment
        self.senses = Senses(kb.wordnet)
        self._paraphrases = Paraphrases(encode, entailment)
        self._found: dict[Annotated, list[Relation | None]] = {}

    def with_keys(self, batch: Sequence[Annotated]) -> list[list[Relation | None]]:
        """How each distractor overlaps a key. It is remembered, for the rules after the judge."""
        if len(self._found) > _REMEMBERED:
            self._found.clear()
        new = {each: list(self._key_pairs(each)) for each in batch if each not in self._found}
        pairs = [pair for rows in new.values() for row in rows for pair in row]
        found = iter(self._relations(pairs, WITH_KEY))
        for each, rows in new.items():
            self._found[each] = [_surest(list(islice(found, len(row)))) for row in rows]
        return [self._found[each] for each in batch]

    def with_earlier(
        self, question: Question, options: Sequence[tuple[str, Term]]
    ) -> list[Relation | None]:
        """How each of some distractors, as typed and as a term, overlaps one before it."""
        rows = [
            [self._pair(question, options[place], options[other]) for other in earlier]
            for place, earlier in likely_pairs([term for _, term in options], self.senses)
        ]
        pairs = [pair for row in rows for pair in row]
        is_short = len(options) <= FEW
        found = iter(self._relations(pairs, AMONG_DISTRACTORS) if is_short else map(_detect, pairs))
        return [_surest(list(islice(found, len(row)))) for row in rows]

    def between(self, a: Term, b: Term, stem: str) -> Relation | None:
        """How two English options overlap, as far as can be told without the entailment model."""
        return _detect(Pair(a, b, (a.text, b.text), stem_end(stem), True, self.kb, self.senses))

    def _key_pairs(self, annotated: Annotated) -> Iterator[list[Pair]]:
        question = annotated.question

        def has_words(text: str) -> bool:
            return PICTURE not in text and not why_option_unjudgeable(text, question.stem)

        keys = zip(question.answers, annotated.answers, strict=True)
        worded = [key for key in keys if has_words(key[0])]
        for option in zip(question.distractors, annotated.distractors, strict=True):
            yield [self._pair(question, option, key) for key in worded if has_words(option[0])]

    def _pair(self, question: Question, a: tuple[str, Term], b: tuple[str, Term]) -> Pair:
        stem, english = stem_end(question.stem), is_english(question.stem, question.answer)
        return Pair(a[1], b[1], (a[0], b[0]), stem, english, self.kb, self.senses)

    def _relations(self, pairs: list[Pair], bar: tuple[float, float]) -> list[Relation | None]:
        """What the detectors leave open goes to the entailment model, in one batch."""
        found = list(map(_detect, pairs))
        places = [
            place
            for place, pair in enumerate(pairs)
            if not found[place] and _detectors(pair) is BY_MEANING
        ]
        paraphrases = self._paraphrases.among([pairs[place] for place in places], *bar)
        for place, relation in zip(places, paraphrases, strict=True):
            found[place] = relation
        return found


def _detect(pair: Pair) -> Relation | None:
    for detector in _detectors(pair):
        if relation := detector(pair):
            return None if is_tested(relation.kind, pair) else relation
    return None


def _detectors(pair: Pair) -> tuple[Detector, ...]:
    a, b = pair.texts
    if max(map(len, pair.typed)) > MAX_CHARACTERS or any(map(is_code, pair.typed)):
        return FOR_CODE  # of a longer text, the term holds only the beginning
    if not pair.english or all(map(is_formula, pair.typed)):
        return IN_ANY_LANGUAGE
    are_labels = max(len(a), len(b)) == 1 or a.lower() == b.lower()  # or variables, or genotypes
    are_values = all((quantity := parse(text)) and not quantity.noun for text in (a, b))
    return (
        BY_LETTERS if are_labels or are_values or any(map(is_formula, pair.typed)) else BY_MEANING
    )


def _surest(relations: list[Relation | None]) -> Relation | None:
    return max(filter(None, relations), key=lambda relation: relation.is_sure, default=None)
