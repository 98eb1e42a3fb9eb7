"""How well a course's text backs each option as the answer to a stem."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product
from typing import TYPE_CHECKING, NamedTuple

from kb.stoplist import STOP_WORDS
from scorer.annotate.passage import passage_of
from scorer.records.course import Course
from scorer.rules.gist import (
    ASKING,
    bare_roots,
    denies,
    gist_of,
    kind_asked,
    root_of,
    roots_of,
    words_in,
)
from scorer.text.inflection import singular

if TYPE_CHECKING:
    from scorer.runtime.entailment import Entailment

_SENTENCES = 4  # that are read for each option
_WHOLE_STEM = 4.0  # this much weight, about six words', is as good as all of a longer stem
_FUNCTION_WORD = 0.3  # its weight, where a rare word has 1
# A sentence fits by the share of the stem that it has, by the share that it has with its
# neighbours, and by how little else it says.
_OWN, _AROUND, _LITTLE_ELSE = 0.25, 0.45, 0.3
_OTHER_FORM = 0.7  # what "active" is worth for "activation"
_NEXT_DOOR = 0.5  # what a key is worth in a neighbouring sentence
_OTHER_POLARITY = 0.75
_SPECIFIC = 1.2  # the weight of a stem that few sentences fit by chance
_ECHO = 0.7  # any sentence on the topic has the one option that says nothing new
_OF_ANOTHER = 0.7  # what a sentence loses if none of the names in the stem is near
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_AFFIRMS, _REFUTES = 0.88, 0.55  # the share of a statement that a sentence needs for each
_PROVISO = 0.25  # of a statement's weight
_SURE, _UNLIKELY = 0.9, 0.3  # the entailment model's probabilities
_JOINT = re.compile(r",|\b(?:and|or|as well as)\b")
_ITEM = 3  # words, at most, in an item of a list


@dataclass(frozen=True)
class Sentence:
    """One that bears on the stem."""

    number: int
    text: str
    roots: Set[str]
    around: Set[str]  # with its neighbours'
    share: float  # of the stem's weight

    @cached_property
    def forms(self) -> Set[str]:
        return set(map(_form, words_in(self.text)))

    @cached_property
    def denies(self) -> bool:
        return denies(self.text)


class Backing(NamedTuple):
    """Each figure lies in 0..1. `firm` may speak against a key, and `possible` for one."""

    option: str
    firm: float
    possible: float
    sentence: Sentence | None  # where it is firmest


class Truth(NamedTuple):
    holds: bool
    citation: str


class Testimony:
    """The sentences of a document that bear on one stem, and what they say for its options."""

    def __init__(self, document: str, stem: str, options: Sequence[str]) -> None:
        self._document, self._stem = document, stem
        self.passage = passage_of(document)
        self.topic = gist_of(stem) - ASKING
        self._names = self.topic & set(map(root_of, _NAME.findall(stem)))
        self._echoes = [option for option in options if gist_of(option) <= gist_of(stem)]
        self._whole = min(self.weight(self.topic), _WHOLE_STEM) or 1
        self.marks = _marks(stem, options)
        numbers = self.passage.nearest(self.topic, self.marks.values(), _SENTENCES)
        read = map(self._sentence, sorted(numbers))
        self.sentences = [s for s in read if not s.text.rstrip('."”').endswith("?")]

    def weight(self, roots: Iterable[str]) -> float:
        weigh = self.passage.weight
        return sum(_FUNCTION_WORD if root in STOP_WORDS else weigh(root) for root in sorted(roots))

    def backings(
        self, options: Iterable[str], among: list[Sentence] | None = None
    ) -> list[Backing]:
        """The firmest first; by default from all the sentences that bear on the stem."""
        sentences = self.sentences if among is None else among
        return sorted((self._backing(o, sentences) for o in options), key=lambda each: -each.firm)

    def says(self, backing: Backing, firmness: float = 0.6) -> bool:
        """Whether one sentence affirms all of the stem, and all of an option that is new to it."""
        sentence, marks = backing.sentence, self.marks[backing.option]
        if not sentence or sentence.denies or backing.firm < firmness:
            return False
        needed = self.topic - kind_asked(self._stem)
        is_specific = len(needed) > 1 and self.weight(needed) >= _SPECIFIC
        is_new = marks.isdisjoint(roots_of(self._stem))
        return is_specific and is_new and needed | marks <= sentence.roots

    def lists(self, sentence: Sentence, one: str, other: str) -> bool:
        """Whether both options are items of one list in it: "insulin, glucagon and gastrin"."""
        parts = _JOINT.split(sentence.text)
        if "respectively" in sentence.text or len(parts) == 1 + sentence.text.count(","):
            return False
        items = [bare_roots(part) for part in parts]
        for earlier, later in permutations(map(bare_roots, (one, other))):
            ends = [n for n, item in enumerate(items) if item[-len(earlier) :] == earlier]
            starts = [n for n, item in enumerate(items) if item[: len(later)] == later]
            for first, last in product(ends, starts):
                # In "A makes B, and C makes D", neither B nor C stands alone.
                is_alone = items[first] == earlier or items[last] == later
                between = items[first + 1 : last]
                if first < last and is_alone and all(len(item) <= _ITEM for item in between):
                    return True
        return False

    def _backing(self, option: str, sentences: list[Sentence]) -> Backing:
        marks = self.marks[option]
        whole, own = self.weight(marks) or 1, self.topic | set(roots_of(option))
        forms = {root_of(word): _form(word) for word in words_in(option)}
        is_denied = denies(f"{self._stem} {option}")
        firm, possible, best = 0.0, 0.0, None
        for sentence in sentences:
            if not (around := self.weight(marks & sentence.around) / whole):
                continue
            gist = gist_of(sentence.text)
            fit = _OWN * sentence.share + _AROUND * self._share(sentence.around)
            fit += _LITTLE_ELSE * self.weight(gist & own) / (self.weight(gist) or 1)
            found = marks & sentence.roots
            possible = max(possible, fit * max(self.weight(found) / whole, _NEXT_DOOR * around))
            exact = {root for root in found if forms.get(root, root) in sentence.forms}
            held = (self.weight(exact) + _OTHER_FORM * self.weight(found - exact)) / whole
            strength = fit * held**2 * (1 if sentence.denies == is_denied else _OTHER_POLARITY)
            if absent := self._names - sentence.around:
                strength *= 1 - _OF_ANOTHER * len(absent) / len(self._names)
            if strength > firm:
                firm, best = strength, sentence
        return Backing(option, firm * (_ECHO if self._echoes == [option] else 1), possible, best)

    def cite(self, sentence: Sentence) -> str:
        """The sentence in quotation marks, with its file and page where those are known."""
        if not isinstance(self._document, Course):
            return f"“{sentence.text}”"
        place = self._document.places[self.passage.paragraph_of[sentence.number]]
        return f"“{sentence.text}” ({place})"

    def _sentence(self, number: int) -> Sentence:
        texts = self.passage.sentences
        around = set[str]().union(*map(roots_of, texts[max(number - 1, 0) : number + 2]))
        roots = set(roots_of(texts[number]))
        return Sentence(number, texts[number], roots, around, self._share(roots))

    def _share(self, roots: Set[str]) -> float:
        return min(self.weight(self.topic & roots) / self._whole, 1)


def truth_of(
    statement: str, document: str, entailment: "Entailment", as_option: bool = False
) -> Truth | None:
    """What the document makes of a statement. Only sentences with most of its words are asked.

    A distractor is often one of the text's sentences less a proviso, so an option is borne out
    only by a sentence that says little more, and is never refuted.
    """
    testimony = Testimony(document, statement, [""])
    topic, weight = testimony.topic, testimony.weight
    if len(topic) < 2:
        return None
    shares = {s.number: weight(topic & s.roots) / weight(topic) for s in testimony.sentences}
    near = [s for s in testimony.sentences if shares[s.number] >= _REFUTES]
    if as_option:
        near = [s for s in near if shares[s.number] >= _AFFIRMS]
        near = [s for s in near if weight(gist_of(s.text) - topic) <= _PROVISO * weight(topic)]
    near = sorted(near, key=lambda sentence: -shares[sentence.number])[:3]
    verdicts = entailment.verdicts([(sentence.text, statement) for sentence in near])
    for sentence, verdict in zip(near, verdicts, strict=True):
        if shares[sentence.number] >= _AFFIRMS and verdict.entailment >= _SURE:
            return Truth(True, testimony.cite(sentence))
    is_refuted = not as_option and near and verdicts[0].contradiction >= _SURE
    if is_refuted and all(verdict.entailment < _UNLIKELY for verdict in verdicts):
        return Truth(False, testimony.cite(near[0]))
    return None


def _marks(stem: str, options: Sequence[str]) -> dict[str, frozenset[str]]:
    """For each option, the roots that show that a sentence speaks of it and not of another."""
    roots = {option: frozenset(bare_roots(option)) for option in options}
    shared = frozenset.intersection(*roots.values()) if len(roots) > 1 else frozenset()
    asked = gist_of(stem)
    return {
        option: gist_of(option) - shared - asked or gist_of(option) - shared or own - shared
        for option, own in roots.items()
    }


def _form(word: str) -> str:
    """Only number and case may differ, where a stem lets much else."""
    root = root_of(word)
    return root if root[0].isdigit() else singular(word.lower())
